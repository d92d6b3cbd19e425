package terrain

import (
	"fmt"
	"image"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// Frame places a grid in the world. Grid coordinates count cells, and may be fractional.
type Frame struct {
	Origin geom.Vec2 // where the corner of cell (0, 0) lies, in world units
	Cell   float64   // the side of a cell, in world units
}

// ToGrid converts a world position to grid coordinates.
func (f Frame) ToGrid(p geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: (p.X - f.Origin.X) / f.Cell, Y: (p.Y - f.Origin.Y) / f.Cell}
}

// ToWorld converts grid coordinates to a world position.
func (f Frame) ToWorld(p geom.Vec2) geom.Vec2 { return f.Origin.Add(p.Scale(f.Cell)) }

// CellAt returns the cell that covers a world position. A position that is far away, or NaN, gives a
// cell outside every grid.
func (f Frame) CellAt(p geom.Vec2) image.Point { return cellOf(f.ToGrid(p)) }

// Centre returns the world position of the middle of a cell.
func (f Frame) Centre(cell image.Point) geom.Vec2 {
	return f.ToWorld(geom.Vec2{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5})
}

// Area returns the part of the world that a rectangle of cells covers.
func (f Frame) Area(cells image.Rectangle) geom.Rect {
	return geom.Rect{Min: f.ToWorld(vectorOf(cells.Min)), Max: f.ToWorld(vectorOf(cells.Max))}
}

// CellsUnder returns the cells that a part of the world touches.
func (f Frame) CellsUnder(area geom.Rect) image.Rectangle {
	return image.Rectangle{f.CellAt(area.Min), f.CellAt(area.Max).Add(image.Pt(1, 1))}
}

func vectorOf(p image.Point) geom.Vec2 { return geom.Vec2{X: float64(p.X), Y: float64(p.Y)} }

func cellOf(p geom.Vec2) image.Point { return image.Pt(floor(p.X), floor(p.Y)) }

// floor rounds a grid coordinate down, and limits it to a range just wider than the largest grid.
func floor(x float64) int {
	switch {
	case x >= MaxSide+1:
		return MaxSide + 1
	case x >= 0:
		return int(x)
	case x >= -MaxSide:
		return int(math.Floor(x))
	}
	return -MaxSide
}

func (f Frame) check() error {
	if !geom.Finite(f.Cell) || f.Cell <= 0 {
		return fmt.Errorf("the cell size must be positive and finite, not %v", f.Cell)
	}
	return checkPosition(f.Origin)
}

func checkPosition(p geom.Vec2) error {
	if !geom.Finite(p.X) || !geom.Finite(p.Y) {
		return fmt.Errorf("the position (%v, %v) is not finite", p.X, p.Y)
	}
	return nil
}
