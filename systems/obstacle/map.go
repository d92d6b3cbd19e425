// Package obstacle maps what moves about on the roads, other than the traffic itself, onto lanes.
//
// Glossary:
//
//   - A body is a disc that drivers must not touch: a pedestrian, a seeker, a member of a crew.
//   - A mark says that a stretch of a lane is taken, and a [Hold] in what way.
//   - A source marks the lanes afresh in every tick.
//
// Marks are bits, one for each half metre of a marked lane. So a crowd of any size needs no sorting,
// costs a driver no more than one body does, and gives the same marks in any order.
package obstacle

import (
	"math/bits"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Hold is a set of ways in which a stretch of lane is taken.
type Hold uint8

// The holds.
const (
	Occupied Hold = 1 << iota // by a body, or kept for one
	Reserved                  // by a vehicle that is turning round, or driving the wrong way
	Wanted                    // by someone who waits for it: only drivers who comfortably can stop for it

	// Taken is what every driver stops for, however hard it must brake.
	Taken = Occupied | Reserved
)

// Grain is the metres of lane that a bit stands for. Marks are rounded outwards to it.
const Grain = 0.5

// word is the marks on 64 grains of a lane, for each hold.
type word [3]uint64

func (w *word) of(holds Hold) uint64 {
	return w[0]&-uint64(holds&1) | w[1]&-uint64(holds>>1&1) | w[2]&-uint64(holds>>2&1)
}

// Map is the marks of one tick. It is a cache, which only the systems after [Map.Refresh] may read.
type Map struct {
	Component *ecs.Component[components.Obstacle]

	network *roads.Network
	sources []func(*Map)
	pieces  pieceIndex

	starts []int32 // by lane: 1 + where its words begin, or zero; made for the first mark
	words  []word
	marked []roads.LaneID
	bodies []components.Obstacle // those on or beside a lane
}

// New registers the obstacle component, and returns a map with nothing on it.
func New(world *ecs.World, network *roads.Network) *Map {
	return &Map{Component: ecs.Register[components.Obstacle](world, "obstacle"), network: network, pieces: newPieceIndex(network)}
}

// AddSource has a function mark the map in every tick. What it marks must follow from the state.
func (m *Map) AddSource(source func(*Map)) { m.sources = append(m.sources, source) }

// Refresh is the system that wipes the marks, and makes those of the obstacle entities and the sources.
func (m *Map) Refresh() {
	for _, lane := range m.marked {
		m.starts[lane] = 0
	}
	m.marked, m.words, m.bodies = m.marked[:0], m.words[:0], m.bodies[:0]
	if len(m.network.Lanes) == 0 {
		return
	}
	for table := range m.Component.Tables() {
		for _, body := range m.Component.Column(table) {
			m.MarkBody(body)
		}
	}
	for _, source := range m.sources {
		source(m)
	}
}

// Any reports whether any lane is marked.
func (m *Map) Any() bool { return len(m.marked) > 0 }

// Mark takes a stretch of a lane in one way. It ignores what lies beyond the lane's ends.
func (m *Map) Mark(hold Hold, lane roads.LaneID, from, to float32) {
	length := m.network.Lanes[lane].Length
	if !(from <= length && to >= 0 && from <= to) {
		return
	}
	if m.starts == nil {
		m.starts = make([]int32, len(m.network.Lanes))
	}
	if m.starts[lane] == 0 {
		m.starts[lane], m.marked = int32(len(m.words)+1), append(m.marked, lane)
		m.words = append(m.words, make([]word, grainAt(length)/64+1)...)
	}
	words, plane := m.words[m.starts[lane]-1:], bits.TrailingZeros8(uint8(hold))
	for first, last := grainAt(max(from, 0)), grainAt(min(to, length)); first <= last; first = (first | 63) + 1 {
		words[first/64][plane] |= between(first, last)
	}
}

func grainAt(offset float32) uint { return uint(offset / Grain) }

// between returns the bits from one grain to another, as far as they are in the word of the first.
func between(first, last uint) uint64 {
	return ^uint64(0) << (first % 64) & (^uint64(0) >> (63 - min(last, first|63)%64))
}

// First returns where the first marked grain of a stretch starts, which may be a little before from.
func (m *Map) First(holds Hold, lane roads.LaneID, from, to float32) (offset float32, found bool) {
	if !m.Any() || m.starts[lane] == 0 {
		return 0, false
	}
	return m.search(holds, 0, lane, from, to)
}

// Next is [Map.First] for a mark that begins beyond from: it passes over one that from lies in.
func (m *Map) Next(holds Hold, lane roads.LaneID, from, to float32) (offset float32, found bool) {
	if offset, found = m.First(holds, lane, from, to); !found || offset > from {
		return offset, found
	}
	if from, found = m.search(holds, ^uint64(0), lane, from, to); !found {
		return 0, false
	}
	return m.search(holds, 0, lane, from, to)
}

// Holds reports whether any of a stretch is marked.
func (m *Map) Holds(holds Hold, lane roads.LaneID, from, to float32) bool {
	_, found := m.First(holds, lane, from, to)
	return found
}

// search finds the first grain that is marked, or with every bit of flip set, that is not.
func (m *Map) search(holds Hold, flip uint64, lane roads.LaneID, from, to float32) (offset float32, found bool) {
	length := m.network.Lanes[lane].Length
	if !(from <= length && to >= 0) {
		return 0, false
	}
	words := m.words[m.starts[lane]-1:]
	for first, last := grainAt(max(from, 0)), grainAt(min(to, length)); first <= last; first = (first | 63) + 1 {
		if set := (words[first/64].of(holds) ^ flip) & between(first, last); set != 0 {
			return geom.Mul(float32(first&^63+uint(bits.TrailingZeros64(set))), Grain), true
		}
	}
	return 0, false
}
