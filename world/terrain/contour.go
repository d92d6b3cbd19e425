package terrain

import (
	"image"
	"iter"
)

// Corner is a point where cells meet, in grid coordinates.
type Corner struct{ X, Y int16 }

// Point returns the corner in a wider type.
func (c Corner) Point() image.Point { return image.Pt(int(c.X), int(c.Y)) }

// Vertex is a point of a contour.
type Vertex struct {
	Corner
	// Perimeter marks the segment from here to the next vertex as lying on the edge of the map.
	Perimeter bool
}

// Contour is a boundary between open and solid, with solid on its right when y points down. Loops round
// rock therefore run clockwise, and those round a cave anticlockwise. Rock that touches only at a corner
// has separate contours. It keeps within [Tolerance] of the cells' edges.
//
// A chunk owns the edges of its open cells. A contour that leaves its chunk is an open chain, and ends
// exactly where a chain of the next chunk begins.
type Contour struct {
	Vertices []Vertex
	Closed   bool // the last vertex joins the first
	// The ghost vertices of an open chain: the corners one cell before its start and after its end, along
	// the cells' edges.
	Before, After Corner
}

// Segments yields the start and the end of each segment.
func (c Contour) Segments() iter.Seq2[Vertex, Corner] {
	return func(yield func(Vertex, Corner) bool) {
		for i, from := range c.Vertices {
			next := (i + 1) % len(c.Vertices)
			if next == 0 && !c.Closed || !yield(from, c.Vertices[next].Corner) {
				return
			}
		}
	}
}

// Contours yields a chunk's contours as of the last rebuild. Their vertices are good until the next one.
func (t *Terrain) Contours(id ChunkID) iter.Seq[Contour] {
	return func(yield func(Contour) bool) {
		o, start := &t.chunks[id].outline, int32(0)
		for _, c := range o.chains {
			if !yield(Contour{o.vertices[start:c.end:c.end], c.closed, c.before, c.after}) {
				return
			}
			start = c.end
		}
	}
}

// outline is the contours of one chunk, packed end to end.
type outline struct {
	vertices []Vertex
	chains   []chain
}

type chain struct {
	end           int32 // in the outline's vertices
	closed        bool
	before, after Corner
}
