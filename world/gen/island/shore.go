package island

import (
	"fmt"

	"github.com/aftermath/aftermath/world/gen"
)

// Shore adds the layers of water, beach and road, each with its ring.
type Shore struct{}

// Apply implements [gen.Pass].
func (Shore) Apply(c *gen.Context) error {
	if min(c.Width, c.Height) < MinSide || max(c.Width, c.Height) > MaxSide {
		return fmt.Errorf("an island needs from %d to %d cells a side, not %d×%d", MinSide, MaxSide, c.Width, c.Height)
	}
	for depth, name := range [...]string{WaterLayer, BeachLayer, RoadLayer} {
		layer, err := c.AddLayer(name, 1)
		if err != nil {
			return err
		}
		layer.Cells.Fill(layer.Cells.Bounds().Inset(depth), true)
		layer.Cells.Fill(layer.Cells.Bounds().Inset(depth+1), false)
	}
	return nil
}

// Buildings adds the solid layer: every cell inside the ring road that is not a road.
type Buildings struct{}

// Apply implements [gen.Pass].
func (Buildings) Apply(c *gen.Context) error {
	road, err := roadOf(c.World)
	if err != nil {
		return err
	}
	solid, err := c.AddLayer(gen.SolidLayer, 1)
	if err != nil {
		return err
	}
	solid.Cells.Fill(interior(road), true)
	for y := range road.Height() {
		for x := 0; x < road.Width(); x += 64 {
			solid.Cells.SetWindow(x, y, solid.Cells.Window(x, y)&^road.Window(x, y))
		}
	}
	return nil
}
