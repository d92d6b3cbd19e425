package traffic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

func (s *scene) countArrived(flow string) (count int) {
	for _, name := range s.order {
		if strings.HasPrefix(name, flow+".") {
			count++
		}
	}
	return count
}

func TestNobodyEntersOnRedOrBrakesHardForIt(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		s := crossroads(t, build.Signals, false)
		s.config.Step = step
		s.stream("east", 700, 400, "WX", "XE")
		s.stream("south", 530, 400, "NX", "XS")
		speeds, onAmber := map[ecs.Entity]float32{}, 0
		s.runTo(500, func() {
			for v := range s.Vehicles() {
				require.LessOrEqual(t, speeds[v.Entity]-v.Motion.Speed, v.Type.Decel*float32(step.Seconds())+0.02)
				speeds[v.Entity] = v.Motion.Speed
				for _, exit := range s.Events().Exits {
					if exit.Vehicle == v.Vehicle && s.Roads().Lanes[v.Motion.Lane].Connector() {
						require.NotEqual(t, roads.Red, s.Traffic().Aspect(v.Motion.Lane))
						if s.Traffic().Aspect(v.Motion.Lane) == roads.Amber {
							onAmber++
						}
					}
				}
			}
		})
		assert.Positive(t, onAmber, "those who cannot stop go on")
		s.allArrive(600)
	})
}

func TestSideRoadGivesWay(t *testing.T) {
	s := crossroads(t, build.Priority, false)
	s.one("side", car, 0, "SX", "XN")
	s.one("main", car, 0.5, "WX", "XE")
	s.allArrive(100)
	assert.Equal(t, []string{"main", "side"}, s.order)
	assert.Less(t, s.arrived("main").Delay, 2.5)
}

func TestSideRoadIsNotShutOutForEver(t *testing.T) {
	s := crossroads(t, build.Priority, false)
	s.stream("main", 2000, 1e9, "WX", "XE").SpeedFactor = 1 // so that no gaps open
	s.one("side", car, 30, "SX", "XN")
	s.runTo(200)
	assert.Greater(t, s.arrived("side").Waiting, 10.0)
}

func TestEqualRoadsGiveWayToTheKerbSide(t *testing.T) {
	for leftHand, first := range map[bool]string{false: "from east", true: "from south"} {
		s := crossroads(t, build.Equal, leftHand)
		s.one("from south", car, 0, "SX", "XN")
		s.one("from east", car, 0, "EX", "XW")
		s.allArrive(100)
		assert.Equal(t, first, s.order[0])
	}
}

func TestFourWhoAllGiveWayStillGetThrough(t *testing.T) {
	for _, control := range []build.Control{build.Equal, build.AllWayStop} {
		s := crossroads(t, control, false)
		for i, from := range "NESW" {
			s.one(string(from), car, 0, string(from)+"X", "X"+string("ESWN"[i]))
		}
		s.allArrive(80)
	}
}

func TestEveryoneHaltsAtAStopSign(t *testing.T) {
	s := crossroads(t, build.AllWayStop, false)
	s.one("alone", car, 0, "WX", "XE")
	s.allArrive(80)
	assert.Positive(t, s.arrived("alone").Waiting)
}

func TestPermissiveTurnWaitsInsideAndLeavesAsTheGreenEnds(t *testing.T) {
	s := crossroads(t, build.Signals, false)
	s.stream("oncoming", 2500, 1e9, "EX", "XW").SpeedFactor = 1
	s.one("turner", car, 50, "WX", "XN")
	var shown []roads.Aspect // while it stood in the junction
	s.runTo(260, func() {
		if v, ok := s.vehicle("turner"); ok && v.Motion.Speed == 0 && s.Roads().Lanes[v.Motion.Lane].Connector() {
			shown = append(shown, s.Traffic().Aspect(v.Motion.Lane))
		}
	})
	s.arrived("turner")
	require.NotEmpty(t, shown)
	assert.Equal(t, roads.Yield, shown[0])
	assert.False(t, shown[len(shown)-1].Open())
}

func TestZipperTakesTurnsAtALanesCapacity(t *testing.T) {
	s := built(t, build.Layout{
		Nodes: []build.Node{node("L", 0, 70), node("R", 0, -70), {Name: "M", Position: geom.Vec3{X: 260}, Control: build.Zipper}, node("O", 460, 0)},
		Ways: []build.Way{
			{From: 0, To: 2, Lanes: 1, Speed: townSpeed}, {From: 1, To: 2, Lanes: 1, Speed: townSpeed}, {From: 2, To: 3, Lanes: 1, Speed: townSpeed},
		},
	})
	s.stream("left", 1500, 1e9, "LM", "MO")
	s.stream("right", 1500, 1e9, "RM", "MO")
	s.runTo(640)
	assert.InDelta(t, s.countArrived("left"), s.countArrived("right"), 15)
	assert.Greater(t, len(s.order)*6, 1800)
}

func TestRoundaboutsOfAnySizeNeverLock(t *testing.T) {
	for _, radius := range []float64{11, 16, 30} {
		t.Run(fmt.Sprint(radius), func(t *testing.T) {
			var layout build.Layout
			circle(&layout, radius, 4, true)
			for i := range 4 {
				out := layout.Nodes[i].Position.XY().Unit().Scale(200)
				layout.Nodes = append(layout.Nodes, node(fmt.Sprint("A", i), out.X, out.Y))
				layout.Ways = append(layout.Ways, build.Way{From: 4 + i, To: i, Lanes: 1, BackLanes: 1, Speed: townSpeed})
			}
			s := built(t, layout)
			for i := range 4 {
				at := func(n int) int { return (i + n) % 4 }
				arc := func(n int) string { return fmt.Sprintf("R%dR%d", at(n), at(n+1)) }
				route := []string{fmt.Sprintf("A%dR%d", i, i), arc(0), arc(1), arc(2), fmt.Sprintf("R%dA%d", at(3), at(3))}
				s.stream(fmt.Sprint("cars", i), 900, 240, route...)
				s.one(fmt.Sprint("bus", i), bus, 60, route...)
			}
			s.allArrive(1500)
			assert.Zero(t, s.Metrics().Traffic.Reroutes)
		})
	}
}

func TestAQueueLeavesTheJunctionClear(t *testing.T) {
	s := crossroads(t, build.Priority, false)
	s.stream("jammed", 1500, 1e9, "WX", "XE")
	s.one("crossing", car, 120, "SX", "XN")
	s.runTo(1)
	require.NoError(t, s.Queue(command.Wreck{Place: command.OnRoad(s.road("XE"), 60)}))
	s.runTo(200)
	assert.Less(t, s.arrived("crossing").Delay, 5.0)
	for v := range s.Vehicles() {
		assert.False(t, s.Roads().Lanes[v.Motion.Lane].Connector())
	}
}

// twins is two crossroads so close that the road between them is shorter than a bus.
func twins(t *testing.T) *scene {
	layout := build.Layout{Nodes: []build.Node{
		node("X", 0, 0), {Name: "Y", Position: geom.Vec3{X: 20}, Control: build.Signals}, node("W", -200, 0), node("E", 220, 0),
		node("N", 0, 200), node("S", 0, -200), node("P", 20, 200), node("Q", 20, -200),
	}}
	for _, ends := range [][2]int{{0, 1}, {2, 0}, {1, 3}, {4, 0}, {5, 0}, {6, 1}, {7, 1}} {
		layout.Ways = append(layout.Ways, build.Way{From: ends[0], To: ends[1], Lanes: 1, BackLanes: 1, Speed: townSpeed})
	}
	return built(t, layout)
}

func TestABusDoesNotWaitOnALaneShorterThanItself(t *testing.T) {
	s := twins(t)
	require.Less(t, s.config.Roads.Roads[s.road("XY")].Length, float32(10))
	for i := range 12 {
		s.one(fmt.Sprint("east", i), bus, float64(23*i), "WX", "XY", "YE")
		s.one(fmt.Sprint("west", i), bus, float64(23*i), "EY", "YX", "XW")
	}
	s.stream("across", 300, 280, "NX", "XS")
	s.runTo(400, func() {
		for v := range s.Vehicles() {
			if road := s.Roads().Lanes[v.Motion.Lane].Road; road == s.road("XY") || road == s.road("YX") {
				require.Positive(t, v.Motion.Speed)
			}
		}
	})
	s.allArrive(500)
}

// signalled is a road of 200 m up to a signal that shows green and red in turn, and another after it.
func signalled(t *testing.T, signal roads.Signal) *scene {
	road := func(name string, from roads.JunctionID) roads.RoadPlan {
		x := 210 * float64(from)
		return roads.RoadPlan{Name: name, From: from, To: from + 1, Lanes: []roads.LanePlan{
			{Name: name, Shape: geom.Polyline{{X: x}, {X: x + 200}}, Width: 3.2, Speed: townSpeed, Allow: roads.Motor},
		}}
	}
	signal.Phases[0].Aspects, signal.Phases[1].Aspects = []roads.Aspect{roads.Go}, []roads.Aspect{roads.Red}
	network, err := roads.New(roads.Plan{
		Junctions: make([]roads.Junction, 3), Roads: []roads.RoadPlan{road("in", 0), road("out", 1)},
		Links: []roads.LinkPlan{{To: roads.LaneRef{Road: 1}}}, Signals: []roads.Signal{signal},
	})
	require.NoError(t, err)
	return newScene(t, network)
}

func (s *scene) signalChanges(until float64) (times []float64) {
	link, shown := s.config.Roads.Hops(s.road("in"))[0].Link, roads.Go
	s.runTo(until, func() {
		if aspect := s.Traffic().Aspect(link); aspect != shown {
			times, shown = append(times, s.now()-0.5), aspect
		}
	})
	return times
}

func TestSignalsKeepTheirOffset(t *testing.T) {
	s := signalled(t, roads.Signal{Offset: 7, Phases: []roads.Phase{{Duration: 20}, {Duration: 10}}})
	assert.Equal(t, []float64{0, 7, 27, 37, 57}, s.signalChanges(60))
}

func TestActuatedGreenLastsWhileVehiclesCome(t *testing.T) {
	signal := func() roads.Signal {
		return roads.Signal{Actuated: true, Phases: []roads.Phase{{Duration: 20, Min: 5, Max: 40}, {Duration: 30}}}
	}
	assert.Equal(t, []float64{5, 35, 40}, signalled(t, signal()).signalChanges(60))

	busy := signalled(t, signal())
	busy.stream("queue", 2000, 1e9, "in", "out")
	assert.Equal(t, []float64{5, 35, 75}, busy.signalChanges(100))
}
