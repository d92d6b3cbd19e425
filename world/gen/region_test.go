package gen_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// flood inverts the cells of one kind that are joined to a cell, and returns their number.
func flood(grid *terrain.Grid, x, y int, solid bool) int {
	if !grid.Contains(x, y) || grid.Solid(x, y) != solid {
		return 0
	}
	grid.Set(x, y, !solid)
	return 1 + flood(grid, x+1, y, solid) + flood(grid, x-1, y, solid) + flood(grid, x, y+1, solid) + flood(grid, x, y-1, solid)
}

func TestRegionsEqualAFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid, err := terrain.NewGrid(rapid.IntRange(1, 130).Draw(t, "width"), rapid.IntRange(1, 20).Draw(t, "height"))
		require.NoError(t, err)
		key, solid := rng.Seed(rapid.Uint64().Draw(t, "seed")), rapid.Bool().Draw(t, "solid")
		for i := range grid.Width() * grid.Height() {
			grid.Set(i%grid.Width(), i/grid.Width(), key.With(uint64(i)).Float() < 0.45)
		}
		flooded := grid.Clone()
		for _, region := range gen.FindRegions(grid, solid) {
			require.Equal(t, region.Size, flood(flooded, int(region.Runs[0].X), int(region.Runs[0].Y), solid))
			region.Fill(grid, !solid)
			require.True(t, flooded.Equal(grid))
		}
		for y := range grid.Height() {
			require.Equal(t, grid.Width(), grid.Next(0, y, solid), "a cell is in no region")
		}
	})
}
