package ecs

import (
	"errors"
	"fmt"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// Snapshot is a copy of a world's state in memory. The zero value is ready to be filled, and filling
// one again reuses its buffers.
type Snapshot struct {
	clock     Clock
	handles   arche.EntityDump
	tables    []tableCopy
	resources []namedCopy // by name
}

type tableCopy struct {
	entities []Entity
	columns  []namedCopy // by name
}

type namedCopy struct {
	layout *layout
	memory []byte
}

// Tick returns the number of ticks that had run when the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.clock.Tick }

// grown returns values with one more element, which keeps whatever buffers it had before.
func grown[T any](values []T) ([]T, *T) {
	values = slices.Grow(values, 1)[:len(values)+1]
	return values, &values[len(values)-1]
}

func appendCopy(copies []namedCopy, l *layout, memory []byte) []namedCopy {
	copies, last := grown(copies)
	*last = namedCopy{l, append(last.memory[:0], memory...)}
	return copies
}

// Snapshot copies the state into s. Call it between ticks.
func (w *World) Snapshot(s *Snapshot) {
	w.Flush()
	s.clock, s.handles, s.tables, s.resources = w.clock, w.arche.DumpEntities(), s.tables[:0], s.resources[:0]
	for table := range w.identity.Tables() {
		var copied *tableCopy
		s.tables, copied = grown(s.tables)
		copied.entities, copied.columns = append(copied.entities[:0], table.entities...), copied.columns[:0]
		for _, c := range table.components {
			copied.columns = appendCopy(copied.columns, &c.layout, c.columns[table.number])
		}
	}
	for _, r := range w.resources {
		s.resources = appendCopy(s.resources, &r.layout, r.get())
	}
}

// Restore puts back the state in s, which may come from another world with the same registrations.
// Entities get the handles and rows that they had. After an error the world is unchanged.
func (w *World) Restore(s *Snapshot) error {
	tables, err := w.match(s)
	if err != nil {
		return err
	}
	w.Flush()
	w.clock = s.clock
	w.restoreEntities(s, tables)
	w.resolveColumns()
	for i, table := range tables {
		for j, c := range table.components {
			copy(c.columns[table.number], s.tables[i].columns[j].memory)
		}
	}
	for i, r := range w.resources {
		r.set(s.resources[i].memory)
	}
	for _, rebuild := range w.onRestore {
		rebuild()
	}
	return nil
}

// match checks that a snapshot fits the world, and returns the table for each of its tables.
func (w *World) match(s *Snapshot) ([]*Table, error) {
	switch {
	case s.clock.Step == 0:
		return nil, errors.New("the snapshot is empty")
	case s.clock.Step != w.clock.Step:
		return nil, fmt.Errorf("it was made with a step of %v, not %v", s.clock.Step, w.clock.Step)
	}
	for i, r := range w.resources {
		if i >= len(s.resources) || !r.same(s.resources[i].layout) {
			return nil, fmt.Errorf("it does not hold the resource %q", r.name)
		}
		if r.fixed && len(s.resources[i].memory) != len(r.get()) {
			return nil, fmt.Errorf("its resource %q is for a world of another size", r.name)
		}
	}
	if len(s.resources) > len(w.resources) {
		return nil, fmt.Errorf("it holds the resource %q, which is not registered", s.resources[len(w.resources)].layout.name)
	}
	tables := make([]*Table, len(s.tables))
	for i, copied := range s.tables {
		var mask arche.Mask
		for _, column := range copied.columns {
			at := slices.IndexFunc(w.components, func(c *componentType) bool { return c.same(column.layout) })
			if at < 0 {
				return nil, fmt.Errorf("it holds the component %q, which is not registered", column.layout.name)
			}
			mask.Set(w.components[at].id, true)
		}
		tables[i] = w.table(mask)
	}
	return tables, nil
}

func (l *layout) same(other *layout) bool { return l.name == other.name && l.goType == other.goType }

// restoreEntities brings back the handles, and fills each table with blank rows in their old order.
func (w *World) restoreEntities(s *Snapshot, tables []*Table) {
	// arche loads entities without components. The largest table's go first, so that moving the others
	// out one by one leaves them in order, to be moved in one batch.
	order := make([]int, len(tables))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(s.tables[b].entities) - len(s.tables[a].entities) })
	handles := s.handles
	handles.Alive = make([]uint32, 0, len(handles.Entities))
	clear(w.rows)
	for _, table := range w.tables {
		table.entities, table.changed = table.entities[:0], true
	}
	for _, i := range order {
		for _, e := range s.tables[i].entities {
			handles.Alive = append(handles.Alive, e.arche().ID())
			w.moveTo(e, tables[i])
		}
	}
	w.arche.Reset()
	w.arche.LoadEntities(&handles)
	for rank, i := range slices.Backward(order) {
		w.adding = w.adding[:0]
		for _, c := range tables[i].components {
			w.adding = append(w.adding, c.id)
		}
		if rank == 0 {
			bare := arche.All().Exclusive()
			w.arche.Batch().Add(&bare, w.adding...)
			break
		}
		for _, e := range s.tables[i].entities {
			w.arche.Add(e.arche(), w.adding...)
		}
	}
}
