package gen

import (
	"fmt"
	"image"
	"iter"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// The finest lattice, and the most texels that a layer of numbers may have.
const (
	MaxResolution = 16
	MaxTexels     = 1 << 28
)

// Lattice says where the samples of a layer, its texels, lie among the world's cells. It is the one place
// where the two are converted.
//
// Cell (x, y) covers [x, x+1) × [y, y+1) and is sampled at its centre. At resolution r, the position p
// lies in texel p×r, rounded down. Outside the grid, reads clamp, matches fail and writes are dropped.
type Lattice struct {
	Width, Height int // in texels
	// Resolution texels lie along the side of Coarseness cells. One of the two is 1.
	Resolution, Coarseness int
	// Vertices says that the samples lie on the corners of texels, as those of a mesh do, and so that
	// there is one more each way.
	Vertices bool
}

// Lattice returns the lattice that covers the world with a number of texels along the side of each cell.
func (w *World) Lattice(resolution int, vertices bool) (Lattice, error) {
	if resolution < 1 || resolution > MaxResolution {
		return Lattice{}, fmt.Errorf("the resolution must be from 1 to %d, not %d", MaxResolution, resolution)
	}
	l := Lattice{w.Width * resolution, w.Height * resolution, resolution, 1, vertices}
	if int64(l.Width)*int64(l.Height) > MaxTexels {
		return Lattice{}, fmt.Errorf("%d×%d cells at resolution %d are more than the limit of %d texels",
			w.Width, w.Height, resolution, MaxTexels)
	}
	if vertices {
		l.Width, l.Height = l.Width+1, l.Height+1
	}
	return l, nil
}

// Bounds returns the rectangle of all texels.
func (l Lattice) Bounds() image.Rectangle { return image.Rect(0, 0, l.Width, l.Height) }

// Step returns the distance between neighbouring samples, in cells.
func (l Lattice) Step() float64 { return float64(l.Coarseness) / float64(l.Resolution) }

// phase returns how far into its texel a sample lies.
func (l Lattice) phase() float64 {
	if l.Vertices {
		return 0
	}
	return 0.5
}

// Position returns where a texel is sampled.
func (l Lattice) Position(texel image.Point) geom.Vec2 {
	return geom.Vec2{X: float64(texel.X) + l.phase(), Y: float64(texel.Y) + l.phase()}.Scale(l.Step())
}

// Locate is the inverse of [Lattice.Position] along either axis: it gives a whole number at a sample.
func (l Lattice) Locate(coordinate float64) float64 {
	return geom.Mul(coordinate, float64(l.Resolution))/float64(l.Coarseness) - l.phase()
}

// Texel returns the texel whose sample is nearest to a position. It may lie outside the lattice.
func (l Lattice) Texel(p geom.Vec2) image.Point {
	return CellAt(geom.Vec2{X: l.Locate(p.X) + 0.5, Y: l.Locate(p.Y) + 0.5})
}

// Footprint returns the texels whose samples lie in an area, which holds its least edges and not its
// greatest. Vertices on any of its edges count. If the area falls between samples, the nearest is taken.
func (l Lattice) Footprint(area geom.Rect) image.Rectangle {
	span := func(from, to float64) (first, end int) {
		from, to = l.Locate(from), l.Locate(to)
		first, end = -floor(-from), -floor(-to)
		if l.Vertices {
			end = floor(to) + 1
		}
		if first >= end {
			first = floor(geom.Lerp(from, to, 0.5) + 0.5)
			end = first + 1
		}
		return first, end
	}
	var texels image.Rectangle
	texels.Min.X, texels.Max.X = span(area.Min.X, area.Max.X)
	texels.Min.Y, texels.Max.Y = span(area.Min.Y, area.Max.Y)
	return texels.Intersect(l.Bounds())
}

// Centre returns the middle of a cell.
func Centre(cell image.Point) geom.Vec2 {
	return geom.Vec2{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5}
}

// CellAt returns the cell that covers a position. One that is far away, or NaN, is outside every grid.
func CellAt(p geom.Vec2) image.Point { return image.Pt(floor(p.X), floor(p.Y)) }

func floor(x float64) int {
	const far = 1 << 24
	if x > -far {
		return int(math.Floor(min(x, far)))
	}
	return -far
}

// Points yields the points of a rectangle, row by row.
func Points(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
