package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestABiteIsAChewedDisc(t *testing.T) {
	ground, centre := terrainOf(t, rock(t, 80, 80)), at(40, 40)
	cleared := carve(t, ground, centre, 12)
	require.Equal(t, ground.Grid().CountOpen(), cleared)
	require.EqualValues(t, cleared, ground.State().Totals.CellsCarved)
	nearestRock, farthestOpen := math.Inf(1), 0.0
	for x, y := range cellsOf(ground.Grid().Bounds()) {
		if distance := ground.Centre(image.Pt(x, y)).Dist(centre); ground.Grid().Solid(x, y) {
			nearestRock = min(nearestRock, distance)
		} else {
			farthestOpen = max(farthestOpen, distance)
		}
	}
	require.InDelta(t, 11.5, nearestRock, 0.5)
	require.InDelta(t, 12.5, farthestOpen, 0.5)

	other := terrainOf(t, rock(t, 80, 80))
	_, err := other.Carve(centre, 12, rng.Seed(2))
	require.NoError(t, err)
	require.False(t, other.Grid().Equal(ground.Grid()), "another key bites differently")
}

func TestAHugeBiteLeavesOnlyTheRim(t *testing.T) {
	ground := terrainOf(t, rock(t, 90, 50))
	require.Zero(t, carve(t, ground, at(0, 0), 0.9))
	require.Zero(t, carve(t, ground, at(-1e12, 20), 1e6))
	require.Equal(t, 88*48, carve(t, ground, at(1e8, 1e8), 1e300))
	require.True(t, ground.Grid().Sealed())
}

func TestOnlySpecksThatABiteCutsLooseDissolve(t *testing.T) {
	ground := terrainOf(t, drawn(t,
		".....@......",
		".....@......",
		".@@@@@@@@@@.",
		".....@@.....",
		"..@..@......",
		"............",
	))
	// The cut leaves 4 cells to its left, 8 to its right and below, and 2 that hang from the rim.
	require.Equal(t, 1+4, carve(t, ground, at(5.5, 2.5), 0.5))
	require.Equal(t, []string{
		".....@......",
		".....@......",
		"......@@@@@.",
		".....@@.....",
		"..@..@......",
		"............",
	}, rowsOf(ground.Grid()))
}

func TestASpeckHasUnderFiveCells(t *testing.T) {
	ground := terrainOf(t, drawn(t, "............", ".@@@@@@@@@@.", "............"))
	carve(t, ground, at(5.5, 1.5), 0.5)
	require.Equal(t, "......@@@@@.", ground.Grid().RowText(1))
}

func TestABadBiteIsRefused(t *testing.T) {
	ground := terrainOf(t, rock(t, 9, 9))
	_, err := ground.Carve(at(math.NaN(), 4), 2, 0)
	require.EqualError(t, err, "the position (NaN, 4) is not finite")
	_, err = ground.Carve(at(4, 4), -2, 0)
	require.EqualError(t, err, "the radius must be finite and not negative, not -2")
}

func TestCutsGlowAndCool(t *testing.T) {
	ground := terrainOf(t, rock(t, 200, 80))
	ground.Cool(1e6)
	carve(t, ground, at(40.5, 20.5), 0.5) // on the edge of a chunk
	ground.Rebuild()
	for x, y := range cellsOf(image.Rect(36, 16, 45, 25)) {
		want := 0.0
		if image.Pt(x, y).In(image.Rect(39, 19, 42, 22)) && ground.Grid().Solid(x, y) {
			want = 1
		}
		require.Equal(t, want, ground.Heat(x, y), "at %d, %d", x, y)
	}
	require.Len(t, ground.State().Glows, 2)

	ground.Cool(1e6 + 0.75)
	carve(t, ground, at(150.5, 60.5), 0.5)
	require.Equal(t, 0.25, ground.Heat(39, 20))
	ground.Cool(math.NaN())
	ground.Cool(1e6 + 1.25)
	require.Zero(t, ground.Heat(39, 20))
	require.Equal(t, 0.5, ground.Heat(151, 60))
	require.Len(t, ground.State().Glows, 1)
	require.False(t, ground.Glowing(ground.ChunkAt(39, 20)))
}

func TestTheWorldIsMeasuredInItsOwnUnits(t *testing.T) {
	config := terrain.DefaultConfig(3)
	config.Origin = at(452_000, -30)
	ground, err := terrain.New(rock(t, 5, 3), config)
	require.NoError(t, err)
	centre := ground.Centre(image.Pt(2, 1))
	require.Equal(t, 1, carve(t, ground, centre, 2))
	require.False(t, ground.SolidAt(centre))
	hit, found := ground.Cast(centre, centre.Add(at(100, 0)))
	require.True(t, found)
	require.Equal(t, terrain.Hit{Cell: image.Pt(3, 1), Point: at(452_009, -25.5), Normal: at(-1, 0), Distance: 1.5}, hit)
}
