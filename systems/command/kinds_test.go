package command_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/systems/command"
)

func TestEveryCommandIsListedSoThatItCanBeRecorded(t *testing.T) {
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var declared, listed []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`(?m)^func \((\w+)\) isCommand`).FindAllSubmatch(source, -1) {
			declared = append(declared, strings.ToLower(string(match[1])))
		}
	}
	for _, kind := range command.Kinds() {
		listed = append(listed, command.Name(kind))
	}
	assert.ElementsMatch(t, declared, listed)
}
