package nav

import (
	"image"
	"math/bits"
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
	bands    [ring][]wave
	seeds    []seed
	suspects []node
	unsure   []node // suspects, and the nodes drained on their account
}

// ring is the number of bands kept: a link leads at most two on.
const ring = 4

// wave is a level that has reached a node.
type wave struct {
	node    node
	level   int32
	heading heading // of the link that it came by; for a seed, none of the 8
}

// seed is a node to spread from. Seeds sort from the highest level to the lowest.
type seed uint64

func (f *flood) seedOf(n node) seed { return seed(f.top-f.levels[n])<<32 | seed(n) }

func (s seed) node() node { return node(uint32(s)) }

// depth is how far the seed's level is under the source's.
func (s seed) depth() int32 { return int32(s >> 32) }

func (s seed) band() uint32 { return uint32(s.depth()) / blockStraight }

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

// spread runs Dijkstra's algorithm from the sorted seeds. It shows a visitor, if any, each node that
// it queued.
func (f *flood) spread(visit func(node)) {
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
			*queue = append(*queue, wave{seeds[0].node(), f.top - seeds[0].depth(), headings})
		}
		f.expand(band)
		for i := 0; visit != nil && i < len(*queue); i++ {
			visit((*queue)[i].node)
		}
		*queue = (*queue)[:0]
	}
	// A link goes one block at most along each axis, and crosses a band at least.
	f.wet = f.wet.Union(square(f.blockOf(f.source), int(band)).Intersect(f.bounds))
}

// expand raises the neighbours of a band's nodes.
func (f *flood) expand(band uint32) {
	var buffer [maxLinks]link
	for _, w := range f.bands[band%ring] {
		if f.levels[w.node] != w.level {
			continue // a higher wave has passed
		}
		f.visited++
		ways := f.links[w.node]
		switch {
		case ways&plain != 0 && w.heading < headings:
			// On plain ground some cheapest way to each neighbour takes its diagonal links first,
			// so most waves have only to go straight on.
			f.raise(w.node+f.offsets[w.heading], w.level, w.heading)
			if w.heading.diagonal() {
				left, right := w.heading.turn(-1), w.heading.turn(1)
				f.raise(w.node+f.offsets[left], w.level, left)
				f.raise(w.node+f.offsets[right], w.level, right)
			}
		case ways&irregular == 0:
			for rest := uint8(ways); rest != 0; rest &= rest - 1 {
				h := heading(bits.TrailingZeros8(rest))
				f.raise(w.node+f.offsets[h], w.level, h)
			}
		default:
			for _, way := range f.appendLinks(buffer[:0], w.node) {
				f.raise(way.to, w.level, way.heading)
			}
		}
	}
}

// raise offers a node what is left of a level after a link.
func (f *flood) raise(n node, level int32, h heading) {
	if level -= h.blockCost(); level > f.levels[n] {
		f.levels[n] = level
		queue := &f.bands[uint32(f.top-level)/blockStraight%ring]
		*queue = append(*queue, wave{n, level, h})
	}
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
