package terrain

// Tolerance is how far, in cells, a contour may stray from the cells' edges. It is more than the √½ of
// a stair, which is straightened, and less than the 1 of a notch, which is kept.
const Tolerance = 0.75

// appendSimpleLoop is appendSimplified for a path that ends where it began. A loop so small that it
// would lose all its area is kept as it is.
func appendSimpleLoop(kept, path []Vertex) []Vertex {
	start := len(kept)
	if kept = appendSimplified(kept, path); len(kept)-start < 3 {
		return append(kept[:start], path[:len(path)-1]...)
	}
	return kept
}

// appendSimplified appends the vertices that a path needs, all but its last. Segments of the perimeter
// stay as they are, so that their marks stay true.
func appendSimplified(kept, path []Vertex) []Vertex {
	from := 0
	for to := 1; to < len(path); to++ {
		if path[to].Perimeter || path[from].Perimeter || to == len(path)-1 {
			kept, from = douglasPeucker(kept, path[from:to+1]), to
		}
	}
	return kept
}

// douglasPeucker appends the vertices, all but the last, that keep a path within the tolerance. It works
// in whole numbers: each squared distance is multiplied by the squared length of the chord.
func douglasPeucker(kept, path []Vertex) []Vertex {
	start := path[0].Point()
	chord := path[len(path)-1].Point().Sub(start)
	length := chord.X*chord.X + chord.Y*chord.Y
	farthest, greatest := 0, 0
	for i := 1; i < len(path)-1; i++ {
		p := path[i].Point().Sub(start)
		along, across := p.X*chord.X+p.Y*chord.Y, p.X*chord.Y-p.Y*chord.X
		if length == 0 {
			along, across = p.X, p.Y
		}
		overshoot := along - max(0, min(along, length))
		if distance := across*across + overshoot*overshoot; distance > greatest {
			farthest, greatest = i, distance
		}
	}
	if 16*greatest <= 16*Tolerance*Tolerance*max(length, 1) {
		return append(kept, path[0])
	}
	return douglasPeucker(douglasPeucker(kept, path[:farthest+1]), path[farthest:])
}
