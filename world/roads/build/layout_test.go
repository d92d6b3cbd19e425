package build_test

import (
	"fmt"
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

// spoke is a street from a node called name to the hub O. Its roads are nameO and Oname.
type spoke struct {
	name    string
	degrees float64 // anticlockwise from east
	in, out int
}

func onCircle(degrees, radius float64) geom.Vec3 {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return geom.Vec3{X: radius * cos, Y: radius * sin}
}

func star(control build.Control, spokes ...spoke) build.Layout {
	l := build.Layout{Nodes: []build.Node{{Name: "O", Control: control}}}
	for _, s := range spokes {
		way := build.Way{From: len(l.Nodes), Lanes: s.in, BackLanes: s.out, Speed: 13.89}
		if s.in == 0 {
			way = build.Way{To: len(l.Nodes), Lanes: s.out, Speed: 13.89}
		}
		l.Nodes = append(l.Nodes, build.Node{Name: s.name, Position: onCircle(s.degrees, 200)})
		l.Ways = append(l.Ways, way)
	}
	return l
}

func crossroads(control build.Control, lanes int) build.Layout {
	return star(control, spoke{"E", 0, lanes, lanes}, spoke{"N", 90, lanes, lanes}, spoke{"W", 180, lanes, lanes}, spoke{"S", 270, lanes, lanes})
}

type network struct {
	*roads.Network
	t require.TestingT
}

func built(t require.TestingT, l build.Layout) network {
	n, err := l.Build()
	require.NoError(t, err)
	return network{n, t}
}

func (n network) road(name string) *roads.Road {
	id, ok := n.RoadNamed(name)
	require.True(n.t, ok, name)
	return &n.Roads[id]
}

// links returns the planned connectors that leave a road.
func (n network) links(from *roads.Road) []roads.LaneID {
	var links []roads.LaneID
	for index := range int(from.LaneCount) {
		lane := n.Lanes[from.Lane(index)]
		for link := lane.Next; link < lane.Next+roads.LaneID(lane.NextCount); link++ {
			if !n.Links[link].Sidestep {
				links = append(links, link)
			}
		}
	}
	return links
}

func (n network) link(from, to string) roads.LaneID {
	links := n.links(n.road(from))
	i := slices.IndexFunc(links, func(link roads.LaneID) bool { return n.Roads[n.Links[link].ToRoad].Name == to })
	require.GreaterOrEqual(n.t, i, 0, "%s to %s", from, to)
	return links[i]
}

// arrows describes a road's connectors as "LANE>EXIT_LANE".
func (n network) arrows(from string) []string {
	var arrows []string
	for _, link := range n.links(n.road(from)) {
		arrows = append(arrows, fmt.Sprintf("%d>%s", n.Lanes[n.Links[link].From].Index, n.LaneName(n.Lanes[link].Next)))
	}
	return arrows
}

func (n network) yields(link, foe roads.LaneID) bool {
	conflict := n.Conflict(link, foe)
	return conflict != nil && conflict.Yields
}

func TestLanesAreSharedAmongTurns(t *testing.T) {
	for name, c := range map[string]struct {
		layout build.Layout
		want   []string
	}{
		"crossroads": {crossroads(build.Auto, 2), []string{"0>OS_0", "0>OE_0", "1>OE_1", "1>ON_1"}},
		"turn lanes": {
			star(build.Auto, spoke{"W", 180, 3, 1}, spoke{"E", 0, 1, 1}, spoke{"N", 90, 2, 2}, spoke{"S", 270, 2, 2}),
			[]string{"0>OS_0", "1>OE_0", "2>ON_1"},
		},
		"stem of a T": {star(build.Auto, spoke{"W", 180, 2, 2}, spoke{"N", 90, 2, 2}, spoke{"S", 270, 2, 2}), []string{"0>OS_0", "1>ON_1"}},
		"narrowing":   {star(build.Auto, spoke{"W", 180, 3, 0}, spoke{"E", 0, 0, 2}), []string{"0>OE_0", "1>OE_0", "2>OE_1"}},
		"widening":    {star(build.Auto, spoke{"W", 180, 1, 0}, spoke{"N", 90, 0, 2}), []string{"0>ON_0", "0>ON_1"}},
		"slip road":   {star(build.Auto, spoke{"W", 180, 2, 0}, spoke{"R", 195, 1, 0}, spoke{"E", 0, 0, 3}), []string{"0>OE_1", "1>OE_2"}},
		"exit":        {star(build.Auto, spoke{"W", 180, 3, 0}, spoke{"R", -15, 0, 1}, spoke{"E", 0, 0, 2}), []string{"0>OR_0", "1>OE_0", "2>OE_1"}},
		"dead end":    {star(build.Auto, spoke{"W", 180, 2, 2}), []string{"0>OW_0", "1>OW_1"}},
		"no entry":    {star(build.Auto, spoke{"W", 180, 1, 1}, spoke{"E", 0, 1, 0}), []string{"0>OW_0"}},
	} {
		assert.ElementsMatch(t, c.want, built(t, c.layout).arrows("WO"), name)
	}
}

func TestCarsTurnRoundBeforeABusGate(t *testing.T) {
	l := star(build.Auto, spoke{"W", 180, 1, 1}, spoke{"E", 0, 1, 1})
	l.Ways[1].Allow = roads.Bus
	n := built(t, l)
	assert.Equal(t, roads.UTurn, n.Links[n.link("WO", "OW")].Turn)
	assert.Equal(t, roads.Bus|roads.Ignoring, n.Lanes[n.link("WO", "OE")].Allow)
}

func TestSideRoadsGiveWay(t *testing.T) {
	l := crossroads(build.Priority, 1)
	l.Ways[1].Priority, l.Ways[3].Priority = 1, 1
	n := built(t, l)
	ahead, across, side := n.link("SO", "ON"), n.link("NO", "OE"), n.link("WO", "OE")
	assert.Equal(t, []roads.Aspect{roads.Go, roads.Yield, roads.Yield}, []roads.Aspect{n.Links[ahead].Rule, n.Links[across].Rule, n.Links[side].Rule})
	assert.True(t, n.yields(across, ahead))
	assert.True(t, n.yields(side, across))
	assert.Positive(t, n.Links[across].InnerStop)
	assert.Zero(t, n.Links[n.link("WO", "ON")].InnerStop, "it would block the main road")

	n = built(t, star(build.Auto, spoke{"N", 90, 1, 1}, spoke{"W", 180, 1, 1}, spoke{"E", 10, 1, 1}))
	assert.True(t, n.yields(n.link("NO", "OW"), n.link("EO", "OW")), "among equals the straight road is the main one")
}

func TestEqualsGiveWayToTheKerbSide(t *testing.T) {
	for _, leftHand := range []bool{false, true} {
		l := crossroads(build.Equal, 1)
		l.LeftHand = leftHand
		n := built(t, l)
		assert.Equal(t, !leftHand, n.yields(n.link("SO", "ON"), n.link("EO", "OW")))
		assert.Equal(t, leftHand, n.yields(n.link("SO", "ON"), n.link("WO", "OE")))
		assert.Equal(t, leftHand, n.Shape(n.road("SO").FirstLane)[0].X < 0)
		assert.Equal(t, roads.Left, n.Links[n.link("SO", "OW")].Turn)
	}
}

func TestTakingTurns(t *testing.T) {
	for control, rule := range map[build.Control]roads.Aspect{build.Auto: roads.Go, build.Zipper: roads.Go, build.AllWayStop: roads.Halt} {
		n := built(t, star(control, spoke{"A", 160, 1, 0}, spoke{"B", 200, 1, 0}, spoke{"E", 0, 0, 1}))
		a, b := n.link("AO", "OE"), n.link("BO", "OE")
		assert.Equal(t, []roads.Aspect{rule, rule}, []roads.Aspect{n.Links[a].Rule, n.Links[b].Rule})
		assert.False(t, n.yields(a, b) || n.yields(b, a))
	}
}

func TestRoundaboutEntriesYieldToTheRing(t *testing.T) {
	var l build.Layout
	for i, name := range []string{"a", "b", "c"} {
		angle := 120 * float64(i)
		l.Nodes = append(l.Nodes, build.Node{Name: name, Position: onCircle(angle, 25)}, build.Node{Name: "x" + name, Position: onCircle(angle, 150)})
		l.Ways = append(l.Ways,
			build.Way{From: 2 * i, To: (2*i + 2) % 6, Via: []geom.Vec3{onCircle(angle+40, 25), onCircle(angle+80, 25)}, Lanes: 1, Speed: 8, Roundabout: true},
			build.Way{From: 2*i + 1, To: 2 * i, Lanes: 1, BackLanes: 1, Speed: 20, Priority: 9})
	}
	n := built(t, l)
	require.Len(t, n.Roundabouts, 1)
	assert.Len(t, n.Roundabouts[0], 3)
	assert.Equal(t, roads.Go, n.Links[n.link("ab", "bc")].Rule)
	assert.True(t, n.yields(n.link("xbb", "bc"), n.link("ab", "bc")))
}

func TestSignalStages(t *testing.T) {
	program := func(n network, from, to string) (durations []float64, aspects []roads.Aspect) {
		link := n.Links[n.link(from, to)]
		for _, phase := range n.Signals[link.Signal].Phases {
			durations, aspects = append(durations, phase.Duration), append(aspects, phase.Aspects[link.SignalIndex])
		}
		return durations, aspects
	}
	n := built(t, crossroads(build.Signals, 2))
	durations, aspects := program(n, "NO", "OS")
	assert.Equal(t, []float64{42, 3, 42, 3}, durations)
	assert.Equal(t, []roads.Aspect{roads.Go, roads.Amber, roads.Red, roads.Red}, aspects)
	_, aspects = program(n, "WO", "ON")
	assert.Equal(t, []roads.Aspect{roads.Red, roads.Red, roads.Yield, roads.Amber}, aspects)
	assert.Positive(t, n.Links[n.link("WO", "ON")].InnerStop)

	lone := star(build.Signals, spoke{"W", 180, 1, 0}, spoke{"E", 0, 0, 1})
	lone.Nodes[0].Green, lone.Nodes[0].Amber = 20, 4
	durations, aspects = program(built(t, lone), "WO", "OE")
	assert.Equal(t, []float64{20, 4, 20, 4}, durations)
	assert.Equal(t, []roads.Aspect{roads.Go, roads.Amber, roads.Red, roads.Red}, aspects)
}

func TestLanesFollowBendsAndSlopes(t *testing.T) {
	n := built(t, build.Layout{
		Nodes: []build.Node{{Name: "A"}, {Name: "B", Position: geom.Vec3{X: 100, Y: 100, Z: 6}}},
		Ways:  []build.Way{{Name: "hill", To: 1, Via: []geom.Vec3{{}, {X: 100, Z: 3}}, Lanes: 1, BackLanes: 1, Speed: 10}},
	})
	assert.Equal(t, geom.Polyline{{Y: -1.6}, {X: 101.6, Y: -1.6, Z: 3}, {X: 101.6, Y: 100, Z: 6}}, n.Shape(n.road("hill").FirstLane))
	assert.InDelta(t, 196.8, n.road("-hill").Length, 0.001)
}

func TestAnyJunctionIsSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spokes []spoke
		for _, slot := range rapid.SliceOfNDistinct(rapid.IntRange(0, 11), 1, 6, rapid.ID).Draw(t, "directions") {
			in := rapid.IntRange(0, 3).Draw(t, "in")
			out := rapid.IntRange(max(0, 1-in), 3).Draw(t, "out")
			spokes = append(spokes, spoke{string(rune('a' + slot)), 30*float64(slot) + rapid.Float64Range(0, 5).Draw(t, "skew"), in, out})
		}
		control := build.Control(rapid.IntRange(0, int(build.Equal)).Draw(t, "control"))
		l := star(control, spokes...)
		l.LeftHand = rapid.Bool().Draw(t, "left")
		n := built(t, l)
		assertRoadsApart(n)
		hasExit := slices.ContainsFunc(spokes, func(s spoke) bool { return s.out > 0 })
		for i, lane := range n.Lanes {
			id := roads.LaneID(i)
			if !lane.Connector() {
				assert.False(t, hasExit && n.Roads[lane.Road].To == 0 && lane.NextCount == 0, "%s leads nowhere", n.LaneName(id))
				continue
			}
			for _, conflict := range n.Conflicts(id) {
				assert.False(t, conflict.Yields && n.yields(conflict.Foe(id), id), "both give way")
				ranked := control == build.Priority || control == build.Equal || control == build.Signals
				rivals := conflict.Merges && n.Lanes[n.Links[id].From].Road != n.Lanes[n.Links[conflict.Foe(id)].From].Road
				if ranked && rivals && n.OpenTogether(id, conflict.Foe(id)) {
					assert.True(t, conflict.Yields || n.yields(conflict.Foe(id), id), "neither gives way")
				}
			}
		}
	})
}

// assertRoadsApart checks that no two roads' lanes, all of them straight, cover the same ground.
func assertRoadsApart(n network) {
	var boxes []geom.Box
	for i, lane := range n.Lanes {
		if !lane.Connector() {
			box := geom.BoxAround(n.Shape(roads.LaneID(i)).Segment(0), build.LaneWidth/2-0.05)
			assert.False(n.t, slices.ContainsFunc(boxes, box.Overlaps), n.LaneName(roads.LaneID(i)))
			boxes = append(boxes, box)
		}
	}
}

func TestAnyTangleOfWaysIsBuiltOrBlamed(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) geom.Vec3 {
		return geom.Vec3{X: rapid.Float64Range(-60, 60).Draw(t, "x"), Y: rapid.Float64Range(-60, 60).Draw(t, "y")}
	})
	rapid.Check(t, func(t *rapid.T) {
		var l build.Layout
		for i, position := range rapid.SliceOfN(point, 1, 4).Draw(t, "nodes") {
			l.Nodes = append(l.Nodes, build.Node{Name: fmt.Sprint(i), Position: position, Control: build.Control(i)})
		}
		node := rapid.IntRange(0, len(l.Nodes)-1)
		for i := range rapid.IntRange(1, 5).Draw(t, "ways") {
			l.Ways = append(l.Ways, build.Way{
				Name: fmt.Sprint("way", i), From: node.Draw(t, "from"), To: node.Draw(t, "to"), Via: rapid.SliceOfN(point, 0, 4).Draw(t, "via"),
				Lanes: rapid.IntRange(1, 3).Draw(t, "lanes"), BackLanes: rapid.IntRange(0, 3).Draw(t, "back"), Speed: 10,
			})
		}
		n, err := l.Build()
		if err != nil {
			require.ErrorContains(t, err, "m long")
			return
		}
		for i, lane := range n.Lanes {
			assert.True(t, lane.Length > 0 && lane.Speed > 0 && geom.Finite(n.Shape(roads.LaneID(i)).Length()))
		}
	})
}

func TestFaultsNameTheirEntry(t *testing.T) {
	for _, c := range []struct {
		change func(*build.Layout)
		list   build.List
		index  int
		cause  string
	}{
		{func(l *build.Layout) { l.Nodes[2].Name = "E" }, build.Nodes, 2, "already taken"},
		{func(l *build.Layout) { l.Nodes[1].Position.Z = math.NaN() }, build.Nodes, 1, "NaN"},
		{func(l *build.Layout) { l.Nodes[0].Green = -1 }, build.Nodes, 0, "green"},
		{func(l *build.Layout) { l.Ways[1].To = 9 }, build.Ways, 1, "does not exist"},
		{func(l *build.Layout) { l.Ways[1].To = 2; l.Ways[1].BackLanes = 0 }, build.Ways, 1, "0 m long"},
		{func(l *build.Layout) { l.Ways[2].Lanes = 0 }, build.Ways, 2, `road "WO": it has 0 lanes`},
		{func(l *build.Layout) { l.Ways[2].Speed = 0 }, build.Ways, 2, "speed"},
		{func(l *build.Layout) { l.Ways[3].BackName = "EO" }, build.Ways, 3, "already taken"},
		{func(l *build.Layout) { l.Ways[3].Roundabout = true }, build.Ways, 3, "one-way"},
		{func(l *build.Layout) { l.BusStops = []build.BusStop{{Road: "EOO"}} }, build.BusStops, 0, `did you mean "EO"?`},
		{func(l *build.Layout) { l.BusStops = []build.BusStop{{Road: "EO", To: 199}} }, build.BusStops, 0, "192.8 m long"},
	} {
		l := crossroads(build.Auto, 1)
		c.change(&l)
		_, err := l.Build()
		var fault *build.Error
		require.ErrorAs(t, err, &fault, c.cause)
		assert.Equal(t, []int{int(c.list), c.index}, []int{int(fault.List), fault.Index})
		assert.ErrorContains(t, err, c.cause)
	}
}

func TestControlNames(t *testing.T) {
	for control := build.Auto; control <= build.Equal; control++ {
		parsed, err := build.ParseControl(control.String())
		require.NoError(t, err)
		assert.Equal(t, control, parsed)
	}
	_, err := build.ParseControl("signal")
	assert.ErrorContains(t, err, `did you mean "signals"?`)
}
