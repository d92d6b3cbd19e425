package ecs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/aftermath/aftermath/ecs/archive"
)

// SaveVersion is the format that Save writes: a saveFile in an [archive].
const SaveVersion = 1

func saveFormat() archive.Format { return archive.Format{Noun: "save", Version: SaveVersion} }

type saveFile struct {
	Origin    Origin
	Clock     Clock
	Handles   []Entity // arche's pool of handles, alive and free
	NextFree  uint32
	FreeCount uint32
	Tables    []map[string]archive.Raw
	Resources map[string]archive.Raw
}

// Origin fingerprints, by name, the fixed inputs that a state only makes sense with.
type Origin map[string]uint64

// Save writes the state. Call it between ticks.
func (w *World) Save(out io.Writer, origin Origin) error {
	var s Snapshot
	if w.Snapshot(&s); w.err != nil {
		return w.err
	}
	var err error
	encode := func(copies []namedCopy, rows int) map[string]archive.Raw {
		encoded := make(map[string]archive.Raw, len(copies))
		for _, c := range copies {
			count := rows
			if c.layout.size > 0 {
				count = len(c.memory) / c.layout.size
			}
			values := reflect.MakeSlice(reflect.SliceOf(c.layout.goType), count, count)
			copy(bytesAt(values.UnsafePointer(), len(c.memory)), c.memory)
			var failure error
			encoded[c.layout.name], failure = archive.Marshal(values.Interface())
			err = errors.Join(err, failure)
		}
		return encoded
	}
	file := saveFile{
		Origin: origin, Clock: s.clock, Handles: fromBytes[Entity](nil, bytesOf(s.handles.Entities)),
		NextFree: s.handles.Next, FreeCount: s.handles.Available, Resources: encode(s.resources, 0),
	}
	for _, table := range s.tables {
		file.Tables = append(file.Tables, encode(table.columns, len(table.entities)))
	}
	if err != nil {
		return err
	}
	return saveFormat().Write(out, file)
}

// Load replaces the state with one that Save wrote from a world with the same origin and
// registrations. After an error the world is unchanged.
func (w *World) Load(in io.Reader, origin Origin) error {
	var file saveFile
	if err := saveFormat().Read(in, &file); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(origin)) {
		if file.Origin[name] != origin[name] {
			return fmt.Errorf("the save was made with a different %s", name)
		}
	}
	s, err := w.decode(&file)
	if err == nil {
		err = w.Restore(s)
	}
	if err != nil {
		return fmt.Errorf("the save does not fit: %w", err)
	}
	return nil
}

func (w *World) decode(file *saveFile) (*Snapshot, error) {
	s := &Snapshot{clock: file.Clock, handles: arche.EntityDump{
		Entities: fromBytes[arche.Entity](nil, bytesOf(file.Handles)), Next: file.NextFree, Available: file.FreeCount,
	}}
	var components, resources []*layout
	for _, c := range w.components {
		components = append(components, &c.layout)
	}
	for _, r := range w.resources {
		resources = append(resources, &r.layout)
	}
	for _, table := range file.Tables {
		columns, err := decodeAll(table, "component", components)
		if err != nil {
			return nil, err
		}
		copied := tableCopy{columns: columns}
		for _, column := range columns {
			if column.layout == &w.identity.layout {
				for _, identity := range fromBytes[Identity](nil, column.memory) {
					copied.entities = append(copied.entities, identity.Entity)
				}
			}
		}
		s.tables = append(s.tables, copied)
	}
	var err error
	s.resources, err = decodeAll(file.Resources, "resource", resources)
	return s, err
}

// decodeAll decodes each list of values as the registered type of its name.
func decodeAll(encoded map[string]archive.Raw, kind string, registered []*layout) ([]namedCopy, error) {
	var copies []namedCopy
	for _, name := range slices.Sorted(maps.Keys(encoded)) {
		at, found := slices.BinarySearchFunc(registered, name, func(l *layout, name string) int { return cmp.Compare(l.name, name) })
		if !found {
			return nil, fmt.Errorf("it holds the %s %q, which is not registered", kind, name)
		}
		l := registered[at]
		values := reflect.New(reflect.SliceOf(l.goType))
		if err := archive.Unmarshal(encoded[name], values.Interface()); err != nil {
			return nil, fmt.Errorf("%s %q: %w", kind, name, err)
		}
		copies = append(copies, namedCopy{l, bytesAt(values.Elem().UnsafePointer(), values.Elem().Len()*l.size)})
	}
	return copies, nil
}
