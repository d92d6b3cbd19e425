package terrain

import (
	"image"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// Hit is where a ray first meets a solid cell.
type Hit struct {
	Cell     image.Point // outside the map for a ray that leaves it
	Point    geom.Vec2   // on the cell's face
	Normal   geom.Vec2   // out of that face; zero if the ray was stopped where it began
	Distance float64     // from the start of the ray
}

// Cast is [Grid.Cast] in world units.
func (t *Terrain) Cast(from, to geom.Vec2) (Hit, bool) {
	hit, found := t.grid.Cast(t.ToGrid(from), t.ToGrid(to))
	hit.Point, hit.Distance = t.ToWorld(hit.Point), geom.Mul(hit.Distance, t.Cell)
	return hit, found
}

// Visible reports whether no solid cell lies between two world positions.
func (t *Terrain) Visible(from, to geom.Vec2) bool {
	return t.grid.Visible(t.ToGrid(from), t.ToGrid(to))
}

// Visible reports whether no solid cell lies between two points in grid coordinates.
func (g *Grid) Visible(from, to geom.Vec2) bool {
	_, blocked := g.Cast(from, to)
	return !blocked
}

// Cast returns the first solid cell on the way between two points in grid coordinates. It visits every
// cell that the segment crosses, so it misses no wall, and stops at the edge of the map, however far off
// the end lies. A ray exactly through a corner is stopped by rock on either side. One that begins in rock,
// or has an end that is not finite, is stopped where it begins.
func (g *Grid) Cast(from, to geom.Vec2) (Hit, bool) {
	start := cellOf(from)
	if g.Solid(start.X, start.Y) || !geom.Finite(to.X) || !geom.Finite(to.Y) {
		return Hit{Cell: start, Point: from}, true
	}
	end, travel := cellOf(to), to.Sub(from)
	if longest := max(math.Abs(travel.X), math.Abs(travel.Y)); longest > 0x1p500 {
		travel = travel.Scale(0x1p-600) // only its direction counts, and products must not overflow
	}
	x, y := newAxis(from.X, travel.X, start.X, end.X), newAxis(from.Y, travel.Y, start.Y, end.Y)
	for x.left+y.left > 0 {
		// The times to the next grid line on each axis, both multiplied by the two speeds.
		timeX, timeY := geom.Mul(x.gap, y.speed), geom.Mul(y.gap, x.speed)
		crossesX, crossesY := x.left > 0 && (y.left == 0 || timeX <= timeY), y.left > 0 && (x.left == 0 || timeY <= timeX)
		if crossesX && crossesY && g.Solid(x.cell, y.cell+y.step) {
			crossesX = false
		}
		if crossesX {
			if g.Solid(x.cell+x.step, y.cell) {
				point := geom.Vec2{X: x.line(), Y: geom.MulAdd(x.gap/x.speed, travel.Y, from.Y)}
				return Hit{image.Pt(x.cell+x.step, y.cell), point, geom.Vec2{X: float64(-x.step)}, from.Dist(point)}, true
			}
			x.advance()
		}
		if crossesY {
			if g.Solid(x.cell, y.cell+y.step) {
				point := geom.Vec2{X: geom.MulAdd(y.gap/y.speed, travel.X, from.X), Y: y.line()}
				return Hit{image.Pt(x.cell, y.cell+y.step), point, geom.Vec2{Y: float64(-y.step)}, from.Dist(point)}, true
			}
			y.advance()
		}
	}
	return Hit{}, false
}

// axis is a ray's progress along x or y.
type axis struct {
	cell  int
	step  int     // 1 or -1
	left  int     // grid lines still to cross
	gap   float64 // from the ray's start to the next of them
	speed float64 // the whole distance to travel
}

func newAxis(from, travel float64, start, end int) axis {
	a := axis{cell: start, step: 1, left: end - start, speed: math.Abs(travel)}
	if end < start {
		a.step, a.left = -1, start-end
	}
	a.gap = math.Abs(a.line() - from)
	return a
}

// line returns the coordinate of the next grid line.
func (a *axis) line() float64 { return float64(a.cell + max(a.step, 0)) }

func (a *axis) advance() { a.cell, a.left, a.gap = a.cell+a.step, a.left-1, a.gap+1 }
