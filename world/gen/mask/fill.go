// Package mask holds the passes that make and tidy a layer of rock and open ground.
package mask

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// Noise adds a layer in which each cell is rock by chance.
type Noise struct {
	Layer      string
	Coarseness int     // see [gen.Layer]
	Rock       float64 // the chance, from 0 to 1
	Margin     int     // the cells along each edge that are all rock
}

// Apply implements [gen.Pass].
func (n Noise) Apply(c *gen.Context) error {
	if !(n.Rock >= 0 && n.Rock <= 1) {
		return fmt.Errorf("the chance of rock must be from 0 to 1, not %v", n.Rock)
	}
	layer, err := c.AddLayer(n.Layer, n.Coarseness)
	if err != nil {
		return err
	}
	cells := layer.Cells
	FillMargin(cells, n.Margin)
	return eachRow(c, cells, func(y int) {
		key, row := c.Key.With(uint64(y)), cells.Row(y)
		for x := range cells.Width() {
			var rock uint64
			if key.With(uint64(x)).Float() < n.Rock {
				rock = 1
			}
			row[x/64] |= rock << (x % 64)
		}
	})
}

// Upscale adds a layer at the world's own resolution that repeats the cells of a coarser one.
type Upscale struct{ From, To string }

// Apply implements [gen.Pass].
func (u Upscale) Apply(c *gen.Context) error {
	coarse, err := c.Layer(u.From)
	if err != nil {
		return err
	}
	fine, err := c.AddLayer(u.To, 1)
	if err != nil {
		return err
	}
	return eachRow(c, coarse.Cells, func(y int) {
		for run := range coarse.Cells.Runs(y, true) {
			cells := run.Cells()
			fine.Cells.Fill(image.Rectangle{Min: cells.Min.Mul(coarse.Coarseness), Max: cells.Max.Mul(coarse.Coarseness)}, true)
		}
	})
}

// Seal makes the cells along each edge of a layer rock.
type Seal struct {
	Layer  string
	Margin int // cells
}

// Apply implements [gen.Pass].
func (s Seal) Apply(c *gen.Context) error {
	layer, err := c.Layer(s.Layer)
	if err == nil {
		FillMargin(layer.Cells, s.Margin)
	}
	return err
}

// FillMargin makes a number of cells along each edge of a grid solid.
func FillMargin(grid *terrain.Grid, margin int) {
	width, height := grid.Width(), grid.Height()
	margin = max(margin, 0)
	grid.Fill(image.Rect(0, 0, width, margin), true)
	grid.Fill(image.Rect(0, height-margin, width, height), true)
	grid.Fill(image.Rect(0, 0, margin, height), true)
	grid.Fill(image.Rect(width-margin, 0, width, height), true)
}

// eachRow visits the rows of a grid, and reports its progress.
func eachRow(c *gen.Context, grid *terrain.Grid, visit func(y int)) error {
	for y := range grid.Height() {
		if err := c.Progress(y, grid.Height()); err != nil {
			return err
		}
		visit(y)
	}
	return nil
}
