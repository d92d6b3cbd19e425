package nav_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
)

// walk follows a path step by step, and returns its length.
func walk(t require.TestingT, w world, turns []image.Point) (length float64) {
	for i, turn := range turns[1:] {
		leg := turn.Sub(turns[i])
		step := leg.Div(max(leg.X, -leg.X, leg.Y, -leg.Y))
		require.True(t, leg.X == 0 || leg.Y == 0 || step.X*step.Y != 0, "the leg %v is neither straight nor diagonal", leg)
		for cell := turns[i]; cell != turn; cell = cell.Add(step) {
			require.True(t, w.legal(cell, step), "step %v from %v", step, cell)
			length += math.Hypot(float64(step.X), float64(step.Y))
		}
	}
	return length
}

func TestPathsStayShortestUnderEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 140)
		finder := w.NewFinder()
		for range 3 {
			from, _ := w.Snap(d.cell(w.Bounds()))
			want, fresh := w.distances(from, math.Sqrt2), w.afresh(t).NewFinder()
			for range 20 {
				to := d.cell(w.Bounds())
				path := finder.Find(from, to, 0)
				require.Equal(t, fresh.Find(from, to, 0), path, "a finder's past shows")
				length, connected := want[to]
				if !connected {
					require.Equal(t, nav.Path{Outcome: nav.NoRoute}, path, "no route takes no search")
					continue
				}
				require.Equal(t, nav.Found, path.Outcome)
				require.Equal(t, [2]image.Point{from, to}, [2]image.Point{path.Turns[0], path.Turns[len(path.Turns)-1]})
				require.InDelta(t, length, path.Length, 1e-9)
				require.InDelta(t, length, walk(t, w, path.Turns), 1e-9)
			}
			d.edit(w)
		}
	})
}

func TestFinderOutlastsManyEdits(t *testing.T) {
	w, d := newWorld(t, emptyGrid(t, 100, 100), 0), &dice{rng.Seed(1)}
	busy, idle := w.NewFinder(), w.NewFinder()
	for round := range 3000 {
		w.fill(d.box(w.Bounds()), d.below(4) == 0)
		from, to := d.cell(w.Bounds()), d.cell(w.Bounds())
		path := busy.Find(from, to, 0)
		if round%20 == 0 {
			require.Equal(t, w.afresh(t).NewFinder().Find(from, to, 0), path)
		}
		if round%700 == 0 {
			require.Equal(t, path, idle.Find(from, to, 0))
		}
	}
}

const switchback = `
	.#...#...
	.#.#.#.#.
	.#.#.#.#.
	...#...#.`

func TestOutOfBudgetIsNotNoRoute(t *testing.T) {
	w := newWorld(t, sketch(t, switchback), 0)
	finder, from, to := w.NewFinder(), image.Pt(0, 0), image.Pt(8, 3)
	needed := finder.Find(from, to, 0).Expanded
	assert.Equal(t, nav.Found, finder.Find(from, to, needed).Outcome)
	assert.Equal(t, nav.Path{Outcome: nav.OutOfBudget, Expanded: needed - 1}, finder.Find(from, to, needed-1))
	w.fill(image.Rect(7, 0, 8, 1), true)
	assert.Equal(t, nav.Path{Outcome: nav.NoRoute}, finder.Find(from, to, 1))
}

func TestRoutesAreTautAndClear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 80)
		finder := w.NewFinder()
		from, _ := w.Snap(d.cell(w.Bounds()))
		to := w.Centre(d.cell(w.Bounds())).Add(geom.Vec2{X: 0.25})
		goal, _ := w.Nearest(to)
		path := finder.Find(from, w.CellAt(goal), 0)
		waypoints, outcome := finder.Route(nil, w.Centre(from), to, 0)
		require.Equal(t, path.Outcome, outcome)
		if outcome != nav.Found {
			require.Empty(t, waypoints)
			return
		}
		require.Equal(t, goal, waypoints[len(waypoints)-1])
		cells, length := []image.Point{from}, 0.0
		for i, waypoint := range waypoints {
			cells = append(cells, w.CellAt(waypoint))
			require.True(t, w.Clear(cells[i], cells[i+1]))
			require.False(t, i > 0 && w.Clear(cells[i-1], cells[i+1]), "waypoint %d is needless", i-1)
			length += w.Centre(cells[i]).Dist(w.Centre(cells[i+1]))
		}
		require.LessOrEqual(t, length, path.Length+1e-9)
	})
}

func TestRouteEnds(t *testing.T) {
	finder := newWorld(t, emptyGrid(t, 20, 20), 1).NewFinder()
	waypoints, outcome := finder.Route(nil, geom.Vec2{X: 0.5, Y: 0.5}, geom.Vec2{X: 1e8, Y: 7.5}, 0)
	assert.Equal(t, nav.Found, outcome)
	assert.Equal(t, []geom.Vec2{{X: 18.5, Y: 7.5}}, waypoints)
	_, outcome = finder.Route(nil, geom.Vec2{X: 5, Y: 5}, geom.Vec2{X: math.NaN()}, 0)
	assert.Equal(t, nav.NoRoute, outcome)
}

func TestSteadySearchAllocatesNothing(t *testing.T) {
	w := newWorld(t, sketch(t, switchback), 0)
	finder := w.NewFinder()
	var waypoints []geom.Vec2
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for _, solid := range [...]bool{false, true} {
			w.fill(image.Rect(3, 2, 4, 3), solid)
			waypoints, _ = finder.Route(waypoints[:0], geom.Vec2{}, geom.Vec2{X: 8, Y: 3}, 0)
		}
	}))
	assert.NotEmpty(t, waypoints)
}
