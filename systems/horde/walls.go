package horde

import (
	"image"
	"math"
	"math/bits"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

const (
	// maxReach is the most cells that a body may feel to either side: its rows then fit in a word.
	maxReach = 31
	// snug is the part of its radius that a body keeps from rock, so that it fits a gap of its own width.
	snug = 0.98
	// squeeze is the part of that which it may be left with between two walls.
	squeeze = 0.9
)

// walls moves discs over a terrain. Rock pushes a disc out, and its centre never enters or crosses any.
type walls struct {
	*terrain.Terrain
	grid    *terrain.Grid
	perUnit float64 // cells
}

func newWalls(land *terrain.Terrain) *walls { return &walls{land, land.Grid(), 1 / land.Cell} }

// cellAt is a quick CellAt for a position on the map. On the very edge of a cell it may give the one
// beyond, so nothing that keeps bodies out of rock relies on it without a margin.
func (w *walls) cellAt(at geom.Vec2) image.Point {
	at = at.Sub(w.Origin).Scale(w.perUnit)
	return image.Pt(int(at.X), int(at.Y))
}

// near reports whether there is rock within some cells of the one at a position on the map.
func (w *walls) near(at geom.Vec2, reach int) bool {
	cell := w.cellAt(at)
	left, top := cell.X-reach, cell.Y-reach
	var rock uint64
	for y := top; y <= top+2*reach; y++ {
		rock |= w.grid.Window(left, y)
	}
	return rock<<((63-2*reach)&63) != 0
}

// nearest returns the way from the nearest rock to a position, if that is shorter than a radius.
func (w *walls) nearest(at geom.Vec2, radius float64) (away geom.Vec2, distance float64, found bool) {
	p, reach := w.ToGrid(at), geom.Mul(radius, w.perUnit)
	left, right := int(math.Floor(p.X-reach)), int(p.X+reach)
	least := reach * reach
	for y := int(math.Floor(p.Y - reach)); y <= int(p.Y+reach); y++ {
		dy := beyond(p.Y, y)
		for rock := w.grid.Window(left, y) & (2<<((right-left)&63) - 1); rock != 0; rock &= rock - 1 {
			offset := geom.Vec2{X: beyond(p.X, left+bits.TrailingZeros64(rock)), Y: dy}
			if squared := offset.Dot(offset); squared < least {
				away, least, found = offset, squared, true
			}
		}
	}
	if !found {
		return away, radius, false
	}
	return away.Unit(), geom.Mul(math.Sqrt(least), w.Cell), true
}

// beyond returns how far a grid coordinate lies outside a cell, with a sign.
func beyond(at float64, cell int) float64 {
	switch offset := at - float64(cell); {
	case offset < 0:
		return offset
	case offset > 1:
		return offset - 1
	}
	return 0
}

// joins reports whether a centre can go straight from one open position to another.
func (w *walls) joins(from, to geom.Vec2) bool {
	return w.CellAt(from) == w.CellAt(to) || !w.SolidAt(to) && w.Visible(from, to)
}

// move advances a body by a substep, and takes from its velocity whatever points into a wall that it
// meets. It returns the normal of that wall, or zero.
func (w *walls) move(body *components.Body, radius float64) (normal geom.Vec2) {
	radius = geom.Mul(radius, snug)
	stop := func(wall geom.Vec2) {
		if into := body.Velocity.Dot(wall); into < 0 {
			body.Velocity, normal = body.Velocity.Sub(wall.Scale(into)), wall
		}
	}
	from := body.Position
	to := from.Add(body.Velocity.Scale(dt))
	if !w.joins(from, to) {
		hit, _ := w.Cast(from, to)
		if to = from.Add(body.Velocity.Unit().Scale(max(hit.Distance-radius, 0))); !w.joins(from, to) {
			to = from
		}
		stop(hit.Normal)
	}
	// A corner has two walls to be pushed out of.
	away, room, touches := w.nearest(to, radius)
	for pushes := 0; touches && pushes < 2; pushes++ {
		out := to.Add(away.Scale(radius - room))
		if !w.joins(to, out) {
			break
		}
		stop(away)
		to = out
		away, room, touches = w.nearest(to, geom.Mul(radius, squeeze))
	}
	if touches {
		// The gap is too narrow. Only a body that is already in one may stay, or work its way out.
		if _, before, _ := w.nearest(from, radius); room < before {
			to, body.Velocity = from, geom.Vec2{}
		}
	}
	if w.joins(from, to) {
		body.Position = to
	}
	return normal
}
