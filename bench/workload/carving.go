package workload

import (
	"context"

	"github.com/aftermath/aftermath/world/gen/cave"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// BiteRadius is the radius of a small carve, in cells.
const BiteRadius = 3

// CaveSides returns the sizes of the square caves that are carved.
func CaveSides() []int { return []int{256, 1024, 8192} }

// Cave returns the rock of a square cave.
func Cave(side int, seed uint64) (*terrain.Grid, error) {
	config := cave.DefaultConfig()
	config.Width, config.Height = side, side
	world, err := cave.Generate(context.Background(), seed, config)
	if err != nil {
		return nil, err
	}
	return world.Solid(), nil
}

// Carving is a cave whose walls are shot at, anywhere on the map, once a tick.
type Carving struct {
	Terrain *terrain.Terrain
	ways    *nav.Map // with a clearance of one cell
	key     rng.Key
	ticks   int
}

// NewCarving returns the workload on a square cave, with every setting at its default.
func NewCarving(side int, seed uint64) (*Carving, error) {
	rock, err := Cave(side, seed)
	if err != nil {
		return nil, err
	}
	ground, err := terrain.New(rock, terrain.DefaultConfig(1))
	if err != nil {
		return nil, err
	}
	ways, err := nav.NewMap(ground.Grid(), ground.Frame, 1)
	return &Carving{Terrain: ground, ways: ways, key: rng.Seed(seed)}, err
}

// Round mends the cave, and returns fresh places on its walls to bite: few enough to leave it a cave.
func (c *Carving) Round() ([]geom.Vec2, error) {
	changes, err := c.Terrain.Restore(&terrain.State{})
	c.ways.Update(changes.Cells...)
	c.ticks = 0
	size := c.Terrain.Bounds().Size()
	count := min(int(size.X*size.Y)/500, 10_000)
	places := make([]geom.Vec2, 0, count)
	anywhere := func() geom.Vec2 {
		c.key = c.key.With(0)
		return geom.Vec2{X: c.key.With(1).Between(0, size.X), Y: c.key.With(2).Between(0, size.Y)}
	}
	for len(places) < count {
		if hit, found := c.Terrain.Cast(anywhere(), anywhere()); found && hit.Distance > 0 {
			places = append(places, hit.Point)
		}
	}
	return places, err
}

// Bite is one tick: a small carve with its specks and heat, then contours, fill runs and clearance.
func (c *Carving) Bite(place geom.Vec2) error {
	c.ticks++
	c.Terrain.Cool(float64(c.ticks) / 60)
	_, err := c.Terrain.Carve(place, BiteRadius, c.key.With(uint64(c.ticks)))
	c.ways.Update(c.Terrain.Rebuild().Cells...)
	return err
}
