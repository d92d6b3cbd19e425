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
	id      arche.ID
	columns [][]byte // by table number; nil where the table lacks it or is empty
	queued  []byte   // values waiting for the flush
}

// Register adds a kind of component to a world. Saves know it by its name. A fault is left in
// [World.Err].
func Register[T any](w *World, name string) *Component[T] {
	c := &componentType{layout: layoutOf[T](w, name), id: arche.ComponentID[T](&w.arche), columns: make([][]byte, len(w.numbered))}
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
func (c *Component[T]) Of(e Entity) *T {
	at := c.world.rows[e.Index()]
	return elementOf[T](c.columns[at.table], int(at.index))
}

// Column returns the component for each row of a table, or nil if the table lacks it. The slice is
// good until the next flush. Workers may call it.
func (c *Component[T]) Column(t *Table) []T { return sliceOf[T](c.columns[t.number], t.Len()) }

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
