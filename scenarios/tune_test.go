package scenarios_test

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/tuning"
	"github.com/aftermath/aftermath/world/rng"
)

const (
	busyTown = `
duration: 3m
world: {grid: {size: 3, block: 100, lanes: 2}}
traffic: {cars: 90, buses: 4, taxis: 10, trips: {per_hour: 900}}
events: [{at: 20s, wreck: {road: B1C1, for: 1m}}]
`
	skirmish = `
duration: 3s
world: {terrain: {width: 60, height: 60, cell: 3}, shapes: [{rect: [[100, 20], [130, 160]]}]}
player: {position: [60, 90]}
events:
  - {at: 0.1s, spawn: {count: 30, center: [160, 90], radius: 20, aggro: true}}
  - {every: 0.2s, shoot: {position: [180, 90]}}
  - {at: 1s, move: {position: [40, 30]}}
`
)

// untuned returns the parts of the state, but for the list of what has been tuned.
func untuned(run *scenarios.Run) []ecs.Part {
	return slices.DeleteFunc(run.World().Parts(), func(p ecs.Part) bool { return p.Name == "tuning" })
}

func TestTuningAtTheStartIsLikeSettingTheKey(t *testing.T) {
	for text, sections := range map[string][]string{busyTown: {"tuning."}, skirmish: {"tuning.", "presets.cave.", "weapons.shotgun."}} {
		scenario := load(t, text)
		plain := start(t, scenario, scenarios.Options{Workers: 1})
		play(t, plain, ecs.Never)
		tried, mattered := 0, 0
		for _, knob := range plain.Tuning().Knobs() {
			// These two are read when the scenario loads, for the player and the built-in weapons.
			early := strings.HasSuffix(knob.Name, "player.health") || strings.HasSuffix(knob.Name, "weapon_scale")
			value := map[tuning.Kind]float64{tuning.Number: knob.Start * 0.75, tuning.Whole: knob.Start + 1, tuning.Switch: 1 - knob.Start}[knob.Kind]
			if early || !slices.ContainsFunc(sections, func(s string) bool { return strings.HasPrefix(knob.Name, s) }) ||
				plain.Tuning().Check(knob.To(value)) != nil {
				continue
			}
			typed := fmt.Sprint(value)
			if knob.Kind == tuning.Switch {
				typed = fmt.Sprint(value == 1)
			}
			tuned := start(t, scenario, scenarios.Options{Workers: 1})
			require.NoError(t, tuned.Queue(knob.To(value)))
			set := start(t, load(t, text, scenarios.Set(knob.Name, typed)), scenarios.Options{Workers: 1})
			play(t, tuned, ecs.Never)
			play(t, set, ecs.Never)
			assert.True(t, slices.Equal(untuned(set), untuned(tuned)), knob.Name)
			if tried++; !slices.Equal(untuned(plain), untuned(tuned)) {
				mattered++
			}
		}
		assert.Greater(t, mattered, tried/4, "too few of the %d knobs matter here for this to show much", tried)
	}
}

func TestTuningIsRolledBackAndSaved(t *testing.T) {
	scenario := load(t, skirmish+"  - {at: 1s, tune: {key: presets.cave.speed, value: 20}}\n")
	run := start(t, scenario, scenarios.Options{})
	speed, err := run.Tuning().Named("presets.cave.speed")
	require.NoError(t, err)
	var before ecs.Snapshot
	var after bytes.Buffer
	play(t, run, ecs.Second/2)
	run.Snapshot(&before)
	play(t, run, 2*ecs.Second)
	require.Equal(t, 20.0, speed.Value())
	require.NoError(t, run.Save(&after))
	play(t, run, ecs.Never)
	want := run.Hash()
	for seeker := range run.Seekers() {
		assert.True(t, seeker.Pushed || seeker.Velocity.Len() < 20.001)
	}

	require.NoError(t, run.Restore(&before))
	assert.Equal(t, 60.0, speed.Value())
	play(t, run, ecs.Never)
	assert.Equal(t, want, run.Hash())

	loaded := start(t, scenario, scenarios.Options{})
	require.NoError(t, loaded.Load(&after))
	play(t, loaded, ecs.Never)
	assert.Equal(t, want, loaded.Hash())
}

func TestBadTuningIsRefused(t *testing.T) {
	run := start(t, load(t, skirmish), scenarios.Options{})
	tune := func(name string, value float64) error {
		return run.Queue(command.Tune{Knob: rng.Name(name), Value: value})
	}
	hash := run.Hash()
	require.ErrorContains(t, tune("tuning.traffic.patience", 5), "no tuning value")
	require.ErrorContains(t, tune("presets.cave.field.block", 5), "no tuning value")
	require.ErrorContains(t, tune("presets.cave.speed", -1), "presets.cave: speed must be from")
	require.ErrorContains(t, tune("presets.cave.speed", math.NaN()), "must be a number")
	require.ErrorContains(t, tune("presets.cave.radius", 1000), "too large or fast")
	require.ErrorContains(t, tune("weapons.dart.pellets", 1.5), "whole number")
	require.ErrorContains(t, tune("presets.cave.pack.min_size", 9), "max_size")
	assert.Equal(t, hash, run.Hash())

	require.NoError(t, tune("presets.cave.pack.max_size", 9))
	require.NoError(t, tune("presets.cave.pack.min_size", 9), "it may rely on one that is queued")

	for event, want := range map[string]string{
		"{key: presets.cave.sped, value: 1}":   `s.yaml:9: events.3.tune.key: "presets.cave.sped" is not a value that can be tuned during a run; did you mean "presets.cave.speed"?`,
		"{key: presets.cave.speed, value: -1}": "s.yaml:9: events.3.tune.value: presets.cave: speed must be from",
	} {
		_, err := scenarios.Load(write(t, "s.yaml", skirmish+"  - {at: 1s, tune: "+event+"}\n"))
		assert.ErrorContains(t, err, want)
	}
}
