package scenarios_test

import (
	"bytes"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
)

// mostUpdates bounds the work of each run that is compared, in vehicles and seekers summed over ticks.
// A built-in that needs more is compared over its first ticks, and played to its end once.
const mostUpdates = 3_000_000

// TestBuiltins holds every built-in, present and future, to the engine's promises.
func TestBuiltins(t *testing.T) {
	require.NotEmpty(t, scenarios.Builtins())
	for _, name := range scenarios.Builtins() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario, err := scenarios.Load(name)
			require.NoError(t, err)
			assert.Equal(t, name, scenario.Spec.Name)
			assert.NotEmpty(t, scenario.Spec.Description)
			assert.Empty(t, scenario.Warnings)

			reference := start(t, scenario, scenarios.Options{Workers: 1, Check: true})
			hashes := []uint64{reference.Hash()} // by tick
			for !reference.Done() && updates(reference) < mostUpdates {
				require.NoError(t, reference.Step())
				hashes = append(hashes, reference.Hash())
			}
			meetsExpectations(t, reference)
			follow := func(t *testing.T, run *scenarios.Run, ticks int64) {
				t.Helper()
				for run.Clock().Tick < ticks {
					require.NoError(t, run.Step())
					require.Equal(t, hashes[run.Clock().Tick], run.Hash(), "tick %d", run.Clock().Tick)
				}
			}
			end, until := reference.Clock().Tick, reference.Clock().Now()

			if !reference.Done() {
				t.Run("to the end", func(t *testing.T) {
					run := start(t, scenario, scenarios.Options{})
					follow(t, run, end)
					play(t, run, ecs.Never)
					meetsExpectations(t, run)
				})
			}

			t.Run("several workers", func(t *testing.T) {
				follow(t, start(t, scenario, scenarios.Options{Workers: 3, Grain: 1}), end)
			})
			t.Run("rollback", func(t *testing.T) {
				run := start(t, scenario, scenarios.Options{Workers: 1})
				var early ecs.Snapshot
				follow(t, run, end/20)
				run.Snapshot(&early)
				follow(t, run, end/2)
				require.NoError(t, run.Restore(&early))
				require.Equal(t, hashes[end/20], run.Hash())
				follow(t, run, end)
				assert.Equal(t, reference.Metrics(), run.Metrics())
			})
			t.Run("save", func(t *testing.T) {
				first := start(t, scenario, scenarios.Options{Workers: 1})
				follow(t, first, end/3)
				meetsExpectations(t, first)
				var save bytes.Buffer
				require.NoError(t, first.Save(&save))
				second := start(t, scenario, scenarios.Options{Workers: 1})
				require.NoError(t, second.Load(&save))
				follow(t, second, end)
				assert.Equal(t, reference.Metrics(), second.Metrics())
			})
			t.Run("resolved", func(t *testing.T) {
				resolved, err := scenario.Resolved()
				require.NoError(t, err)
				run := start(t, load(t, string(resolved)), scenarios.Options{Workers: 1})
				play(t, run, until)
				assert.Equal(t, reference.Hash(), run.Hash())
			})
			t.Run("other seeds and variants", func(t *testing.T) {
				settings := []scenarios.Setting{scenarios.Set("seed", "2"), scenarios.Set("seed", "3")}
				for _, variant := range scenario.Variants {
					settings = append(settings, scenarios.Set("variant", strconv.Quote(variant)))
				}
				for _, setting := range settings {
					other, err := scenarios.Load(name, setting)
					require.NoError(t, err)
					run := start(t, other, scenarios.Options{Workers: 1})
					play(t, run, until)
					meetsExpectations(t, run)
				}
			})
		})
	}
}

func updates(run *scenarios.Run) int64 {
	metrics := run.Metrics()
	return metrics.Traffic.Updates + metrics.Horde.Updates
}

func meetsExpectations(t *testing.T, run *scenarios.Run) {
	t.Helper()
	spec := run.Scenario.Spec
	require.NotEmpty(t, run.Verdicts())
	for _, verdict := range run.Verdicts() {
		assert.True(t, verdict.Holds, "seed %d %s: %s with %v", spec.Seed, spec.Variant, verdict.Expect, verdict.Read)
	}
}
