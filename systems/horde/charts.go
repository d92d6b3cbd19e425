package horde

import (
	"image"

	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

// charts is a cache of the rock and the fires as each size of body finds them. A chart is made when
// first needed.
type charts struct {
	terrain     *terrain.Terrain
	fires       []terrain.Disc
	shunned     *terrain.Grid // the cells that are rock or burn
	byClearance [nav.MaxClearance + 1]*chart
}

type chart struct {
	*nav.Map
	paths *nav.Finder
}

func newCharts(land *terrain.Terrain) *charts {
	return &charts{terrain: land, shunned: land.Grid().Clone()}
}

func (c *charts) of(k *kind) *chart {
	found := &c.byClearance[k.Field.Clearance]
	if *found == nil {
		*found = &chart{Map: must(nav.NewMap(c.shunned, c.terrain.Frame, k.Field.Clearance))}
	}
	return *found
}

// update takes up changes to the rock or the fires within some boxes of cells.
func (c *charts) update(boxes ...image.Rectangle) {
	const window = 64 // cells
	rock := c.terrain.Grid()
	for _, box := range boxes {
		// Whole windows are copied, so the fires are stamped again over all that those cover.
		box = box.Intersect(rock.Bounds())
		box.Max.X = box.Min.X + (box.Dx()+window-1)/window*window
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x += window {
				c.shunned.SetWindow(x, y, rock.Window(x, y))
			}
		}
		for _, fire := range c.fires {
			if c.terrain.CellsUnder(fire.Bounds()).Overlaps(box) {
				must(0, c.shunned.Stamp(c.terrain.Frame, fire, true))
			}
		}
	}
	for _, made := range &c.byClearance {
		if made != nil {
			made.Update(boxes...)
		}
	}
}

func (c *chart) finder() *nav.Finder {
	if c.paths == nil {
		c.paths = c.NewFinder()
	}
	return c.paths
}

// must unwraps the result of a call whose arguments have been validated.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
