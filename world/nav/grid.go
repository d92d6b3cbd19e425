package nav

import (
	"image"
	"math/bits"

	"github.com/aftermath/aftermath/world/terrain"
)

// wordBits is the number of cells in a window of a grid.
const wordBits = 64

func isFree(g *terrain.Grid, cell image.Point) bool { return !g.Solid(cell.X, cell.Y) }

// canStep reports whether a step from a free cell ends on another, and cuts no corner.
func canStep(g *terrain.Grid, from, step image.Point) bool {
	to := from.Add(step)
	return !g.Solid(to.X, to.Y) && !g.Solid(to.X, from.Y) && !g.Solid(from.X, to.Y)
}

// spanFree reports whether every cell of a row is free, from x = first to last.
func spanFree(g *terrain.Grid, first, last, y int) bool {
	for x := first; x <= last; x += wordBits {
		if bits.TrailingZeros64(g.Window(x, y)) < min(last-x+1, wordBits) {
			return false
		}
	}
	return true
}

// canSlide reports whether a square of one cell can slide between two cells of a grid over free
// ones. It tests a span in each row, so it is quickest on shallow lines.
func canSlide(g *terrain.Grid, from, to image.Point) bool {
	if from.X > to.X {
		from, to = to, from
	}
	rows, down := abs(to.Y-from.Y), sign(to.Y-from.Y)
	if rows == 0 {
		return spanFree(g, from.X, to.X, from.Y)
	}
	// The square overlaps a row from when it is level with the row before until it is level with
	// the next. It is at x = level + rest/rows when level with this one.
	whole, part := (to.X-from.X)/rows, (to.X-from.X)%rows
	enters, level, rest := from.X, from.X, 0
	for y := from.Y; y != to.Y; y += down {
		next := level + whole
		if rest += part; rest >= rows {
			next, rest = next+1, rest-rows
		}
		if !spanFree(g, enters, next+min(rest, 1), y) {
			return false
		}
		enters, level = level, next
	}
	return spanFree(g, enters, to.X, to.Y)
}

// dilated returns the window at (x, y) of the cells that have a solid one within a radius along both
// axes. The radius is at most a window's width.
func dilated(g *terrain.Grid, x, y, radius int) uint64 {
	var left, middle, right uint64
	for row := y - radius; row <= y+radius; row++ {
		left, middle, right = left|g.Window(x-wordBits, row), middle|g.Window(x, row), right|g.Window(x+wordBits, row)
	}
	near := middle
	for n := 1; n <= radius; n++ {
		near |= middle<<n | left>>(wordBits-n) | middle>>n | right<<(wordBits-n)
	}
	return near
}

// rewrite sets some cells of a grid from windows, and returns the bounds of what changed.
func rewrite(g *terrain.Grid, cells image.Rectangle, window func(x, y int) uint64) (changed image.Rectangle) {
	cells = cells.Intersect(g.Bounds())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x += wordBits {
			if flipped := (g.Window(x, y) ^ window(x, y)) & (1<<(cells.Max.X-x) - 1); flipped != 0 {
				g.Flip(x, y, flipped)
				changed = changed.Union(image.Rect(x+bits.TrailingZeros64(flipped), y, x+bits.Len64(flipped), y+1))
			}
		}
	}
	return changed
}

// mirror copies some cells of a grid into its transpose.
func mirror(columns, rows *terrain.Grid, cells image.Rectangle) {
	var tile [wordBits]uint64
	for y := cells.Min.Y; y < cells.Max.Y; y += wordBits {
		for x := cells.Min.X; x < cells.Max.X; x += wordBits {
			for i := range tile {
				tile[i] = rows.Window(x, y+i)
			}
			transpose(&tile)
			for i := range min(wordBits, cells.Max.X-x) {
				columns.SetWindow(y, x+i, tile[i])
			}
		}
	}
}

// transpose mirrors 64 rows of 64 cells in their diagonal, by swapping ever smaller quarters.
func transpose(rows *[wordBits]uint64) {
	for size, low := 32, uint64(1<<32-1); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < wordBits; y = (y + size + 1) &^ size {
			swapped := (rows[y]>>size ^ rows[y+size]) & low
			rows[y] ^= swapped << size
			rows[y+size] ^= swapped
		}
	}
}
