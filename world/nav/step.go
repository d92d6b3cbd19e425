package nav

import (
	"image"
	"iter"
)

// heading is one of the 8 directions of a step, clockwise from east with y down. Odd ones are
// diagonal.
type heading uint8

const (
	east     heading = 0
	south    heading = 2
	west     heading = 4
	headings heading = 8 // how many there are
)

var steps = [headings]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func (h heading) step() image.Point { return steps[h%headings] }

func (h heading) diagonal() bool { return h&1 != 0 }

// turn returns h turned clockwise by eighths of a circle.
func (h heading) turn(eighths int) heading { return (h + heading(eighths)) % headings }

// legs returns how many diagonal and straight steps cover an offset on open ground.
func legs(offset image.Point) (diagonal, straight int) {
	x, y := abs(offset.X), abs(offset.Y)
	return min(x, y), abs(x - y)
}

// square returns the cells within a radius of a centre, along each axis.
func square(centre image.Point, radius int) image.Rectangle {
	return image.Rectangle{Min: centre, Max: centre.Add(image.Pt(1, 1))}.Inset(-radius)
}

// cover returns the tiles of a size that hold any of the cells, none of which may be negative.
func cover(cells image.Rectangle, size int) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: cells.Min.Div(size), Max: cells.Max.Add(image.Pt(size-1, size-1)).Div(size)}
}

func squaredLength(offset image.Point) int { return offset.X*offset.X + offset.Y*offset.Y }

func transposed(p image.Point) image.Point { return image.Pt(p.Y, p.X) }

func signs(offset image.Point) image.Point { return image.Pt(sign(offset.X), sign(offset.Y)) }

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return max(-1, min(n, 1)) }

// pointsOf yields the points of a rectangle, row by row.
func pointsOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// cellsOf returns the cells of some tiles of a size.
func cellsOf(tiles image.Rectangle, size int) image.Rectangle {
	return image.Rectangle{Min: tiles.Min.Mul(size), Max: tiles.Max.Mul(size)}
}
