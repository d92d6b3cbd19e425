package terrain

import (
	"image"
	"math/bits"
)

// heading is a direction along the grid. With y down, adding one turns right.
type heading uint8

const (
	east heading = iota
	south
	west
	north
)

// steps is the move of each heading.
var steps = [4]image.Point{east: {X: 1}, south: {Y: 1}, west: {X: -1}, north: {Y: -1}}

// tails is the corner of a cell at which its edge of each heading begins.
var tails = [4]image.Point{east: {Y: 1}, south: {}, west: {X: 1}, north: {X: 1, Y: 1}}

func (h heading) step() image.Point { return steps[h&3] }
func (h heading) right() heading    { return (h + 1) & 3 }
func (h heading) left() heading     { return (h + 3) & 3 }

// edge is one side of an open cell, directed so that the cell is on its left and rock on its right.
type edge struct {
	cell    image.Point // within the tracer's window
	heading heading
}

// tracer follows the edges of one chunk. Its window is the chunk with a ring of one cell round it.
type tracer struct {
	grid    *Grid
	origin  image.Point     // of the window, on the grid
	own     image.Rectangle // the chunk, within the window
	solid   [64]uint64      // the window, by row
	pending [4][64]uint64   // the edges not yet followed, by heading and row
	turns   []Vertex        // of the contour in hand
}

// trace replaces an outline with the contours of a chunk's cells.
func (t *tracer) trace(grid *Grid, cells image.Rectangle, out *outline) {
	out.vertices, out.chains = out.vertices[:0], out.chains[:0]
	if !t.findEdges(grid, cells) {
		return
	}
	// Open chains first, each from where it enters. Every edge that is left then lies on a loop.
	for y := t.own.Min.Y; y < t.own.Max.Y; y++ {
		border := uint64(1)<<t.own.Min.X | 1<<(t.own.Max.X-1)
		if y == t.own.Min.Y || y == t.own.Max.Y-1 {
			border = allSolid
		}
		for h := east; h <= north; h++ {
			for rest := t.pending[h][y] & border; rest != 0; rest &= rest - 1 {
				if first := (edge{image.Pt(bits.TrailingZeros64(rest), y), h}); !t.previous(first).cell.In(t.own) {
					t.follow(first, out)
				}
			}
		}
	}
	for y := t.own.Min.Y; y < t.own.Max.Y; y++ {
		// Every loop heads east somewhere, and the leftmost such edge of a row begins at a turn.
		for row := &t.pending[east][y]; *row != 0; {
			t.follow(edge{image.Pt(bits.TrailingZeros64(*row), y), east}, out)
		}
	}
}

// findEdges reads a chunk's window, and reports whether the chunk has any edge.
func (t *tracer) findEdges(grid *Grid, cells image.Rectangle) bool {
	t.grid, t.origin = grid, cells.Min.Sub(image.Pt(1, 1))
	t.own = cells.Sub(t.origin)
	for y := range t.own.Max.Y + 1 {
		t.solid[y] = grid.Window(t.origin.X, t.origin.Y+y)
	}
	columns, found := spanMask(t.own.Min.X, t.own.Max.X), uint64(0)
	for y := t.own.Min.Y; y < t.own.Max.Y; y++ {
		open := ^t.solid[y] & columns
		below, left, above, right := open&t.solid[y+1], open&(t.solid[y]<<1), open&t.solid[y-1], open&(t.solid[y]>>1)
		t.pending[east][y], t.pending[south][y], t.pending[west][y], t.pending[north][y] = below, left, above, right
		found |= below | left | above | right
	}
	return found != 0
}

func (t *tracer) open(cell image.Point) bool { return t.solid[cell.Y&63]>>(cell.X&63)&1 == 0 }

// beyond returns the edge that adjoins e, given the step to the next cell along it, and the headings that
// the contour has if it bends round the rock or round the open cell. Trying the first of these first is
// what keeps diagonal rocks apart.
func (t *tracer) beyond(e edge, along image.Point, roundRock, roundCell heading) edge {
	straight := e.cell.Add(along)
	if diagonal := straight.Add(e.heading.right().step()); t.open(diagonal) {
		return edge{diagonal, roundRock}
	}
	if t.open(straight) {
		return edge{straight, e.heading}
	}
	return edge{e.cell, roundCell}
}

func (t *tracer) next(e edge) edge {
	return t.beyond(e, e.heading.step(), e.heading.right(), e.heading.left())
}

func (t *tracer) previous(e edge) edge {
	return t.beyond(e, e.heading.step().Mul(-1), e.heading.left(), e.heading.right())
}

// corner returns where an edge begins on the grid, or a number of cells along it.
func (t *tracer) corner(e edge, along int) Corner {
	p := t.origin.Add(e.cell).Add(tails[e.heading&3]).Add(e.heading.step().Mul(along))
	return Corner{int16(p.X), int16(p.Y)}
}

// turn returns the vertex at which an edge begins.
func (t *tracer) turn(e edge) Vertex {
	rock := t.origin.Add(e.cell).Add(e.heading.right().step())
	return Vertex{t.corner(e, 0), !t.grid.Contains(rock.X, rock.Y)}
}

// follow adds the contour that runs from an edge until it closes or leaves the chunk.
func (t *tracer) follow(first edge, out *outline) {
	t.turns = append(t.turns[:0], t.turn(first))
	e := first
	for {
		t.pending[e.heading&3][e.cell.Y&63] &^= 1 << (e.cell.X & 63)
		was := e.heading
		if e = t.next(e); e == first || !e.cell.In(t.own) {
			break
		}
		if e.heading != was {
			t.turns = append(t.turns, t.turn(e))
		}
	}
	last := Vertex{Corner: t.corner(e, 0)}
	t.turns = append(t.turns, last)
	c := chain{closed: e == first}
	if c.closed {
		out.vertices = appendSimpleLoop(out.vertices, t.turns)
	} else {
		out.vertices = append(appendSimplified(out.vertices, t.turns), last)
		c.before, c.after = t.corner(t.previous(first), 0), t.corner(e, 1)
	}
	c.end = int32(len(out.vertices))
	out.chains = append(out.chains, c)
}
