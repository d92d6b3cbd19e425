package roads_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

// town draws a grid with its junctions pushed about, and with some streets one-way or faster.
func town(t *rapid.T) *roads.Network {
	layout, err := build.Grid{Columns: 4, Rows: 3, Block: 120, Lanes: rapid.IntRange(1, 3).Draw(t, "lanes"), Speed: 14}.Layout()
	require.NoError(t, err)
	layout.BusStops = nil
	for i := range layout.Nodes {
		layout.Nodes[i].Position.X += float64(rapid.IntRange(-25, 25).Draw(t, "x"))
		layout.Nodes[i].Position.Y += float64(rapid.IntRange(-25, 25).Draw(t, "y"))
	}
	for i := range layout.Ways {
		layout.Ways[i].Speed = float64(rapid.IntRange(5, 30).Draw(t, "speed"))
		if rapid.IntRange(0, 2).Draw(t, "one-way") == 2 {
			layout.Ways[i].BackLanes, layout.Ways[i].BackName = 0, ""
		}
	}
	network, err := layout.Build()
	require.NoError(t, err)
	return network
}

func legTime(n *roads.Network, exit *roads.Exit) float64 {
	return float64(exit.Time + exit.Penalty + n.Roads[exit.To].Length/n.Roads[exit.To].Speed)
}

// timesFrom is Bellman and Ford's search.
func timesFrom(n *roads.Network, from roads.RoadID) []float64 {
	times := slices.Repeat([]float64{math.Inf(1)}, len(n.Roads))
	times[from] = 0
	for range n.Roads {
		for road := range n.Roads {
			for _, exit := range n.Exits(roads.RoadID(road)) {
				times[exit.To] = min(times[exit.To], times[road]+legTime(n, &exit))
			}
		}
	}
	return times
}

func TestRoutesAreTheFastest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := town(t)
		router, from := roads.NewRouter(n), roads.RoadID(rapid.IntRange(0, len(n.Roads)-1).Draw(t, "from"))
		circuits := n.Circuits(roads.Passenger)
		for to, want := range timesFrom(n, from) {
			route, outcome := router.Append([]roads.RoadID{from}, roads.Query{From: from, To: roads.RoadID(to), Class: roads.Passenger})
			if roads.RoadID(to) != from {
				thereAndBack := !math.IsInf(want+timesFrom(n, roads.RoadID(to))[from], 1)
				require.Equal(t, thereAndBack, circuits[from] >= 0 && circuits[from] == circuits[to])
			}
			if math.IsInf(want, 1) {
				require.Equal(t, roads.NoRoute, outcome)
				continue
			}
			require.Equal(t, roads.Found, outcome)
			require.Equal(t, roads.RoadID(to), route[len(route)-1])
			got := 0.0
			for i := range route[1:] {
				got += legTime(n, n.Exit(route[i], route[i+1]))
			}
			require.InDelta(t, want, got, 0.01)
		}
	})
}

func TestRouterHeedsBudgetsDelaysAndClasses(t *testing.T) {
	layout, err := build.Grid{Columns: 6, Rows: 6, Block: 100, Lanes: 1, Speed: 14}.Layout()
	require.NoError(t, err)
	n, err := layout.Build()
	require.NoError(t, err)
	named := func(name string) roads.RoadID {
		road, ok := n.RoadNamed(name)
		require.True(t, ok)
		return road
	}
	router, query := roads.NewRouter(n), roads.Query{From: named("A2B2"), To: named("E2F2"), Class: roads.Bus}
	route, _ := router.Append(nil, query)
	assert.Equal(t, []roads.RoadID{named("B2C2"), named("C2D2"), named("D2E2"), named("E2F2")}, route)

	query.Delays = make([]float32, len(n.Roads))
	query.Delays[named("C2D2")] = 300
	route, outcome := router.Append(nil, query)
	assert.Equal(t, roads.Found, outcome)
	assert.NotContains(t, route, named("C2D2"))

	query.Budget = 2
	_, outcome = router.Append(nil, query)
	assert.Equal(t, roads.OutOfBudget, outcome)
	assert.Equal(t, 2, router.Expanded)

	_, outcome = router.Append(nil, roads.Query{From: query.From, To: query.To, Class: roads.Tram})
	assert.Equal(t, roads.NoRoute, outcome)
}

func TestConflictsCoverEveryPlaceWhereVehiclesCouldTouch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := town(t)
		a := roads.LaneID(rapid.IntRange(0, len(n.Lanes)-1).Draw(t, "lane"))
		for b := range roads.LaneID(len(n.Lanes)) {
			if a == b || !n.Lanes[a].Connector() || !n.Lanes[b].Connector() || n.Lanes[a].Crossing != n.Lanes[b].Crossing {
				continue
			}
			conflict := n.Conflict(a, b)
			require.Equal(t, conflict == nil, n.Conflict(b, a) == nil)
			for s := float32(0); s <= n.Lanes[a].Length; s += 0.7 {
				p, _ := n.PointAt(a, s)
				for u := float32(0); u <= n.Lanes[b].Length; u += 0.7 {
					if q, _ := n.PointAt(b, u); p.XY().Dist(q.XY()) < 2.1 {
						require.NotNil(t, conflict)
						require.True(t, conflict.Start <= s && s <= conflict.End && conflict.FoeStart <= u && u <= conflict.FoeEnd)
						require.GreaterOrEqual(t, s, u+conflict.Lag)
						require.LessOrEqual(t, float64(conflict.Apart), p.XY().Dist(q.XY())+1e-3)
					}
				}
			}
		}
	})
}

func TestIndexFindsEveryLaneAtAPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := town(t)
		lane := roads.LaneID(rapid.IntRange(0, len(n.Lanes)-1).Draw(t, "lane"))
		p, _ := n.PointAt(lane, rapid.Float32Range(0, 1).Draw(t, "share")*n.Lanes[lane].Length)
		require.Contains(t, n.AppendNear(nil, geom.Rect{Min: p.XY(), Max: p.XY()}), lane)
	})
}

// pocket is a lane that leads into the kerb lane of a two-lane road, from whose other lane alone the
// way goes on.
func pocket(length float64) roads.Plan {
	lane := func(name string, from, to, y float64) roads.LanePlan {
		return roads.LanePlan{Name: name, Shape: geom.Polyline{{X: from, Y: y}, {X: to, Y: y}}, Width: 3.2, Speed: 14, Allow: roads.Motor}
	}
	return roads.Plan{
		Junctions: make([]roads.Junction, 4),
		Roads: []roads.RoadPlan{
			{Name: "in", From: 0, To: 1, Lanes: []roads.LanePlan{lane("in_0", -110, -10, 0)}},
			{Name: "pocket", From: 1, To: 2, Lanes: []roads.LanePlan{lane("p_0", 0, length, 0), lane("p_1", 0, length, 3.2)}},
			{Name: "out", From: 2, To: 3, Lanes: []roads.LanePlan{lane("out_0", length+10, length+110, 3.2)}},
		},
		Links: []roads.LinkPlan{
			{From: roads.LaneRef{Road: 0}, To: roads.LaneRef{Road: 1}, Signal: roads.NoSignal},
			{From: roads.LaneRef{Road: 1, Index: 1}, To: roads.LaneRef{Road: 2}, Signal: roads.NoSignal},
		},
	}
}

func TestOnlyShortRoadsGetSidesteps(t *testing.T) {
	long, err := roads.New(pocket(100))
	require.NoError(t, err)
	assert.Len(t, long.Hops(0), 1)

	short, err := roads.New(pocket(2))
	require.NoError(t, err)
	require.Len(t, short.Hops(0), 2)
	sidestep := short.Hops(0)[1]
	assert.True(t, sidestep.Sidestep)
	assert.Equal(t, short.LaneName(short.Hops(0)[0].Link), short.LaneName(sidestep.Link), "it is reported as the planned connector")
	end, _ := short.PointAt(sidestep.Link, short.Lanes[sidestep.Link].Length)
	assert.Equal(t, geom.Vec3{Y: 3.2}, end)
	assert.NotEqual(t, long.Fingerprint(), short.Fingerprint())
}

func TestLengthOverrulesTheShape(t *testing.T) {
	plan := pocket(100)
	plan.Roads[0].Lanes[0].Length = 50
	n, err := roads.New(plan)
	require.NoError(t, err)
	middle, _ := n.PointAt(n.Roads[0].FirstLane, 25)
	assert.Equal(t, geom.Vec3{X: -60}, middle)
}

func TestFaultyPlansAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*roads.Plan){
		`two roads are called "in"`:    func(p *roads.Plan) { p.Roads[1].Name = "in" },
		"speed must be positive":       func(p *roads.Plan) { p.Roads[0].Lanes[0].Speed = math.NaN() },
		"has no shape":                 func(p *roads.Plan) { p.Roads[0].Lanes[0].Shape = nil },
		"is not within":                func(p *roads.Plan) { p.Roads[0].Lanes[0].Shape[0].X = math.Inf(1) },
		"junction that does not exist": func(p *roads.Plan) { p.Roads[0].From = 9 },
		"lane that does not exist":     func(p *roads.Plan) { p.Links[0].To.Index = 2 },
		"do not meet":                  func(p *roads.Plan) { p.Links[0].To.Road = 2 },
		"its signal does not exist":    func(p *roads.Plan) { p.Links[0].Signal = 0 },
		"a phase that lasts some time": func(p *roads.Plan) { p.Signals = []roads.Signal{{Phases: []roads.Phase{{}}}} },
		`"far" does not lie on a lane`: func(p *roads.Plan) { p.BusStops = []roads.BusStopPlan{{Name: "far", From: 500, To: 510}} },
	} {
		plan := pocket(100)
		spoil(&plan)
		_, err := roads.New(plan)
		var fault *roads.PlanError
		require.ErrorAs(t, err, &fault, want)
		assert.ErrorContains(t, err, want)
	}
}
