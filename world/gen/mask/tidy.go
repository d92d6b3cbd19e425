package mask

import (
	"github.com/aftermath/aftermath/world/gen"
)

// RemoveIslands opens the small masses of rock that do not reach the edge of a layer.
type RemoveIslands struct {
	Layer string
	Under int // cells
}

// Apply implements [gen.Pass].
func (r RemoveIslands) Apply(c *gen.Context) error {
	layer, err := c.Layer(r.Layer)
	if err != nil {
		return err
	}
	inland := layer.Cells.Bounds().Inset(1)
	for _, rock := range gen.FindRegions(layer.Cells, true) {
		if rock.Size < r.Under && rock.Bounds.In(inland) {
			rock.Fill(layer.Cells, false)
		}
	}
	return nil
}

// KeepLargest fills all open regions of a layer but the largest, which it adds to the world's regions.
type KeepLargest struct {
	Layer string
	Kind  string // of the region
}

// Apply implements [gen.Pass].
func (k KeepLargest) Apply(c *gen.Context) error {
	layer, err := c.Layer(k.Layer)
	if err != nil {
		return err
	}
	if kept := largest(gen.FindRegions(layer.Cells, false)); kept.Size > 0 {
		layer.Cells.Fill(layer.Cells.Bounds(), true)
		kept.Fill(layer.Cells, false)
		kept.Kind = k.Kind
		c.Regions = append(c.Regions, kept)
	}
	return nil
}

// largest returns the first of the regions with the most cells, or an empty one.
func largest(regions []gen.Region) (found gen.Region) {
	for _, region := range regions {
		if region.Size > found.Size {
			found = region
		}
	}
	return found
}
