package ecs

import (
	"cmp"
	"iter"
	"slices"

	arche "github.com/mlange-42/arche/ecs"
)

// Component is typed access to one kind of component in one world.
type Component[T any] struct {
	world *World
	*componentType
}

type componentType struct {
	layout
	id     arche.ID
	queued []byte // values waiting for the flush
}

// Register adds a kind of component to a world. Saves know it by its name. A fault is left in
// [World.Err].
func Register[T any](w *World, name string) *Component[T] {
	c := &componentType{layout: layoutOf[T](w, name), id: arche.ComponentID[T](&w.arche)}
	for _, other := range w.components {
		if other.name == name || other.id == c.id {
			w.fail("component %q (%v) is already registered, as %q (%v)", name, c.goType, other.name, other.goType)
		}
	}
	w.components = append(w.components, c)
	slices.SortFunc(w.components, func(a, b *componentType) int { return cmp.Compare(a.name, b.name) })
	return &Component[T]{w, c}
}

// Add gives an entity the component at the next flush, replacing any that it has.
func (c *Component[T]) Add(e Entity, value T) {
	c.world.queue(change{e, add, c.componentType, len(c.queued)})
	c.queued = append(c.queued, bytesOf(one(&value))...)
}

// Remove takes the component from an entity at the next flush, if it has it.
func (c *Component[T]) Remove(e Entity) {
	c.world.queue(change{entity: e, action: remove, component: c.componentType})
}

// Get returns an entity's component, or nil if it has none or is dead. The pointer is good until the
// next flush.
func (c *Component[T]) Get(e Entity) *T {
	if !c.world.Alive(e) {
		return nil
	}
	return c.Of(e)
}

// Of is [Component.Get] for an entity that is known to be alive. Workers may call either.
func (c *Component[T]) Of(e Entity) *T { return (*T)(c.world.arche.GetUnchecked(e.arche(), c.id)) }

// Column returns the component for each row of a table, or nil if the table lacks it. The slice is
// good until the next flush. Workers may use it, but not ask for it.
func (c *Component[T]) Column(t *Table) []T { return sliceOf[T](t.column(c.componentType), t.Len()) }

// Tables yields each table that has the component and is not empty.
func (c *Component[T]) Tables() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for _, table := range c.world.tables {
			if table.filter.Include.Get(c.id) && table.Len() > 0 && !yield(table) {
				return
			}
		}
	}
}

// All yields each entity that has the component. No result may depend on the order.
func (c *Component[T]) All() iter.Seq2[Identity, *T] {
	return func(yield func(Identity, *T) bool) {
		for table := range c.Tables() {
			values := c.Column(table)
			for row, identity := range c.world.identity.Column(table) {
				if !yield(identity, &values[row]) {
					return
				}
			}
		}
	}
}

// Count returns the number of entities that have the component.
func (c *Component[T]) Count() int {
	count := 0
	for table := range c.Tables() {
		count += table.Len()
	}
	return count
}

// Table holds the entities that have exactly one set of components: one of arche's archetypes.
type Table struct {
	world      *World
	filter     arche.MaskFilter
	components []*componentType // by name
}

// Len returns the number of rows.
func (t *Table) Len() int {
	query := t.world.arche.Query(&t.filter)
	count := query.Count()
	query.Close()
	return count
}

// column returns the memory of one column, or nil.
func (t *Table) column(c *componentType) []byte {
	if !t.filter.Include.Get(c.id) {
		return nil
	}
	query := t.world.arche.Query(&t.filter)
	count := query.Count()
	if !query.Next() {
		return nil
	}
	first := query.Get(c.id)
	query.Close()
	return bytesAt(first, count*c.size)
}

// table returns the table for a set of components, adding it if it is new.
func (w *World) table(mask arche.Mask) *Table {
	for _, table := range w.tables {
		if table.filter.Include == mask {
			return table
		}
	}
	table := &Table{world: w, filter: mask.Exclusive()}
	for _, c := range w.components {
		if mask.Get(c.id) {
			table.components = append(table.components, c)
		}
	}
	w.tables = append(w.tables, table)
	slices.SortFunc(w.tables, func(a, b *Table) int {
		return slices.CompareFunc(a.components, b.components, func(a, b *componentType) int { return cmp.Compare(a.name, b.name) })
	})
	return table
}
