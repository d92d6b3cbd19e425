package workload

import (
	"image"
	"math"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// Baseline is plain A* and Dijkstra's algorithm, cell by cell, as a careful programmer would write
// them: legal steps worked out beforehand, an unboxed binary heap, ties broken towards the goal, and
// nothing cleared or allocated between searches.
type Baseline struct {
	width  int32
	moves  []uint8 // by cell: a bit for each of baselineSteps that is legal
	cells  []baselineCell
	heap   []baselineEntry
	search uint32
}

type baselineCell struct {
	cost   int64
	search uint32 // the cost is from an earlier search unless this is the present one
}

type baselineEntry struct {
	estimate, cost int64
	x, y           int32
}

func (e baselineEntry) before(other baselineEntry) bool {
	return e.estimate < other.estimate || e.estimate == other.estimate && e.cost > other.cost
}

// Whole numbers keep equal estimates equal, so that breaking ties works.
const (
	baselineStraight = 1 << 32
	baselineDiagonal = 6074001000
)

var baselineSteps = [8]struct {
	x, y int32
	cost int64
}{
	{1, 0, baselineStraight}, {0, 1, baselineStraight}, {-1, 0, baselineStraight}, {0, -1, baselineStraight},
	{1, 1, baselineDiagonal}, {-1, 1, baselineDiagonal}, {-1, -1, baselineDiagonal}, {1, -1, baselineDiagonal},
}

// NewBaseline returns the baseline for a grid as it is now.
func NewBaseline(grid *terrain.Grid) *Baseline {
	area := grid.Width() * grid.Height()
	b := &Baseline{width: int32(grid.Width()), moves: make([]uint8, area), cells: make([]baselineCell, area)}
	for cell := range b.moves {
		x, y := cell%grid.Width(), cell/grid.Width()
		for i, step := range baselineSteps {
			toX, toY := x+int(step.x), y+int(step.y)
			if !grid.Solid(x, y) && !grid.Solid(toX, toY) && !grid.Solid(toX, y) && !grid.Solid(x, toY) {
				b.moves[cell] |= 1 << i
			}
		}
	}
	return b
}

// Path returns the length of a shortest path by A*, or infinity if there is none.
func (b *Baseline) Path(from, to image.Point) float64 { return b.explore(from, to, 1) }

// Flood finds the distance from a cell to every other.
func (b *Baseline) Flood(from image.Point) { b.explore(from, image.Pt(-1, -1), 0) }

// explore searches until it meets a goal, with the octile distance times a weight as its heuristic.
func (b *Baseline) explore(from, goal image.Point, weight int64) float64 {
	b.search++
	b.heap = append(b.heap[:0], baselineEntry{x: int32(from.X), y: int32(from.Y)})
	b.cells[from.Y*int(b.width)+from.X] = baselineCell{search: b.search}
	goalX, goalY := int32(goal.X), int32(goal.Y)
	for len(b.heap) > 0 {
		at := b.pop()
		if at.x == goalX && at.y == goalY {
			return geom.Mul(float64(at.cost), 1.0/baselineStraight)
		}
		index := at.y*b.width + at.x
		if at.cost > b.cells[index].cost {
			continue
		}
		for i, step := range &baselineSteps {
			if b.moves[index]>>i&1 == 0 {
				continue
			}
			next := baselineEntry{cost: at.cost + step.cost, x: at.x + step.x, y: at.y + step.y}
			if known := &b.cells[next.y*b.width+next.x]; known.search != b.search || next.cost < known.cost {
				*known = baselineCell{next.cost, b.search}
				dx, dy := int64(max(next.x-goalX, goalX-next.x)), int64(max(next.y-goalY, goalY-next.y))
				next.estimate = next.cost + weight*(max(dx, dy)*baselineStraight+min(dx, dy)*(baselineDiagonal-baselineStraight))
				b.push(next)
			}
		}
	}
	return math.Inf(1)
}

func (b *Baseline) push(e baselineEntry) {
	hole := len(b.heap)
	b.heap = append(b.heap, e)
	for ; hole > 0 && e.before(b.heap[(hole-1)/2]); hole = (hole - 1) / 2 {
		b.heap[hole] = b.heap[(hole-1)/2]
	}
	b.heap[hole] = e
}

func (b *Baseline) pop() baselineEntry {
	first, last, rest := b.heap[0], b.heap[len(b.heap)-1], b.heap[:len(b.heap)-1]
	hole := 0
	for child := 1; child < len(rest); child = 2*hole + 1 {
		if child+1 < len(rest) && rest[child+1].before(rest[child]) {
			child++
		}
		if !rest[child].before(last) {
			break
		}
		rest[hole], hole = rest[child], child
	}
	b.heap[hole], b.heap = last, rest
	return first
}
