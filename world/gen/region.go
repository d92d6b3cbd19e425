package gen

import (
	"image"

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
	var joined forest
	above := 0 // the first run of the row above that may touch a run still to come
	for y := range grid.Height() {
		rowStart := len(runs)
		for run := range grid.Runs(y, solid) {
			for above < rowStart && runs[above].X+runs[above].Length <= run.X {
				above++
			}
			joined = append(joined, len(runs))
			for other := above; other < rowStart && runs[other].X < run.X+run.Length; other++ {
				joined.unite(other, len(runs))
			}
			runs = append(runs, run)
		}
		above = rowStart
	}
	var regions []Region
	regionOf := make([]RegionID, len(runs))
	for i, run := range runs {
		root := joined.root(i)
		if root == i {
			regionOf[i], regions = RegionID(len(regions)), append(regions, Region{})
		}
		regions[regionOf[root]].Add(run)
	}
	return regions
}

// forest holds disjoint sets as each member's parent. The root of a set is its lowest member.
type forest []int

func (f forest) root(member int) int {
	for f[member] != member {
		f[member] = f[f[member]]
		member = f[member]
	}
	return member
}

func (f forest) unite(a, b int) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = min(a, b)
}
