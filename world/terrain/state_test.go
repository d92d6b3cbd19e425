package terrain_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/terrain"
)

func snapshot(ground *terrain.Terrain) *terrain.State {
	var state terrain.State
	state.Set(ground.State())
	return &state
}

func heatOf(ground *terrain.Terrain) (heat []float64) {
	for x, y := range cellsOf(ground.Grid().Bounds()) {
		heat = append(heat, ground.Heat(x, y))
	}
	return heat
}

func TestRestoringReachesAnyMomentOfAnyHistory(t *testing.T) {
	type moment struct {
		state *terrain.State
		cells *terrain.Grid
		heat  []float64
	}
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, anyGrid(t))
		var moments []moment
		for range 4 {
			moments = append(moments, moment{snapshot(ground), ground.Grid().Clone(), heatOf(ground)})
			ground.Cool(ground.State().Totals.Now + 0.6)
			anyEdit(t, ground)
			anyEdit(t, ground)
			ground.Rebuild()
			if rapid.Bool().Draw(t, "go on") {
				continue
			}
			want, before, state := moments[rapid.IntRange(0, len(moments)-1).Draw(t, "moment")], ground.Grid().Clone(), ground.State()
			if rapid.Bool().Draw(t, "in place") {
				state.Set(want.state)
			} else {
				state = want.state
			}
			changes, err := ground.Restore(state)
			require.NoError(t, err)
			require.True(t, want.cells.Equal(ground.Grid()))
			require.Equal(t, want.heat, heatOf(ground))
			require.Equal(t, want.state.Totals, ground.State().Totals)
			requireReported(t, changes, before, ground.Grid())
			requireFresh(t, ground)
		}
	})
}

func TestRestoringRebuildsOnlyWhatDiffers(t *testing.T) {
	ground := terrainOf(t, rock(t, 400, 400))
	carve(t, ground, at(20, 20), 5)
	ground.Rebuild()
	saved := snapshot(ground)
	require.Len(t, saved.Patches, 1, "a snapshot holds only edited chunks")
	carve(t, ground, at(220, 220), 5)
	ground.Rebuild()
	seen := ground.Revision()

	changes, err := ground.Restore(saved)
	require.NoError(t, err)
	require.Equal(t, []terrain.ChunkID{55}, changes.Chunks)
	require.Greater(t, ground.ChunkRevision(55), seen)
}

func TestAStateFromAnotherMapIsKnown(t *testing.T) {
	large, small := terrainOf(t, rock(t, 400, 400)), terrainOf(t, rock(t, 40, 40))
	fingerprint := large.Fingerprint()
	carve(t, large, at(220, 220), 5)
	require.Equal(t, fingerprint, large.Fingerprint())
	require.NotEqual(t, fingerprint, terrainOf(t, large.Grid()).Fingerprint())
	_, err := small.Restore(large.State())
	require.EqualError(t, err, "the state is not from a map of 40×40 cells")
}
