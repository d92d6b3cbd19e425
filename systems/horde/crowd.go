package horde

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

const (
	// overfull is the most seekers that a bin shows one by one. More act as a count and a centroid,
	// which bounds the cost of separation in any crush.
	overfull = 8
	// heaviest is the most that they count for, so that nine such bins push with less than 2³¹.
	heaviest = 256

	kernelSize = 1024
	kernelUnit = 256 // the weight that stands for 1
	scaleShift = 20  // fractional bits of a preset's scale
)

// repulsion is the push between two seekers at a fraction of the separation distance, as a multiple of
// the force cap, divided by that fraction. Times the offset between them, it gives the force.
func repulsion(fraction float64) float64 { return 2 * (1 - fraction) * (1 - fraction) / fraction }

// crowd finds how each seeker is pressed by its neighbours. It sums integers, so the order of the
// seekers within a bin cannot show.
//
// Each seeker is copied into three strips: those of its own column of bins and of the two beside it.
// The strips fill row by row, so the nine bins round any seeker are one run of one strip, which a
// loop without branches can sum.
type crowd struct {
	bins    bins
	catalog *catalog
	// kernel is the repulsion by squared distance, from zero up to the separation distance, after
	// one empty step.
	kernel [kernelSize]int32
	scales [MaxPresets]int64 // from a squared packed distance to a step of the kernel

	pressures []pressure // by number in the roster
	runStart  []int32    // by place in the bins
	slabs     []slab
	job       func(part int)
}

// pressure is what a seeker feels of its neighbours.
type pressure struct {
	x, y   float32 // the sum of weight times packed offset
	weight float32
}

// slab is one worker's rows of bins, with the strips of those and of the row on either side.
type slab struct {
	first, end int
	strips     []mass
	next       []int32 // by column: where its strip goes on
	_          [64]byte
}

// mass is one seeker, or all those in an overfull bin.
type mass struct {
	at    pair
	count int64
}

func newCrowd(r *roster, c *catalog, bounds geom.Rect) *crowd {
	cr := &crowd{bins: bins{roster: r, bounds: bounds}, catalog: c, slabs: make([]slab, r.world.Workers().MaxParts())}
	for i := 1; i < kernelSize; i++ {
		cr.kernel[i] = int32(kernelUnit * repulsion(math.Sqrt((float64(i)-0.5)/(kernelSize-1))))
	}
	cr.job = func(part int) { cr.sweep(&cr.slabs[part]) }
	return cr
}

// measure fills in the pressures. The bins lie elsewhere in each substep: centroids push seekers towards
// the edges of their bins, and fixed edges would trap them there in clumps.
func (c *crowd) measure(substep int64) {
	b := &c.bins
	b.fill(c.catalog.binSide(), rng.Seed(uint64(substep)))
	for id := range c.catalog.kinds {
		reach := c.catalog.kinds[id].Separation / b.side * binUnits
		c.scales[id] = int64((kernelSize - 1) << scaleShift / max(reach*reach, 1))
	}
	count, parts := len(b.packed), b.roster.parts()
	c.pressures, c.runStart = resized(c.pressures, count), resized(c.runStart, count)
	for part, first := 0, 1; part < parts; part++ {
		end, _ := slices.BinarySearch(b.rowStart, int32((part+1)*count/parts))
		c.slabs[part].first, c.slabs[part].end = first, max(first, end)
		first = c.slabs[part].end
	}
	b.roster.world.Workers().Run(parts, c.job)
}

// sweep adds one row after another to a slab's strips. The run of a seeker begins before the row above
// its own is added, and ends after the row below.
func (c *crowd) sweep(s *slab) {
	if s.first == s.end {
		return
	}
	b := &c.bins
	s.layOut(b.packed[b.rowStart[s.first-1]:b.rowStart[s.end+1]], b.columns())
	for y := s.first - 1; y <= s.end; y++ {
		if below := y + 1; below < s.end {
			starts := c.runStart[b.rowStart[below]:]
			for i, d := range b.row(below) {
				starts[i] = s.next[d.column()]
			}
		}
		s.add(b.row(y))
		if above := y - 1; above >= s.first {
			c.press(s, b.row(above), c.runStart[b.rowStart[above]:])
		}
	}
}

// layOut makes empty strips with room for some seekers.
func (s *slab) layOut(dots []dot, columns int) {
	s.strips, s.next = resized(s.strips, 3*len(dots)), resized(s.next, columns+1)
	next := s.next
	clear(next)
	for _, d := range dots {
		next[d.column()]++
	}
	var start, left int32
	for column := range columns {
		own := next[column]
		next[column], start, left = start, start+left+own+next[column+1], own
	}
}

// add appends a row of bins to the strips.
func (s *slab) add(row []dot) {
	strips := s.strips
	for len(row) > 0 {
		m, column := mass{pairOf(int64(row[0].x), int64(row[0].y)), 1}, row[0].column()
		if len(row) > overfull && row[overfull].column() == column {
			m = centroid(row)
		}
		row, m.count = row[m.count:], min(m.count, heaviest)
		next := (*[3]int32)(s.next[column-1:])
		strips[next[0]], strips[next[1]], strips[next[2]] = m, m, m
		next[0]++
		next[1]++
		next[2]++
	}
}

// centroid returns the mass of the first bin of a row.
func centroid(row []dot) mass {
	var x, y, count int64
	for _, d := range row {
		if d.column() != row[0].column() {
			break
		}
		x, y, count = x+int64(d.x), y+int64(d.y), count+1
	}
	return mass{pairOf(x/count, y/count), count}
}

// press finds the pressures on a row of seekers whose runs have just ended.
func (c *crowd) press(s *slab, row []dot, starts []int32) {
	for i, d := range row {
		x, y, weight := weigh(s.strips[starts[i]:s.next[d.column()]], int64(d.x), int64(d.y), c.scales[d.preset%MaxPresets], &c.kernel)
		// A seeker finds itself in its run, at no distance, unless its bin is overfull.
		if own := int64(c.kernel[1]); weight >= own {
			weight -= own
		}
		c.pressures[d.number] = pressure{float32(x), float32(y), float32(weight)}
	}
}

// weigh sums the repulsion of a run at a point. Inlined, its sums would not stay in registers.
//
//go:noinline
func weigh(run []mass, x, y, scale int64, kernel *[kernelSize]int32) (sumX, sumY, sum int64) {
	var moment pair
	for i := range run {
		at := run[i].at
		dx, dy := x-int64(uint32(at)), y-int64(at>>32)
		step := (dx*dx+dy*dy)*scale>>scaleShift - (kernelSize - 1)
		// Out of range this picks the empty step, with no branch that could be mispredicted.
		weight := int64(kernel[step&(step>>63)&(kernelSize-1)]) * run[i].count
		moment, sum = moment+pair(weight)*at, sum+weight
	}
	sumX, sumY = (pair(sum)*pairOf(x, y) - moment).split()
	return sumX, sumY, sum
}

// pair is x + y×2³², so that one multiplication serves both. Sums may wrap on the way, so long as each
// half of the result fits in 32 bits.
type pair int64

func pairOf(x, y int64) pair { return pair(x + y<<32) }

func (p pair) split() (x, y int64) {
	x = int64(int32(p))
	return x, (int64(p) - x) >> 32
}
