// Package search is generation's one search: cheapest first over a grid, from any number of sources,
// between cells that share a side. Distance maps, roads, tunnels and corridors are all made with it.
package search

import (
	"image"
	"iter"
)

// What a [Cost] may return: Blocked, or from 0 to MaxCost.
const (
	Blocked = -1
	MaxCost = 255
)

// Cost returns the price of entering a cell, which always lies on the grid.
type Cost func(cell image.Point) int

// Sides are the steps from a cell to its neighbours.
var Sides = [4]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// How the search came to a cell: 1 + an index into Sides, or one of these.
const (
	unseen = 0
	source = 1 + uint8(len(Sides))
)

// Search finds the cheapest ways from its sources, in time linear in the cells that it visits.
type Search struct {
	bounds   image.Rectangle
	cost     Cost
	distance []int32 // by cell
	way      []uint8 // by cell
	seen     []int32 // the cells to forget at a reset
	queue    queue
}

// New returns a search without sources over a grid.
func New(width, height int, cost Cost) *Search {
	return &Search{
		bounds: image.Rect(0, 0, width, height), cost: cost,
		distance: make([]int32, width*height), way: make([]uint8, width*height),
	}
}

// Reset forgets all sources and ways, in time proportional to the cells that were reached.
func (s *Search) Reset() {
	for _, i := range s.seen {
		s.way[i] = unseen
	}
	s.seen = s.seen[:0]
	s.queue.clear()
}

// Add makes a cell a source, whatever its cost, unless it is off the grid. It may be called at any time,
// even within [Search.Nearest], which then yields again the cells that the new source brings nearer.
func (s *Search) Add(cell image.Point) {
	if cell.In(s.bounds) && s.way[s.index(cell)] != source {
		s.reach(s.index(cell), 0, source)
	}
}

// Nearest yields the cells that can be reached, with their distances, nearest first. Leave the loop to
// stop early; another call carries on from there.
func (s *Search) Nearest() iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		for {
			i, distance, ok := s.queue.pop()
			if !ok {
				return
			}
			if distance != s.distance[i] {
				continue // a cheaper way was found since
			}
			cell := image.Pt(int(i)%s.bounds.Max.X, int(i)/s.bounds.Max.X)
			s.spread(cell, distance)
			if !yield(cell, int(distance)) {
				return
			}
		}
	}
}

// Path returns the way from a cell back to its source, both included, or nil if it has not been reached.
func (s *Search) Path(cell image.Point) []image.Point {
	if !cell.In(s.bounds) || s.way[s.index(cell)] == unseen {
		return nil
	}
	path := []image.Point{cell}
	for way := s.way[s.index(cell)]; way != source; way = s.way[s.index(cell)] {
		cell = cell.Sub(Sides[way-1])
		path = append(path, cell)
	}
	return path
}

func (s *Search) index(cell image.Point) int32 { return int32(cell.Y*s.bounds.Max.X + cell.X) }

func (s *Search) spread(from image.Point, distance int32) {
	for side, step := range Sides {
		cell := from.Add(step)
		if !cell.In(s.bounds) {
			continue
		}
		i := s.index(cell)
		fresh := s.way[i] == unseen
		if !fresh && s.distance[i] <= distance {
			continue
		}
		cost := int32(min(s.cost(cell), MaxCost))
		// A sum that overflows is negative, and so out of reach.
		if further := distance + cost; cost >= 0 && further >= 0 && (fresh || further < s.distance[i]) {
			s.reach(i, further, uint8(1+side))
		}
	}
}

func (s *Search) reach(i, distance int32, way uint8) {
	if s.way[i] == unseen {
		s.seen = append(s.seen, i)
	}
	s.distance[i], s.way[i] = distance, way
	s.queue.push(i, distance)
}
