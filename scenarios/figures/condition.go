package figures

import (
	"errors"
	"fmt"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"

	"github.com/aftermath/aftermath/world/input"
)

// MaxConditionLength is the longest condition, in bytes.
const MaxConditionLength = 2000

// Condition is a test of figures, such as "traffic.collisions == 0".
type Condition struct {
	Text    string
	uses    []string
	program *vm.Program
}

// Compile reads a condition that may use the named figures.
func Compile(text string, names []string) (*Condition, error) {
	if len(text) > MaxConditionLength {
		return nil, fmt.Errorf("longer than the limit of %d bytes", MaxConditionLength)
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, explain(text, err)
	}
	ast.Walk(&tree.Node, joinNames{})
	survey := survey{}
	ast.Walk(&tree.Node, &survey)
	variables := map[string]any{}
	for _, name := range survey.names {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown metric %q%s", name, input.Suggest(name, names))
		}
		variables[name] = 0.0
	}
	if survey.refused != "" {
		return nil, fmt.Errorf("%q: %s is not allowed; use arithmetic, comparisons, and, or, not, abs, min and max",
			text, survey.refused)
	}
	program, err := expr.Compile(text, expr.Env(variables), expr.Patch(joinNames{}), expr.AsBool())
	if err != nil {
		return nil, explain(text, err)
	}
	return &Condition{Text: text, uses: survey.names, program: program}, nil
}

// Evaluate reports whether the condition holds, and the figures that it read. It never holds if
// one of them is null.
func (c *Condition) Evaluate(figures []Figure) (holds bool, read []Figure) {
	variables := map[string]any{}
	for _, figure := range figures {
		if !slices.Contains(c.uses, figure.Name) {
			continue
		}
		read = append(read, figure)
		switch value := figure.Value.(type) {
		case int64:
			variables[figure.Name] = float64(value)
		case float64:
			variables[figure.Name] = value
		}
	}
	if len(variables) < len(c.uses) {
		return false, read
	}
	result, err := expr.Run(c.program, variables)
	return err == nil && result == true, read
}

// explain shortens an error of the expression language to one line.
func explain(text string, err error) error {
	if fault, ok := errors.AsType[*file.Error](err); ok {
		return fmt.Errorf("%q: %s at column %d", text, fault.Message, fault.Column+1)
	}
	return fmt.Errorf("%q is not a condition: %w", text, err)
}

// joinNames turns a.b and a["b"] into the single name "a.b".
type joinNames struct{}

func (joinNames) Visit(node *ast.Node) {
	member, ok := (*node).(*ast.MemberNode)
	if !ok {
		return
	}
	owner, named := member.Node.(*ast.IdentifierNode)
	if property, plain := member.Property.(*ast.StringNode); named && plain {
		ast.Patch(node, &ast.IdentifierNode{Value: owner.Value + "." + property.Value})
	}
}

// survey finds the names that an expression uses, and anything in it whose result or cost could
// vary, such as the clock, powers and loops.
type survey struct {
	names   []string
	refused string
}

func (s *survey) Visit(node *ast.Node) {
	switch node := (*node).(type) {
	case *ast.IdentifierNode:
		if !slices.Contains(s.names, node.Value) {
			s.names = append(s.names, node.Value)
		}
	case *ast.BuiltinNode:
		if !slices.Contains([]string{"abs", "min", "max"}, node.Name) {
			s.refused = node.Name
		}
	case *ast.BinaryNode:
		if slices.Contains([]string{"**", "^", "..", "??"}, node.Operator) {
			s.refused = node.Operator
		}
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.UnaryNode, *ast.ConditionalNode:
	default:
		s.refused = node.String()
	}
}
