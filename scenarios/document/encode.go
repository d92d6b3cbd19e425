package document

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"
)

// Encode writes a struct as YAML that [Decode] reads back to the same value. It leaves out nil
// pointers, empty lists and texts, undecoded nodes, and the zero values of fields tagged omitzero.
func Encode(value any) ([]byte, error) {
	root, err := encode(reflect.ValueOf(value), 0)
	if err != nil {
		return nil, err
	}
	return yaml.Dump(root, yaml.WithV4Defaults(), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
}

func encode(value reflect.Value, depth int) (*yaml.Node, error) {
	value = reflect.Indirect(value)
	if isScalar(value.Type()) {
		return encodeScalar(value)
	}
	node := &yaml.Node{Kind: yaml.MappingNode}
	if value.Kind() == reflect.Slice {
		node.Kind = yaml.SequenceNode
	}
	for _, child := range childrenOf(value) {
		encoded, err := encode(child, depth+1)
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, encoded)
	}
	// What is small and flat reads best on one line, but for the top levels.
	nested := slices.ContainsFunc(node.Content, func(n *yaml.Node) bool {
		return n.Kind == yaml.MappingNode || n.Kind == yaml.SequenceNode && n.Style != yaml.FlowStyle
	})
	if !nested && depth > 1 && (node.Kind == yaml.SequenceNode || len(node.Content) <= 2*maxInlineKeys) {
		node.Style = yaml.FlowStyle
	}
	return node, nil
}

const maxInlineKeys = 8

// childrenOf returns a list's items, or else keys and values in turn.
func childrenOf(value reflect.Value) (children []reflect.Value) {
	switch value.Kind() {
	case reflect.Slice:
		for _, item := range value.Seq2() {
			children = append(children, item)
		}
	case reflect.Map:
		keys := value.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
		for _, key := range keys {
			children = append(children, key, value.MapIndex(key))
		}
	default:
		for _, f := range fieldsOf(value.Type()) {
			if child := value.FieldByIndex(f.Index); !f.omits(child) {
				children = append(children, reflect.ValueOf(f.key), child)
			}
		}
	}
	return children
}

func (f field) omits(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.Slice, reflect.Map, reflect.String:
		return value.Len() == 0
	case reflect.Pointer:
		return value.IsNil() || f.Type == reflect.TypeFor[*Node]()
	default:
		return f.omitZero && value.IsZero()
	}
}

func encodeScalar(value reflect.Value) (*yaml.Node, error) {
	node := &yaml.Node{Kind: yaml.ScalarNode}
	switch marshaler, ok := value.Interface().(encoding.TextMarshaler); {
	case ok:
		text, err := marshaler.MarshalText()
		node.SetString(string(text))
		return node, err
	case value.Kind() == reflect.String:
		node.SetString(value.String()) // quoted, if other readers would take it for something else
	case value.CanFloat():
		node.Value = strconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits())
	default:
		node.Value = fmt.Sprint(value.Interface())
	}
	return node, nil
}
