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

	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/terrain"
)

// SolidLayer names the layer that becomes terrain.
const SolidLayer = "solid"

// World is what a pipeline builds. Positions in it are in cells; see [Lattice].
type World struct {
	Width, Height int // in cells
	// The layers of bits and of numbers, in the order in which they were added. No two share a name.
	Layers  []*Layer
	Fields  []*Field
	Regions []Region
	Graph   []Link
	Markers []Marker
	Paints  []Paint // how pictures show it, from the bottom up
}

// RegionID is a place in [World.Regions].
type RegionID int32

// Link is an edge of the graph: two regions that connect.
type Link struct {
	From, To RegionID
	Door     *image.Point // the cell where they meet, once a pass has chosen one
}

// Bounds returns the rectangle of all cells.
func (w *World) Bounds() image.Rectangle { return image.Rect(0, 0, w.Width, w.Height) }

// Raster returns the layer of a name, whether it holds bits or numbers.
func (w *World) Raster(name string) (Raster, error) {
	var names []string
	for _, layer := range w.Layers {
		if names = append(names, layer.Name); layer.Name == name {
			return layer, nil
		}
	}
	for _, field := range w.Fields {
		if names = append(names, field.Name); field.Name == name {
			return field, nil
		}
	}
	return nil, fmt.Errorf("there is no layer %q%s", name, input.Suggest(name, names))
}

// Layer returns the layer of bits of a name.
func (w *World) Layer(name string) (*Layer, error) {
	raster, err := w.Raster(name)
	layer, ok := raster.(*Layer)
	if err == nil && !ok {
		err = fmt.Errorf("the layer %q holds numbers, and one of bits is needed", name)
	}
	return layer, err
}

// Field returns the layer of numbers of a name.
func (w *World) Field(name string) (*Field, error) {
	raster, err := w.Raster(name)
	field, ok := raster.(*Field)
	if err == nil && !ok {
		err = fmt.Errorf("the layer %q holds bits, and one of numbers is needed", name)
	}
	return field, err
}

// Solid returns the cells of the [SolidLayer], or nil if no pass has added it.
func (w *World) Solid() *terrain.Grid {
	if layer, err := w.Layer(SolidLayer); err == nil {
		return layer.Cells
	}
	return nil
}

// remove takes away the layer of a name, if there is one.
func (w *World) remove(name string) {
	w.Layers = slices.DeleteFunc(w.Layers, func(l *Layer) bool { return l.Name == name })
	w.Fields = slices.DeleteFunc(w.Fields, func(f *Field) bool { return f.Name == name })
}
