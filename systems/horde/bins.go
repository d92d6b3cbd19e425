package horde

import (
	"iter"
	"math"
	"sort"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

const (
	binShift = 10
	binUnits = 1 << binShift // steps of a packed coordinate along the side of a bin
)

// bins packs the seekers by square bin, row after row. Two counting sorts do it, so the cost follows
// the seekers and the sides of the map, not its area. The order within a bin is arbitrary.
type bins struct {
	roster *roster
	bounds geom.Rect
	side   float64 // of a bin, in world units

	packed   []dot
	rowStart []int32 // where each row begins in packed, and then the end
	// Scratch for the sort.
	byColumn    []dot
	columnStart []int32
}

// dot is a packed seeker. Its coordinates leave an empty bin round the map, so that every occupied bin
// has neighbours.
type dot struct {
	x, y   int32
	number int32 // in the roster
	preset components.PresetID
}

func (d dot) column() int32 { return d.x >> binShift }
func (d dot) row() int32    { return d.y >> binShift }

func (b *bins) rows() int    { return int(b.bounds.Size().Y/b.side) + 4 }
func (b *bins) columns() int { return int(b.bounds.Size().X/b.side) + 4 }

// row returns the seekers in a row of bins, in order of column.
func (b *bins) row(y int) []dot { return b.packed[b.rowStart[y]:b.rowStart[y+1]] }

// fill packs the roster into bins of a size, which the low bits of a key shift by less than one bin.
func (b *bins) fill(side float64, shift rng.Key) {
	b.side = side
	b.packed, b.byColumn = resized(b.packed, b.roster.count), resized(b.byColumn, b.roster.count)
	// Counts go two places up, so that the running sums below leave each start where it belongs.
	b.rowStart, b.columnStart = resized(b.rowStart, b.rows()+2), resized(b.columnStart, b.columns()+2)
	packed, byColumn, rowStart, columnStart := b.packed, b.byColumn, b.rowStart, b.columnStart
	clear(rowStart)
	clear(columnStart)
	scale, origin := binUnits/side, b.bounds.Min
	lastX, lastY := uint32((b.columns()-3)*binUnits-1), uint32((b.rows()-3)*binUnits-1)
	left, top := int32(binUnits+shift%binUnits), int32(binUnits+shift/binUnits%binUnits)
	for _, t := range b.roster.tables {
		dots := packed[t.first:][:len(t.bodies)]
		for i := range dots {
			// Only a body that a user has put off the map needs the limits.
			at := t.bodies[i].Position.Sub(origin).Scale(scale)
			x, y := min(uint32(int32(at.X)), lastX), min(uint32(int32(at.Y)), lastY)
			d := dot{int32(x) + left, int32(y) + top, int32(t.first + i), t.seekers[i].Preset}
			dots[i] = d
			rowStart[d.row()+2]++
			columnStart[d.column()+2]++
		}
	}
	accumulate(rowStart)
	accumulate(columnStart)
	for _, d := range packed {
		next := &columnStart[d.column()+1]
		byColumn[*next] = d
		*next++
	}
	for _, d := range byColumn {
		next := &rowStart[d.row()+1]
		packed[*next] = d
		*next++
	}
}

// accumulate replaces each count with the sum up to and including it.
func accumulate(counts []int32) {
	var sum int32
	for i, count := range counts {
		sum += count
		counts[i] = sum
	}
}

// along yields every seeker within a margin of a segment, and some that are a little farther. The
// bins must have been filled with no shift.
func (b *bins) along(s geom.Segment, margin float64) iter.Seq[member] {
	return func(yield func(member) bool) {
		inBins := func(p geom.Vec2) geom.Vec2 { return p.Sub(b.bounds.Min).Scale(1 / b.side).Add(geom.Vec2{X: 1, Y: 1}) }
		index := func(at float64, count int) int { return int(geom.Clamp(at, 0, float64(count-1))) }
		top, bottom, reach := inBins(s.A), inBins(s.B), margin/b.side+1.0/binUnits
		if top.Y > bottom.Y {
			top, bottom = bottom, top
		}
		xAt := func(y float64) float64 {
			return geom.Lerp(top.X, bottom.X, geom.Clamp((y-top.Y)/max(bottom.Y-top.Y, math.SmallestNonzeroFloat32), 0, 1))
		}
		for y := index(top.Y-reach, b.rows()); y <= index(bottom.Y+reach, b.rows()); y++ {
			enter, leave := xAt(float64(y)-reach), xAt(float64(y+1)+reach)
			first, last := index(min(enter, leave)-reach, b.columns()), index(max(enter, leave)+reach, b.columns())
			dots := b.row(y)
			for _, d := range dots[sort.Search(len(dots), func(i int) bool { return int(dots[i].column()) >= first }):] {
				if int(d.column()) > last {
					break
				}
				if !yield(b.roster.member(int(d.number))) {
					return
				}
			}
		}
	}
}
