package audit_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

// TestEachInvariantCanFail breaks a healthy city in one way at a time.
func TestEachInvariantCanFail(t *testing.T) {
	layout, err := build.Grid{Columns: 3, Rows: 3, Block: 150, Lanes: 1, Speed: 14}.Layout()
	require.NoError(t, err)
	network, err := layout.Build()
	require.NoError(t, err)
	crossing := roads.LaneID(0)
	isCrossing := func(c roads.Conflict) bool { return c.Apart == 0 && !c.Merges && c.Start > 0 }
	for !slices.ContainsFunc(network.Conflicts(crossing), isCrossing) {
		crossing++
	}
	conflict := network.Conflicts(crossing)[slices.IndexFunc(network.Conflicts(crossing), isCrossing)]

	for name, c := range map[string]struct {
		want  string
		fresh bool // the auditor has not seen the tick before, so that the harm is no jump
		harm  func(a, b *components.Motion)
	}{
		"jump":     {"jumped from", false, func(a, _ *components.Motion) { a.Offset /= 2 }},
		"rocket":   {"went from", false, func(a, _ *components.Motion) { a.Speed += 10 }},
		"NaN":      {"Motion.Speed is NaN", false, func(a, _ *components.Motion) { a.Speed = float32(math.NaN()) }},
		"off road": {"may not be", true, func(a, _ *components.Motion) { a.Offset = 1000 }},
		"shunt":    {"overlaps", true, func(a, b *components.Motion) { *b = components.Motion{Lane: a.Lane, Offset: a.Offset - 1} }},
		"crash": {"overlaps", true, func(a, b *components.Motion) {
			*a, *b = components.Motion{Lane: crossing, Offset: conflict.End}, components.Motion{Lane: conflict.Foe(crossing), Offset: conflict.FoeEnd}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			sim := healthy(t, network, c.fresh)
			require.NoError(t, sim.World().Schedule().Append(ecs.System{Name: "harm", Run: func() {
				views, motions := slices.Collect(sim.Vehicles()), sim.Traffic().Motions
				c.harm(motions.Get(views[0].Entity), motions.Get(views[1].Entity))
			}}))
			broken(t, sim.Step(), c.want)
		})
	}

	t.Run("lost vehicle", func(t *testing.T) {
		sim := healthy(t, network, false)
		require.NoError(t, sim.World().Schedule().Append(ecs.System{Name: "harm", Run: func() {
			sim.Traffic().Motions.Remove(slices.Collect(sim.Vehicles())[0].Entity)
		}}))
		broken(t, sim.Step(), "20 vehicles were loaded")
	})
	t.Run("driving through fire", func(t *testing.T) {
		sim := healthy(t, network, false)
		require.NoError(t, sim.World().Schedule().Replace(systems.Impact, ecs.System{Name: "harmless", Run: func() {}}))
		require.NoError(t, sim.Queue(command.Fire{Place: command.At(slices.Collect(sim.Vehicles())[0].Front), Radius: 20}))
		broken(t, sim.Step(), "is in a fire")
	})
}

func healthy(t *testing.T, network *roads.Network, fresh bool) *systems.Sim {
	sim, err := systems.New(systems.Config{Workers: 1, Roads: network, Wanderers: traffic.Wanderers{Cars: 20}, Check: true})
	require.NoError(t, err)
	for range 10 {
		require.NoError(t, sim.Step())
	}
	if fresh {
		var now ecs.Snapshot
		sim.Snapshot(&now)
		require.NoError(t, sim.Restore(&now))
	}
	return sim
}

func broken(t *testing.T, err error, want string) {
	t.Helper()
	var invariant *systems.InvariantError
	require.ErrorAs(t, err, &invariant)
	require.ErrorContains(t, err, want)
}
