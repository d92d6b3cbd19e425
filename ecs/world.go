// Package ecs wraps arche into a deterministic world: entities with typed columns, a fixed schedule
// of systems, a clock, workers, and state that can be hashed, rolled back and saved.
//
// Glossary:
//
//   - A component is plain data attached to an entity. A table holds the entities that have one set of
//     components, with a column for each.
//   - A resource is plain data that belongs to no entity.
//   - The state is the clock, the components and the resources. Anything else is a cache, which must be
//     a pure function of the state.
//   - A key names an entity by its origin, and is the same in every run. An [Entity] is only a handle.
//
// Plain data is booleans, numbers, and arrays and structs of them with exported fields. A World is
// used from one goroutine, but for the jobs that it hands to its [Workers].
package ecs

import (
	"errors"
	"fmt"
	"slices"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/aftermath/aftermath/world/rng"
)

// Entity is a handle to an entity. It survives a rollback and a save, but handles are reused, so no
// result may depend on its value. Zero is no entity.
type Entity uint64

// Index returns a small number that no other live entity has, for looking it up in scratch arrays.
func (e Entity) Index() int { return int(e.arche().ID()) }

// Identity is the component that every entity has.
type Identity struct {
	Key    rng.Key
	Entity Entity
}

// World holds the state of one simulation, and the systems that advance it.
type World struct {
	arche arche.World
	// rows mirrors arche's own index of where each entity is, which is private, twice the size and
	// three pointers further from the data.
	rows       []row // by Entity.Index
	identity   *Component[Identity]
	components []*componentType // by name
	resources  []*resource      // by name
	tables     []*Table         // by their components' names
	numbered   []*Table         // by number; those before firstTable are nil
	onRestore  []func()

	changes []change
	adding  []arche.ID

	clock    Clock
	schedule Schedule
	workers  *Workers
	err      error
}

// NewWorld returns an empty world whose ticks last step, from MinStep to MaxStep.
func NewWorld(step Time, workers *Workers) (*World, error) {
	if step < MinStep || step > MaxStep {
		return nil, fmt.Errorf("the step must be from 1/60 s to 1 s, not %v", step)
	}
	w := &World{arche: arche.NewWorld(), clock: Clock{Step: step}, workers: workers, numbered: make([]*Table, firstTable)}
	w.identity = Register[Identity](w, "identity")
	return w, nil
}

// Clock returns the time.
func (w *World) Clock() Clock { return w.clock }

// Schedule returns the list of systems, to be added to.
func (w *World) Schedule() *Schedule { return &w.schedule }

// Workers returns the goroutines that systems may spread their work over.
func (w *World) Workers() *Workers { return w.workers }

// Identity returns the component that gives each entity's key and handle.
func (w *World) Identity() *Component[Identity] { return w.identity }

// Err reports misuse: a type that is not plain data, a name registered twice, a change to a dead
// entity. A world that has been misused refuses to tick or save.
func (w *World) Err() error { return w.err }

func (w *World) fail(format string, args ...any) {
	w.err = errors.Join(w.err, fmt.Errorf(format, args...))
}

// Tick runs each system once, applies the changes that it queued, and advances the clock.
func (w *World) Tick() error {
	if w.Flush(); w.err != nil {
		return w.err
	}
	w.schedule.run(w)
	w.clock.Tick++
	return w.err
}

// Alive reports whether an entity exists.
func (w *World) Alive(e Entity) bool {
	id := e.Index()
	return id < len(w.rows) && w.rows[id].table != dead && w.arche.Alive(e.arche())
}

// IndexLimit returns a number above every entity's [Entity.Index].
func (w *World) IndexLimit() int { return len(w.rows) }

// Spawn returns a new entity. It joins a table, with the components added to it, at the next flush.
func (w *World) Spawn(key rng.Key) Entity {
	e := entityOf(w.arche.NewEntity())
	w.setRow(e, row{table: unflushed})
	w.identity.Add(e, Identity{key, e})
	return e
}

// Despawn removes an entity at the next flush. It may be asked for more than once until then.
func (w *World) Despawn(e Entity) { w.queue(change{entity: e, action: despawn}) }

// change is a structural change that waits for the next flush.
type change struct {
	entity    Entity
	action    action
	component *componentType
	value     int // position among the component's queued values
}

type action uint8

const (
	add action = iota
	remove
	despawn
)

func (w *World) queue(c change) {
	if !w.Alive(c.entity) {
		w.fail("entity %#x has been despawned, and cannot be changed", uint64(c.entity))
		return
	}
	w.changes = append(w.changes, c)
}

// Flush applies the queued structural changes in order. Columns and component pointers from before
// it are stale. The world flushes after each system, so only code outside a tick needs to.
func (w *World) Flush() {
	if len(w.changes) == 0 {
		return
	}
	for rest := w.changes; len(rest) > 0; {
		c, count := rest[0], 1
		e := c.entity.arche()
		switch {
		case !w.Alive(c.entity):
		case c.action == despawn:
			w.arche.RemoveEntity(e)
			w.moveTo(c.entity, nil)
		case c.action == add:
			for count < len(rest) && rest[count].entity == c.entity && rest[count].action == add {
				count++
			}
			w.addAll(rest[:count])
		case w.arche.Has(e, c.component.id):
			w.arche.Remove(e, c.component.id)
			w.moveTo(c.entity, w.table(w.arche.Mask(e)))
		}
		rest = rest[count:]
	}
	w.changes = w.changes[:0]
	w.resolveColumns()
	for _, component := range w.components {
		component.queued = component.queued[:0]
	}
}

// addAll moves an entity to its new table once, however many components it gains.
func (w *World) addAll(changes []change) {
	e := changes[0].entity.arche()
	w.adding = w.adding[:0]
	for _, c := range changes {
		if !w.arche.Has(e, c.component.id) && !slices.Contains(w.adding, c.component.id) {
			w.adding = append(w.adding, c.component.id)
		}
	}
	if len(w.adding) > 0 {
		w.arche.Add(e, w.adding...)
		w.moveTo(changes[0].entity, w.table(w.arche.Mask(e)))
	}
	for _, c := range changes {
		copy(bytesAt(w.arche.Get(e, c.component.id), c.component.size), c.component.queued[c.value:])
	}
}
