package nav_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestClearanceFollowsEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 140)
		d.edit(w)
		around := cellsIn(image.Rect(0, 0, 1, 1).Inset(-w.Clearance()))
		for _, cell := range cellsIn(w.Bounds().Inset(-1)) {
			if w.Open(cell) == slices.ContainsFunc(around, func(p image.Point) bool { return w.grid.Solid(cell.X+p.X, cell.Y+p.Y) }) {
				t.Fatalf("Open(%v) is %v", cell, w.Open(cell))
			}
		}
	})
}

func TestLargestClearance(t *testing.T) {
	w := newWorld(t, emptyGrid(t, 300, 129), nav.MaxClearance)
	w.fill(image.Rect(150, 0, 151, 1), true)
	open := slices.DeleteFunc(cellsIn(w.Bounds()), func(cell image.Point) bool { return !w.Open(cell) })
	assert.Equal(t, slices.Concat(cellsIn(image.Rect(64, 64, 86, 65)), cellsIn(image.Rect(215, 64, 236, 65))), open)
}

// swept reports whether a square that slides between two cells overlaps a third, by the separating
// axis theorem.
func swept(from, to, cell image.Point) bool {
	line, offset := to.Sub(from), cell.Sub(from)
	across := line.X*offset.Y - line.Y*offset.X
	within := cell.In(image.Rect(min(from.X, to.X), min(from.Y, to.Y), max(from.X, to.X)+1, max(from.Y, to.Y)+1))
	return within && max(across, -across) < max(1, max(line.X, -line.X)+max(line.Y, -line.Y))
}

func TestClearIsTheSweptSquare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDice(t)
		w := newWorld(t, emptyGrid(t, 1+d.below(200), 1+d.below(200)), 0)
		from, to := d.cell(w.Bounds()), d.cell(w.Bounds())
		for range 200 {
			rock := from.Add(to.Sub(from).Mul(d.below(101)).Div(100)).Add(image.Pt(d.below(5)-2, d.below(5)-2))
			box := image.Rect(0, 0, 1, 1).Add(rock)
			w.fill(box, true)
			require.Equal(t, !swept(from, to, rock), w.Clear(from, to), "%v to %v past %v", from, to, rock)
			w.fill(box, false)
		}
	})
}

func TestSnapOutOfRockIsNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := drawDice(t)
		w := newWorld(t, emptyGrid(t, 1+d.below(200), 1+d.below(100)), d.below(2))
		w.fill(w.Bounds(), true)
		for range d.below(6) {
			w.fill(d.box(w.Bounds()), false)
		}
		cell := d.cell(w.Bounds())
		w.fill(image.Rect(0, 0, 1, 1).Add(cell), true)
		least := math.Inf(1)
		for _, other := range cellsIn(w.Bounds()) {
			if w.Open(other) {
				least = min(least, w.Centre(other).Dist(w.Centre(cell)))
			}
		}
		got, ok := w.Snap(cell)
		require.Equal(t, !math.IsInf(least, 1), ok)
		require.True(t, !ok || w.Open(got) && w.Centre(got).Dist(w.Centre(cell)) == least, "%v snapped to %v", cell, got)
	})
}

func TestSnapKeepsToItsSideOfAWall(t *testing.T) {
	w := newWorld(t, sketch(t, `
		.......
		.......
		.......
		#######
		.......
		##.....
		##.....`), 1)
	got, ok := w.Snap(image.Pt(1, 4))
	assert.True(t, ok)
	assert.Equal(t, 5, got.Y)
}

func TestMapFollowsATerrainBackInTime(t *testing.T) {
	grid := emptyGrid(t, 60, 30)
	grid.Fill(image.Rect(30, 0, 32, 30), true)
	config := terrain.DefaultConfig(3)
	config.Origin = geom.Vec2{X: -90, Y: 452_000}
	ground, err := terrain.New(grid, config)
	require.NoError(t, err)
	m, err := nav.NewMap(ground.Grid(), ground.Frame, 1)
	require.NoError(t, err)
	field, err := m.NewField(nav.DefaultFieldConfig())
	require.NoError(t, err)
	finder, from, to := m.NewFinder(), m.Centre(image.Pt(10, 16)), m.Centre(image.Pt(49, 16))

	_, err = ground.Carve(m.Centre(image.Pt(31, 16)), 15, 1)
	require.NoError(t, err)
	m.Update(ground.Rebuild().Cells...)
	field.Update(to, everywhere)
	distance, _ := field.Distance(from)
	assert.InDelta(t, from.Dist(to), distance, 1e-9)
	waypoints, _ := finder.Route(nil, from, to, 0)
	assert.Equal(t, []geom.Vec2{to}, waypoints)

	changes, err := ground.Restore(&terrain.State{})
	require.NoError(t, err)
	m.Update(changes.Cells...)
	field.Update(to, everywhere)
	_, advice := field.Guide(from)
	assert.Equal(t, nav.Beyond, advice)
	_, outcome := finder.Route(nil, from, to, 0)
	assert.Equal(t, nav.NoRoute, outcome)
}

func TestNewMapRefuses(t *testing.T) {
	grid := emptyGrid(t, 4, 4)
	for _, clearance := range []int{-1, nav.MaxClearance + 1} {
		_, err := nav.NewMap(grid, unit, clearance)
		require.ErrorContains(t, err, "clearance")
	}
	_, err := nav.NewMap(grid, terrain.Frame{Cell: math.NaN()}, 0)
	require.ErrorContains(t, err, "cell")
}
