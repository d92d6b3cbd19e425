package horde_test

import (
	"context"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/gen/cave"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

const substep = 1.0 / 60

func at(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// yard returns an open grid with some walls.
func yard(width, height int, walls ...image.Rectangle) *terrain.Grid {
	grid, err := terrain.NewGrid(width, height)
	if err != nil {
		panic(err)
	}
	for _, wall := range walls {
		grid.Fill(wall, true)
	}
	return grid
}

func cavern(t *testing.T, seed uint64) *terrain.Grid {
	config := cave.DefaultConfig()
	config.Width, config.Height = 200, 140
	world, err := cave.Generate(context.Background(), seed, config)
	require.NoError(t, err)
	return world.Solid()
}

// street and inCave return audited configs for the two presets, on their own cells.
func street(grid *terrain.Grid, player geom.Vec2, hordes ...command.Spawn) systems.Config {
	return systems.Config{
		Seed: 1, Workers: 1, Check: true, Terrain: grid, Ground: terrain.DefaultConfig(1),
		Player: &horde.Player{Preset: "street", Position: &player}, Hordes: hordes,
	}
}

func inCave(grid *terrain.Grid, player geom.Vec2, hordes ...command.Spawn) systems.Config {
	config := street(grid, player, hordes...)
	config.Ground, config.Player.Preset = terrain.DefaultConfig(3), "cave"
	return config
}

// forBothPresets runs a test whose positions are in cells, to be scaled by the cell that it is given.
func forBothPresets(t *testing.T, test func(t *testing.T, configure configurer, preset horde.Preset, cell float64)) {
	t.Run("street", func(t *testing.T) { test(t, street, horde.Street(), 1) })
	t.Run("cave", func(t *testing.T) { test(t, inCave, horde.Cave(), 3) })
}

type configurer func(grid *terrain.Grid, player geom.Vec2, hordes ...command.Spawn) systems.Config

// tuned returns a config whose player's preset has been changed.
func tuned(config systems.Config, change func(*horde.Preset)) systems.Config {
	preset := horde.Presets()[config.Player.Preset]
	change(&preset)
	config.Horde.Presets = map[string]horde.Preset{config.Player.Preset: preset}
	return config
}

func hunters(count int, area command.Area) command.Spawn {
	return command.Spawn{Count: count, Area: area, Aggro: true}
}

func hunter(place geom.Vec2) command.Spawn { return hunters(1, command.Disc(place, 0)) }

// game is a simulation that fails its test on any error.
type game struct {
	*systems.Sim
	t *testing.T
}

func start(t *testing.T, config systems.Config) game {
	t.Helper()
	sim, err := systems.New(config)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return game{sim, t}
}

func (g game) do(commands ...command.Command) {
	g.t.Helper()
	for _, c := range commands {
		require.NoError(g.t, g.Queue(c))
	}
}

// tick queues some commands and runs one tick.
func (g game) tick(commands ...command.Command) {
	g.t.Helper()
	g.do(commands...)
	require.NoError(g.t, g.Step())
}

// until runs until a condition holds after a tick, for at most some seconds, and reports whether it did.
func (g game) until(seconds float64, done func() bool) bool {
	g.t.Helper()
	for range g.Clock().Ticks(ecs.Seconds(seconds)) {
		if g.tick(); done() {
			return true
		}
	}
	return false
}

// watch runs for some seconds, and looks after each tick.
func (g game) watch(seconds float64, look func()) {
	g.t.Helper()
	g.until(seconds, func() bool {
		look()
		return false
	})
}

func (g game) wait(seconds float64) {
	g.t.Helper()
	g.watch(seconds, func() {})
}

func (g game) seekers() []horde.View { return slices.Collect(g.Seekers()) }

func (g game) only() horde.View {
	g.t.Helper()
	seekers := g.seekers()
	require.Len(g.t, seekers, 1)
	return seekers[0]
}

func (g game) player() horde.View {
	view, _ := g.Player()
	return view
}

func (g game) countIn(area command.Area) int { return int(g.Horde().CountIn(&area)) }

// gaps returns each seeker's distance to its nearest neighbour, in order of size.
func (g game) gaps() []float64 {
	seekers := g.seekers()
	gaps := slices.Repeat([]float64{math.Inf(1)}, len(seekers))
	for i := range seekers {
		for j := range i {
			gap := seekers[i].Position.Dist(seekers[j].Position)
			gaps[i], gaps[j] = min(gaps[i], gap), min(gaps[j], gap)
		}
	}
	slices.Sort(gaps)
	return gaps
}

func angleBetween(a, b geom.Vec2) float64 { return math.Abs(math.Atan2(a.Cross(b), a.Dot(b))) }
