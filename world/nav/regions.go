package nav

import (
	"image"
	"math/bits"
	"slices"
)

// regions knows which open cells are connected. It labels tiles of 64×64 cells on their own, and
// joins the labels that meet across their borders. An edit relabels its tiles, and only one that
// changes how labels meet has them joined again.
type regions struct {
	m       *Map
	edition edition
	bounds  image.Rectangle // in tiles
	tiles   []tile
	joined  sets // of every tile's labels
	local   sets // of one tile's runs
	seams   []seam
}

// tile holds a label for each run, a stretch of open cells in one of its rows.
type tile struct {
	stale  bool
	starts [wordBits]uint16 // by row: the number of its first run
	labels []uint16         // by run
	count  uint16           // of labels
	base   int32            // where its labels start in regions.joined
	seams  [2][]seam        // with the tiles to its west and north
}

// seam says that a tile's label meets one of its neighbour's.
type seam struct{ own, other uint16 }

// seamSteps leads to the neighbours that a tile keeps seams with.
var seamSteps = [...]image.Point{{-1, 0}, {0, -1}}

// of returns a number that an open cell shares with exactly those that it is connected to.
func (r *regions) of(cell image.Point) int32 {
	if r.edition != r.m.edits.now {
		r.update()
	}
	return r.joined.root(r.tileAt(cell.Div(wordBits)).base + int32(r.labelAt(cell)))
}

func (r *regions) tileAt(p image.Point) *tile { return &r.tiles[p.Y*r.bounds.Max.X+p.X] }

func (r *regions) labelAt(cell image.Point) uint16 {
	t := r.tileAt(cell.Div(wordBits))
	open := ^r.m.blocked.Window(cell.X&^63, cell.Y)
	return t.labels[int32(t.starts[cell.Y&63])+runAt(open, cell.X&63)]
}

func runStarts(open uint64) uint64 { return open &^ (open << 1) }

// runAt returns the number, within its row, of the run that holds an open cell.
func runAt(open uint64, x int) int32 { return int32(bits.OnesCount64(runStarts(open)<<(63-x))) - 1 }

func (r *regions) update() {
	if r.tiles == nil {
		r.bounds = cover(r.m.Bounds(), wordBits)
		r.tiles = make([]tile, r.bounds.Dx()*r.bounds.Dy())
	}
	changed := false
	r.eachEdited(0, func(p image.Point) { r.tileAt(p).stale = true })
	r.eachEdited(0, func(p image.Point) { changed = r.tileAt(p).stale && r.label(p) || changed })
	r.eachEdited(1, func(p image.Point) { r.tileAt(p).stale = true })
	r.eachEdited(1, func(p image.Point) { changed = r.tileAt(p).stale && r.stitch(p) || changed })
	if changed {
		r.join()
	}
	r.edition = r.m.edits.now
}

// eachEdited visits, perhaps twice, each tile edited since the last update, and some more to its east
// and south.
func (r *regions) eachEdited(more int, visit func(image.Point)) {
	within := func(cells image.Rectangle) {
		tiles := cover(cells, wordBits)
		tiles.Max = tiles.Max.Add(image.Pt(more, more))
		for p := range pointsOf(tiles.Intersect(r.bounds)) {
			visit(p)
		}
	}
	if !r.m.edits.remembers(r.edition) {
		within(r.m.Bounds())
		return
	}
	for e := r.edition; e < r.m.edits.now; e++ {
		within(r.m.edits.after(e))
	}
}

// label labels a tile's runs, and reports whether the number of labels changed.
func (r *regions) label(p image.Point) bool {
	t, origin := r.tileAt(p), p.Mul(wordBits)
	r.local = r.local[:0]
	var above uint64
	for y := range wordBits {
		open := ^r.m.blocked.Window(origin.X, origin.Y+y)
		t.starts[y] = uint16(len(r.local))
		r.local.add(bits.OnesCount64(runStarts(open)))
		for touching := runStarts(open & above); touching != 0; touching &= touching - 1 {
			x := bits.TrailingZeros64(touching)
			r.local.unite(int32(t.starts[y-1])+runAt(above, x), int32(t.starts[y])+runAt(open, x))
		}
		above = open
	}
	before := t.count
	t.labels, t.count, t.stale = t.labels[:0], 0, false
	for run := range int32(len(r.local)) {
		if root := r.local.root(run); root < run {
			t.labels = append(t.labels, t.labels[root])
		} else {
			t.labels = append(t.labels, t.count)
			t.count++
		}
	}
	return t.count != before
}

// stitch finds a tile's seams, and reports whether they changed.
func (r *regions) stitch(p image.Point) (changed bool) {
	t, origin := r.tileAt(p), p.Mul(wordBits)
	crossings := [...]uint64{
		^(r.m.columns.blocked.Window(origin.Y, origin.X) | r.m.columns.blocked.Window(origin.Y, origin.X-1)),
		^(r.m.blocked.Window(origin.X, origin.Y) | r.m.blocked.Window(origin.X, origin.Y-1)),
	}
	for side, step := range seamSteps {
		r.seams = r.seams[:0]
		for gaps := runStarts(crossings[side]); gaps != 0; gaps &= gaps - 1 {
			cell := origin.Sub(transposed(step).Mul(bits.TrailingZeros64(gaps)))
			if s := (seam{r.labelAt(cell), r.labelAt(cell.Add(step))}); !slices.Contains(r.seams, s) {
				r.seams = append(r.seams, s)
			}
		}
		if !slices.Equal(r.seams, t.seams[side]) {
			t.seams[side], changed = append(t.seams[side][:0], r.seams...), true
		}
	}
	t.stale = false
	return changed
}

func (r *regions) join() {
	r.joined = r.joined[:0]
	for p := range pointsOf(r.bounds) {
		t := r.tileAt(p)
		t.base = int32(len(r.joined))
		r.joined.add(int(t.count))
		for side, step := range seamSteps {
			for _, s := range t.seams[side] {
				r.joined.unite(t.base+int32(s.own), r.tileAt(p.Add(step)).base+int32(s.other))
			}
		}
	}
}

// sets is a disjoint-set forest in which the lowest member of a set is its root.
type sets []int32

func (s *sets) add(count int) {
	for range count {
		*s = append(*s, int32(len(*s)))
	}
}

func (s *sets) root(n int32) int32 {
	for parents := *s; parents[n] != n; n = parents[n] {
		parents[n] = parents[parents[n]]
	}
	return n
}

func (s *sets) unite(a, b int32) {
	a, b = s.root(a), s.root(b)
	(*s)[max(a, b)] = min(a, b)
}
