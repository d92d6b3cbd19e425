package terrain_test

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/terrain"
)

// requireReported checks that changes cover every cell in which two grids differ.
func requireReported(t require.TestingT, changes terrain.Changes, before, after *terrain.Grid) {
	patched := before.Clone()
	for _, box := range changes.Cells {
		for x, y := range cellsOf(box) {
			patched.Set(x, y, after.Solid(x, y))
		}
	}
	require.True(t, patched.Equal(after), "a changed cell is not reported")
}

func TestEditedTerrainEqualsAFreshBuild(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, anyGrid(t))
		for range 4 {
			before := ground.Grid().Clone()
			for range rapid.IntRange(0, 4).Draw(t, "edits") {
				anyEdit(t, ground)
			}
			requireReported(t, ground.Rebuild(), before, ground.Grid())
			requireFresh(t, ground)
		}
	})
}

func TestRunsAreExactlyTheRock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, anyGrid(t))
		grid := ground.Grid().Clone()
		for id := range ground.Chunks() {
			for _, run := range ground.Runs(id) {
				grid.Flip(int(run.X), int(run.Y), 1<<run.Length-1)
			}
		}
		require.Equal(t, grid.Width()*grid.Height(), grid.CountOpen())
	})
}

func TestOneDestroyedCellRebuildsAtMostFourChunks(t *testing.T) {
	ground := terrainOf(t, rock(t, 400, 400))
	for _, c := range []struct {
		cell image.Point
		want []terrain.ChunkID
	}{{image.Pt(60, 60), []terrain.ChunkID{11}}, {image.Pt(79, 60), []terrain.ChunkID{11, 12}}, {image.Pt(80, 80), []terrain.ChunkID{11, 12, 21, 22}}} {
		seen := ground.Revision()
		carve(t, ground, ground.Centre(c.cell), 0.5)
		require.Equal(t, terrain.Changes{Cells: []image.Rectangle{{c.cell, c.cell.Add(image.Pt(1, 1))}}, Chunks: c.want}, ground.Rebuild())
		require.Equal(t, c.want, slices.Collect(ground.ChangedSince(seen)))
	}
}

func TestAVolleyIsOneRebuildAndAnIdleTickNone(t *testing.T) {
	ground := terrainOf(t, rock(t, 120, 120))
	for pellet := range 12 {
		require.Positive(t, carve(t, ground, at(48+2*float64(pellet), 60), 2))
	}
	require.Len(t, ground.Rebuild().Chunks, 1)
	require.Zero(t, carve(t, ground, at(60, 60), 1), "a bite of thin air")
	require.Empty(t, ground.Rebuild().Chunks)
	require.EqualValues(t, 1, ground.State().Totals.ChunksRebuilt)
}

func TestSteadyCarvingAllocatesNothing(t *testing.T) {
	ground, start := terrainOf(t, rock(t, 120, 120)), &terrain.State{}
	require.Zero(t, testing.AllocsPerRun(3, func() {
		for tick := range 100 {
			ground.Cool(float64(tick) / 60)
			_, _ = ground.Carve(at(float64(10+tick), 40), 3, 0)
			ground.Rebuild()
		}
		_, _ = ground.Restore(start)
	}))
}
