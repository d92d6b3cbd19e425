package terrain

import (
	"image"
	"iter"
	"math/bits"
)

// Run is a horizontal stretch of cells.
type Run struct{ X, Y, Length int16 }

// Cells returns the run as a rectangle.
func (r Run) Cells() image.Rectangle {
	first := image.Pt(int(r.X), int(r.Y))
	return image.Rectangle{first, first.Add(image.Pt(int(r.Length), 1))}
}

// Runs yields the stretches of solid, or open, cells in a row, from the left.
func (g *Grid) Runs(y int, solid bool) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for x := g.Next(0, y, solid); x < g.width; {
			end := g.Next(x, y, !solid)
			if !yield(Run{int16(x), int16(y), int16(end - x)}) {
				return
			}
			x = g.Next(end, y, solid)
		}
	}
}

// Runs returns a chunk's rock as of the last rebuild, row by row, to be drawn as rectangles. It is good
// until the next one.
func (t *Terrain) Runs(id ChunkID) []Run { return t.chunks[id].runs }

// appendRuns appends the runs of some cells of one chunk.
func appendRuns(runs []Run, grid *Grid, cells image.Rectangle) []Run {
	x, columns := cells.Min.X, spanMask(0, cells.Dx())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for rest := grid.Window(x, y) & columns; rest != 0; {
			first := bits.TrailingZeros64(rest)
			carried := rest + 1<<first // the carry clears the run, and stops just past it
			runs = append(runs, Run{int16(x + first), int16(y), int16(bits.TrailingZeros64(carried) - first)})
			rest &= carried
		}
	}
	return runs
}
