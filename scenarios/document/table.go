package document

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

// baseKey is the key with which an entry of a table names the one that it starts from.
const baseKey = "base"

// DecodeTable fills a map of structs that [Decode] left for later, with the built-in entries and the
// document's. An entry starts as a copy of the one that its key "base" names, or else of the built-in
// of its own name, or else of the usual one.
func DecodeTable[T any](s *Sources, into *map[string]T, builtin map[string]T, usual string) error {
	t := table[T]{sources: s, node: s.tables[into], at: s.places[into], builtin: builtin, usual: usual, done: map[string]T{}}
	if t.node != nil && t.node.Kind != Mapping {
		return t.at.errorf("expected a mapping from names to settings, found %s", t.node.describe())
	}
	t.names = slices.Concat(slices.Sorted(maps.Keys(builtin)), t.node.Keys())
	t.names = slices.DeleteFunc(t.names, func(name string) bool {
		_, known := builtin[name]
		return !known && t.node.Get(name) == nil
	})
	for _, name := range t.names {
		if err := t.decode(name, nil); err != nil {
			return err
		}
	}
	*into = t.done
	return nil
}

type table[T any] struct {
	sources       *Sources
	node          *Node // nil if the document has none
	at            place
	names         []string
	builtin, done map[string]T
	usual         string
}

// decode decodes an entry, after its bases. heirs are the entries that wait for it.
func (t *table[T]) decode(name string, heirs []string) error {
	if _, done := t.done[name]; done {
		return nil
	}
	entry, node := t.builtin[name], t.node.Get(name)
	if node == nil {
		t.done[name] = entry
		return nil
	}
	at, base := t.at.child(name, t.node.Entries[t.node.find(name)].Origin), t.usual
	baseAt := at
	_, builtin := t.builtin[name]
	if given := node.Get(baseKey); given != nil {
		base, baseAt = given.Text, at.child(baseKey, given.Origin)
	} else if builtin {
		base = name
	}
	switch heirs = append(heirs, name); {
	case builtin && base == name:
	case !slices.Contains(t.names, base):
		return baseAt.errorf("no entry is named %s%s", quote(base), input.Suggest(base, t.names))
	case slices.Contains(heirs, base):
		return baseAt.errorf("a cycle: %s -> %s", strings.Join(heirs, " -> "), base)
	default:
		if err := t.decode(base, heirs); err != nil {
			return err
		}
		entry = t.done[base]
	}
	own := *node
	own.Entries = slices.DeleteFunc(slices.Clone(node.Entries), func(e Entry) bool { return e.Key == baseKey })
	err := t.sources.decode(&own, reflect.ValueOf(&entry).Elem(), "", at)
	t.done[name] = entry
	return err
}
