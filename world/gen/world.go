// Package gen builds worlds with pipelines of passes.
//
//   - A [World] is what is being built: layers, regions, a graph of links between regions, and markers.
//   - A [Pass] makes one change to it, with random numbers of its own.
//   - A [Pipeline] is a list of named steps, each a pass or another pipeline.
//   - A [Promise] is a pass that only checks. When one is missed, its pipeline tries another seed.
//
// The packages below this one hold passes, and recipes such as the cave that are made of them. The same
// seed gives the same world on every platform.
package gen

import (
	"fmt"
	"image"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/terrain"
)

// SolidLayer names the layer that becomes terrain.
const SolidLayer = "solid"

// World is what a pipeline builds. Cell (x, y) covers [x, x+1) × [y, y+1).
type World struct {
	Width, Height int      // in cells
	Layers        []*Layer // in the order in which they were added
	Regions       []Region
	Graph         []Link
	Markers       []Marker
}

// Layer is a named grid of bits that covers the world.
type Layer struct {
	Name string
	// Coarseness is how many of the world's cells lie along the side of one of the layer's.
	Coarseness int
	Cells      *terrain.Grid
}

// RegionID is a place in [World.Regions].
type RegionID int32

// Link is an edge of the graph: two regions that connect.
type Link struct {
	From, To RegionID
	Door     *image.Point // the cell where they meet, once a pass has chosen one
}

// Marker is a place where something is to be put.
type Marker struct {
	Type     string
	Tags     []string
	Position geom.Vec2 // in cells
}

// AddLayer adds an open layer, just large enough to cover the world. It replaces any of the same name.
func (w *World) AddLayer(name string, coarseness int) (*Layer, error) {
	if coarseness < 1 || coarseness > terrain.MaxSide {
		return nil, fmt.Errorf("the coarseness of layer %q must be from 1 to %d, not %d", name, terrain.MaxSide, coarseness)
	}
	cells, err := terrain.NewGrid((w.Width+coarseness-1)/coarseness, (w.Height+coarseness-1)/coarseness)
	if err != nil {
		return nil, err
	}
	layer := &Layer{name, coarseness, cells}
	w.Layers = append(slices.DeleteFunc(w.Layers, func(l *Layer) bool { return l.Name == name }), layer)
	return layer, nil
}

// Layer returns the layer of a name.
func (w *World) Layer(name string) (*Layer, error) {
	var names []string
	for _, layer := range w.Layers {
		if layer.Name == name {
			return layer, nil
		}
		names = append(names, layer.Name)
	}
	return nil, fmt.Errorf("there is no layer %q%s", name, input.Suggest(name, names))
}

// Solid returns the cells of the [SolidLayer], or nil if no pass has added it.
func (w *World) Solid() *terrain.Grid {
	if layer, err := w.Layer(SolidLayer); err == nil {
		return layer.Cells
	}
	return nil
}
