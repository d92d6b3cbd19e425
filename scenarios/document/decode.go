package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/input"
)

// Sources knows where each decoded value was typed. A value is named by its address, so that the
// structs stay plain data; one that was absent is placed at the mapping that lacked it.
type Sources struct {
	places map[any]place
	root   place
	tables map[any]*Node // what [DecodeTable] has still to decode, by the address of its map
}

type place struct {
	Origin
	path string // as in "events.shut.closure.road"
}

// Errorf returns an error that names the file, line and key of the value at an address.
func (s *Sources) Errorf(address any, format string, args ...any) error {
	at, ok := s.places[address]
	if !ok {
		at = s.root
	}
	return at.errorf(format, args...)
}

func (p place) errorf(format string, args ...any) error {
	if p.path == "" {
		return p.Errorf(format, args...)
	}
	return p.Errorf("%s: %w", p.path, fmt.Errorf(format, args...))
}

func (p place) child(step string, origin Origin) place {
	return place{origin, strings.TrimPrefix(p.path+"."+step, ".")}
}

// Decode fills the struct that target points to, and keeps what it holds for absent keys. A field
// of type *Node takes its value undecoded, and a map waits for [DecodeTable]. An optional struct with
// a method SetDefaults() starts from those, and a value with a method Validate() error has it called.
func Decode(root *Node, target any) (*Sources, error) {
	s := &Sources{places: map[any]place{}, root: place{Origin: root.Origin}, tables: map[any]*Node{}}
	return s, s.decode(root, reflect.ValueOf(target).Elem(), "", s.root)
}

func (s *Sources) decode(node *Node, into reflect.Value, tags reflect.StructTag, at place) (err error) {
	s.places[into.Addr().Interface()] = at
	if most, ok := bound(tags, "most"); ok && float64(len(node.Items)+len(node.Entries)) > most {
		return at.errorf("more than the limit of %.0f entries", most)
	}
	switch t := into.Type(); {
	case t == reflect.TypeFor[*Node]():
		into.Set(reflect.ValueOf(node))
	case t.Kind() == reflect.Pointer:
		into.Set(reflect.New(t.Elem()))
		if value, ok := into.Interface().(interface{ SetDefaults() }); ok {
			value.SetDefaults()
		}
		return s.decode(node, into.Elem(), tags, at)
	case t.Kind() == reflect.Map:
		s.tables[into.Addr().Interface()] = node
	case isScalar(t):
		if err = decodeScalar(node, into, tags); err != nil {
			err = at.errorf("%w", err)
		}
	case t.Kind() == reflect.Slice:
		err = s.decodeList(node, into, tags, at)
	default:
		err = s.decodeStruct(node, into, at)
	}
	if err != nil {
		return err
	}
	return validate(node, into, at)
}

func validate(node *Node, value reflect.Value, at place) error {
	validator, ok := value.Addr().Interface().(interface{ Validate() error })
	if !ok {
		return nil
	}
	err := validator.Validate()
	if err == nil {
		return nil
	}
	// The line to show is that of the first key that the message names.
	for word := range strings.FieldsSeq(err.Error()) {
		if origin, ok := node.originOf(strings.Trim(word, `":,;`)); ok {
			at.Origin = origin
			break
		}
	}
	return at.errorf("%w", err)
}

func (s *Sources) decodeList(node *Node, into reflect.Value, tags reflect.StructTag, at place) error {
	if node.Kind != List && (node.Kind != Scalar || !isScalar(into.Type().Elem())) {
		return at.errorf("expected a list, found %s", node.describe())
	}
	items := node.asList()
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		itemAt := place{item.Origin, at.path}
		if name := item.Get("name"); name != nil && name.Text != "" {
			itemAt = at.child(name.Text, item.Origin)
		} else if item.Kind == Mapping {
			itemAt = at.child(fmt.Sprint(i), item.Origin)
		}
		if err := s.decode(item, into.Index(i), tags, itemAt); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sources) decodeStruct(node *Node, into reflect.Value, at place) error {
	fields := fieldsOf(into.Type())
	keys := keysOf(fields)
	if node.Kind != Mapping {
		return at.errorf("expected a mapping with keys such as %s, found %s",
			strings.Join(keys[:min(len(keys), 3)], ", "), node.describe())
	}
	for _, entry := range node.Entries {
		if !slices.Contains(keys, entry.Key) {
			return place{entry.Origin, at.path}.errorf("unknown key %s%s", quote(entry.Key), suggestKey(entry.Key, node, fields))
		}
	}
	for _, f := range fields {
		if err := s.decodeField(node, f, into.FieldByIndex(f.Index), at); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sources) decodeField(parent *Node, f field, into reflect.Value, at place) error {
	value, origin := parent.Get(f.key), at.Origin
	switch preset, hasDefault := f.Tag.Lookup("default"); {
	case value != nil && value.Kind == Scalar:
		origin = value.Origin
	case value != nil:
		origin = parent.Entries[parent.find(f.key)].Origin
	case f.required():
		return at.errorf("%s is missing", f.key)
	case hasDefault:
		value = origin.Scalar(preset)
	case f.Type.Kind() == reflect.Struct && !isScalar(f.Type):
		value = &Node{Origin: origin, Kind: Mapping} // for the defaults within it
	default:
		s.places[into.Addr().Interface()] = at.child(f.key, origin)
		return nil
	}
	return s.decode(value, into, f.Tag, at.child(f.key, origin))
}

// suggestKey names the key that was meant: the same one a level further in, or else the nearest.
func suggestKey(wrong string, parent *Node, fields []field) string {
	for _, f := range fields {
		t, present := f.Type, parent.Get(f.key) != nil
		if t.Kind() == reflect.Pointer && present {
			t = t.Elem()
		}
		if t.Kind() == reflect.Struct && slices.Contains(keysOf(fieldsOf(t)), wrong) {
			return fmt.Sprintf("; it belongs inside %q", f.key)
		}
	}
	return input.Suggest(wrong, keysOf(fields))
}
