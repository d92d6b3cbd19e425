package traffic_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

func atEachStep(t *testing.T, test func(*testing.T, ecs.Time)) {
	for _, step := range steps {
		t.Run(fmt.Sprintf("step %.3f", step.Seconds()), func(t *testing.T) {
			t.Parallel()
			test(t, step)
		})
	}
}

// SUMO gives 2,078 vehicles an hour.
func TestDischargeAtASignal(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		s := crossroads(t, build.Signals, false)
		s.config.Step = step
		s.stream("queue", 3000, 1e9, "WX", "XE")
		// The headways of a standing queue, from its fifth vehicle to its twentieth.
		var passed []float64
		var headways, count float64
		s.runTo(100)
		s.runTo(900, func() {
			if len(s.Events().Exits) > 0 {
				passed = append(passed, s.now())
			}
			if len(passed) > 0 && s.now()-passed[len(passed)-1] > 20 {
				if len(passed) >= 20 {
					headways, count = headways+passed[19]-passed[4], count+15
				}
				passed = nil
			}
		})
		require.GreaterOrEqual(t, count, 100.0)
		perHour := 3600 * count / headways
		t.Logf("%.0f vehicles an hour", perHour)
		assert.True(t, 1800 <= perHour && perHour <= 2300, perHour)
	})
}

// ring is a lane of about a kilometre with cars spread over it, and its length.
func ring(t *testing.T, step ecs.Time, cars int) (*scene, float64) {
	var layout build.Layout
	circle(&layout, 160, 4, false)
	s := built(t, layout)
	s.config.Step = step
	arcs := slices.Repeat([]string{"R0R1", "R1R2", "R2R3", "R3R0"}, 20)
	for i := range cars {
		flow := s.one(fmt.Sprint(i), car, 0, arcs[i%4:]...)
		flow.Depart, flow.SpeedFactor = demand.Departure{Place: demand.FreePlace}, 0
	}
	length := 0.0
	for _, lane := range s.config.Roads.Lanes {
		length += float64(lane.Length)
	}
	return s, length
}

// SUMO gives 2,008 vehicles an hour at 50 to the kilometre.
func TestCapacityOfARing(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		// The slowest driver sets the pace, so seeds differ.
		for seed := range uint64(4) {
			s, length := ring(t, step, 50)
			s.config.Seed = seed
			s.runTo(200)
			require.Equal(t, int64(50), s.Metrics().Traffic.Running)
			var speeds, samples float64
			s.runTo(400, func() { speeds, samples = speeds+*s.Metrics().Traffic.MeanSpeed, samples+1 })
			perHour := 3600 * speeds / samples * 50 / length
			t.Logf("%.0f vehicles an hour", perHour)
			assert.InEpsilon(t, 2008, perHour, 0.15)
		}
	})
}

// SUMO's ring is full at 133 vehicles to the kilometre.
func TestJamDensityOfARing(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		s, length := ring(t, step, 200)
		s.runTo(120)
		figures := s.Metrics().Traffic
		require.Positive(t, figures.Waiting)
		perKilometre := 1000 * float64(figures.Running) / length
		t.Logf("%.1f vehicles a kilometre", perKilometre)
		assert.InEpsilon(t, 133, perKilometre, 0.05)
	})
}
