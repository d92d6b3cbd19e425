package traffic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

func TestHazardsStopCarsUntilTheyEnd(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		const lasting = 90 * ecs.Second
		place := command.OnRoad(0, 200)
		for _, hazard := range []command.Command{
			command.Wreck{Place: place, For: lasting}, command.Fire{Place: place, For: lasting}, command.Closure{Place: place, For: lasting},
		} {
			s := street(t, 300, 2)
			s.config.Step = step
			s.stream("flow", 900, 40, "AB", "BC")
			s.runTo(1)
			require.NoError(t, s.Queue(hazard))
			s.runTo(91)
			nearest := 0.0
			for v := range s.Vehicles() {
				nearest = max(nearest, v.Front.X)
			}
			assert.True(t, 190 < nearest && nearest < 200, "%T: %v", hazard, nearest)
			assert.Equal(t, int64(10), s.Metrics().Traffic.Standing)
			s.allArrive(150)
		}
	})
}

func TestAHazardWrecksWhatItLandsOnAndStopsTheRestDead(t *testing.T) {
	s := street(t, 400, 1)
	s.stream("flow", 2000, 20, "AB", "BC")
	s.runTo(20)
	victim, _ := s.vehicle("flow.2")
	require.NoError(t, s.Queue(command.Wreck{Cause: 7, Place: command.At(victim.Rear)}))
	s.runTo(100)
	assert.Equal(t, event.Wrecked, s.trips["flow.2"].Outcome)
	assert.Equal(t, []string{"flow.2", "flow.0", "flow.1"}, s.order)
	require.NoError(t, s.Queue(command.Clear{Cause: 7}))
	s.runTo(200)
	figures := s.Metrics().Traffic
	assert.Equal(t, figures.Loaded-1, figures.Arrived)
}

func TestAClosureLetsOutThoseInsideAndInThoseAllowed(t *testing.T) {
	s := crossroads(t, build.Priority, false)
	s.one("inside", car, 0, "WX", "XE")
	s.one("late", car, 20, "WX", "XE")
	s.one("bus", bus, 30, "SX", "XE")
	s.runTo(30)
	require.NoError(t, s.Queue(command.Closure{Place: command.OnRoad(s.road("XE"), 0), Allow: roads.Bus}))
	s.runTo(150)
	assert.Equal(t, []string{"inside", "bus"}, s.order)
	late, _ := s.vehicle("late")
	assert.Equal(t, s.lane("WX", 0), late.Motion.Lane, "it waits before the junction, not in it")
}

func TestAFireStopsOnlyItsOwnLevel(t *testing.T) {
	for z, passes := range map[float64]string{0: "above", 7: "below"} {
		s := built(t, build.Layout{
			Nodes: []build.Node{
				node("A", -200, 0), node("B", 200, 0), {Name: "C", Position: geom.Vec3{Y: -200, Z: 7}}, {Name: "D", Position: geom.Vec3{Y: 200, Z: 7}},
			},
			Ways: []build.Way{{From: 0, To: 1, Lanes: 1, Speed: townSpeed}, {From: 2, To: 3, Lanes: 1, Speed: townSpeed}},
		})
		s.one("below", car, 0, "AB")
		s.one("above", car, 0, "CD")
		s.runTo(1)
		require.NoError(t, s.Queue(command.Fire{Place: command.At(geom.Vec3{Z: z}), Radius: 10}))
		s.runTo(100)
		assert.Equal(t, []string{passes}, s.order)
	}
}
