package terrain

import (
	"image"
	"iter"
	"math/bits"
	"slices"
)

// ChunkSide is the width and height of a chunk in cells. Those at the far edges may be smaller.
const ChunkSide = 40

// ChunkID numbers the chunks row by row, from zero.
type ChunkID int32

// Revision counts rebuilds. It only ever rises, even across a restore, so it suits caches of drawings.
// For the same reason it is no part of the [State].
type Revision uint64

type chunk struct {
	outline
	runs     []Run
	revision Revision
	changed  image.Rectangle // the box round its cells that were edited since the last rebuild
	// Places in State.Patches and State.Glows, from 1; zero for none.
	patch, glow int32
}

// Changes is what a rebuild found. It is good until the next one.
type Changes struct {
	// Cells covers every cell that changed, with at most one box in each chunk, in the order of chunks.
	Cells []image.Rectangle
	// Chunks lists those that were rebuilt, in order: all within one cell of a box.
	Chunks []ChunkID
}

// strip is some cells of one row of one chunk: bit i stands for (x+i, y), where x is the chunk's left.
type strip struct {
	x, y  int
	cells uint64
}

// stripsOf yields a rectangle of cells on the map as strips, row by row.
func stripsOf(cells image.Rectangle) iter.Seq[strip] {
	return func(yield func(strip) bool) {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := chunkStart(cells.Min.X); x < cells.Max.X; x += ChunkSide {
				if !yield(strip{x, y, spanMask(cells.Min.X-x, min(cells.Max.X-x, ChunkSide))}) {
					return
				}
			}
		}
	}
}

func chunksIn(cells int) int { return (cells + ChunkSide - 1) / ChunkSide }

// chunkStart returns the first row or column of the chunk that holds another.
func chunkStart(cell int) int { return cell - cell%ChunkSide }

// ChunkCount returns the number of chunks.
func (t *Terrain) ChunkCount() int { return len(t.chunks) }

// ChunkAt returns the chunk of a cell, which must lie on the map.
func (t *Terrain) ChunkAt(x, y int) ChunkID { return ChunkID(y/ChunkSide*t.columns + x/ChunkSide) }

// ChunkCells returns the cells of a chunk.
func (t *Terrain) ChunkCells(id ChunkID) image.Rectangle {
	corner := image.Pt(int(id)%t.columns, int(id)/t.columns).Mul(ChunkSide)
	return image.Rectangle{corner, image.Pt(min(corner.X+ChunkSide, t.grid.width), min(corner.Y+ChunkSide, t.grid.height))}
}

// Chunks yields every chunk, in order.
func (t *Terrain) Chunks() iter.Seq[ChunkID] { return t.ChunksOver(t.grid.Bounds()) }

// ChunksOver yields, in order, the chunks that hold any of a rectangle of cells.
func (t *Terrain) ChunksOver(cells image.Rectangle) iter.Seq[ChunkID] {
	return func(yield func(ChunkID) bool) {
		cells := cells.Intersect(t.grid.Bounds())
		for y := chunkStart(cells.Min.Y); y < cells.Max.Y; y += ChunkSide {
			for x := chunkStart(cells.Min.X); x < cells.Max.X; x += ChunkSide {
				if !yield(t.ChunkAt(x, y)) {
					return
				}
			}
		}
	}
}

// Revision returns the number of the latest rebuild that changed anything. The first build is 1.
func (t *Terrain) Revision() Revision { return t.revision }

// ChunkRevision returns the number of the latest rebuild of a chunk.
func (t *Terrain) ChunkRevision(id ChunkID) Revision { return t.chunks[id].revision }

// ChangedSince yields the chunks that were rebuilt after a revision. Zero gives them all.
func (t *Terrain) ChangedSince(seen Revision) iter.Seq[ChunkID] {
	return func(yield func(ChunkID) bool) {
		if seen >= t.revision {
			return
		}
		for id := range t.Chunks() {
			if t.chunks[id].revision > seen && !yield(id) {
				return
			}
		}
	}
}

// Rebuild brings contours and fill runs up to date with all edits since the last call, deriving each
// chunk at most once. With no edits it does nothing.
func (t *Terrain) Rebuild() Changes {
	changes := t.rebuild()
	t.state.Totals.ChunksRebuilt += int64(len(changes.Chunks))
	return changes
}

func (t *Terrain) rebuild() Changes {
	if len(t.edited) == 0 {
		return Changes{}
	}
	t.revision++
	boxes, rebuilt := t.changes.Cells[:0], t.changes.Chunks[:0]
	slices.Sort(t.edited)
	for _, edited := range t.edited {
		box := t.chunks[edited].changed
		boxes, t.chunks[edited].changed = append(boxes, box), image.Rectangle{}
		// A chunk's contours also depend on the ring of cells round it.
		for id := range t.ChunksOver(box.Inset(-1)) {
			if t.chunks[id].revision != t.revision {
				t.derive(id)
				rebuilt = append(rebuilt, id)
			}
		}
	}
	slices.Sort(rebuilt)
	t.edited, t.changes = t.edited[:0], Changes{boxes, rebuilt}
	return t.changes
}

// derive builds all that a chunk owns from the cells.
func (t *Terrain) derive(id ChunkID) {
	c, cells := &t.chunks[id], t.ChunkCells(id)
	t.tracer.trace(t.grid, cells, &c.outline)
	c.runs = appendRuns(c.runs[:0], t.grid, cells)
	c.revision = t.revision
}

// edit inverts a strip of cells, records that in the state, and returns their number.
func (t *Terrain) edit(s strip) int {
	if s.cells == 0 {
		return 0
	}
	t.patchOf(t.flip(s)).Flipped[s.y%ChunkSide] ^= s.cells
	return bits.OnesCount64(s.cells)
}

// flip inverts a strip that is not empty, and marks its chunk for the next rebuild.
func (t *Terrain) flip(s strip) ChunkID {
	t.grid.Flip(s.x, s.y, s.cells)
	id := t.ChunkAt(s.x, s.y)
	c := &t.chunks[id]
	if c.changed.Empty() {
		t.edited = append(t.edited, id)
	}
	c.changed = c.changed.Union(image.Rect(s.x+bits.TrailingZeros64(s.cells), s.y, s.x+bits.Len64(s.cells), s.y+1))
	return id
}
