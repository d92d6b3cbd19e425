package ecs

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
	arche "github.com/mlange-42/arche/ecs"
)

// A save is saveMagic, a 32-bit little-endian format version, and a saveFile in CBOR. That is
// compressed by gzip, whose length and CRC-32 are the checksum. Every field is stored by its name.
const (
	saveMagic = "aftermath save\n\x00"
	// SaveVersion is the format that Save writes.
	SaveVersion = 1
	// MaxSaveBytes is the most that a save may hold, uncompressed.
	MaxSaveBytes = 2 << 30
)

type saveFile struct {
	Origin    Origin
	Clock     Clock
	Handles   []Entity // arche's pool of handles, alive and free
	NextFree  uint32
	FreeCount uint32
	Tables    []map[string]cbor.RawMessage
	Resources map[string]cbor.RawMessage
}

// Origin fingerprints, by name, the fixed inputs that a state only makes sense with.
type Origin map[string]uint64

// Save writes the state. Call it between ticks.
func (w *World) Save(out io.Writer, origin Origin) error {
	var s Snapshot
	if w.Snapshot(&s); w.err != nil {
		return w.err
	}
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return err
	}
	encode := func(copies []namedCopy, rows int) map[string]cbor.RawMessage {
		encoded := make(map[string]cbor.RawMessage, len(copies))
		for _, c := range copies {
			count := rows
			if c.layout.size > 0 {
				count = len(c.memory) / c.layout.size
			}
			values := reflect.MakeSlice(reflect.SliceOf(c.layout.goType), count, count)
			copy(bytesAt(values.UnsafePointer(), len(c.memory)), c.memory)
			var failure error
			encoded[c.layout.name], failure = encoding.Marshal(values.Interface())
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
	if _, err := out.Write(binary.LittleEndian.AppendUint32([]byte(saveMagic), SaveVersion)); err != nil {
		return err
	}
	compressor, err := gzip.NewWriterLevel(out, gzip.BestSpeed)
	if err != nil {
		return err
	}
	return errors.Join(encoding.NewEncoder(compressor).Encode(file), compressor.Close())
}

// Load replaces the state with one that Save wrote from a world with the same origin and
// registrations. After an error the world is unchanged.
func (w *World) Load(in io.Reader, origin Origin) error {
	body, err := readSave(in)
	if err != nil {
		return err
	}
	decoding, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode()
	if err != nil {
		return err
	}
	var file saveFile
	if err := decoding.Unmarshal(body, &file); err != nil {
		return fmt.Errorf("the save is damaged: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(origin)) {
		if file.Origin[name] != origin[name] {
			return fmt.Errorf("the save was made with a different %s", name)
		}
	}
	s, err := w.decode(decoding, &file)
	if err == nil {
		err = w.Restore(s)
	}
	if err != nil {
		return fmt.Errorf("the save does not fit: %w", err)
	}
	return nil
}

func readSave(in io.Reader) ([]byte, error) {
	header := make([]byte, len(saveMagic)+4)
	if _, err := io.ReadFull(in, header); err != nil || !bytes.HasPrefix(header, []byte(saveMagic)) {
		return nil, errors.New("this is not an Aftermath save")
	}
	if version := binary.LittleEndian.Uint32(header[len(saveMagic):]); version != SaveVersion {
		return nil, fmt.Errorf("the save is in format %d, and this release reads format %d", version, SaveVersion)
	}
	var body []byte
	decompressor, err := gzip.NewReader(in)
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(decompressor, MaxSaveBytes+1))
	}
	if err != nil {
		return nil, fmt.Errorf("the save is damaged: %w", err)
	}
	if int64(len(body)) > MaxSaveBytes {
		return nil, errors.New("the save holds more than the limit of 2 GiB")
	}
	return body, nil
}

func (w *World) decode(decoding cbor.DecMode, file *saveFile) (*Snapshot, error) {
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
		columns, err := decodeAll(decoding, table, "component", components)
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
	s.resources, err = decodeAll(decoding, file.Resources, "resource", resources)
	return s, err
}

// decodeAll decodes each list of values as the registered type of its name.
func decodeAll(decoding cbor.DecMode, encoded map[string]cbor.RawMessage, kind string, registered []*layout) ([]namedCopy, error) {
	var copies []namedCopy
	for _, name := range slices.Sorted(maps.Keys(encoded)) {
		at, found := slices.BinarySearchFunc(registered, name, func(l *layout, name string) int { return cmp.Compare(l.name, name) })
		if !found {
			return nil, fmt.Errorf("it holds the %s %q, which is not registered", kind, name)
		}
		l := registered[at]
		values := reflect.New(reflect.SliceOf(l.goType))
		if err := decoding.Unmarshal(encoded[name], values.Interface()); err != nil {
			return nil, fmt.Errorf("%s %q: %w", kind, name, err)
		}
		copies = append(copies, namedCopy{l, bytesAt(values.Elem().UnsafePointer(), values.Elem().Len()*l.size)})
	}
	return copies, nil
}
