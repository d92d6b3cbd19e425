package roads

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/aftermath/aftermath/world/geom"
)

// Headroom is the difference in height, in metres, from which two things are on different levels.
const Headroom = 3

// lazyIndex is a grid of the lanes that pass through each cell. The first query builds it.
type lazyIndex struct {
	once          sync.Once
	origin        geom.Vec2
	cell          float64 // m
	columns, rows int
	lanes         groups[LaneID] // by cell
}

func (x *lazyIndex) build(n *Network) {
	const smallestCell = 25
	size := n.Bounds.Size()
	count := float64(len(n.Lanes))
	x.origin, x.cell = n.Bounds.Min, max(smallestCell, geom.Sqrt(size.X*size.Y/count), size.X/count, size.Y/count)
	x.columns, x.rows = int(size.X/x.cell)+1, int(size.Y/x.cell)+1
	x.lanes = groupBy(x.columns*x.rows, func(yield func(int, LaneID)) {
		for lane := range LaneID(len(n.Lanes)) {
			shape, halfWidth := n.Shape(lane), geom.Mul(float64(n.Width(lane)), 0.5)
			for i := range len(shape) - 1 {
				// In steps, so that a long diagonal does not fill its whole bounding box.
				segment := shape.Segment(i)
				steps := math.Floor(segment.A.Dist(segment.B)/x.cell) + 1
				for step := 0.0; step < steps; step++ {
					piece := geom.Segment{A: segment.At(step / steps), B: segment.At((step + 1) / steps)}
					x.eachCell(piece.Bounds().Grow(halfWidth), func(cell int) { yield(cell, lane) })
				}
			}
		}
	})
}

func (x *lazyIndex) eachCell(area geom.Rect, visit func(cell int)) {
	at := func(distance float64, cells int) int { return int(geom.Clamp(distance/x.cell, 0, float64(cells-1))) }
	low, high := area.Min.Sub(x.origin), area.Max.Sub(x.origin)
	for row := at(low.Y, x.rows); row <= at(high.Y, x.rows); row++ {
		for column := at(low.X, x.columns); column <= at(high.X, x.columns); column++ {
			visit(row*x.columns + column)
		}
	}
}

// AppendNear appends, once each and in order, the lanes and connectors that may reach into an area.
// It includes some that are only close to it.
func (n *Network) AppendNear(lanes []LaneID, area geom.Rect) []LaneID {
	if len(n.Lanes) == 0 || !area.Min.At(0).Finite() || !area.Max.At(0).Finite() {
		return lanes
	}
	n.index.once.Do(func() { n.index.build(n) })
	start := len(lanes)
	n.index.eachCell(area, func(cell int) { lanes = append(lanes, n.index.lanes.of(cell)...) })
	slices.Sort(lanes[start:])
	return lanes[:start+len(slices.Compact(lanes[start:]))]
}

// Level is the lane that passes nearest to a point at about one height.
type Level struct {
	Z        float64
	Lane     LaneID
	Offset   float32
	Distance float64 // m from the point to the lane's centre line
}

// Levels returns the levels at which lanes come within radius of a point, nearest first.
func (n *Network) Levels(p geom.Vec2, radius float64) []Level {
	var near, levels []Level
	for _, lane := range n.AppendNear(nil, geom.Rect{Min: p, Max: p}.Grow(radius)) {
		point, along := n.Shape(lane).Nearest(p)
		if distance := point.XY().Dist(p); distance <= geom.MulAdd(float64(n.Width(lane)), 0.5, radius) {
			near = append(near, Level{point.Z, lane, n.OffsetAt(lane, along), distance})
		}
	}
	slices.SortStableFunc(near, func(a, b Level) int { return cmp.Compare(a.Distance, b.Distance) })
	for _, candidate := range near {
		if !slices.ContainsFunc(levels, func(l Level) bool { return math.Abs(l.Z-candidate.Z) < Headroom }) {
			levels = append(levels, candidate)
		}
	}
	return levels
}
