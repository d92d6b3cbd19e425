package scenarios_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
)

// town is the first two lines of most test scenarios.
const town = "world: {grid: {size: 3}}\ntraffic: {cars: 20}\n"

// write makes files, given as names and contents in turn, and returns the path of the first.
func write(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.WriteFile(path, []byte(files[i+1]), 0o666))
	}
	return filepath.Join(dir, files[0])
}

func load(t *testing.T, text string, settings ...scenarios.Setting) *scenarios.Scenario {
	t.Helper()
	scenario, err := scenarios.Load(write(t, "s.yaml", text), settings...)
	require.NoError(t, err)
	return scenario
}

func start(t *testing.T, scenario *scenarios.Scenario, options scenarios.Options) *scenarios.Run {
	t.Helper()
	run, err := scenario.Start(options)
	require.NoError(t, err)
	t.Cleanup(func() { run.Close() })
	return run
}

// play runs until a time, or to the end if that is sooner, and returns the hazards that began.
func play(t *testing.T, run *scenarios.Run, until ecs.Time) (begun []event.Hazard) {
	t.Helper()
	for run.Clock().Now() < until && !run.Done() {
		require.NoError(t, run.Step())
		begun = append(begun, run.Events().HazardsBegun...)
	}
	return begun
}
