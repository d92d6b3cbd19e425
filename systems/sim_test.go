package systems_test

import (
	"bytes"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/build"
)

func town(t *testing.T, side, cars int) systems.Config {
	layout, err := build.Grid{Columns: side, Rows: side, Block: 150, Lanes: 2, Speed: 14}.Layout()
	require.NoError(t, err)
	network, err := layout.Build()
	require.NoError(t, err)
	return systems.Config{Seed: 1, Workers: 1, Roads: network, Wanderers: traffic.Wanderers{Cars: cars, Buses: 4}}
}

func runTown(t *testing.T, config systems.Config, ticks int) *systems.Sim {
	sim, err := systems.New(config)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	runOn(t, sim, ticks)
	return sim
}

func runOn(t *testing.T, sim *systems.Sim, ticks int) {
	for range ticks {
		if err := sim.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALargeFleetIsTheSameOnAnyWorkers(t *testing.T) {
	config := town(t, 16, 5000)
	want := runTown(t, config, 120).Hash()
	config.Workers = 2
	assert.Equal(t, want, runTown(t, config, 120).Hash())
	config.Seed++
	assert.NotEqual(t, want, runTown(t, config, 120).Hash())
}

func TestTaggingVehiclesChangesNothingElse(t *testing.T) {
	type marked struct{ Since ecs.Time }
	plain, tagged := runTown(t, town(t, 4, 100), 300), runTown(t, town(t, 4, 100), 100)
	marks := ecs.Register[marked](tagged.World(), "marked")
	for v := range tagged.Vehicles() {
		if v.Vehicle.Number%3 == 0 {
			marks.Add(v.Entity, marked{})
		}
	}
	runOn(t, tagged, 200)
	assert.Positive(t, marks.Count())
	assert.Equal(t, plain.Metrics(), tagged.Metrics())
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	sim := runTown(t, town(t, 8, 1000), 1000)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	assert.Zero(t, testing.AllocsPerRun(1, func() { runOn(t, sim, 500) }))
}

func TestAQueuedCommandSurvivesASave(t *testing.T) {
	config := town(t, 3, 30)
	first, second := runTown(t, config, 20), runTown(t, config, 0)
	require.NoError(t, first.Queue(command.Wreck{Place: command.OnRoad(0, 50)}))
	var save bytes.Buffer
	require.NoError(t, first.Save(&save))
	require.NoError(t, second.Load(&save))
	runOn(t, second, 1)
	assert.Equal(t, int64(2), second.Metrics().Hazards.Active)
}

func TestASaveForAnotherWorldIsRefused(t *testing.T) {
	var save bytes.Buffer
	require.NoError(t, runTown(t, town(t, 3, 30), 20).Save(&save))
	for want, change := range map[string]func(*systems.Config){
		"different seed":                func(c *systems.Config) { c.Seed++ },
		"different road network":        func(c *systems.Config) { c.Roads = town(t, 4, 0).Roads },
		"different number of wanderers": func(c *systems.Config) { c.Wanderers.Taxis++ },
		"step of 0.5s, not 1s":          func(c *systems.Config) { c.Step = ecs.Second },
	} {
		config := town(t, 3, 30)
		change(&config)
		require.ErrorContains(t, runTown(t, config, 0).Load(bytes.NewReader(save.Bytes())), want)
	}
}

func TestBadCommandsAndSettingsAreRefused(t *testing.T) {
	sim := runTown(t, town(t, 3, 0), 0)
	for want, c := range map[string]command.Command{
		"no such road":   command.Wreck{Place: command.OnRoad(999, 0)},
		"has no lane 2":  command.Wreck{Place: command.OnRoad(0, 0, 2)},
		"has no offset":  command.Closure{Place: command.OnRoad(0, 5000)},
		"not on the map": command.Fire{Place: command.At(geom.Vec3{X: math.NaN()})},
		"radius must be": command.Fire{Place: command.OnRoad(0, 0), Radius: -1},
		"cannot last":    command.Fire{Place: command.OnRoad(0, 0), For: -1},
		"not a command":  nil,
	} {
		require.ErrorContains(t, sim.Queue(c), want)
	}
	for want, spoil := range map[string]func(*systems.Config){
		"wanderers":        func(c *systems.Config) { c.Wanderers.Cars = traffic.MaxVehicles + 1 },
		"patience must be": func(c *systems.Config) { c.Traffic = traffic.DefaultConfig(); c.Traffic.Patience = math.NaN() },
		"two probes":       func(c *systems.Config) { c.Probes = []measure.Probe{{Name: "p"}, {Name: "p"}} },
	} {
		config := town(t, 3, 0)
		spoil(&config)
		_, err := systems.New(config)
		require.ErrorContains(t, err, want)
	}
}
