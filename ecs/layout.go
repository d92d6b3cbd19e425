package ecs

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
)

// layout describes the memory of a registered type.
type layout struct {
	name   string
	goType reflect.Type
	size   int
	hashed []field // all but padding and entity handles, with neighbours joined
	floats []field
}

type field struct {
	offset, size int
	path         string
}

func layoutOf[T any](w *World, name string) layout {
	goType := reflect.TypeFor[T]()
	l := layout{name: name, goType: goType, size: int(goType.Size())}
	if err := l.scan(goType, 0, goType.Name()); err != nil {
		w.fail("cannot register %q: %w", name, err)
	}
	return l
}

func (l *layout) scan(t reflect.Type, offset int, path string) error {
	switch t.Kind() {
	case reflect.Struct:
		for member := range t.Fields() {
			memberPath := path + "." + member.Name
			if embedded := member.Anonymous && member.Type.Kind() == reflect.Struct; !member.IsExported() && !embedded {
				return fmt.Errorf("%s is not exported, so it could not be saved", memberPath)
			}
			if err := l.scan(member.Type, offset+int(member.Offset), memberPath); err != nil {
				return err
			}
		}
	case reflect.Array:
		for i := range t.Len() {
			if err := l.scan(t.Elem(), offset+i*int(t.Elem().Size()), path); err != nil {
				return err
			}
		}
	case reflect.Float32, reflect.Float64:
		l.floats = append(l.floats, field{offset, int(t.Size()), path})
		l.hash(offset, int(t.Size()))
	case reflect.Bool, reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		if t != reflect.TypeFor[Entity]() {
			l.hash(offset, int(t.Size()))
		}
	default:
		return fmt.Errorf("%s is a %v, but state is copied as raw bytes; keep the contents in an ecs.Pool, and an ecs.Span here",
			path, t.Kind())
	}
	return nil
}

func (l *layout) hash(offset, size int) {
	if last := len(l.hashed) - 1; last >= 0 && l.hashed[last].offset+l.hashed[last].size == offset {
		l.hashed[last].size += size
		return
	}
	l.hashed = append(l.hashed, field{offset: offset, size: size})
}

// appendHashed appends the bytes of some values that count towards the hash.
func (l *layout) appendHashed(dst, values []byte) []byte {
	if len(l.hashed) == 1 && l.hashed[0].size == l.size {
		return append(dst, values...)
	}
	for ; len(values) > 0; values = values[l.size:] {
		for _, f := range l.hashed {
			dst = append(dst, values[f.offset:f.offset+f.size]...)
		}
	}
	return dst
}

// findNaN reports the first field of some values that is not a number.
func (l *layout) findNaN(values []byte) error {
	for _, f := range l.floats {
		for at := f.offset; at < len(values); at += l.size {
			var value float64
			if f.size == 4 {
				value = float64(math.Float32frombits(binary.NativeEndian.Uint32(values[at:])))
			} else {
				value = math.Float64frombits(binary.NativeEndian.Uint64(values[at:]))
			}
			if math.IsNaN(value) {
				return fmt.Errorf("%s is NaN in %q", f.path, l.name)
			}
		}
	}
	return nil
}
