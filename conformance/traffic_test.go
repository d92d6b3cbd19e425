//go:build conformance

package conformance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/measure"
)

// driveCity runs a SUMO input with the invariants checked at every tick. It also times each vehicle's
// standing by itself, so that a lock which the engine fails to report still fails the test.
func driveCity(t *testing.T, file string, settings ...scenarios.Setting) measure.Traffic {
	const longestStand = 10 * ecs.Minute
	require.NotEmpty(t, os.Getenv("AFTERMATH_DATA"), "AFTERMATH_DATA must name the folder of real inputs")
	scenario, err := scenarios.Load(filepath.Join(os.Getenv("AFTERMATH_DATA"), "sumo", file), settings...)
	require.NoError(t, err)
	sim, err := scenario.Start(scenarios.Options{Workers: 1, Check: true})
	require.NoError(t, err)
	defer sim.Close()

	lastMoved := map[ecs.Entity]ecs.Time{}
	for !sim.Done() {
		require.NoError(t, sim.Step())
		require.Empty(t, sim.Events().Gridlocks)
		now := sim.Clock().Now()
		for identity, motion := range sim.Traffic().Motions.All() {
			if since, seen := lastMoved[identity.Entity]; !seen || motion.Speed > 1 {
				lastMoved[identity.Entity] = now
			} else if now-since > longestStand {
				t.Fatalf("a vehicle has stood on %q since %v", sim.Roads().LaneName(motion.Lane), since)
			}
		}
	}
	figures := sim.Metrics().Traffic
	assert.Zero(t, figures.Collisions)
	assert.Zero(t, figures.Unroutable)
	return figures
}

func TestCitiesMatchSUMO(t *testing.T) {
	// SUMO 1.15 at a step of 0.5 s.
	for _, city := range []struct {
		file                  string
		arrived, meanDuration float64
	}{{"acosta/acosta.sumocfg", 8025, 219}, {"ingolstadt21/ingolstadt21.sumocfg", 4024, 275}} {
		for seed := 1; seed <= 3; seed++ {
			t.Run(fmt.Sprint(filepath.Dir(city.file), " seed ", seed), func(t *testing.T) {
				t.Parallel()
				figures := driveCity(t, city.file, scenarios.Set("seed", fmt.Sprint(seed)))
				t.Logf("%d arrived, in %.0f s on average", figures.Arrived, *figures.MeanDuration)
				assert.InEpsilon(t, city.arrived, figures.Arrived, 0.05)
				assert.InEpsilon(t, city.meanDuration, *figures.MeanDuration, 0.2)
				assert.Zero(t, figures.Removed)
			})
		}
	}
}

func TestNetworksCarryWanderers(t *testing.T) {
	for _, file := range []string{
		"badhersfeld/osm_edited.net.xml.gz", "converted/borough_lefthand.net.xml", "converted/monaco_layers.net.xml.gz",
		"acosta/acosta_buslanes.net.xml", "ingolstadt21/ingolstadt21.net.xml",
	} {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			figures := driveCity(t, file, scenarios.Set("duration", "30m"))
			t.Logf("%d running at %.1f m/s on average", figures.Running, *figures.MeanSpeed)
			assert.Positive(t, figures.Running)
		})
	}
}
