package horde

import (
	"image"
	"iter"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// site is the ground on which a spawn may put seekers.
type site struct {
	*chart
	area      command.Area
	player    geom.Vec2
	keepAway  float64 // from the player
	reachable bool    // it must be connected to the goal
	goal      image.Point
}

// admits reports whether a seeker may be put at a position.
func (s *site) admits(at geom.Vec2) bool {
	cell := s.CellAt(at)
	return s.Open(cell) && s.area.Contains(at) && (s.keepAway == 0 || !within(at, s.player, s.keepAway)) &&
		(!s.reachable || s.finder().Connected(cell, s.goal))
}

// spots yields a position in each cell of the site, row by row: the cell's centre, or the area's own
// middle, so that an area smaller than a cell has one too.
func (s *site) spots() iter.Seq[geom.Vec2] {
	return func(yield func(geom.Vec2) bool) {
		bounds, middle := s.area.Bounds(), s.area.Middle()
		cells := image.Rectangle{s.CellAt(bounds.Min), s.CellAt(bounds.Max).Add(image.Pt(1, 1))}.Intersect(s.Bounds())
		middleCell := s.CellAt(middle)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				cell := image.Pt(x, y)
				if !s.Open(cell) {
					continue
				}
				at := s.Centre(cell)
				if cell == middleCell && !s.area.Contains(at) {
					at = middle
				}
				if s.admits(at) && !yield(at) {
					return
				}
			}
		}
	}
}

func (s *site) size() (cells int) {
	for range s.spots() {
		cells++
	}
	return cells
}

// scatter yields count positions on a site of some cells. Each falls at random within its own equal run
// of those cells, so they neither clump nor need a list, and neighbours are spawned together.
func (s *site) scatter(count, cells int, key rng.Key) iter.Seq2[int, geom.Vec2] {
	return func(yield func(int, geom.Vec2) bool) {
		cellFor := func(i int) int {
			return int((int64(i)*int64(cells) + int64(key.With(uint64(i)).Below(cells))) / int64(count))
		}
		i, cell, wanted := 0, 0, cellFor(0)
		for spot := range s.spots() {
			for ; i < count && wanted == cell; i, wanted = i+1, cellFor(i+1) {
				if !yield(i, s.beside(spot, geom.Mul(s.Cell, 0.49), key.With(uint64(i)))) {
					return
				}
			}
			cell++
		}
	}
}

// beside returns a position on the site within a distance of another along each axis, with a clear way
// between them. Where that is hard to find, it returns the other.
func (s *site) beside(spot geom.Vec2, distance float64, key rng.Key) geom.Vec2 {
	const tries = 8
	for try := range uint64(tries) {
		at := spot.Add(geom.Vec2{X: key.With(2*try).Between(-1, 1), Y: key.With(2*try+1).Between(-1, 1)}.Scale(distance))
		if s.admits(at) && s.Clear(s.CellAt(spot), s.CellAt(at)) {
			return at
		}
	}
	return spot
}
