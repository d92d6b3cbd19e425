package nav

import (
	"image"
	"math/bits"
	"slices"
)

// flood holds the level of every node: the reach that is left on getting there from the source by
// the cheapest way, or zero beyond the reach. Levels are unique, so the order of work cannot show.
type flood struct {
	*blocks
	levels  []int32
	source  node
	top     int32           // the source's level; zero if there is no source
	wet     image.Rectangle // blocks; every level outside is zero
	visited int             // nodes examined since this was reset

	// bands is a ring of queues, each of the nodes within one straight link's cost of each other.
	// No node can raise another of its band, so a band needs no sorting.
	bands    [4][]node
	seeds    []seed
	suspects []node
	touched  []node
}

// seed is a node to spread from. Seeds sort from the highest level to the lowest.
type seed uint64

func (f *flood) seedOf(n node) seed { return seed(f.top-f.levels[n])<<32 | seed(n) }

func (s seed) band() uint32 { return uint32(s>>32) / blockStraight }

func (f *flood) bandOf(level int32) uint32 { return uint32(f.top-level) / blockStraight }

// drain sets every level to zero.
func (f *flood) drain() {
	for layer := range f.layers {
		for y := f.wet.Min.Y; y < f.wet.Max.Y; y++ {
			start := layer*f.count + f.first(image.Pt(f.wet.Min.X, y))
			clear(f.levels[start:][:f.wet.Dx()])
		}
	}
	f.top, f.wet = 0, image.Rectangle{}
}

// fill floods a drained graph from a source.
func (f *flood) fill(source node, top int32) {
	f.source, f.top, f.levels[source] = source, top, top
	f.seeds = append(f.seeds[:0], f.seedOf(source))
	f.spread(nil)
}

// spread runs Dijkstra's algorithm from the sorted seeds. It shows each band to a visitor, if any.
func (f *flood) spread(visit func([]node)) {
	const ring = uint32(len(f.bands))
	var band uint32
	for seeds := f.seeds; ; band++ {
		if len(f.bands[band%ring])+len(f.bands[(band+1)%ring]) == 0 {
			if len(seeds) == 0 {
				break
			}
			band = seeds[0].band()
		}
		queue := &f.bands[band%ring]
		for ; len(seeds) > 0 && seeds[0].band() == band; seeds = seeds[1:] {
			*queue = append(*queue, node(uint32(seeds[0])))
		}
		f.expand(*queue, band)
		if visit != nil {
			visit(*queue)
		}
		*queue = (*queue)[:0]
	}
	// A link goes one block at most along each axis, and crosses a band at least.
	f.wet = f.wet.Union(square(f.blockOf(f.source), int(band)).Intersect(f.bounds))
}

// expand raises the neighbours of a band's nodes.
func (f *flood) expand(queue []node, band uint32) {
	var buffer [maxLinks]link
	levels, ceiling := f.levels, f.top-int32(band)*blockStraight
	for _, n := range queue {
		level := levels[n]
		if level > ceiling {
			continue // it was raised into an earlier band
		}
		f.visited++
		if f.links[n]&irregular != 0 {
			for _, way := range f.appendLinks(buffer[:0], n) {
				f.raise(way.to, level-way.heading.blockCost())
			}
			continue
		}
		for rest := uint8(f.links[n]); rest != 0; rest &= rest - 1 {
			h := heading(bits.TrailingZeros8(rest)) % headings
			f.raise(n+f.offsets[h], level-h.blockCost())
		}
	}
}

func (f *flood) raise(n node, level int32) {
	if level > f.levels[n] {
		f.levels[n] = level
		queue := &f.bands[f.bandOf(level)%uint32(len(f.bands))]
		*queue = append(*queue, n)
	}
}

// suspect notes that the parts and links of some blocks may have changed.
func (f *flood) suspect(area image.Rectangle) {
	for block := range pointsOf(area.Intersect(f.wet.Inset(-1))) {
		for n := f.first(block); n < f.layers*f.count; n += f.count {
			if f.levels[n] != 0 || f.cells[n] != 0 {
				f.suspects = append(f.suspects, n)
			}
		}
	}
}

// repair makes the levels what a fresh flood would give, and returns the bounds of the blocks that
// it examined. It drains each suspect that no neighbour holds up any more, and whatever that node
// held up. All that is left is then the level of a real way, and spreading can only improve it.
func (f *flood) repair() (examined image.Rectangle) {
	var buffer [maxLinks]link
	f.touched = append(f.touched[:0], f.suspects...)
	for len(f.suspects) > 0 {
		n := f.suspects[len(f.suspects)-1]
		f.suspects = f.suspects[:len(f.suspects)-1]
		level := f.levels[n]
		if level == 0 || n == f.source {
			continue
		}
		f.visited++
		ways := f.appendLinks(buffer[:0], n)
		if f.inflow(ways) >= level {
			continue
		}
		f.levels[n], f.touched = 0, append(f.touched, n)
		for _, way := range ways {
			if f.levels[way.to] <= level-way.heading.blockCost() {
				f.suspects = append(f.suspects, way.to)
			}
		}
	}
	f.seeds = f.seeds[:0]
	f.visited += len(f.touched)
	for _, n := range f.touched {
		if f.levels[n] = max(f.levels[n], f.inflow(f.appendLinks(buffer[:0], n))); f.levels[n] > 0 {
			f.seeds = append(f.seeds, f.seedOf(n))
		}
	}
	slices.Sort(f.seeds)
	f.seeds = slices.Compact(f.seeds)
	include := func(nodes []node) {
		for _, n := range nodes {
			if block := f.blockOf(n); !block.In(examined) {
				examined = examined.Union(square(block, 0))
			}
		}
	}
	include(f.touched)
	f.spread(include)
	return examined
}

// inflow returns the highest level that any of a node's links gives it.
func (f *flood) inflow(ways []link) (level int32) {
	for _, way := range ways {
		level = max(level, f.levels[way.to]-way.heading.blockCost())
	}
	return level
}

// uphill returns a link on a cheapest way from a node to the source. Given the choice, it avoids one
// heading: a way that alternates runs between two headings, as a straight line would.
func (f *flood) uphill(from node, avoid heading) (best link) {
	var buffer [maxLinks]link
	for _, way := range f.appendLinks(buffer[:0], from) {
		if f.levels[way.to]-way.heading.blockCost() == f.levels[from] {
			if best = way; way.heading != avoid {
				break
			}
		}
	}
	return best
}
