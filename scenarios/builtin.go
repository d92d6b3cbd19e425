package scenarios

import (
	"embed"
	"fmt"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

//go:embed builtin/*.yaml
var builtins embed.FS

// Builtins returns the names of the built-in scenarios, in order.
func Builtins() []string {
	files, _ := builtins.ReadDir("builtin") // the compiler has checked that it is there
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".yaml")
	}
	return names
}

// Builtin returns the YAML of a built-in scenario.
func Builtin(name string) ([]byte, error) {
	text, err := builtins.ReadFile("builtin/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("no built-in scenario is named %q%s", name, input.Suggest(name, Builtins()))
	}
	return text, nil
}
