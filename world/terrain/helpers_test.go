package terrain_test

import (
	"image"
	"iter"
	"slices"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

func at(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func cellsOf(r image.Rectangle) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for i := range r.Dx() * r.Dy() {
			if !yield(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()) {
				return
			}
		}
	}
}

func gridWhere(t require.TestingT, width, height int, solid func(x, y int) bool) *terrain.Grid {
	grid, err := terrain.NewGrid(width, height)
	require.NoError(t, err)
	for x, y := range cellsOf(grid.Bounds()) {
		grid.Set(x, y, solid(x, y))
	}
	return grid
}

func rock(t require.TestingT, width, height int) *terrain.Grid {
	return gridWhere(t, width, height, func(int, int) bool { return true })
}

func drawn(t require.TestingT, rows ...string) *terrain.Grid {
	return gridWhere(t, len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '@' })
}

func rowsOf(grid *terrain.Grid) (rows []string) {
	for y := range grid.Height() {
		rows = append(rows, grid.RowText(y))
	}
	return rows
}

func terrainOf(t require.TestingT, grid *terrain.Grid) *terrain.Terrain {
	ground, err := terrain.New(grid, terrain.DefaultConfig(1))
	require.NoError(t, err)
	return ground
}

func carve(t require.TestingT, ground *terrain.Terrain, centre geom.Vec2, radius float64) int {
	cleared, err := ground.Carve(centre, radius, rng.Seed(1))
	require.NoError(t, err)
	return cleared
}

// anyGrid draws blocks of noise, on a map whose edges fall anywhere in a word or a chunk.
func anyGrid(t *rapid.T) *terrain.Grid {
	side := rapid.OneOf(rapid.IntRange(1, 130), rapid.SampledFrom([]int{40, 41, 64, 80, 128}))
	key, block := rng.Seed(rapid.Uint64().Draw(t, "seed")), rapid.IntRange(1, 6).Draw(t, "block")
	chance := float64(rapid.IntRange(0, 10).Draw(t, "tenths of rock")) / 10
	return gridWhere(t, side.Draw(t, "width"), side.Draw(t, "height"), func(x, y int) bool {
		return key.With(uint64(x/block)).With(uint64(y/block)).Float() < chance
	})
}

// anyPoint draws a point on or near a grid, often exactly on a line or in the middle of a cell.
func anyPoint(t *rapid.T, grid *terrain.Grid) geom.Vec2 {
	return at(float64(rapid.IntRange(-8, 4*grid.Width()+8).Draw(t, "x"))/4, float64(rapid.IntRange(-8, 4*grid.Height()+8).Draw(t, "y"))/4)
}

func anyEdit(t *rapid.T, ground *terrain.Terrain) {
	a, b, c := anyPoint(t, ground.Grid()), anyPoint(t, ground.Grid()), anyPoint(t, ground.Grid())
	radius := rapid.Float64Range(0, 12).Draw(t, "radius")
	if rapid.Bool().Draw(t, "carve") {
		carve(t, ground, a, radius)
		return
	}
	shapes := []terrain.Shape{terrain.Disc{Centre: a, Radius: radius}, terrain.Rect(geom.Segment{A: a, B: b}.Bounds()), terrain.Polygon{a, b, c}}
	_, err := ground.Stamp(rapid.SampledFrom(shapes).Draw(t, "shape"), rapid.Bool().Draw(t, "solid"))
	require.NoError(t, err)
}

func allContours(ground *terrain.Terrain) (contours []terrain.Contour) {
	for id := range ground.Chunks() {
		contours = slices.AppendSeq(contours, ground.Contours(id))
	}
	return contours
}

func requireFresh(t require.TestingT, ground *terrain.Terrain) {
	fresh := terrainOf(t, ground.Grid())
	require.Equal(t, allContours(fresh), allContours(ground))
	for id := range ground.Chunks() {
		require.True(t, slices.Equal(fresh.Runs(id), ground.Runs(id)), "the runs of chunk %d", id)
	}
}
