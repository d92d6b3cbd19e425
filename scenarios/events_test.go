package scenarios_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
)

func hazardsOf(t *testing.T, text string, settings ...scenarios.Setting) []event.Hazard {
	t.Helper()
	return play(t, start(t, load(t, text, settings...), scenarios.Options{Workers: 1}), ecs.Never)
}

func TestEventsFireOnTime(t *testing.T) {
	for timing, want := range map[string][]float64{
		"at: 0":                                  {0},
		"at: 1.2":                                {1.5},
		"at: 5, enabled: false":                  nil,
		"at: 5, every: 10, times: 3":             {5, 15, 25},
		"every: 1.2, until: 3":                   {0, 1.5, 3},
		"when: time >= 7.2":                      {8},
		"when: time >= 2, at: 9":                 {9},
		"when: time >= 20, until: 10":            nil,
		"when: time == 4, every: 2, times: 2":    {4, 6},
		"when: traffic.mean_duration_s != 12345": nil,
	} {
		var got []float64
		for _, hazard := range hazardsOf(t, town+"duration: 30\nevents: [{"+timing+", fire: {road: A0B0}}]") {
			got = append(got, hazard.Began.Seconds())
		}
		assert.Equal(t, want, got, timing)
	}
}

func TestClearEndsOnlyItsEventsHazards(t *testing.T) {
	run := start(t, load(t, town+`events:
  - {name: a, at: 1, wreck: {road: A0B0}}
  - {name: b, at: 1, wreck: {road: B1C1, lanes: [1]}}
  - {at: 5, clear: a}`), scenarios.Options{})
	play(t, run, 4*ecs.Second)
	assert.EqualValues(t, 3, run.Metrics().Hazards.Active)
	play(t, run, 6*ecs.Second)
	assert.EqualValues(t, 1, run.Metrics().Hazards.Active)
}

func TestRandomEventsAreTheSameAcrossVariants(t *testing.T) {
	const text = town + `duration: 10m
events:
  - {name: other, enabled: false, rate: 100, closure: {road: A0B0, for: 1}}
  - {name: sparks, rate: 1200, within: 150, fire: {position: [200, 200], radius: 1, for: 1}}`
	type spark struct {
		began ecs.Time
		at    geom.Vec2
	}
	sparks := func(settings ...scenarios.Setting) (list []spark) {
		for _, hazard := range hazardsOf(t, text, settings...) {
			if hazard.Kind.Physical() {
				list = append(list, spark{hazard.Began, hazard.Footprint.Box.Centre})
			}
		}
		return list
	}
	first := sparks()
	assert.InDelta(t, 200, len(first), 45)
	spread := geom.EmptyRect()
	for _, s := range first {
		assert.LessOrEqual(t, s.at.Dist(geom.Vec2{X: 200, Y: 200}), 150.01)
		spread = spread.With(s.at)
	}
	assert.Greater(t, min(spread.Size().X, spread.Size().Y), 250.0)
	assert.Equal(t, first, sparks(scenarios.Set("events.other.enabled", "true"), scenarios.Set("traffic.cars", "5")))
	assert.NotEqual(t, first, sparks(scenarios.Set("seed", "2")))
}

func TestSaveTakesAnotherFutureButNotAnotherPast(t *testing.T) {
	const text = town + `duration: 60
events:
  - {name: past, at: 5, wreck: {road: A0B0, for: 40}}
  - {name: series, at: 10, every: 15, closure: {road: B1C1, for: 5}}
  - {name: watch, when: time > 12, fire: {road: B1B2, for: 9}}
  - {name: future, at: 30, fire: {road: A1B1}}`
	warm := start(t, load(t, text), scenarios.Options{})
	play(t, warm, 30*ecs.Second)
	var save bytes.Buffer
	require.NoError(t, warm.Save(&save))

	for _, c := range []struct{ key, value, refusal string }{
		{"events.future.fire.road", "B0B1", ""},
		{"events.future.enabled", "false", ""},
		{"events.future.at", "29.8", ""},
		{"events.series.times", "2", ""},
		{"duration", "90", ""},
		{"tuning.traffic.bus_dwell", "5", ""},
		{"events.future.at", "29.5", "event future differs"},
		{"events.past.at", "6", "event past differs"},
		{"events.past.at", "50", "event past differs"},
		{"events.past.wreck.for", "41", "event past differs"},
		{"events.past.enabled", "false", "had an event at 5s"},
		{"events.series.times", "1", "event series differs"},
		{"events.watch.when", "time > 13", "event watch differs"},
		{"seed", "2", "seed"},
		{"traffic.cars", "21", "wanderers"},
		{"step", "1", "step"},
		{"world.grid.block", "150", "network"},
		{"traffic.trips.per_hour", "10", "demand"},
	} {
		t.Run(c.key+"="+c.value, func(t *testing.T) {
			changed := load(t, text, scenarios.Set(c.key, c.value))
			resumed := start(t, changed, scenarios.Options{})
			err := resumed.Load(bytes.NewReader(save.Bytes()))
			if c.refusal != "" {
				require.ErrorContains(t, err, c.refusal)
				return
			}
			require.NoError(t, err)
			straight := start(t, changed, scenarios.Options{})
			play(t, resumed, ecs.Never)
			play(t, straight, ecs.Never)
			assert.Equal(t, straight.Hash(), resumed.Hash())
		})
	}
}
