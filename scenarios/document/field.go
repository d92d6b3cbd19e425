package document

import (
	"encoding"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Path is the name of a file. It is decoded relative to the document that gave it, and encoded as
// an absolute path.
type Path string

// Resolve returns the file that a name typed at the origin stands for.
func (o Origin) Resolve(name string) Path {
	if filepath.IsAbs(name) {
		return Path(name)
	}
	return Path(filepath.Join(o.Dir, name))
}

// MarshalText returns the absolute path.
func (p Path) MarshalText() ([]byte, error) {
	absolute, err := filepath.Abs(string(p))
	return []byte(absolute), err
}

// field is a struct field that is a key in documents.
type field struct {
	reflect.StructField
	key      string
	omitZero bool
}

// fieldsOf returns a struct's keys, those of its embedded structs included.
func fieldsOf(t reflect.Type) []field {
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if key != "" && key != "-" {
			fields = append(fields, field{f, key, options == "omitzero"})
		}
	}
	return fields
}

func keysOf(fields []field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return keys
}

func (f field) required() bool {
	_, required := f.Tag.Lookup("required")
	return required
}

// bound returns the number in one of a field's tags.
func bound(tags reflect.StructTag, name string) (limit float64, ok bool) {
	limit, err := strconv.ParseFloat(tags.Get(name), 64)
	return limit, err == nil
}

// parsesItself reports whether a type reads its own text, as a duration does.
func parsesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// isScalar reports whether a type is written as a scalar. A list of such may be given as its only item.
func isScalar(t reflect.Type) bool {
	return parsesItself(t) || !slices.Contains([]reflect.Kind{reflect.Struct, reflect.Slice, reflect.Map, reflect.Pointer}, t.Kind())
}
