package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

// Merge returns over laid on base, which may be nil. Mappings merge key by key; anything else
// replaces what lay under it, so a null takes an inherited value away.
func Merge(base, over *Node) *Node {
	if base == nil || base.Kind != Mapping || over.Kind != Mapping {
		return over
	}
	merged := &Node{Origin: over.Origin, Kind: Mapping, Entries: slices.Clone(base.Entries)}
	for _, entry := range over.Entries {
		merged.put(entry.Key, entry.Origin, Merge(base.Get(entry.Key), entry.Value))
	}
	return merged
}

// Set returns root, which may be nil, with a value merged in at a path of keys such as
// "events.shut.at". In a list, a step of the path is an item's name or its position from 0. The
// origin is that of the path.
func Set(root *Node, path string, origin Origin, value *Node) (*Node, error) {
	if strings.Count(path, ".") > MaxDepth {
		return nil, origin.Errorf("nested deeper than the limit of %d levels", MaxDepth)
	}
	if path == "" {
		return Merge(root, value), nil
	}
	if root == nil || root.Kind != List && root.Kind != Mapping {
		root = &Node{Origin: origin, Kind: Mapping}
	}
	changed := *root
	if root.Kind == Mapping {
		key, rest, _ := strings.Cut(path, ".")
		child, err := Set(root.Get(key), rest, origin, value)
		changed.Entries = slices.Clone(root.Entries)
		changed.put(key, origin, child)
		return &changed, err
	}
	i, rest, err := root.item(path, origin)
	if err != nil {
		return nil, err
	}
	changed.Items = slices.Clone(root.Items)
	changed.Items[i], err = Set(root.Items[i], rest, origin, value)
	return &changed, err
}

// put sets a key of a mapping that is being made.
func (n *Node) put(key string, origin Origin, value *Node) {
	if i := n.find(key); i >= 0 {
		n.Entries[i] = Entry{key, origin, value}
		return
	}
	n.Entries = append(n.Entries, Entry{key, origin, value})
}

// item finds the item of a list that a path begins with. A name may itself hold dots, so the
// longest that fits wins.
func (n *Node) item(path string, origin Origin) (index int, rest string, err error) {
	index = -1
	var names []string
	for i, item := range n.Items {
		name := item.Get("name")
		if name == nil {
			continue
		}
		names = append(names, name.Text)
		after, fits := strings.CutPrefix(path+".", name.Text+".")
		if after = strings.TrimSuffix(after, "."); fits && (index < 0 || len(after) < len(rest)) {
			index, rest = i, after
		}
	}
	if index >= 0 {
		return index, rest, nil
	}
	step, rest, _ := strings.Cut(path, ".")
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
		return i, rest, nil
	}
	return 0, "", origin.Errorf("no entry is named or numbered %s in this list of %d%s",
		quote(step), len(n.Items), input.Suggest(step, names))
}
