package horde_test

import (
	"fmt"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// divided is a yard of 120×60 cells with a one-cell wall across it, at x = 60.
func divided() *terrain.Grid { return yard(120, 60, image.Rect(60, 0, 61, 60)) }

// nextPush runs to the end of the only seeker's next push, and returns its distance and duration.
func (g game) nextPush() (distance, seconds float64) {
	require.True(g.t, g.until(10, func() bool { return g.only().Pushed }))
	from, began := g.only().Position, g.Clock().Now()
	require.True(g.t, g.until(2, func() bool { return !g.only().Pushed }))
	return from.X - g.only().Position.X, (g.Clock().Now() - began).Seconds()
}

func TestGrindingOnAWallEscalatesThePush(t *testing.T) {
	g := start(t, inCave(divided(), at(300, 90), hunter(at(100, 90))))
	for _, level := range []float64{1, 2, 3, 4, 4} {
		distance, seconds := g.nextPush()
		assert.InDelta(t, 3*level, distance, 1e-9)
		assert.InDelta(t, 0.25*level, seconds, 1e-9)
		assert.Zero(t, g.only().Velocity, "it ends at rest")
	}
	assert.EqualValues(t, 5, g.Metrics().Horde.Bumps)
}

func TestAHunterThatRamsAWallOnItsWayIsNudged(t *testing.T) {
	g := start(t, inCave(divided(), at(170, 170), hunter(at(171, 30))))
	g.Horde().Bodies.Get(g.only().Entity).Velocity = at(60, 0)
	distance, _ := g.nextPush()
	assert.InDelta(t, 3, distance, 1e-9)
}

func TestALaterContactIsANudgeAgain(t *testing.T) {
	g := start(t, inCave(divided(), at(300, 90), hunter(at(100, 90))))
	g.nextPush()
	g.nextPush()
	g.Horde().Bodies.Get(g.only().Entity).Position.X -= 60
	distance, _ := g.nextPush()
	assert.InDelta(t, 3, distance, 1e-9)
}

func TestPushStartsHalfABodyFromTheWallAndTakesControl(t *testing.T) {
	g := start(t, inCave(divided(), at(300, 90), hunter(at(100, 90))))
	require.True(t, g.until(10, func() bool { return g.only().Pushed }))
	assert.InDelta(t, 180-6.5, g.only().Position.X, 0.7)
	assert.Equal(t, 1.0, g.only().Flash)
	flashing, before := 1, g.only()
	for g.tick(); g.only().Pushed; g.tick() {
		now := g.only()
		assert.Zero(t, now.Force)
		assert.InEpsilon(t, 1-6*substep, now.Velocity.Len()/before.Velocity.Len(), 1e-9)
		assert.Positive(t, before.Facing.Cross(now.Facing), "it spins")
		if before = now; now.Flash > 1e-9 {
			flashing++
		}
	}
	assert.InDelta(t, 0.15, float64(flashing)*substep, 1e-9)
}

func TestContactsDuringAPushDoNotCount(t *testing.T) {
	g := start(t, inCave(divided(), at(30, 90), hunter(at(170, 90))))
	g.do(command.Push{Key: g.only().Key, Direction: at(1, 0), Distance: 100})
	g.wait(1)
	assert.InDelta(t, 180-3, g.only().Position.X, 0.1, "it rests against the wall")
	assert.Zero(t, g.Metrics().Horde.Bumps)
}

func TestPushCarriesABodyItsDistance(t *testing.T) {
	g := start(t, inCave(yard(100, 100), at(100, 150), hunter(at(200, 150))))
	g.do(command.Push{Area: command.Disc(at(150, 150), 60), Distance: 40})
	g.wait(1)
	assert.InDelta(t, 240, g.only().Position.X, 1e-9)
	assert.InDelta(t, 60, g.player().Position.X, 0.1)
}

func TestCrowdPressesOnAThinWallAndNoneCrosses(t *testing.T) {
	for _, step := range []ecs.Time{ecs.MinStep, ecs.Second} {
		config := street(divided(), at(63, 30), hunters(2000, command.Rect(at(20, 0), at(60, 60))))
		config.Step = step
		g := start(t, config)
		g.wait(10)
		assert.Greater(t, g.countIn(command.Rect(at(58.5, 0), at(60, 60))), 50, "they are really against it")
		g.do(command.Push{Direction: at(1, 0.01), Distance: 1e9, Area: command.Rect(at(0, 0), at(60, 60))})
		g.wait(2)
		assert.Equal(t, 2000, g.countIn(command.Rect(at(0, 0), at(60, 60))))
	}
}

func TestCrushAgainstAWallRelaxes(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		behind := command.Rect(at(0, 0), at(60, 60).Scale(cell))
		count := int(3600 * cell * cell / (4 * preset.Spacing * preset.Spacing))
		g := start(t, configure(divided(), at(70, 30).Scale(cell), hunters(count, behind)))
		g.do(command.Push{Direction: at(1, 0), Distance: 1e4, Area: behind})
		g.wait(1)
		require.Less(t, g.gaps()[count/2], preset.Radius/2)
		g.wait(6)
		assert.GreaterOrEqual(t, g.gaps()[count/2], preset.Radius)
	})
}

func TestNoShoveSpeedOrStepCrossesADiagonalWall(t *testing.T) {
	grid := yard(60, 60)
	for i := range 60 {
		grid.Set(i, i, true) // its cells touch only at their corners
	}
	for _, step := range []ecs.Time{ecs.MinStep, 25 * ecs.Millisecond, ecs.Second} {
		config := tuned(street(grid, at(50, 10), hunters(100, command.Disc(at(15, 45), 8))), func(p *horde.Preset) {
			p.Radius, p.Length, p.Speed, p.Force = 0.05, 0, 500, 1e5
		})
		config.Step = step
		g := start(t, config)
		for round := range uint64(12) {
			key := rng.Seed(round)
			g.do(command.Push{Direction: at(key.Between(-1, 1), key.With(1).Between(-1, 1)), Distance: float64(int(1) << (3 * round))})
			g.wait(1.25)
			for seeker := range g.Seekers() {
				require.Less(t, seeker.Position.X, seeker.Position.Y)
			}
			require.Greater(t, g.player().Position.X, g.player().Position.Y)
		}
	}
}

func TestBodiesDoNotSqueezeThroughAGapTooNarrow(t *testing.T) {
	grid := divided()
	grid.Set(60, 30, false)
	g := start(t, tuned(inCave(grid, at(200, 91.5), hunters(200, command.Disc(at(140, 90), 35))), func(p *horde.Preset) { p.Length = 0 }))
	g.wait(15)
	assert.Equal(t, 200, g.countIn(command.Rect(at(0, 0), at(181, 180))))
}

// slalom returns a yard with six hairpins from x = 30 to an end, no wider than a preset's bodies need.
func slalom(preset horde.Preset) (grid *terrain.Grid, end float64) {
	width := 2*preset.Field.Clearance + 1
	grid = yard(60+6*(width+1), 16)
	for i := range 6 {
		x := 30 + i*(width+1)
		grid.Fill(image.Rect(x, i%2*width, x+1, 16-(1-i%2)*width), true)
		end = float64(x + 1)
	}
	return grid, end
}

func TestSeekersDoNotWedgeInCornersOrOnEachOther(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		grid, end := slalom(preset)
		beyond := end * cell
		for seed := range uint64(3) {
			config := configure(grid, at(beyond+25*cell, 8*cell), hunters(30, command.Rect(at(0, 0), at(30, 16).Scale(cell))))
			config.Seed = seed
			g := start(t, config)
			// Twice the time of the way, and a second for each to take its turn.
			allowed := 2*130*cell/preset.Speed + 30
			assert.True(t, g.until(allowed, func() bool { return g.countIn(command.Rect(at(0, 0), at(beyond, 100))) == 0 }))
		}
	})
}

func TestEverySeekerFindsItsWayThroughACave(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			config := inCave(cavern(t, seed), at(300, 210), command.Spawn{Count: 60, Aggro: true, Reachable: true})
			g := start(t, tuned(config, func(p *horde.Preset) { p.Field.Reach = 0 }))
			assert.True(t, g.until(30, func() bool { return g.countIn(command.Disc(g.player().Position, 80)) == 60 }))
		})
	}
}

func TestRockBuiltOnBodiesMovesThemToOpenGround(t *testing.T) {
	g := start(t, street(yard(60, 60), at(30, 30), hunters(100, command.Disc(at(30, 30), 8))))
	g.tick(command.Build{Area: command.Disc(at(30, 30), 12)})
	assert.Len(t, g.Events().Evictions, 101)
	assert.Equal(t, 100, g.countIn(command.Disc(at(30, 30), 14)), "they go to the nearest")
	assert.False(t, g.Terrain().SolidAt(g.player().Position))
	assert.Zero(t, g.Metrics().Horde.InRock)
	g.wait(2)
}

func TestBuryingTheWholeMapEndsEveryBody(t *testing.T) {
	g := start(t, street(yard(20, 20), at(10, 10), hunters(10, command.Area{})))
	g.tick(command.Build{})
	assert.Equal(t, []event.Harm{{Target: event.Actor{Kind: event.Player, Key: horde.PlayerKey}, Place: at(10, 10), Amount: 100}}, g.Events().Deaths)
	g.wait(1)
	assert.EqualValues(t, 10, g.Metrics().Horde.Removed)
}

func TestAuditorCatchesBodiesInRockOrAcrossAWall(t *testing.T) {
	for _, step := range []ecs.Time{ecs.MinStep, ecs.Second} {
		for complaint, x := range map[string]float64{"crossed a wall": 62, "is in rock": 60.5} {
			config := street(divided(), at(10, 30), hunter(at(58, 30)))
			config.Step = step
			g := start(t, config)
			g.tick()
			after := map[string]string{"crossed a wall": systems.WallBump, "is in rock": systems.CarveRebuild}[complaint]
			require.NoError(t, g.World().Schedule().After(after, ecs.System{Name: "fault", Run: func() {
				g.Horde().Bodies.Get(g.only().Entity).Position.X = x
			}}))
			var broken *systems.InvariantError
			require.ErrorAs(t, g.Step(), &broken)
			assert.ErrorContains(t, broken, complaint)
		}
	}
}
