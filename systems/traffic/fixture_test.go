package traffic_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

const townSpeed = 13.89

// The types of every scene.
const (
	car demand.TypeID = iota
	bus
	tractor
)

var steps = []ecs.Time{ecs.MinStep, ecs.Second / 2, ecs.Second}

// scene is a simulation that is set up a line at a time, and checked at every tick.
type scene struct {
	*systems.Sim
	t      *testing.T
	config systems.Config
	trips  map[string]event.Trip // that have ended
	order  []string              // in which they did
}

func newScene(t *testing.T, network *roads.Network) *scene {
	slow := demand.DefaultType(roads.Passenger)
	slow.Name, slow.MaxSpeed = "tractor", 4
	types := []demand.VehicleType{demand.DefaultType(roads.Passenger), demand.DefaultType(roads.Bus), slow}
	return &scene{
		t: t, trips: map[string]event.Trip{},
		config: systems.Config{Seed: 1, Workers: 1, Roads: network, Demand: &demand.Demand{Types: types}, Check: true},
	}
}

func built(t *testing.T, layout build.Layout) *scene {
	t.Helper()
	network, err := layout.Build()
	require.NoError(t, err)
	return newScene(t, network)
}

func node(name string, x, y float64) build.Node {
	return build.Node{Name: name, Position: geom.Vec3{X: x, Y: y}}
}

// street is the one-way road AB, then BC, in a straight line.
func street(t *testing.T, length float64, lanes int) *scene {
	return built(t, build.Layout{
		Nodes: []build.Node{node("A", 0, 0), node("B", length, 0), node("C", length+200, 0)},
		Ways:  []build.Way{{From: 0, To: 1, Lanes: lanes, Speed: townSpeed}, {From: 1, To: 2, Lanes: lanes, Speed: townSpeed}},
	})
}

// crossroads is the junction X, with two-way arms to N, E, S and W. The main road runs from W to E.
func crossroads(t *testing.T, control build.Control, leftHand bool) *scene {
	const arm = 300
	layout := build.Layout{LeftHand: leftHand, Nodes: []build.Node{
		{Name: "X", Control: control}, node("N", 0, arm), node("E", arm, 0), node("S", 0, -arm), node("W", -arm, 0),
	}}
	for i := 1; i <= 4; i++ {
		layout.Ways = append(layout.Ways, build.Way{From: i, To: 0, Lanes: 1, BackLanes: 1, Speed: townSpeed, Priority: 1 - i%2})
	}
	return built(t, layout)
}

// circle adds a one-way ring of arcs between nodes R0, R1 and so on.
func circle(layout *build.Layout, radius float64, arcs int, roundabout bool) {
	at := func(turns float64) geom.Vec3 {
		return geom.Vec3{X: radius * math.Cos(2*math.Pi*turns), Y: radius * math.Sin(2*math.Pi*turns)}
	}
	for i := range arcs {
		layout.Nodes = append(layout.Nodes, build.Node{Name: fmt.Sprint("R", i), Position: at(float64(i) / float64(arcs))})
		way := build.Way{From: i, To: (i + 1) % arcs, Lanes: 1, Speed: townSpeed, Roundabout: roundabout}
		for j := 1; j < 8; j++ {
			way.Via = append(way.Via, at((float64(i)+float64(j)/8)/float64(arcs)))
		}
		layout.Ways = append(layout.Ways, way)
	}
}

func (s *scene) road(name string) roads.RoadID {
	s.t.Helper()
	road, ok := s.config.Roads.RoadNamed(name)
	require.True(s.t, ok, name)
	return road
}

func (s *scene) lane(road string, index int) roads.LaneID {
	return s.config.Roads.Roads[s.road(road)].Lane(index)
}

// one adds a vehicle that sets off at speed, and returns it to be adjusted before the next is added.
func (s *scene) one(name string, kind demand.TypeID, begin float64, route ...string) *demand.Flow {
	var ids []roads.RoadID
	for _, road := range route {
		ids = append(ids, s.road(road))
	}
	flows := &s.config.Demand.Flows
	*flows = append(*flows, demand.Flow{
		Name: name, Types: demand.Only(kind), Routes: demand.Only(demand.Route{Roads: ids}), Begin: begin,
		Depart: demand.Departure{Pace: demand.MaxSpeed}, SpeedFactor: 1,
	})
	return &(*flows)[len(*flows)-1]
}

// stream adds cars at a steady rate until a time in seconds.
func (s *scene) stream(name string, perHour, until float64, route ...string) *demand.Flow {
	flow := s.one(name, car, 0, route...)
	flow.Spacing, flow.Period, flow.End, flow.SpeedFactor = demand.Even, 3600/perHour, until, 0
	return flow
}

// runTo steps to a time in seconds, calling each watcher after every tick.
func (s *scene) runTo(seconds float64, watchers ...func()) {
	s.t.Helper()
	if s.Sim == nil {
		var err error
		s.Sim, err = systems.New(s.config)
		require.NoError(s.t, err)
		s.t.Cleanup(s.Close)
	}
	for s.Clock().Now() < ecs.Seconds(seconds) {
		require.NoError(s.t, s.Step())
		for _, trip := range s.Events().Trips {
			name := s.VehicleName(trip.Vehicle)
			s.trips[name], s.order = trip, append(s.order, name)
		}
		for _, watch := range watchers {
			watch()
		}
	}
}

func (s *scene) now() float64 { return s.Clock().Now().Seconds() }

func (s *scene) vehicle(name string) (traffic.View, bool) {
	for v := range s.Vehicles() {
		if s.VehicleName(v.Vehicle) == name {
			return v, true
		}
	}
	return traffic.View{}, false
}

// arrived returns the account of a trip that must have arrived.
func (s *scene) arrived(name string) event.Trip {
	s.t.Helper()
	require.Equal(s.t, event.Arrived, s.trips[name].Outcome, name)
	return s.trips[name]
}

// allArrive runs to a time by which every vehicle must have arrived.
func (s *scene) allArrive(seconds float64) {
	s.t.Helper()
	s.runTo(seconds)
	figures := s.Metrics().Traffic
	require.Positive(s.t, figures.Loaded)
	require.Equal(s.t, figures.Loaded, figures.Arrived)
}
