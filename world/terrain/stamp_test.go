package terrain_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/terrain"
)

func TestShapesCoverCellCentres(t *testing.T) {
	frame := terrain.Frame{Origin: at(100, 200), Cell: 2}
	for name, c := range map[string]struct {
		shape terrain.Shape
		want  []string
	}{
		"rectangle": {terrain.Rect{Min: at(101, 201.1), Max: at(105, 300)}, []string{".....", "@@...", "@@..."}},
		"disc":      {terrain.Disc{Centre: at(105, 203), Radius: 2}, []string{"..@..", ".@@@.", "..@.."}},
		"triangle":  {terrain.Polygon{at(100, 200), at(107, 200), at(100, 207)}, []string{"@@@..", "@@...", "@...."}},
		"concave":   {terrain.Polygon{at(100, 200), at(105, 204), at(110, 200), at(110, 206), at(100, 206)}, []string{"@...@", "@@.@@", "@@@@@"}},
		"huge":      {terrain.Disc{Centre: at(0, 0), Radius: 1e300}, []string{"@@@@@", "@@@@@", "@@@@@"}},
		"far away":  {terrain.Disc{Centre: at(1e300, 203), Radius: 5}, []string{".....", ".....", "....."}},
	} {
		grid := drawn(t, ".....", ".....", ".....")
		require.NoError(t, grid.Stamp(frame, c.shape, true))
		require.Equal(t, c.want, rowsOf(grid), name)
	}
}

func TestTrianglesThatShareAnEdgeShareNoCellAndLeaveNoGap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, gridWhere(t, 90, 50, func(int, int) bool { return false }))
		hub, covered := at(float64(rapid.IntRange(0, 180).Draw(t, "x"))/2, rapid.Float64Range(0, 50).Draw(t, "y")), 0
		corners := terrain.Polygon{at(0, 0), at(90, 0), at(90, 50), at(0, 50)}
		for i := range corners {
			triangle := terrain.Polygon{hub, corners[i], corners[(i+1)%4]}
			count, err := terrainOf(t, ground.Grid()).Stamp(triangle, true)
			require.NoError(t, err)
			covered += count
		}
		require.Equal(t, 90*50, covered)
	})
}

func TestStampingCannotOpenTheRim(t *testing.T) {
	ground := terrainOf(t, rock(t, 4, 3))
	changed, err := ground.Stamp(terrain.Rect(ground.Bounds()), false)
	require.NoError(t, err)
	require.Equal(t, 2, changed)
	require.Equal(t, []string{"@@@@", "@..@", "@@@@"}, rowsOf(ground.Grid()))
}

func TestBadShapesAreRefused(t *testing.T) {
	for message, shape := range map[string]terrain.Shape{
		"no shape":                  nil,
		"radius must be finite":     terrain.Disc{Radius: math.NaN()},
		"(NaN, 1) is not finite":    terrain.Rect{Max: at(math.NaN(), 1)},
		"has a negative size":       terrain.Rect{Min: at(2, 2)},
		"at least 3 corners, not 2": terrain.Polygon{{}, {}},
		"(+Inf, 0) is not finite":   terrain.Polygon{{}, {}, {X: math.Inf(1)}},
	} {
		_, err := terrainOf(t, rock(t, 4, 4)).Stamp(shape, false)
		require.ErrorContains(t, err, message)
	}
	require.ErrorContains(t, rock(t, 4, 4).Stamp(terrain.Frame{}, terrain.Disc{}, false), "the cell size")
}
