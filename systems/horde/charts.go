package horde

import (
	"image"

	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

// charts is a cache of the terrain as each size of body finds it. A chart is made when first needed.
type charts struct {
	terrain     *terrain.Terrain
	byClearance [nav.MaxClearance + 1]*chart
}

type chart struct {
	*nav.Map
	paths *nav.Finder
}

func (c *charts) of(k *kind) *chart {
	found := &c.byClearance[k.Field.Clearance]
	if *found == nil {
		*found = &chart{Map: must(nav.NewMap(c.terrain.Grid(), c.terrain.Frame, k.Field.Clearance))}
	}
	return *found
}

func (c *charts) update(cells []image.Rectangle) {
	for _, made := range &c.byClearance {
		if made != nil {
			made.Update(cells...)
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
