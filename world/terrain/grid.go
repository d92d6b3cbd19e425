package terrain

import (
	"fmt"
	"image"
	"math/bits"
	"slices"
)

// MaxSide is the most cells that a grid may have along either side.
const MaxSide = 16384

// allSolid is a word of 64 solid cells.
const allSolid = ^uint64(0)

// Grid is a rectangle of cells, each solid or open, 64 to a word. Cell (x, y) covers [x, x+1) ×
// [y, y+1). Everything outside reads as solid, and writes there are dropped.
type Grid struct {
	width, height int
	stride        int // words from one row to the next
	// A solid word lies between rows, and a solid row above and below, so that reading past an edge
	// needs no special case.
	words []uint64
}

// CheckSize reports whether a grid may have this size.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return fmt.Errorf("a map of %d×%d cells is not possible: each side must be from 1 to %d", width, height, MaxSide)
	}
	return nil
}

// NewGrid returns a grid of open cells.
func NewGrid(width, height int) (*Grid, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	stride := (width+63)/64 + 1
	g := &Grid{width, height, stride, slices.Repeat([]uint64{allSolid}, (height+2)*stride+2)}
	g.Fill(g.Bounds(), false)
	return g, nil
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid { return &Grid{g.width, g.height, g.stride, slices.Clone(g.words)} }

// Equal reports whether two grids have the same size and cells.
func (g *Grid) Equal(h *Grid) bool { return g.width == h.width && slices.Equal(g.words, h.words) }

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Bounds returns the rectangle of all cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(g.width, g.height)} }

// Contains reports whether a cell lies on the grid.
func (g *Grid) Contains(x, y int) bool { return uint(x) < uint(g.width) && uint(y) < uint(g.height) }

// index returns the word that holds a cell, for x from -64 to the width and y from -1 to the height.
func (g *Grid) index(x, y int) int { return (y+1)*g.stride + x>>6 + 1 }

// Solid reports whether a cell is solid.
func (g *Grid) Solid(x, y int) bool {
	return !g.Contains(x, y) || g.words[g.index(x, y)]>>(x&63)&1 != 0
}

// Window returns the 64 cells from (x, y) rightwards: bit i is set if (x+i, y) is solid. Any x and y
// will do.
func (g *Grid) Window(x, y int) uint64 {
	if uint(x+63) >= uint(g.width+63) || uint(y) >= uint(g.height) {
		return allSolid
	}
	i := g.index(x, y)
	return g.words[i]>>(x&63) | g.words[i+1]<<1<<(^x&63)
}

// Row returns the words of row y, for any y: cell x is bit x%64 of word x/64. They are the grid's own
// memory. A caller who writes to them must leave the bits that lie outside the grid set.
func (g *Grid) Row(y int) []uint64 {
	first := g.index(0, max(-1, min(y, g.height)))
	end := first + g.stride - 1
	return g.words[first:end:end]
}

// Set makes one cell solid or open.
func (g *Grid) Set(x, y int, solid bool) {
	if g.Solid(x, y) != solid {
		g.Flip(x, y, 1)
	}
}

// SetWindow is the inverse of [Grid.Window].
func (g *Grid) SetWindow(x, y int, cells uint64) { g.Flip(x, y, g.Window(x, y)^cells) }

// Flip inverts cell (x+i, y) for each bit i that is set in mask.
func (g *Grid) Flip(x, y int, mask uint64) {
	mask &= spanMask(-x, g.width-x)
	if mask == 0 || uint(y) >= uint(g.height) {
		return
	}
	i := g.index(x, y)
	g.words[i] ^= mask << (x & 63)
	g.words[i+1] ^= mask >> 1 >> (^x & 63)
}

// Fill makes a rectangle of cells solid or open.
func (g *Grid) Fill(cells image.Rectangle, solid bool) {
	cells = cells.Intersect(g.Bounds())
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X &^ 63; x < cells.Max.X; x += 64 {
			word := &g.words[g.index(x, y)]
			*word ^= (*word ^ wordOf(solid)) & spanMask(cells.Min.X-x, cells.Max.X-x)
		}
	}
}

// Next returns the first column from x rightwards whose cell in row y is solid, or open, as asked. It
// returns the width if there is none on the grid.
func (g *Grid) Next(x, y int, solid bool) int {
	for ; x < g.width; x += 64 {
		if found := g.Window(x, y) ^ wordOf(!solid); found != 0 {
			return x + bits.TrailingZeros64(found)
		}
	}
	return g.width
}

// CountOpen returns the number of open cells.
func (g *Grid) CountOpen() int {
	count := 0
	for _, word := range g.words {
		count += bits.OnesCount64(^word)
	}
	return count
}

// Sealed reports whether all the outermost cells are solid.
func (g *Grid) Sealed() bool {
	for y := range g.height {
		if !g.Solid(0, y) || !g.Solid(g.width-1, y) {
			return false
		}
	}
	return g.Next(0, 0, false) == g.width && g.Next(0, g.height-1, false) == g.width
}

// RowText returns a row as text, with . for an open cell and @ for a solid one.
func (g *Grid) RowText(y int) string {
	text := make([]byte, g.width)
	for x := range text {
		text[x] = ".@"[g.Window(x, y)&1]
	}
	return string(text)
}

// wordOf returns 64 cells of one kind.
func wordOf(solid bool) uint64 {
	if solid {
		return allSolid
	}
	return 0
}

// spanMask returns the bits in [from, to). Either may lie beyond the word.
func spanMask(from, to int) uint64 { return allSolid << max(from, 0) &^ (allSolid << max(to, 0)) }
