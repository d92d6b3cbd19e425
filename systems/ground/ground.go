// Package ground puts a terrain into a world: its chunks are entities, its cells and heat are state,
// and its edits wait for one system at the end of the tick.
package ground

import (
	"cmp"
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/terrain"
)

// Ground is the carve-rebuild system. It reads the queued edits, and writes the terrain and its chunks.
type Ground struct {
	Chunks *ecs.Component[components.Chunk]

	world    *ecs.World
	terrain  *terrain.Terrain
	log      *event.Log
	seed     rng.Key
	entities []ecs.Entity // by chunk; they are made first, so every save has the same handles
	edits    []edit
	watchers []func(terrain.Changes)
	err      error
}

// edit is a build or, if it Bites, the carve of its area's disc. One queue keeps the two in order.
type edit struct {
	command.Build
	Bites bool
}

// New registers a terrain's state with a world, and makes an entity of each chunk.
func New(world *ecs.World, land *terrain.Terrain, seed rng.Key, log *event.Log) *Ground {
	g := &Ground{Chunks: ecs.Register[components.Chunk](world, "chunk"), world: world, terrain: land, log: log, seed: seed.For("carve")}
	for id := range land.Chunks() {
		e := world.Spawn(rng.Name("chunk").With(uint64(id)))
		g.Chunks.Add(e, components.Chunk{ID: id})
		g.entities = append(g.entities, e)
	}
	state := land.State()
	ecs.KeepValue(world, "terrain.totals", &state.Totals)
	ecs.KeepSlice(world, "terrain.patches", &state.Patches)
	ecs.KeepSlice(world, "terrain.heat", &state.Glows)
	ecs.KeepSlice(world, "terrain.edits", &g.edits)
	world.OnRestore(func() {
		var changes terrain.Changes
		changes, g.err = land.Restore(state)
		g.announce(changes)
	})
	return g
}

// Touches reports whether something at a height is on the terrain, which is flat and lies at zero, and
// not on a deck above it or in a tunnel below.
func Touches(z float64) bool { return math.Abs(z) < roads.Headroom }

// Terrain returns the terrain, to be read only.
func (g *Ground) Terrain() *terrain.Terrain { return g.terrain }

// Err reports that a restored state or an edit did not fit the terrain.
func (g *Ground) Err() error { return g.err }

// Watch registers a function that is told of changed cells, after a rebuild or a restore.
func (g *Ground) Watch(changed func(terrain.Changes)) { g.watchers = append(g.watchers, changed) }

func (g *Ground) announce(changes terrain.Changes) {
	if len(changes.Cells) == 0 {
		return
	}
	for _, changed := range g.watchers {
		changed(changes)
	}
}

// Carve queues a bite for the next rebuild, or says why it cannot.
func (g *Ground) Carve(c command.Carve) error {
	return g.queue(edit{command.Build{Area: command.Disc(c.Centre, c.Radius), Open: true}, true})
}

// Build queues a stamp for the next rebuild, or says why it cannot.
func (g *Ground) Build(c command.Build) error { return g.queue(edit{Build: c}) }

func (g *Ground) queue(e edit) error {
	if err := e.Validate(); err != nil {
		return err
	}
	g.edits = append(g.edits, e)
	return nil
}

// Rebuild applies the queued edits in order, and then rebuilds each chunk that they touched, once.
func (g *Ground) Rebuild() {
	g.terrain.Cool(g.world.Clock().End().Seconds())
	for i := range g.edits {
		g.apply(&g.edits[i])
	}
	g.edits = g.edits[:0]
	changes := g.terrain.Rebuild()
	for _, id := range changes.Chunks {
		if chunk := g.Chunks.Get(g.entities[id]); chunk != nil {
			chunk.Rebuilds++
		}
	}
	g.announce(changes)
}

func (g *Ground) apply(e *edit) {
	var cells int
	var err error
	if at := e.Area.Centre; e.Bites {
		// Keyed by when and where, so that one more carve changes the shape of no other.
		key := g.seed.With(uint64(g.world.Clock().Tick)).With(math.Float64bits(at.X)).With(math.Float64bits(at.Y))
		cells, err = g.terrain.Carve(at, e.Area.Radius, key)
	} else {
		cells, err = g.terrain.Stamp(e.Shape(), !e.Open)
	}
	g.err = cmp.Or(g.err, err)
	g.log.Edits = append(g.log.Edits, event.Edit{Place: e.middle(), Solid: !e.Open, Cells: cells})
}

func (e *edit) middle() geom.Vec2 {
	if e.Sides == 0 {
		return e.Area.Middle()
	}
	var sum geom.Vec2
	for _, corner := range e.Corners[:e.Sides] {
		sum = sum.Add(corner)
	}
	return sum.Scale(1 / float64(e.Sides))
}
