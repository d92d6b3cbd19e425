package gen

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/terrain"
)

// Raster is a layer of either kind, seen as numbers by texel.
type Raster interface {
	Lattice() Lattice
	// At returns the value of a texel, or of the nearest one that there is.
	At(texel image.Point) float32
	// Set changes a texel, if there is such a one.
	Set(texel image.Point, value float32)
}

// Layer is a named grid of bits that covers the world. As a [Raster] it reads as 1 or 0, and any number
// but 0 sets a bit.
type Layer struct {
	Name string
	// Coarseness is how many of the world's cells lie along the side of one of the layer's.
	Coarseness int
	Cells      *terrain.Grid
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
	w.remove(name)
	w.Layers = append(w.Layers, layer)
	return layer, nil
}

// Lattice implements [Raster].
func (l *Layer) Lattice() Lattice {
	return Lattice{Width: l.Cells.Width(), Height: l.Cells.Height(), Resolution: 1, Coarseness: l.Coarseness}
}

// At implements [Raster].
func (l *Layer) At(texel image.Point) float32 {
	if l.Cells.Solid(within(texel.X, l.Cells.Width()), within(texel.Y, l.Cells.Height())) {
		return 1
	}
	return 0
}

// Set implements [Raster].
func (l *Layer) Set(texel image.Point, value float32) { l.Cells.Set(texel.X, texel.Y, value != 0) }

// FieldBits is how many flags a texel of a [Field] holds exactly.
const FieldBits = 24

// Field is a named layer of numbers, such as heights, distances, weights or sets of flags.
type Field struct {
	Name    string
	Values  []float32 // row by row
	lattice Lattice
}

// NewField returns a field of zeros that is part of no world.
func NewField(name string, lattice Lattice) *Field {
	return &Field{name, make([]float32, lattice.Width*lattice.Height), lattice}
}

// AddField adds a field to the world. It replaces any layer of the same name.
func (w *World) AddField(field *Field) {
	w.remove(field.Name)
	w.Fields = append(w.Fields, field)
}

// Lattice implements [Raster].
func (f *Field) Lattice() Lattice { return f.lattice }

// Row returns the values of a row, or of the nearest that there is. They are the field's own memory.
func (f *Field) Row(y int) []float32 {
	return f.Values[within(y, f.lattice.Height)*f.lattice.Width:][:f.lattice.Width]
}

// At implements [Raster].
func (f *Field) At(texel image.Point) float32 {
	return f.Row(texel.Y)[within(texel.X, f.lattice.Width)]
}

// Set implements [Raster].
func (f *Field) Set(texel image.Point, value float32) {
	if texel.In(f.lattice.Bounds()) {
		f.Row(texel.Y)[texel.X] = value
	}
}

// within returns the index in [0, n) that is nearest to i.
func within(i, n int) int { return max(0, min(i, n-1)) }
