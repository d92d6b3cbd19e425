package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v4"
)

// The limits of one document.
const (
	MaxBytes = 4 << 20
	MaxDepth = 32
	MaxKeys  = 1000      // in one mapping
	MaxNodes = 1_000_000 // with every alias written out
)

// Parse reads one YAML or JSON document. Its nodes get the origin's file and directory, and lines
// too unless the origin's is zero. An empty document is a Null node.
func Parse(origin Origin, source io.Reader) (*Node, error) {
	p := parser{origin: origin}
	text, err := io.ReadAll(io.LimitReader(source, MaxBytes+1))
	if err != nil {
		return nil, p.at(0).Errorf("%w", err)
	}
	if len(text) > MaxBytes {
		return nil, p.at(0).Errorf("larger than the limit of %d MiB", MaxBytes>>20)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	root := &Node{Origin: origin}
	for {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, p.syntaxError(err, text)
		}
		next, err := p.convert(parsed.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case root.Kind == Null:
			root = next
		case next.Kind != Null:
			return nil, next.Errorf("a second document begins here; a file holds one")
		}
	}
}

type parser struct {
	origin Origin
	nodes  int
}

func (p *parser) at(line int) Origin {
	origin := p.origin
	if origin.Line != 0 {
		origin.Line = line
	}
	return origin
}

func (p *parser) syntaxError(err error, text []byte) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return p.at(0).Errorf("not valid YAML: %w", err)
	}
	cause := fault.Message
	// Quoting the line shows a tab or a no-break space, which are common causes and hard to see.
	if lines, line := bytes.Split(text, []byte("\n")), fault.Mark.Line; line >= 1 && line <= len(lines) && len(lines[line-1]) > 0 {
		cause += ", at " + quote(string(bytes.TrimSuffix(lines[line-1], []byte("\r"))))
	}
	if opened := fault.ContextMark.Line; p.origin.Line != 0 && opened != 0 && opened != fault.Mark.Line {
		cause += fmt.Sprintf(" (%s that begins on line %d)", fault.ContextMsg, opened)
	}
	return p.at(fault.Mark.Line).Errorf("not valid YAML: %s", cause)
}

func (p *parser) convert(from *yaml.Node, depth int) (*Node, error) {
	node := &Node{Origin: p.at(from.Line)}
	if p.nodes++; p.nodes > MaxNodes {
		return nil, node.Errorf("more than the limit of %d values, with aliases written out", MaxNodes)
	}
	if depth > MaxDepth {
		return nil, node.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	}
	switch {
	case from.Kind == yaml.AliasNode:
		return p.convert(from.Alias, depth+1)
	case from.Kind == yaml.MappingNode:
		return p.convertMapping(from, depth)
	case from.Kind == yaml.SequenceNode:
		node.Kind = List
		for _, child := range from.Content {
			item, err := p.convert(child, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
	case from.ShortTag() != "!!null":
		node.Kind, node.Text = Scalar, from.Value
	}
	return node, nil
}

func (p *parser) convertMapping(from *yaml.Node, depth int) (*Node, error) {
	node := &Node{Origin: p.at(from.Line), Kind: Mapping}
	var merged []*Node // the values of YAML's << key
	for pair := range slices.Chunk(from.Content, 2) {
		key, at := pair[0], p.at(pair[0].Line)
		value, err := p.convert(pair[1], depth+1)
		switch {
		case err != nil:
			return nil, err
		case key.Kind != yaml.ScalarNode:
			return nil, at.Errorf("a key must be plain text")
		case key.ShortTag() == "!!merge":
			merged = append(merged, value.asList()...)
		default:
			err = node.add(Entry{key.Value, at, value})
		}
		if err != nil {
			return nil, err
		}
	}
	for _, other := range merged {
		if err := node.inherit(other); err != nil {
			return nil, err
		}
	}
	return node, nil
}

// add appends an entry to a mapping that is being made.
func (n *Node) add(entry Entry) error {
	if n.find(entry.Key) >= 0 {
		return entry.Origin.Errorf("key %s is given twice", quote(entry.Key))
	}
	if len(n.Entries) == MaxKeys {
		return entry.Origin.Errorf("more than the limit of %d keys in one mapping", MaxKeys)
	}
	n.Entries = append(n.Entries, entry)
	return nil
}

// inherit adds the keys of another mapping that the one being made lacks.
func (n *Node) inherit(other *Node) error {
	if other.Kind != Mapping {
		return other.Errorf("<< takes a mapping, not %s", other.describe())
	}
	for _, entry := range other.Entries {
		if n.find(entry.Key) >= 0 {
			continue
		}
		if err := n.add(entry); err != nil {
			return err
		}
	}
	return nil
}

// asList returns a list's items, or any other node as the only one.
func (n *Node) asList() []*Node {
	if n.Kind == List {
		return n.Items
	}
	return []*Node{n}
}

// quote quotes a user's text for a message, cut short if it is long.
func quote(text string) string { return fmt.Sprintf("%.80q", text) }
