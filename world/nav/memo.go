package nav

import (
	"image"
	"sync/atomic"
)

const memoSide = 16 // cells along the side of a tile, which is what a memo forgets at once

// memo keeps a non-zero word for each cell that has been asked about. Goroutines may load and store
// at once: as they would all store the same word, it does not matter which wins. Nothing else may use
// the memo while it forgets.
type memo struct {
	bounds  image.Rectangle
	words   []uint32 // by cell
	tiles   []memoTile
	pitch   int // tiles in a row
	tainted []image.Point
}

type memoTile struct {
	used    atomic.Bool // it holds something
	tainted bool
}

func newMemo(bounds image.Rectangle) memo {
	tiles := cover(bounds, memoSide).Max
	return memo{bounds: bounds, words: make([]uint32, bounds.Dx()*bounds.Dy()), tiles: make([]memoTile, tiles.X*tiles.Y), pitch: tiles.X}
}

func (m *memo) word(cell image.Point) *uint32 { return &m.words[cell.Y*m.bounds.Max.X+cell.X] }

func (m *memo) tileAt(p image.Point) *memoTile { return &m.tiles[p.Y*m.pitch+p.X] }

func (m *memo) load(cell image.Point) uint32 { return atomic.LoadUint32(m.word(cell)) }

func (m *memo) store(cell image.Point, word uint32) {
	atomic.StoreUint32(m.word(cell), word)
	if used := &m.tileAt(cell.Div(memoSide)).used; !used.Load() {
		used.Store(true)
	}
}

// forget drops at least the given cells.
func (m *memo) forget(cells image.Rectangle) {
	for p := range pointsOf(cover(cells.Intersect(m.bounds), memoSide)) {
		used := &m.tileAt(p).used
		if !used.Load() {
			continue
		}
		used.Store(false)
		stale := cellsOf(square(p, 0), memoSide).Intersect(m.bounds)
		for y := stale.Min.Y; y < stale.Max.Y; y++ {
			clear(m.words[y*m.bounds.Max.X:][stale.Min.X:stale.Max.X])
		}
	}
}

// taint notes a cell for [memo.forgetTainted]. That is cheaper than forgetting round each of many.
func (m *memo) taint(cell image.Point) {
	p := cell.Div(memoSide)
	if t := m.tileAt(p); !t.tainted {
		t.tainted, m.tainted = true, append(m.tainted, p)
	}
}

// forgetTainted drops at least the cells within a margin of the tainted ones.
func (m *memo) forgetTainted(margin int) {
	for _, p := range m.tainted {
		m.tileAt(p).tainted = false
		m.forget(cellsOf(square(p, 0), memoSide).Inset(-margin))
	}
	m.tainted = m.tainted[:0]
}
