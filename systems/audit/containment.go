package audit

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// Containment verifies that no body is in rock or has crossed a wall, and that no seeker came or went
// without an event. It reads single cells, and none of the rays or maps by which bodies move.
type Containment struct {
	world   *ecs.World
	terrain *terrain.Terrain
	horde   *horde.Horde
	log     *event.Log

	before   []footing // by entity index
	seekers  int       // at the last check
	watching bool      // the last check was of the tick before
	crossing error

	visited  map[image.Point]struct{}
	frontier []image.Point
}

type footing struct {
	entity ecs.Entity
	at     geom.Vec2
}

// NewContainment returns an auditor of the bodies on a terrain.
func NewContainment(world *ecs.World, land *terrain.Terrain, h *horde.Horde, log *event.Log) *Containment {
	c := &Containment{world: world, terrain: land, horde: h, log: log, visited: map[image.Point]struct{}{}}
	world.OnRestore(func() {
		c.watching, c.crossing = false, nil
		clear(c.before)
	})
	return c
}

// Follow checks each body's way since the last tick. Call it after they have moved, and before the
// terrain changes.
func (c *Containment) Follow() {
	c.crossing = nil
	for identity, body := range c.horde.Bodies.All() {
		from := body.Previous
		if i := identity.Entity.Index(); i < len(c.before) && c.before[i].entity == identity.Entity {
			from = c.before[i].at
		}
		start, end := c.terrain.CellAt(from), c.terrain.CellAt(body.Position)
		if start != end && !c.joined(start, end, c.detour(identity.Entity)) {
			c.crossing = fmt.Errorf("%s crossed a wall between %s and %s", c.name(identity), position(from), position(body.Position))
			return
		}
	}
}

// detour returns how many cells a body can have strayed in a tick from the box round its two ends.
func (c *Containment) detour(e ecs.Entity) int {
	step := c.world.Clock().Step
	if step == ecs.MinStep {
		return 0 // it made one straight move
	}
	view, _ := c.horde.Player()
	if seeker := c.horde.Seekers.Get(e); seeker != nil {
		view.Preset = seeker.Preset
	}
	_, preset := c.horde.Preset(view.Preset)
	return int(min(math.Ceil(max(preset.Speed, preset.Player.Speed)*step.Seconds()/c.terrain.Cell), terrain.MaxSide))
}

// joined reports whether open cells that share sides lead from one cell to another, within a margin of
// the box round them.
func (c *Containment) joined(start, end image.Point, margin int) bool {
	box := image.Rectangle{start, end}.Canon().Inset(-margin)
	box.Max = box.Max.Add(image.Pt(1, 1))
	clear(c.visited)
	c.frontier = append(c.frontier[:0], start)
	for len(c.frontier) > 0 {
		cell := c.frontier[len(c.frontier)-1]
		c.frontier = c.frontier[:len(c.frontier)-1]
		if _, seen := c.visited[cell]; seen || !cell.In(box) || c.terrain.Grid().Solid(cell.X, cell.Y) {
			continue
		}
		if cell == end {
			return true
		}
		c.visited[cell] = struct{}{}
		// The step that leads most directly to the end is taken first.
		rest := end.Sub(cell)
		ahead, aside := image.Pt(cmp.Or(cmp.Compare(rest.X, 0), 1), 0), image.Pt(0, cmp.Or(cmp.Compare(rest.Y, 0), 1))
		if rest.Y*rest.Y > rest.X*rest.X {
			ahead, aside = aside, ahead
		}
		c.frontier = append(c.frontier, cell.Sub(ahead), cell.Sub(aside), cell.Add(aside), cell.Add(ahead))
	}
	return false
}

// Check reports the invariants that the tick just finished has broken.
func (c *Containment) Check() error {
	fault := c.crossing
	for identity, body := range c.horde.Bodies.All() {
		if fault == nil && c.terrain.SolidAt(body.Position) && c.lives(identity.Entity) {
			fault = fmt.Errorf("%s is in rock at %s", c.name(identity), position(body.Position))
		}
		i := identity.Entity.Index()
		if i >= len(c.before) {
			c.before = append(c.before, make([]footing, i+1)...)
		}
		c.before[i] = footing{identity.Entity, body.Position}
	}
	return cmp.Or(fault, c.checkAccounts())
}

func (c *Containment) lives(e ecs.Entity) bool {
	return cmp.Or(c.horde.Healths.Get(e), &components.Health{}).Points > 0
}

func (c *Containment) checkAccounts() error {
	expected := c.seekers - len(c.log.Removals)
	for _, wave := range c.log.Spawns {
		expected += wave.Count
	}
	for _, death := range c.log.Deaths {
		if death.Target.Kind == event.Seeker {
			expected--
		}
	}
	watched := c.watching
	if c.seekers, c.watching = c.horde.Seekers.Count(), true; watched && c.seekers != expected {
		return fmt.Errorf("there are %d seekers, but the events account for %d", c.seekers, expected)
	}
	return nil
}

func (c *Containment) name(identity ecs.Identity) string {
	if identity.Key == horde.PlayerKey {
		return "the player"
	}
	return fmt.Sprintf("seeker %016x", uint64(identity.Key))
}

func position(at geom.Vec2) string { return fmt.Sprintf("(%.2f, %.2f)", at.X, at.Y) }
