package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// Shape is a [Disc], a [Rect] or a [Polygon], in world units.
type Shape interface {
	// Validate reports a coordinate or a size that makes no sense.
	Validate() error
	// Bounds returns a rectangle that holds the shape.
	Bounds() geom.Rect
	// appendCrossings appends the columns at which a row of cell centres enters or leaves the shape.
	appendCrossings(columns []int, frame Frame, row int) []int
}

// Disc is a round shape that includes its edge.
type Disc struct {
	Centre geom.Vec2
	Radius float64
}

// Rect is an axis-aligned shape. It includes only its lower edges, so that neighbours share no cell.
type Rect geom.Rect

// Polygon is a shape with three or more corners, in either order. Like a [Rect] it includes only its
// lower edges. Where it overlaps itself, an odd number of layers is inside.
type Polygon []geom.Vec2

// Stamp makes the cells whose centres a shape covers solid or open.
func (g *Grid) Stamp(frame Frame, shape Shape, solid bool) error {
	return rasterise(frame, shape, g.Bounds(), func(row image.Rectangle) { g.Fill(row, solid) })
}

// Stamp makes the cells whose centres a shape covers solid or open, and returns how many changed. Unlike
// a carve it leaves no heat and dissolves no specks. It cannot open the rim.
func (t *Terrain) Stamp(shape Shape, solid bool) (changed int, err error) {
	within := t.grid.Bounds()
	if !solid {
		within = t.breakable()
	}
	err = rasterise(t.Frame, shape, within, func(row image.Rectangle) {
		for s := range stripsOf(row) {
			s.cells &= t.grid.Window(s.x, s.y) ^ wordOf(solid)
			changed += t.edit(s)
		}
	})
	return changed, err
}

// rasterise calls fill for each stretch of a row that a shape covers within some cells.
func rasterise(frame Frame, shape Shape, within image.Rectangle, fill func(row image.Rectangle)) error {
	if shape == nil {
		return errors.New("there is no shape to stamp")
	}
	if err := cmp.Or(frame.check(), shape.Validate()); err != nil {
		return err
	}
	var columns []int
	box := frame.CellsUnder(shape.Bounds()).Intersect(within)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		columns = shape.appendCrossings(columns[:0], frame, y)
		slices.Sort(columns)
		for pair := range slices.Chunk(columns, 2) {
			fill(image.Rect(pair[0], y, pair[1], y+1).Intersect(box))
		}
	}
	return nil
}

// firstCentreFrom returns the first column whose centre is at or after a grid coordinate.
func firstCentreFrom(x float64) int { return floor(math.Ceil(x - 0.5)) }

// Validate reports a centre that is not finite, or a radius that is negative or not finite.
func (d Disc) Validate() error {
	if !geom.Finite(d.Radius) || d.Radius < 0 {
		return fmt.Errorf("the radius must be finite and not negative, not %v", d.Radius)
	}
	return checkPosition(d.Centre)
}

// Bounds returns the square round the disc.
func (d Disc) Bounds() geom.Rect { return geom.Rect{Min: d.Centre, Max: d.Centre}.Grow(d.Radius) }

func (d Disc) appendCrossings(columns []int, frame Frame, row int) []int {
	centre, radius := frame.ToGrid(d.Centre), d.Radius/frame.Cell
	down := float64(row) + 0.5 - centre.Y
	if math.Abs(down) > radius {
		return columns
	}
	across := math.Sqrt((radius - down) * (radius + down))
	return append(columns, firstCentreFrom(centre.X-across), floor(centre.X+across+0.5))
}

// Validate reports corners that are not finite, or are the wrong way round.
func (r Rect) Validate() error {
	if r.Min.X > r.Max.X || r.Min.Y > r.Max.Y {
		return fmt.Errorf("the rectangle from (%v, %v) to (%v, %v) has a negative size", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
	return Polygon{r.Min, r.Max, r.Min}.Validate()
}

// Bounds returns the rectangle itself.
func (r Rect) Bounds() geom.Rect { return geom.Rect(r) }

func (r Rect) appendCrossings(columns []int, frame Frame, row int) []int {
	return Polygon{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}.appendCrossings(columns, frame, row)
}

// Validate reports too few corners, or one that is not finite.
func (p Polygon) Validate() error {
	if len(p) < 3 {
		return fmt.Errorf("a polygon needs at least 3 corners, not %d", len(p))
	}
	for _, corner := range p {
		if err := checkPosition(corner); err != nil {
			return err
		}
	}
	return nil
}

// Bounds returns the smallest rectangle round the corners.
func (p Polygon) Bounds() geom.Rect {
	bounds := geom.EmptyRect()
	for _, corner := range p {
		bounds = bounds.With(corner)
	}
	return bounds
}

func (p Polygon) appendCrossings(columns []int, frame Frame, row int) []int {
	y := float64(row) + 0.5
	for i, corner := range p {
		// Both polygons that share an edge follow it from the same end, and so round alike.
		low, high := frame.ToGrid(corner), frame.ToGrid(p[(i+1)%len(p)])
		if low.Y > high.Y {
			low, high = high, low
		}
		if low.Y <= y && y < high.Y {
			columns = append(columns, firstCentreFrom(low.X+(y-low.Y)*(high.X-low.X)/(high.Y-low.Y)))
		}
	}
	return columns
}
