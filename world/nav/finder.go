package nav

import (
	"image"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// Outcome is how a search ended.
type Outcome uint8

// The outcomes. A search runs out of budget only if there is a route.
const (
	Found Outcome = iota
	NoRoute
	OutOfBudget
)

// Path is the answer to a search.
type Path struct {
	Outcome Outcome
	// Turns holds the start, cells at which the path may turn, and the goal. Each lies straight or
	// diagonally from the one before. The slice is the finder's, and good until its next search.
	Turns    []image.Point
	Length   float64 // in cells
	Expanded int     // corners; what a budget counts
}

// Finder finds shortest paths. It keeps what it learns of the map, and so serves one goroutine, but
// its answers, Expanded included, never depend on what it has been asked before.
type Finder struct {
	m       *Map
	regions regions
	corners corners
	queue   queue
	labels  []label // by corner
	search  uint32  // the stamp of the search in progress
	goal    spot
	turns   []image.Point
}

// label is the best that a search knows of a corner.
type label struct {
	cost     cost
	search   uint32 // the rest is from an earlier search unless this is the finder's
	previous cornerID
	spot     spot
	queued   uint8 // a bit for each heading that has arrived at this cost
}

// noCorner stands for the start, which need not be a corner.
const noCorner cornerID = -1

// NewFinder returns a finder for the map.
func (m *Map) NewFinder() *Finder {
	// A jump adds its own cost to an estimate, and as much again if it leads away from the goal.
	span := 2 * octile(spot{}, spotOf(m.Bounds().Max))
	// It starts with room for the corners of a city of the map's size, so that searches do not allocate
	// as they explore.
	const cellsPerCorner, mostRoom = 64, 1 << 16
	room := min(m.Bounds().Dx()*m.Bounds().Dy()/cellsPerCorner, mostRoom)
	return &Finder{
		m: m, regions: regions{m: m}, corners: newCorners(m, room), queue: newQueue(span, room),
		labels: make([]label, 0, room), turns: make([]image.Point, 0, room/16),
	}
}

// Connected reports whether a path joins two cells. Once edits are taken up, it costs a few loads.
func (f *Finder) Connected(from, to image.Point) bool {
	return f.m.Open(from) && f.m.Open(to) && f.regions.of(from) == f.regions.of(to)
}

// Find returns a shortest path between two cells. It does not snap: there is no route from or to a
// blocked cell. The budget is the most corners to expand, or zero for no limit.
func (f *Finder) Find(from, to image.Point, budget int) Path {
	if !f.Connected(from, to) {
		return Path{Outcome: NoRoute}
	}
	if budget <= 0 {
		budget = math.MaxInt
	}
	last, expanded, ok := noCorner, 0, true
	if !f.m.direct(from, to) {
		f.begin(from, to)
		last, expanded, ok = f.explore(budget)
	}
	if !ok {
		return Path{Outcome: OutOfBudget, Expanded: expanded}
	}
	f.trace(from, last, to)
	return Path{Turns: f.turns, Length: lengthOf(f.turns), Expanded: expanded}
}

// begin queues the jumps from the start.
func (f *Finder) begin(from, to image.Point) {
	f.corners.tidy()
	if f.search++; f.search == 0 {
		f.labels, f.search = f.labels[:0], 1
	}
	f.goal = spotOf(to)
	f.queue.reset(octile(spotOf(from), f.goal))
	all := f.corners.scan(from, 1<<headings-1)
	f.relax(noCorner, spotOf(from), 0, &all)
	f.corners.jumps = f.corners.jumps[:all.first]
}

// explore runs A* over jumps, and returns the last corner of a shortest path. The queue is only nearly
// in order, so the search goes on until no estimate is under the best path's cost.
func (f *Finder) explore(budget int) (last cornerID, expanded int, ok bool) {
	best := cost(math.MaxInt64)
	for f.queue.length > 0 {
		e := f.queue.pop()
		if f.queue.floor() >= best {
			break
		}
		id := e.jump.corner()
		at := f.labels[id].spot
		estimate := e.cost + octile(at, f.goal)
		if e.cost > f.labels[id].cost || estimate >= best {
			continue
		}
		if expanded == budget {
			return last, expanded, false
		}
		expanded++
		if next := f.corners.after(e.jump); next.covers(f.goal) && f.m.direct(at.cell(), f.goal.cell()) {
			last, best = id, estimate
		} else {
			f.relax(id, at, e.cost, next)
		}
	}
	return last, expanded, true
}

// relax queues each jump of a fan that is a cheapest way to its corner so far. Equally cheap
// arrivals in different headings have different fans, so all are kept.
func (f *Finder) relax(from cornerID, at spot, soFar cost, next *fan) {
	if missing := len(f.corners.spots) - len(f.labels); missing > 0 {
		f.labels = append(f.labels, make([]label, missing)...)
	}
	for _, j := range f.corners.jumps[next.first:][:next.count] {
		to, known, bit := f.corners.spots[j.corner()], &f.labels[j.corner()], uint8(1)<<j.heading()
		total := soFar + octile(at, to)
		switch {
		case known.search != f.search || total < known.cost:
			*known = label{cost: total, search: f.search, previous: from, spot: to, queued: bit}
		case total == known.cost && known.queued&bit == 0:
			known.queued |= bit
		default:
			continue
		}
		f.queue.push(j, total, total+octile(to, f.goal))
	}
}

// trace fills in the turns of the path that reaches the goal from a last corner.
func (f *Finder) trace(from image.Point, last cornerID, to image.Point) {
	f.turns = append(f.turns[:0], to)
	back := func(cell image.Point) {
		for _, turn := range [...]image.Point{elbow(cell, to), cell} {
			if turn != to {
				f.turns, to = append(f.turns, turn), turn
			}
		}
	}
	for id := last; id != noCorner; id = f.labels[id].previous {
		back(f.labels[id].spot.cell())
	}
	back(from)
	slices.Reverse(f.turns)
}

// elbow returns where a path between two cells that goes diagonally first turns straight.
func elbow(from, to image.Point) image.Point {
	offset := to.Sub(from)
	diagonal, _ := legs(offset)
	return from.Add(signs(offset).Mul(diagonal))
}

// direct reports whether the path between two cells that goes diagonally first is open.
func (m *Map) direct(from, to image.Point) bool {
	turn := elbow(from, to)
	return m.Clear(turn, to) && m.Clear(from, turn)
}

func lengthOf(turns []image.Point) float64 {
	var diagonals, straights int
	for i, turn := range turns[1:] {
		diagonal, straight := legs(turn.Sub(turns[i]))
		diagonals, straights = diagonals+diagonal, straights+straight
	}
	return geom.MulAdd(float64(diagonals), math.Sqrt2, float64(straights))
}
