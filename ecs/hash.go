package ecs

import (
	"errors"

	"github.com/zeebo/xxh3"

	"github.com/aftermath/aftermath/world/rng"
)

// Hash returns a digest of the state. It ignores row order, entity handles and padding, so two
// worlds that mean the same have the same hash. Call it between ticks.
func (w *World) Hash() uint64 {
	w.Flush()
	var buffer []byte
	digest := func(l *layout, values []byte) uint64 {
		buffer = l.appendHashed(buffer[:0], values)
		return xxh3.Hash(buffer)
	}
	var components rng.Key // a sum, which has no order
	for table := range w.identity.Tables() {
		identities := w.identity.Column(table)
		for _, c := range table.components {
			name, column := rng.Name(c.name), c.columns[table.number]
			for row, identity := range identities {
				components += name.Of(identity.Key).With(digest(&c.layout, column[row*c.size:][:c.size]))
			}
		}
	}
	hash := components.With(uint64(w.clock.Tick)).With(uint64(w.clock.Step))
	for _, r := range w.resources {
		hash = hash.For(r.name).With(digest(&r.layout, r.get()))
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
