package gen

import (
	"image"
	"iter"

	"github.com/aftermath/aftermath/world/terrain"
)

// Region is a set of cells, such as a cavern or a room.
type Region struct {
	Kind   string
	Runs   []terrain.Run // row by row
	Size   int           // in cells
	Bounds image.Rectangle
}

// Add adds a run of cells that the region does not yet hold.
func (r *Region) Add(run terrain.Run) {
	r.Runs, r.Size, r.Bounds = append(r.Runs, run), r.Size+int(run.Length), r.Bounds.Union(run.Cells())
}

// Cells yields the region's cells, row by row.
func (r *Region) Cells() iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, run := range r.Runs {
			for cell := range Points(run.Cells()) {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

// Fill makes the region's cells solid or open.
func (r *Region) Fill(grid *terrain.Grid, solid bool) {
	for _, run := range r.Runs {
		grid.Fill(run.Cells(), solid)
	}
}

// FindRegions returns the solid or the open parts of a grid, in the order of their first cells. Cells are
// joined by their sides, not their corners.
func FindRegions(grid *terrain.Grid, solid bool) []Region {
	var runs []terrain.Run
	var joined Sets
	above := 0 // the first run of the row above that may touch a run still to come
	for y := range grid.Height() {
		rowStart := len(runs)
		for run := range grid.Runs(y, solid) {
			for above < rowStart && runs[above].X+runs[above].Length <= run.X {
				above++
			}
			joined = append(joined, len(runs))
			for other := above; other < rowStart && runs[other].X < run.X+run.Length; other++ {
				joined.Unite(other, len(runs))
			}
			runs = append(runs, run)
		}
		above = rowStart
	}
	var regions []Region
	regionOf := make([]RegionID, len(runs))
	for i, run := range runs {
		root := joined.Root(i)
		if root == i {
			regionOf[i], regions = RegionID(len(regions)), append(regions, Region{})
		}
		regions[regionOf[root]].Add(run)
	}
	return regions
}

// Sets holds disjoint sets of the numbers from zero, as each one's parent.
type Sets []int

// NewSets returns n sets of one member each.
func NewSets(n int) Sets {
	sets := make(Sets, n)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

// Root returns the lowest member of the set that holds one.
func (s Sets) Root(member int) int {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// Unite joins the sets that hold two members, and reports whether they were apart.
func (s Sets) Unite(a, b int) bool {
	a, b = s.Root(a), s.Root(b)
	s[max(a, b)] = min(a, b)
	return a != b
}
