package staging_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/internal/staging"
)

func TestNothingChangesUntilTheCommit(t *testing.T) {
	dir := t.TempDir()
	contents := func() map[string]string {
		entries, err := os.ReadDir(dir)
		require.NoError(t, err)
		files := map[string]string{}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			require.NoError(t, err)
			files[entry.Name()] = string(text)
		}
		return files
	}
	var batch staging.Batch
	stage := func(name, text string) {
		out, err := batch.Create(filepath.Join(dir, name))
		require.NoError(t, err)
		_, err = out.WriteString(text)
		require.NoError(t, err)
	}
	stage("a", "first")
	stage("b", "first")
	require.NoError(t, batch.Commit())

	stage("a", "second")
	batch.Remove(filepath.Join(dir, "b"))
	batch.Discard()
	assert.Equal(t, map[string]string{"a": "first", "b": "first"}, contents())

	stage("a", "third")
	batch.Remove(filepath.Join(dir, "b"))
	require.NoError(t, batch.Commit())
	assert.Equal(t, map[string]string{"a": "third"}, contents())
}
