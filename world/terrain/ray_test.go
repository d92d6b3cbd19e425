package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// firstEntry clips a ray against every solid cell, and returns the least fraction at which it enters one.
func firstEntry(grid *terrain.Grid, from, to geom.Vec2) float64 {
	first, travel := math.Inf(1), to.Sub(from)
	for x, y := range cellsOf(grid.Bounds().Inset(-1)) {
		left, right := (float64(x)-from.X)/travel.X, (float64(x+1)-from.X)/travel.X
		top, bottom := (float64(y)-from.Y)/travel.Y, (float64(y+1)-from.Y)/travel.Y
		enter, leave := max(0, min(left, right), min(top, bottom)), min(1, max(left, right), max(top, bottom))
		if enter <= leave && grid.Solid(x, y) {
			first = min(first, enter)
		}
	}
	return first
}

func TestARayHitsTheFirstSolidCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid, key := anyGrid(t), rng.Seed(rapid.Uint64().Draw(t, "ray"))
		from := at(key.With(0).Between(0, float64(grid.Width())), key.With(1).Between(0, float64(grid.Height())))
		grid.Fill(image.Rect(-3, -3, 4, 4).Add(terrain.Frame{Cell: 1}.CellAt(from)), false)
		to := from.Add(at(key.With(2).Between(-20, 20), key.With(3).Between(-20, 20)))
		hit, found := grid.Cast(from, to)
		fraction := firstEntry(grid, from, to)
		require.Equal(t, fraction <= 1, found)
		if found {
			require.InDelta(t, fraction*from.Dist(to), hit.Distance, 1e-9)
			require.InDelta(t, 0, hit.Point.Dist(geom.Segment{A: from, B: to}.At(fraction)), 1e-9)
			require.Equal(t, hit.Cell, terrain.Frame{Cell: 1}.CellAt(hit.Point.Sub(hit.Normal.Scale(0.5))))
		}
	})
}

func TestSightBetweenCellsIsMutual(t *testing.T) {
	grid := gridWhere(t, 12, 12, func(x, y int) bool { return rng.Seed(uint64(12*y+x)).Below(8) == 0 })
	ground := terrainOf(t, grid)
	for x, y := range cellsOf(grid.Bounds()) {
		for u, v := range cellsOf(grid.Bounds()) {
			a, b := ground.Centre(image.Pt(x, y)), ground.Centre(image.Pt(u, v))
			require.Equal(t, ground.Visible(a, b), ground.Visible(b, a), "%v and %v", a, b)
		}
	}
}

func TestARayDoesNotSlipThroughACorner(t *testing.T) {
	for _, rows := range [][]string{{".@", "@."}, {".@", ".."}, {"..", "@."}, {"..", ".@"}} {
		hit, found := drawn(t, rows...).Cast(at(0.5, 0.5), at(1.5, 1.5))
		require.True(t, found, rows)
		require.Equal(t, at(1, 1), hit.Point)
		require.EqualValues(t, '@', rows[hit.Cell.Y][hit.Cell.X])
	}
}

func TestAFarAimStopsAtTheEdgeOfTheMap(t *testing.T) {
	grid := gridWhere(t, 100, 100, func(int, int) bool { return false })
	for _, far := range []float64{1e8, 1e200, math.MaxFloat64} {
		hit, found := grid.Cast(at(50, 50.25), at(-far, far/2))
		require.True(t, found)
		require.Equal(t, image.Pt(-1, 75), hit.Cell)
		require.InDelta(t, 75.25, hit.Point.Y, 1e-3)
	}
}

func TestARayThatCannotStartIsStoppedAtOnce(t *testing.T) {
	grid := drawn(t, "..@")
	for _, ray := range []geom.Segment{{A: at(2.5, 0.5)}, {A: at(-1e300, 0)}, {A: at(math.NaN(), 0)}, {B: at(0, math.NaN())}} {
		hit, found := grid.Cast(ray.A, ray.B)
		require.True(t, found)
		require.Zero(t, hit.Distance)
	}
	require.True(t, grid.Visible(at(1, 0), at(1, 0)))
}
