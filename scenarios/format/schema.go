package format

import (
	"embed"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"reflect"
	"strings"

	"github.com/aftermath/aftermath/scenarios/document"
)

// declarations is the source of the structs, so that editors show the comments written there.
//
//go:embed scenario.go world.go traffic.go event.go terrain.go horde.go generation.go island.go
var declarations embed.FS

// Schema returns the JSON Schema of scenario files.
func Schema() ([]byte, error) {
	comments := map[[2]string]string{} // by struct and field
	names, err := fs.Glob(declarations, "*")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := readComments(name, comments); err != nil {
			return nil, err
		}
	}
	schema := document.Schema(reflect.TypeFor[Scenario](), func(owner reflect.Type, field string) string {
		return comments[[2]string{owner.Name(), field}]
	})
	schema["title"] = "Aftermath scenario"
	return json.MarshalIndent(schema, "", "  ")
}

func readComments(name string, comments map[[2]string]string) error {
	source, err := declarations.ReadFile(name)
	if err != nil {
		return err
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
	if err != nil {
		return err
	}
	owner := ""
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			owner = node.Name.Name
		case *ast.Field:
			if node.Doc != nil && len(node.Names) > 0 {
				comments[[2]string{owner, node.Names[0].Name}] = strings.Join(strings.Fields(node.Doc.Text()), " ")
			}
		}
	}
	return nil
}
