package terrain

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"
)

// State is all that has happened to a terrain since it was made. It is plain data, and its size follows
// the chunks that were edited, not the map.
type State struct {
	Totals  Totals
	Patches []Patch // in the order of their first edit
	Glows   []Glow
}

// Totals are a terrain's counters.
type Totals struct {
	Now           float64 // seconds, as last given to [Terrain.Cool]
	CellsCarved   int64   // with the specks that dissolved
	ChunksRebuilt int64   // not counting the first build or restores
}

// Patch is how a chunk differs from the grid that the terrain was made from.
type Patch struct {
	Chunk   ChunkID
	Flipped [ChunkSide]uint64 // by row; bit i is the chunk's column i
}

// State returns the live state, always at the same address. Copy it to take a snapshot. Whoever writes
// to it must call [Terrain.Restore] next.
func (t *Terrain) State() *State { return &t.state }

// Set makes s a copy of another state, reusing its memory.
func (s *State) Set(from *State) {
	*s = State{from.Totals, append(s.Patches[:0], from.Patches...), append(s.Glows[:0], from.Glows...)}
}

// Fingerprint identifies the map that the terrain was made from, and its place in the world. A state
// only makes sense to a terrain with the same fingerprint.
func (t *Terrain) Fingerprint() uint64 {
	memory := fmt.Append(nil, t.original.Bounds(), t.Frame)
	memory = slices.Grow(memory, 8*len(t.original.words))
	for _, word := range t.original.words {
		memory = binary.LittleEndian.AppendUint64(memory, word)
	}
	return xxh3.Hash(memory)
}

// Restore goes back, or forward, to a state, which may be the terrain's own after it was overwritten.
// It compares that state's cells with the present ones, and rebuilds only where they differ. A state
// that names a chunk off the map is refused.
func (t *Terrain) Restore(state *State) (Changes, error) {
	offMap := func(id ChunkID) bool { return id < 0 || int(id) >= len(t.chunks) }
	if slices.ContainsFunc(state.Patches, func(p Patch) bool { return offMap(p.Chunk) }) ||
		slices.ContainsFunc(state.Glows, func(g Glow) bool { return offMap(g.Chunk) }) {
		return Changes{}, fmt.Errorf("the state is not from a map of %d×%d cells", t.grid.width, t.grid.height)
	}
	if state != &t.state {
		t.state.Set(state)
	}
	for _, id := range t.patched {
		t.chunks[id].patch = 0
	}
	for i := range t.state.Patches {
		patch := &t.state.Patches[i]
		t.chunks[patch.Chunk].patch = int32(i + 1)
		t.conform(patch)
	}
	for _, id := range t.patched {
		if t.chunks[id].patch == 0 {
			t.conform(&Patch{Chunk: id})
		}
	}
	t.patched = t.patched[:0]
	for i := range t.state.Patches {
		t.patched = append(t.patched, t.state.Patches[i].Chunk)
	}
	t.indexGlows()
	return t.rebuild(), nil
}

// conform gives a chunk the cells that a patch describes.
func (t *Terrain) conform(patch *Patch) {
	cells := t.ChunkCells(patch.Chunk)
	x, columns := cells.Min.X, spanMask(0, cells.Dx())
	for row, flipped := range patch.Flipped[:cells.Dy()] {
		y := cells.Min.Y + row
		if wrong := (t.original.Window(x, y) ^ flipped ^ t.grid.Window(x, y)) & columns; wrong != 0 {
			t.flip(strip{x, y, wrong})
		}
	}
}

// patchOf returns a chunk's patch, which it adds if there is none.
func (t *Terrain) patchOf(id ChunkID) *Patch {
	c := &t.chunks[id]
	if c.patch == 0 {
		t.state.Patches, t.patched = append(t.state.Patches, Patch{Chunk: id}), append(t.patched, id)
		c.patch = int32(len(t.patched))
	}
	return &t.state.Patches[c.patch-1]
}
