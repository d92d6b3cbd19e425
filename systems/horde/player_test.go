package horde_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
)

func (g game) stopped() bool { return g.player().Velocity == geom.Vec2{} && g.Horde().Path() == nil }

func TestPlayerWalksRoundAWallAndGlidesToAStop(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		goal := at(80, 10).Scale(cell)
		g := start(t, configure(yard(100, 60, image.Rect(50, 0, 51, 40)), at(20, 10).Scale(cell)))
		g.tick(command.Move{To: goal})
		assert.LessOrEqual(t, len(g.Horde().Path()), 4)
		g.wait(0.5)
		assert.InEpsilon(t, preset.Player.Speed, g.player().Velocity.Len(), 1e-6)
		require.True(t, g.until(110*cell/preset.Player.Speed, func() bool { return g.Horde().Path() == nil }))
		assert.Positive(t, g.player().Velocity.Len(), "it does not stop dead")
		require.True(t, g.until(1, g.stopped))
		assert.Less(t, g.player().Position.Dist(goal), preset.Player.Arrival)
	})
}

func TestPlayerArcsAndNeverOrbits(t *testing.T) {
	for angle := 0.0; angle < 2*math.Pi; angle += 0.4 {
		for _, distance := range []float64{5, 13, 20, 60} {
			g := start(t, inCave(yard(100, 100), at(100, 150)))
			g.do(command.Move{To: at(290, 150)})
			g.wait(0.5)
			goal, before := g.player().Position.Add(at(math.Cos(angle), math.Sin(angle)).Scale(distance)), g.player().Velocity
			g.do(command.Move{To: goal})
			require.True(t, g.until(2, func() bool {
				now := g.player().Velocity
				require.LessOrEqual(t, angleBetween(before, now), 9*substep+1e-9)
				before = now
				return g.Horde().Path() == nil
			}))
		}
	}
}

func TestPlayerReachesAnywhereInACave(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		for seed := range uint64(3) {
			g := start(t, configure(cavern(t, seed), at(100, 70).Scale(cell)))
			ways, err := nav.NewMap(g.Terrain().Grid(), g.Terrain().Frame, preset.Field.Clearance)
			require.NoError(t, err)
			for trip := range uint64(12) {
				key := rng.Seed(seed).With(trip)
				click := at(key.Between(0, 200), key.With(1).Between(0, 140)).Scale(cell)
				goal, _ := ways.Nearest(click)
				from, _ := ways.Snap(ways.CellAt(g.player().Position))
				path := ways.NewFinder().Find(from, ways.CellAt(goal), 0)
				if path.Outcome != nav.Found {
					continue
				}
				g.do(command.Move{To: click})
				require.True(t, g.until(1.3*path.Length*cell/preset.Player.Speed+2, g.stopped), fmt.Sprint(seed, trip))
				require.Less(t, g.player().Position.Dist(goal), 2*preset.Player.Arrival)
			}
		}
	})
}

func TestPlayerThreadsTheNarrowestPassages(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		grid, end := slalom(preset)
		g := start(t, configure(grid, at(25, 8).Scale(cell)))
		g.do(command.Move{To: at(end+10, 8).Scale(cell)})
		require.True(t, g.until(2*110*cell/preset.Player.Speed+2, g.stopped))
		assert.Greater(t, g.player().Position.X, end*cell)
	})
}

func TestHeldButtonRepathsSevenTimesASecond(t *testing.T) {
	for held, paths := range map[bool]float64{true: 21, false: 180} {
		g := start(t, inCave(yard(300, 100), at(20, 150)))
		for tick := range 180 {
			g.tick(command.Move{To: at(800, float64(50+tick)), Held: held})
		}
		assert.InDelta(t, paths, g.Metrics().Player.Paths, 1)
	}
}

func TestPlayerTakesABreachThatOpensOnTheWay(t *testing.T) {
	g := start(t, street(yard(100, 200, image.Rect(50, 0, 51, 190)), at(40, 10)))
	g.tick(command.Move{To: at(60, 10)})
	g.tick(command.Carve{Centre: at(50, 10), Radius: 4})
	require.True(t, g.until(6, g.stopped))
	assert.InDelta(t, 60, g.player().Position.X, 1.5)
}

func TestFacingFollowsTheAimAndAFreshPressSnapsIt(t *testing.T) {
	south := at(0, 1)
	g := start(t, inCave(yard(100, 100), at(150, 150)))
	g.tick(command.Aim{At: at(150, 1e8)})
	assert.InDelta(t, 40*substep, angleBetween(g.player().Facing, at(1, 0)), 1e-9)
	g.wait(2 * substep)
	assert.Equal(t, south, g.player().Facing)

	g.tick(command.Shoot{At: at(150, 0), Held: true})
	assert.Equal(t, south, g.Events().Shots[0].Direction, "a held button fires along the facing")
	g.wait(1)
	g.tick(command.Shoot{At: at(0, 150)})
	assert.Equal(t, at(-1, 0), g.Events().Shots[0].Direction)
}

func TestWallDeflectsThePlayerAndTakesItsSteering(t *testing.T) {
	// It turns too slowly to miss the wall that it is running at.
	g := start(t, tuned(inCave(divided(), at(100, 90)), func(p *horde.Preset) { p.Player.TurnRate, p.Player.Arrival = 2, 50 }))
	g.Horde().Bodies.Get(g.player().Entity).Position.X = 174
	g.do(command.Move{To: at(170, 10)})
	require.True(t, g.until(1, func() bool { return g.player().Position.X > 177 }))
	assert.InDelta(t, 0, angleBetween(g.player().Velocity, at(0, -1)), 1e-9)
	deflected, began := g.player().Velocity, g.Clock().Now()
	assert.GreaterOrEqual(t, deflected.Len(), horde.Cave().Player.MinSpeed-1e-9)
	require.True(t, g.until(1, func() bool { return g.player().Velocity != deflected }))
	assert.InDelta(t, 0.18, (g.Clock().Now() - began).Seconds(), 1.5*substep)
}

func TestFarOffClickIsClampedToTheMap(t *testing.T) {
	g := start(t, street(yard(30, 30), at(15, 15)))
	g.do(command.Move{To: at(1e8, 15)})
	require.True(t, g.until(5, g.stopped))
	assert.InDelta(t, 29, g.player().Position.X, 1)
}

func TestPlayerStartsOnOpenGround(t *testing.T) {
	config := street(yard(30, 30, image.Rect(10, 10, 20, 20)), at(0, 0))
	config.Player.Position = nil
	g := start(t, config)
	assert.InDelta(t, 5.5, g.player().Position.Dist(at(15, 15)), 0.1)
}
