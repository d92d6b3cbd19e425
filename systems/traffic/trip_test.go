package traffic_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

func TestAPerfectDriverAloneLosesNoTime(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		s := street(t, 500, 1)
		s.config.Step, s.config.Demand.Types[car].Sigma = step, 0
		s.one("alone", car, 3, "AB", "BC")
		s.allArrive(60)
		trip := s.arrived("alone")
		assert.InDelta(t, 695, trip.Distance, 1)
		assert.InDelta(t, 695/townSpeed, (trip.Ended - trip.Departed).Seconds(), step.Seconds()+0.1)
		assert.InDelta(t, 0, trip.Delay, step.Seconds())
		assert.Zero(t, trip.Waiting)
	})
}

func TestTypeParametersAreHonoured(t *testing.T) {
	s := street(t, 2000, 1)
	kind := &s.config.Demand.Types[car]
	kind.Sigma, kind.Accel, kind.Tau, kind.MinGap, kind.Length = 0, 1, 2, 4, 8
	s.config.Demand.Types[tractor].Sigma = 0
	s.one("slow", tractor, 0, "AB", "BC").Depart = demand.Departure{Place: demand.GivenPlace, Offset: 200, Speed: 4}
	s.one("follower", car, 0, "AB", "BC").Depart = demand.Departure{}
	s.runTo(5.5)
	follower, _ := s.vehicle("follower")
	assert.InDelta(t, 5, follower.Motion.Speed, 1e-4)
	s.runTo(200)
	follower, _ = s.vehicle("follower")
	leader, _ := s.vehicle("slow")
	assert.InDelta(t, 4+2*4, leader.Rear.X-follower.Front.X, 0.05, "its gap and two seconds")
	assert.InDelta(t, 8, follower.Front.X-follower.Rear.X, 1e-3)
}

func TestFlowsKeepTheirRates(t *testing.T) {
	for spacing, within := range map[demand.Spacing]float64{demand.Even: 0, demand.Poisson: 75, demand.Bernoulli: 75} {
		s := street(t, 100, 1)
		s.stream("flow", 600, 3600, "AB").Spacing = spacing
		s.allArrive(3700)
		assert.InDelta(t, 600, len(s.order), within)
	}
}

func TestArrivesWhereAndAsItIsTold(t *testing.T) {
	s := street(t, 500, 2)
	s.one("it", car, 0, "AB").Arrive = demand.Arrival{
		Lane: demand.GivenLane, LaneIndex: 1, Place: demand.GivenPlace, Offset: 300, Speed: 2,
	}
	var last traffic.View
	s.runTo(60, func() {
		if v, ok := s.vehicle("it"); ok {
			last = v
		}
	})
	assert.InDelta(t, 295, s.arrived("it").Distance, 0.01)
	assert.Equal(t, s.lane("AB", 1), last.Motion.Lane)
	assert.Less(t, last.Motion.Speed, float32(5))
}

func TestATripWithNoWayIsCountedNotLost(t *testing.T) {
	s := street(t, 200, 1)
	s.one("backwards", car, 0, "BC", "AB").Routes[0].Value.Waypoints = true
	s.runTo(1)
	assert.Equal(t, event.Unroutable, s.trips["backwards"].Outcome)
	assert.Equal(t, int64(1), s.Metrics().Traffic.Unroutable)
}

func TestDelayCountsThoseWhoNeverGetAway(t *testing.T) {
	s := street(t, 200, 1)
	s.one("stranded", car, 10, "AB", "BC")
	s.runTo(1)
	require.NoError(t, s.Queue(command.Closure{Place: command.OnRoad(s.road("AB"), 0)}))
	s.runTo(110)
	assert.Equal(t, int64(1), s.Metrics().Traffic.Waiting)
	assert.Equal(t, 100.0, s.Metrics().Traffic.Delay)
}

func TestBusHaltsAndGoesOn(t *testing.T) {
	for name, c := range map[string]struct {
		lanes   int
		parking bool
		first   string
	}{"holds up one lane": {1, false, "bus"}, "is passed on two": {2, false, "car"}, "is passed when parked": {1, true, "car"}} {
		t.Run(name, func(t *testing.T) {
			s := street(t, 400, c.lanes)
			s.one("bus", bus, 0, "AB", "BC").Stops = []demand.Stop{
				{Lane: s.lane("AB", 0), From: 180, To: 200, Duration: 30, Parking: c.parking},
				{Lane: s.lane("BC", 0), From: 80, To: 100, Duration: 1, Until: 120, Parking: c.parking},
			}
			s.one("car", car, 12, "AB", "BC")
			halted := map[float64]float64{}
			s.runTo(160, func() {
				if v, ok := s.vehicle("bus"); ok && v.Motion.Speed == 0 {
					halted[math.Round(float64(v.Motion.Offset))] += 0.5
				}
			})
			assert.InDelta(t, 30, halted[200], 1.5)
			assert.Greater(t, halted[100], 30.0)
			assert.InDelta(t, 135, s.arrived("bus").Ended.Seconds(), 5)
			assert.Less(t, s.arrived("bus").Waiting, 2.0, "a halt is not waiting")
			assert.Equal(t, c.first, s.order[0])
		})
	}
}

func grid(t *testing.T, g build.Grid) *scene {
	layout, err := g.Layout()
	require.NoError(t, err)
	return built(t, layout)
}

func TestWanderersKeepUpTheirNumberAndBusesAndTaxisHalt(t *testing.T) {
	s := grid(t, build.Grid{Columns: 4, Rows: 4, Block: 150, Lanes: 2, Speed: townSpeed})
	s.config.Wanderers = traffic.Wanderers{Cars: 80, Buses: 5, Taxis: 10}
	halts := map[string]int{}
	s.runTo(300, func() {
		for _, stop := range s.Events().Stops {
			halts[s.VehicleType(stop.Vehicle).Name]++
		}
	})
	require.NoError(t, s.Queue(command.Fire{Place: command.OnRoad(s.road("B1C1"), 60), Radius: 120, For: 10 * ecs.Second}))
	s.runTo(400)
	figures := s.Metrics().Traffic
	assert.Positive(t, figures.Wrecked)
	assert.Equal(t, int64(95), figures.Running)
	assert.Positive(t, halts["bus"])
	assert.Positive(t, halts["taxi"])
	assert.Zero(t, halts["car"])
}

func TestAddingAVehicleChangesNoOthersDraws(t *testing.T) {
	run := func(extra bool) event.Trip {
		s := crossroads(t, build.Priority, false)
		if extra {
			s.one("extra", car, 0, "EX", "XW")
		}
		s.stream("flow", 300, 100, "WX", "XE").Spacing = demand.Poisson
		s.allArrive(200)
		trip := s.arrived("flow.3")
		trip.Vehicle.Flow = 0
		return trip
	}
	assert.Equal(t, run(false), run(true))
}
