//go:build conformance

package conformance_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// forEachHunt runs a test on two real maps with some seeds. Each has its own place for the player.
func forEachHunt(t *testing.T, test func(t *testing.T, work *workload.Navigation, config systems.Config)) {
	for _, name := range []string{"Berlin_0_1024", "brc202d"} {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(name, "/seed=", seed), func(t *testing.T) {
				work, err := workload.LoadNavigation(filepath.Join(os.Getenv("AFTERMATH_DATA"), "movingai"), name, seed)
				require.NoError(t, err)
				// The later problems are the longer ones, whose goals lie in the map's main region.
				long := work.Problems[len(work.Problems)/2:]
				target := work.Map.Centre(long[rng.Seed(seed).Below(len(long))].Goal)
				test(t, work, systems.Config{
					Seed: seed, Workers: 1, Terrain: work.Terrain.Grid(), Ground: work.Terrain.Config(),
					Player: &horde.Player{Preset: "street", Position: &target},
				})
			})
		}
	}
}

func TestScatteredSeekersArriveInTime(t *testing.T) {
	const seekers, near = 200, 10
	forEachHunt(t, func(t *testing.T, work *workload.Navigation, config systems.Config) {
		config.Hordes, config.Check = []command.Spawn{{Count: seekers, Reachable: true, Aggro: true}}, true
		sim, err := systems.New(config)
		require.NoError(t, err)
		defer sim.Close()
		target, finder := *config.Player.Position, work.Map.NewFinder()
		deadlines := map[rng.Key]float64{}
		for seeker := range sim.Seekers() {
			path := finder.Find(work.Map.CellAt(seeker.Position), work.Map.CellAt(target), 0)
			deadlines[seeker.Key] = 2*path.Length/horde.Street().Speed + 5
		}
		arrived, worst := 0, 0.0
		for len(deadlines) > 0 {
			require.NoError(t, sim.Step())
			now := sim.Clock().Now().Seconds()
			for identity, body := range sim.Horde().Bodies.All() {
				switch deadline, pending := deadlines[identity.Key]; {
				case pending && body.Position.Dist(target) <= near:
					arrived, worst = arrived+1, max(worst, now/deadline)
					delete(deadlines, identity.Key)
				case pending && now > deadline:
					t.Logf("a seeker is late at %v", body.Position)
					delete(deadlines, identity.Key)
				}
			}
		}
		t.Logf("%d of %d arrived in time, the slowest in %.2f of it", arrived, seekers, worst)
		require.GreaterOrEqual(t, arrived, seekers*99/100)
	})
}

func TestSettledCrowdKeepsItsDistance(t *testing.T) {
	forEachHunt(t, func(t *testing.T, _ *workload.Navigation, config systems.Config) {
		config.Hordes = []command.Spawn{{Count: 2000, Area: command.Disc(*config.Player.Position, 80), Reachable: true, Aggro: true}}
		sim, err := systems.New(config)
		require.NoError(t, err)
		defer sim.Close()
		require.NoError(t, workload.Tick(sim, int(2*ecs.Minute/ecs.MinStep)))
		var places []geom.Vec2
		for seeker := range sim.Seekers() {
			places = append(places, seeker.Position)
		}
		gaps := slices.Repeat([]float64{math.Inf(1)}, len(places))
		for i, a := range places {
			for j, b := range places[:i] {
				gaps[i], gaps[j] = min(gaps[i], a.Dist(b)), min(gaps[j], a.Dist(b))
			}
		}
		slices.Sort(gaps)
		t.Logf("the median distance to the nearest neighbour is %.2f m", gaps[len(gaps)/2])
		require.GreaterOrEqual(t, gaps[len(gaps)/2], horde.Street().Radius)
	})
}
