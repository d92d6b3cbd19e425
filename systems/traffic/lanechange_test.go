package traffic_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

func TestOvertakesAndReturnsToTheKerb(t *testing.T) {
	s := street(t, 1500, 2)
	s.one("slow", tractor, 0, "AB", "BC")
	s.one("fast", car, 20, "AB", "BC")
	s.runTo(90)
	v, _ := s.vehicle("fast")
	assert.Equal(t, s.lane("AB", 0), v.Motion.Lane)
	assert.Equal(t, int64(2), s.Metrics().Traffic.LaneChanges)
	s.allArrive(500)
	assert.Less(t, s.arrived("fast").Delay, 8.0)
}

func TestCannotOvertakeOnOneLane(t *testing.T) {
	s := street(t, 300, 1)
	s.one("slow", tractor, 0, "AB", "BC")
	s.one("fast", car, 5, "AB", "BC")
	s.allArrive(200)
	assert.Equal(t, []string{"slow", "fast"}, s.order)
}

func TestStreamsThatMustSwapLanesAllGetThrough(t *testing.T) {
	for _, length := range []float64{50, 80, 250} {
		t.Run(fmt.Sprint(length), func(t *testing.T) {
			s := built(t, build.Layout{
				Nodes: []build.Node{node("A", -length, 0), node("X", 0, 0), node("L", 0, 200), node("R", 0, -200)},
				Ways: []build.Way{
					{From: 0, To: 1, Lanes: 2, Speed: townSpeed}, {From: 1, To: 2, Lanes: 1, Speed: townSpeed}, {From: 1, To: 3, Lanes: 1, Speed: townSpeed},
				},
			})
			s.stream("left", 900, 300, "AX", "XL").Depart = demand.Departure{Lane: demand.GivenLane, LaneIndex: 0}
			s.stream("right", 900, 300, "AX", "XR").Depart = demand.Departure{Lane: demand.GivenLane, LaneIndex: 1}
			s.allArrive(700)
			assert.Equal(t, int64(150), s.Metrics().Traffic.LaneChanges)
			assert.Zero(t, s.Metrics().Traffic.Reroutes)
		})
	}
}

func TestBothLanesKeepFlowingPastAWreckInOne(t *testing.T) {
	s := street(t, 500, 2)
	for lane := range 2 {
		s.stream(fmt.Sprint("lane", lane), 1100, 1e9, "AB", "BC").Depart = demand.Departure{Lane: demand.GivenLane, LaneIndex: lane, Pace: demand.MaxSpeed}
	}
	s.runTo(1)
	require.NoError(t, s.Queue(command.Wreck{Place: command.OnRoad(s.road("AB"), 350, 0)}))
	s.runTo(660)
	assert.Greater(t, len(s.order)*6, 1200, "vehicles an hour")
	assert.Greater(t, min(s.countArrived("lane0"), s.countArrived("lane1")), len(s.order)/4)
}
