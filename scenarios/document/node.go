// Package document reads YAML into Go structs, strictly, and remembers where each value came from.
//
// Text is parsed into a tree of [Node], trees are laid over one another with [Merge] and [Set], and
// the result is decoded once. Every node keeps its file and line, so a fault is reported where it
// was typed however many files and overrides lie between. Scalars stay text until a field says what
// they are: an id such as 010 or 1e3 is never taken for a number.
//
// A field is named by its json tag, and these tags describe it to [Decode], [Encode] and [Schema]:
//
//	default:"2"       its value when absent
//	required:""       it may not be absent
//	min:"0" max:"9"   bounds of a number; above:"0" is a bound that is itself refused
//	oneof:"a b"       the words that a text may be
//	most:"100"        the longest that a list or mapping may be
package document

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

// Origin is where a value was typed.
type Origin struct {
	File string // or the flag that gave the value
	Line int    // from 1; zero if there are no lines
	Dir  string // what relative paths start from; empty for the working directory
}

// Errorf returns an [input.Error] at the origin.
func (o Origin) Errorf(format string, args ...any) error {
	return input.Errorf(o.File, o.Line, format, args...)
}

// Kind is the shape of a node.
type Kind uint8

// The kinds.
const (
	Null Kind = iota
	Scalar
	List
	Mapping
)

// Node is a value in a document. Trees share nodes, so a node never changes once made.
type Node struct {
	Origin
	Kind    Kind
	Text    string  // of a scalar
	Items   []*Node // of a list
	Entries []Entry // of a mapping, in the order typed
}

// Entry is a key of a mapping with its value.
type Entry struct {
	Key    string
	Origin Origin // of the key
	Value  *Node
}

// Scalar returns a scalar at the origin.
func (o Origin) Scalar(text string) *Node { return &Node{Origin: o, Kind: Scalar, Text: text} }

// List returns a list of scalars at the origin.
func (o Origin) List(texts []string) *Node {
	list := &Node{Origin: o, Kind: List}
	for _, text := range texts {
		list.Items = append(list.Items, o.Scalar(text))
	}
	return list
}

// Under returns the mapping at the origin that holds only a value, under a path of keys such as
// "world.roads.file".
func (o Origin) Under(path string, value *Node) *Node {
	key, rest, nested := strings.Cut(path, ".")
	if nested {
		value = o.Under(rest, value)
	}
	return &Node{Origin: o, Kind: Mapping, Entries: []Entry{{key, o, value}}}
}

// Get returns the value of a key, or nil if the node has none. The node may be nil.
func (n *Node) Get(key string) *Node {
	if i := n.find(key); i >= 0 && n.Entries[i].Value.Kind != Null {
		return n.Entries[i].Value
	}
	return nil
}

// Keys returns a mapping's keys. The node may be nil.
func (n *Node) Keys() []string {
	if n == nil {
		return nil
	}
	keys := make([]string, len(n.Entries))
	for i, entry := range n.Entries {
		keys[i] = entry.Key
	}
	return keys
}

func (n *Node) find(key string) int {
	if n == nil {
		return -1
	}
	return slices.IndexFunc(n.Entries, func(entry Entry) bool { return entry.Key == key })
}

// originOf returns where the key at a path such as "wander.radius" was typed, if it was.
func (n *Node) originOf(path string) (Origin, bool) {
	key, rest, nested := strings.Cut(path, ".")
	switch i := n.find(key); {
	case i < 0:
		return Origin{}, false
	case nested:
		return n.Entries[i].Value.originOf(rest)
	default:
		return n.Entries[i].Origin, true
	}
}

// describe names the node in a message.
func (n *Node) describe() string {
	return [...]string{"nothing", quote(n.Text), "a list", "a mapping"}[n.Kind]
}
