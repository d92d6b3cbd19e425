package ecs

import (
	"cmp"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// Table holds the entities that have exactly one set of components: one of arche's archetypes.
type Table struct {
	number     int32
	filter     arche.MaskFilter
	components []*componentType // by name
	entities   []Entity         // by row
	changed    bool             // since its columns were resolved
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.entities) }

// row is where an entity is.
type row struct{ table, index int32 }

// The table numbers of entities that are in none.
const (
	dead = iota
	unflushed
	firstTable
)

func (w *World) setRow(e Entity, r row) {
	if missing := e.Index() + 1 - len(w.rows); missing > 0 {
		w.rows = extend(w.rows, missing)
	}
	w.rows[e.Index()] = r
}

// moveTo does to the rows what arche has done to an entity: the last row of its old table takes its
// place, and it goes to the end of the new one, if there is one.
func (w *World) moveTo(e Entity, to *Table) {
	if e.Index() < len(w.rows) && w.rows[e.Index()].table >= firstTable {
		old := w.rows[e.Index()]
		from := w.numbered[old.table]
		last := from.entities[from.Len()-1]
		from.entities[old.index], w.rows[last.Index()] = last, old
		from.entities, from.changed = from.entities[:from.Len()-1], true
	}
	if to == nil {
		w.setRow(e, row{table: dead})
		return
	}
	w.setRow(e, row{to.number, int32(to.Len())})
	to.entities, to.changed = append(to.entities, e), true
}

// resolveColumns finds the memory of the changed tables' columns. arche has no column slices, and
// its queries are not safe for workers, so this is done once, on one goroutine.
func (w *World) resolveColumns() {
	for _, table := range w.tables {
		if !table.changed {
			continue
		}
		table.changed = false
		query := w.arche.Query(&table.filter)
		filled := query.Next() // closes the query if not
		for _, c := range table.components {
			if c.columns[table.number] = nil; filled {
				c.columns[table.number] = bytesAt(query.Get(c.id), table.Len()*c.size)
			}
		}
		if filled {
			query.Close()
		}
	}
}

// table returns the table for a set of components, adding it if it is new.
func (w *World) table(mask arche.Mask) *Table {
	for _, table := range w.tables {
		if table.filter.Include == mask {
			return table
		}
	}
	table := &Table{number: int32(len(w.numbered)), filter: mask.Exclusive()}
	for _, c := range w.components {
		if c.columns = append(c.columns, nil); mask.Get(c.id) {
			table.components = append(table.components, c)
		}
	}
	w.numbered, w.tables = append(w.numbered, table), append(w.tables, table)
	slices.SortFunc(w.tables, func(a, b *Table) int {
		return slices.CompareFunc(a.components, b.components, func(a, b *componentType) int { return cmp.Compare(a.name, b.name) })
	})
	return table
}
