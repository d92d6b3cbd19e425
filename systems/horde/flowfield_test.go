package horde_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/rng"
)

func TestBreachTurnsAHunterInTheNextTick(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, _ horde.Preset, cell float64) {
		grid := yard(120, 100, image.Rect(60, 0, 61, 90))
		g := start(t, configure(grid, at(80, 20).Scale(cell), hunter(at(50, 20).Scale(cell))))
		g.wait(0.2)
		require.Less(t, angleBetween(g.only().Force, at(0, 1)), 1.0, "it sets off round the wall")
		g.tick(command.Carve{Centre: at(60, 20).Scale(cell), Radius: 6 * cell})
		g.tick()
		assert.Less(t, angleBetween(g.only().Force, at(1, 0)), 0.7)
	})
}

func TestBreachInASealedWallTurnsTheHordeWithinAThirdOfASecond(t *testing.T) {
	// The breach is farther off than the field has had reason to reach, and opens at each phase of its period.
	for delay := range 20 {
		config := street(yard(120, 200, image.Rect(60, 0, 61, 200)), at(80, 10), hunter(at(40, 10)))
		g := start(t, tuned(config, func(p *horde.Preset) { p.Wander.GuidedForce = 0 }))
		g.wait(float64(delay) * substep)
		g.tick(command.Carve{Centre: at(60, 190), Radius: 4})
		require.Less(t, angleBetween(g.only().Force, at(1, 0)), 0.1)
		g.wait(1.0 / 3)
		require.Greater(t, g.only().Force.Y, g.only().Force.X/2)
	}
}

func TestUnreachableTargetCostsNoSearch(t *testing.T) {
	grid := yard(600, 600, image.Rect(290, 290, 310, 310))
	grid.Fill(image.Rect(292, 292, 308, 308), false)
	g := start(t, street(grid, at(300, 300), command.Spawn{Count: 200, MinDistance: 20, Aggro: true}))
	g.do(command.Move{To: at(10, 10)})
	g.wait(5)
	assert.Less(t, g.Horde().FieldWork(), int64(200), "only the target's own cell of the map is flooded")
	assert.EqualValues(t, 1, g.Metrics().Player.Paths)
	assert.Equal(t, at(300, 300), g.player().Position)
}

func TestChasersKeepGoingWhenTheTargetMovesEveryTick(t *testing.T) {
	grid := yard(200, 100, image.Rect(100, 0, 101, 70))
	g := start(t, street(grid, at(150, 30), hunters(20, command.Disc(at(40, 40), 20))))
	g.wait(1.5)
	var speeds, samples float64
	g.watch(15, func() {
		angle := g.Clock().Now().Seconds()
		g.do(command.Move{To: at(150+20*math.Cos(angle), 30+20*math.Sin(angle)), Held: true})
		for seeker := range g.Seekers() {
			speeds, samples = speeds+seeker.Velocity.Len(), samples+1
		}
	})
	assert.Greater(t, speeds/samples, 0.95*horde.Street().Speed)
	assert.Greater(t, g.Metrics().Player.Distance, 40.0)
	assert.True(t, g.until(40, func() bool { return g.Metrics().Horde.NearPlayer == 20 }))
}

func TestOneCellCostsOneChunkAndALocalRepair(t *testing.T) {
	grid := yard(600, 600, image.Rect(100, 100, 112, 112))
	g := start(t, street(grid, at(300, 300), hunters(50, command.Area{})))
	g.wait(1)
	flood := g.Horde().FieldWork()
	require.Greater(t, flood, int64(10_000))
	g.tick(command.Carve{Centre: at(100.5, 105.5), Radius: 0.5})
	g.wait(1)
	assert.EqualValues(t, 1, g.Metrics().Terrain.CellsCarved)
	assert.EqualValues(t, 1, g.Metrics().Terrain.ChunksRebuilt)
	assert.Less(t, g.Horde().FieldWork()-flood, flood/100)
}

func TestBeyondAFixedReachHuntersGoStraight(t *testing.T) {
	grid := yard(600, 100, image.Rect(60, 0, 61, 80), image.Rect(460, 0, 461, 80))
	g := start(t, inCave(grid, at(1700, 60), hunter(at(150, 60)), hunter(at(1350, 60))))
	g.tick()
	for seeker := range g.Seekers() {
		straight := angleBetween(seeker.Force, at(1, 0)) < 0.5
		assert.Equal(t, seeker.Position.X < 200, straight)
	}
}

func TestHordesHaveTheirOwnTargetsAndSizes(t *testing.T) {
	// The wall has a door for small bodies, and far from it a gate for all.
	grid := yard(80, 80, image.Rect(40, 0, 41, 70))
	grid.Fill(image.Rect(40, 10, 41, 12), false)
	brute := horde.Street()
	brute.Radius, brute.Length, brute.Separation, brute.Spacing, brute.Field.Clearance = 1.5, 3, 6, 3, 2
	config := street(grid, at(60, 10), hunter(at(20, 10)), hunter(at(20, 14)), hunter(at(20, 30)))
	config.Horde.Presets = map[string]horde.Preset{"brute": brute}
	config.Hordes[1].Preset = rng.Name("brute")
	config.Hordes[2].Target = command.Target{Fixed: true, Point: at(5, 70)}
	g := start(t, config)
	crossings := map[string]float64{}
	g.watch(50, func() {
		for seeker := range g.Seekers() {
			if name, _ := g.Horde().Preset(seeker.Preset); seeker.Previous.X < 40.5 && seeker.Position.X >= 40.5 {
				crossings[name] = seeker.Position.Y
			}
		}
	})
	assert.InDelta(t, 11, crossings["street"], 1)
	assert.Greater(t, crossings["brute"], 70.0)
	assert.Equal(t, 2, g.countIn(command.Disc(at(60, 10), 6)))
	assert.Equal(t, 1, g.countIn(command.Disc(at(5, 70), 3)))
}

func TestFieldsAreLimitedAndReused(t *testing.T) {
	g := start(t, street(yard(100, 10), at(1, 1)))
	lured := func(x int) command.Spawn {
		spawn := hunter(at(50, 5))
		spawn.Target = command.Target{Fixed: true, Point: at(float64(x), 5)}
		return spawn
	}
	for x := range horde.MaxFields {
		g.tick(lured(x))
	}
	require.ErrorContains(t, g.Queue(lured(99)), "64 flow fields")
	g.tick(command.Remove{})
	g.do(lured(99))
	assert.True(t, g.until(20, func() bool { return g.only().Position.X > 97 }))
}
