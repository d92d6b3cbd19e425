//go:build conformance

package conformance_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/nav"
)

// forEachMovingAIMap runs a test on each map that has a .scen file.
func forEachMovingAIMap(t *testing.T, test func(t *testing.T, folder, name string)) {
	folder := filepath.Join(os.Getenv("AFTERMATH_DATA"), "movingai")
	lists, err := filepath.Glob(filepath.Join(folder, "*.map.scen"))
	require.NoError(t, err)
	require.NotEmpty(t, lists, "AFTERMATH_DATA must name a folder that holds movingai/*.map.scen")
	for _, list := range lists {
		name := strings.TrimSuffix(filepath.Base(list), ".map.scen")
		t.Run(name, func(t *testing.T) { test(t, folder, name) })
	}
}

func TestSimPathMatchesEveryPublishedLength(t *testing.T) {
	forEachMovingAIMap(t, func(t *testing.T, folder, name string) {
		path := filepath.Join(folder, name+".map")
		problems, err := movingai.ReadScenario(path + ".scen")
		require.NoError(t, err)
		command := exec.Command("go", "run", "../cmd/sim", "path", path, path+".scen")
		command.Stderr = os.Stderr
		output, err := command.Output()
		require.NoError(t, err)
		lines := strings.Fields(string(output))
		require.Len(t, lines, len(problems))
		for i, problem := range problems {
			length, err := strconv.ParseFloat(lines[i], 64)
			require.NoError(t, err)
			// Some files give only six figures.
			require.InDelta(t, problem.Length, length, 5.1e-6*problem.Length, "line %d", problem.Line)
		}
	})
}

// A point that follows a field arrives, without touching rock, by a way not much longer than the shortest.
func TestFieldsLeadAcrossRealMaps(t *testing.T) {
	const followers, step, detour = 200, 0.25, 1.15
	forEachMovingAIMap(t, func(t *testing.T, folder, name string) {
		work, err := workload.LoadNavigation(folder, name, 1)
		require.NoError(t, err)
		field, err := work.Map.NewField(nav.DefaultFieldConfig())
		require.NoError(t, err)
		var travelled, shortest float64
		for i := range followers {
			problem := work.Problems[i*len(work.Problems)/followers]
			at, target := work.Map.Centre(problem.Start), work.Map.Centre(problem.Goal)
			field.Update(target, math.Inf(1))
			for limit := travelled + 2*problem.Length + 10; work.Map.CellAt(at) != problem.Goal; travelled += step {
				aim, advice := field.Guide(at)
				if advice == nav.Beyond || travelled > limit {
					t.Fatalf("line %d: the follower is at %v with advice %d", problem.Line, at, advice)
				}
				at = at.Add(aim.Sub(at).Unit().Scale(step))
			}
			shortest += problem.Length
		}
		t.Logf("followers went %.3f times as far as the shortest paths", travelled/shortest)
		require.Less(t, travelled, detour*shortest)
	})
}
