package sumo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

func TestOnlyRoadsBecomeRoads(t *testing.T) {
	imported := loadNet(t, town(t))
	assert.Len(t, imported.Network.Roads, 7)
	assert.Len(t, imported.Network.Junctions, 6)
	assert.Equal(t, map[string]int{
		"pedestrian crossings are dropped": 1, "walking areas are dropped": 1,
		"connections that only pedestrians could use are dropped": 1,
	}, counts(imported.Notes))
}

func TestRoadsKeepTheirDetails(t *testing.T) {
	n := loadNet(t, town(t)).Network
	west, east := road(t, n, "WC"), road(t, n, "CE")
	assert.Equal(t, "Rue de l'Église", west.Street)
	assert.Equal(t, []roads.RoadClass{roads.Street, roads.Highway, roads.Ramp}, []roads.RoadClass{west.Class, east.Class, road(t, n, "RE").Class})
	assert.EqualValues(t, 100, west.Length, "length overrules the shape")
	assert.EqualValues(t, 2, n.Width(west.Lane(0)))
	assert.Equal(t, geom.Polyline{{X: 108, Y: -1.6}, {X: 192, Y: -1.6, Z: 2}}, n.Shape(east.Lane(1)))
}

func TestLanePermissions(t *testing.T) {
	n := loadNet(t, town(t)).Network
	allow := func(name string, index int) roads.Access { return n.Lanes[road(t, n, name).Lane(index)].Allow }
	assert.Equal(t, roads.Pedestrian, allow("WC", 0), "nobody drives on a sidewalk")
	assert.Equal(t, roads.Everyone&^(roads.Pedestrian|roads.Tram), allow("WC", 1))
	assert.Equal(t, roads.Everyone, allow("CW", 0))
	assert.Equal(t, roads.Bus|roads.Ignoring, allow("CS", 0))

	n = loadNet(t, town(t, `allow="all"`, `disallow="all"`)).Network
	assert.Equal(t, roads.Ignoring, allow("CW", 0))
}

func TestSolidLinesFollowTheSideOfTheRoad(t *testing.T) {
	for lefthand, side := range map[string]int{"false": -1, "true": 1} {
		n := loadNet(t, town(t, `version="1.9"`, `lefthand="`+lefthand+`"`)).Network
		lane := road(t, n, "CE").Lane(1)
		assert.Equal(t, lefthand == "true", n.LeftHand)
		assert.True(t, n.SolidLine(lane, side, roads.Passenger))
		assert.False(t, n.SolidLine(lane, side, roads.Bus))
		assert.False(t, n.SolidLine(lane, -side, roads.Passenger))
	}
}

func TestPermissiveTurnWaitsBetweenItsTwoInternalLanes(t *testing.T) {
	n := loadNet(t, town(t)).Network
	turn, oncoming := link(t, n, "EC", "CS"), link(t, n, "WC", "CE")
	assert.EqualValues(t, 15, n.Lanes[turn].Length)
	name, offset := n.InputPlace(turn, 5)
	assert.Equal(t, ":C_4_0", name)
	assert.EqualValues(t, 2, offset)
	assert.Equal(t, roads.Left, n.Links[turn].Turn)
	assert.InDelta(t, 2, n.Links[turn].InnerStop, 1)
	// The oncoming link is request 3, counting the dropped footpath, but has linkIndex 1.
	assert.True(t, n.Conflict(turn, oncoming).Yields)
	assert.False(t, n.Conflict(oncoming, turn).Yields)
	assert.Equal(t, n.Links[oncoming].SignalIndex, n.Links[link(t, n, "EC", "CW")].SignalIndex)
}

func TestLinkStates(t *testing.T) {
	for state, want := range map[string]struct {
		rule   roads.Aspect
		yields bool
	}{"m": {roads.Yield, true}, "=": {roads.Yield, true}, "s": {roads.Halt, true}, "w": {roads.Halt, false}, "Z": {roads.Go, false}} {
		n := loadNet(t, town(t, `dir="r" state="m"`, `dir="r" state="`+state+`"`)).Network
		ramp := link(t, n, "RE", "EX") // it has no internal lane
		assert.Equal(t, want.rule, n.Links[ramp].Rule, state)
		assert.Equal(t, want.yields, n.Conflict(ramp, link(t, n, "CE", "EX")).Yields, state)
	}
}

func TestSignalOffsetCountsFromTheBegin(t *testing.T) {
	n := load(t, sumo.Files{Net: townPath, Begin: 3625}).Network
	assert.Equal(t, []roads.Signal{{Name: "lights", Offset: 45, Phases: []roads.Phase{
		{Duration: 30, Min: 30, Max: 30, Aspects: []roads.Aspect{roads.Yield, roads.Go}},
		{Duration: 4, Min: 4, Max: 4, Aspects: []roads.Aspect{roads.Amber, roads.Amber}},
		{Duration: 26, Min: 26, Max: 26, Aspects: []roads.Aspect{roads.Red, roads.Red}},
	}}}, n.Signals)
}

func TestLastProgramWins(t *testing.T) {
	n := load(t, sumo.Files{Net: townPath, Additional: routeFile(t, `
		<tlLogic id="lights" programID="a"><phase duration="9" state="rr"/></tlLogic>
		<tlLogic id="lights" programID="b" type="actuated"><phase duration="20" minDur="5" maxDur="50" state="oOs"/></tlLogic>
		<tlLogic id="lights" programID="b" offset="7"/>
		<tlLogic id="lights" programID="a" offset="8"/>`)}).Network
	assert.Equal(t, []roads.Signal{{Name: "lights", Offset: 7, Actuated: true, Phases: []roads.Phase{
		{Duration: 20, Min: 5, Max: 50, Aspects: []roads.Aspect{roads.Yield, roads.Go, roads.Halt}},
	}}}, n.Signals)
}

func TestLinksWithoutAProgramFollowTheirRightOfWay(t *testing.T) {
	for _, imported := range []*sumo.Import{
		loadNet(t, town(t, `tl="lights"`, `tl="railway"`)),
		load(t, sumo.Files{Net: townPath, Additional: routeFile(t, `<tlLogic id="lights" programID="off"/>`)}),
	} {
		n := imported.Network
		turn := n.Links[link(t, n, "EC", "CS")]
		assert.Equal(t, roads.NoSignal, turn.Signal)
		assert.Equal(t, roads.Yield, turn.Rule)
		assert.Equal(t, 3, counts(imported.Notes)["connections whose signal has no program, as at railways, follow their right of way"])
	}
}

func TestRoundaboutsByEdgesOrNodes(t *testing.T) {
	for _, ring := range []string{`edges="CE EC"`, `nodes="C E"`} {
		n := loadNet(t, town(t, "</net>", "<roundabout "+ring+"/></net>")).Network
		assert.Equal(t, [][]roads.RoadID{route(t, n, "CE EC")}, n.Roundabouts)
	}
}

func TestNetworkFaults(t *testing.T) {
	for _, c := range []struct{ old, replacement, at, cause string }{
		{`length="100" width`, `length="NaN" width`, `"NaN"`, `lane "WC_0": length has "NaN"`},
		{`speed="20"`, `speed="-20"`, `"-20"`, `speed has "-20"`},
		{`200,-100 200,-8`, `200,-100 200`, `"RE_0" index`, "shape"},
		{`200,-100 200,-8`, `200,-100 200,Inf`, `"RE_0" index`, "shape"},
		{`allow="all"`, `allow="buss"`, "buss", `did you mean "bus"?`},
		{`from="R" to="E"`, `from="Q" to="E"`, `"Q"`, `unknown junction "Q"`},
		{`<edge id="RE"`, `<edge  id="CS"`, `<edge  id`, "already taken"},
		{`from="RE" to="EX"`, `from="REE" to="EX"`, "REE", `unknown edge "REE"; did you mean "RE"?`},
		{`from="RE" to="EX"`, `from="RE" to="CS"`, `"RE" to="CS"`, "do not meet"},
		{`fromLane="1" toLane="0" dir="s"`, `fromLane="2" toLane="0" dir="s"`, `fromLane="2"`, "from 0 to 1"},
		{`linkIndex="0"`, `linkIndex="2"`, "<tlLogic", "has linkIndex 2"},
		{`state="ru"`, `state="rx"`, `"rx"`, `has 'x'`},
		{`state="ru"`, `state="r"`, `state="r"`, "1 letters"},
		{`duration="4"`, `duration="0"`, `duration="0"`, "duration"},
		{`response="10"`, `response="12"`, `response="12"`, "0 and 1"},
		{`from=":C_4" to="CS"`, `from=":C_4" via=":C_1_0" to="CS"`, `from="EC" to="CS"`, "never end"},
		{`width="2"`, `width="0"`, `<edge id="WC"`, "width"},
	} {
		t.Run(c.replacement, func(t *testing.T) {
			text := town(t, c.old, c.replacement)
			require.Contains(t, text, c.at)
			path := write(t, "a.net.xml", text)
			_, err := sumo.Load(sumo.Files{Net: path})
			assertFault(t, err, path, lineOf(text, c.at), c.cause)
		})
	}
}
