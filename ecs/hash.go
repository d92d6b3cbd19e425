package ecs

import (
	"errors"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/aftermath/aftermath/world/rng"
)

// Part is one kind of component, or one resource, with a digest of all its values.
type Part struct {
	Name   string
	Digest uint64
}

// Parts returns the components and then the resources, each in order of name. Their digests ignore row
// order, entity handles and padding, so they say where two worlds differ in meaning. Call it between ticks.
func (w *World) Parts() []Part {
	w.Flush()
	var buffer []byte
	digest := func(l *layout, values []byte) uint64 {
		buffer = l.appendHashed(buffer[:0], values)
		return xxh3.Hash(buffer)
	}
	parts := make([]Part, 0, len(w.components)+len(w.resources))
	for _, c := range w.components {
		name, sum := rng.Name(c.name), rng.Key(0) // a sum has no order
		for _, table := range w.tables {
			if column := c.columns[table.number]; slices.Contains(table.components, c) {
				for row, identity := range w.identity.Column(table) {
					sum += name.Of(identity.Key).With(digest(&c.layout, column[row*c.size:][:c.size]))
				}
			}
		}
		parts = append(parts, Part{c.name, uint64(sum)})
	}
	for _, r := range w.resources {
		parts = append(parts, Part{r.name, digest(&r.layout, r.get())})
	}
	return parts
}

// Hash returns a digest of the clock and all the [World.Parts]. Two worlds that mean the same have the
// same hash. Call it between ticks.
func (w *World) Hash() uint64 {
	parts, components := w.Parts(), rng.Key(0)
	for _, part := range parts[:len(w.components)] {
		components += rng.Key(part.Digest)
	}
	hash := components.With(uint64(w.clock.Tick)).With(uint64(w.clock.Step))
	for _, part := range parts[len(w.components):] {
		hash = hash.For(part.Name).With(part.Digest)
	}
	return uint64(hash)
}

// FindNaN reports each component and resource that holds a NaN. Call it between ticks.
func (w *World) FindNaN() error {
	var err error
	for table := range w.identity.Tables() {
		for _, c := range table.components {
			err = errors.Join(err, c.findNaN(c.columns[table.number]))
		}
	}
	for _, r := range w.resources {
		if len(r.floats) > 0 {
			err = errors.Join(err, r.findNaN(r.get()))
		}
	}
	return err
}
