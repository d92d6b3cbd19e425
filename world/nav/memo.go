package nav

import (
	"image"
	"sync/atomic"
)

const memoTile = 16 // cells along the side of what a memo forgets at once

// memo keeps a non-zero word for each cell that has been asked about. Goroutines may fill it at
// once: as they would all store the same word, it does not matter which wins.
type memo struct {
	size  image.Point
	words []uint32      // by cell
	used  []atomic.Bool // by tile: it holds something
	tiles int           // in a row
}

func newMemo(size image.Point) memo {
	tiles := cover(image.Rectangle{Max: size}, memoTile).Max
	return memo{size: size, words: make([]uint32, size.X*size.Y), used: make([]atomic.Bool, tiles.X*tiles.Y), tiles: tiles.X}
}

func (m *memo) load(cell image.Point) uint32 {
	return atomic.LoadUint32(&m.words[cell.Y*m.size.X+cell.X])
}

func (m *memo) store(cell image.Point, word uint32) {
	atomic.StoreUint32(&m.words[cell.Y*m.size.X+cell.X], word)
	if used := &m.used[cell.Y/memoTile*m.tiles+cell.X/memoTile]; !used.Load() {
		used.Store(true)
	}
}

// forget drops at least the given cells. Nothing else may use the memo meanwhile.
func (m *memo) forget(cells image.Rectangle) {
	bounds := image.Rectangle{Max: m.size}
	for tile := range pointsOf(cover(cells.Intersect(bounds), memoTile)) {
		used := &m.used[tile.Y*m.tiles+tile.X]
		if !used.Load() {
			continue
		}
		used.Store(false)
		stale := cellsOf(square(tile, 0), memoTile).Intersect(bounds)
		for y := stale.Min.Y; y < stale.Max.Y; y++ {
			clear(m.words[y*m.size.X:][stale.Min.X:stale.Max.X])
		}
	}
}
