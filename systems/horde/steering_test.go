package horde_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/rng"
)

func TestLoneHunterReachesItsTopSpeedAndNoMore(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		g := start(t, configure(yard(200, 60), at(190, 30).Scale(cell), hunter(at(10, 30).Scale(cell))))
		g.tick()
		assert.LessOrEqual(t, g.only().Velocity.Len(), (preset.Force+preset.Wander.GuidedForce)*substep, "forces are capped")
		g.wait(2)
		g.watch(3, func() { require.InEpsilon(t, preset.Speed, g.only().Velocity.Len(), 1e-9) })
	})
}

func TestFacingClosesOnTheVelocityInATenthOfASecond(t *testing.T) {
	for _, angle := range []float64{0.2, math.Pi / 2, 3} {
		g := start(t, tuned(inCave(yard(200, 60), at(570, 90), hunter(at(30, 90))), func(p *horde.Preset) { p.Wander.GuidedForce = 0 }))
		g.wait(3)
		g.Horde().Bodies.Get(g.only().Entity).Facing = at(math.Cos(angle), math.Sin(angle))
		g.tick()
		assert.Positive(t, g.only().Facing.Y, "it does not snap")
		g.wait(5 * substep)
		assert.LessOrEqual(t, angleBetween(g.only().Facing, g.only().Velocity), 0.0102*angle)
	}
}

func TestIdlePacksWanderOnTheirLeash(t *testing.T) {
	preset := horde.Cave()
	g := start(t, inCave(yard(500, 300), at(10, 10), command.Spawn{Area: command.Rect(at(600, 300), at(1200, 600))}))
	travelled := map[rng.Key]float64{}
	g.watch(20, func() {
		for seeker := range g.Seekers() {
			travelled[seeker.Key] += seeker.Position.Dist(seeker.Previous)
			require.False(t, seeker.Hostile)
			require.Less(t, seeker.Position.Dist(seeker.Pack.Home), 1.5*preset.Pack.Leash)
		}
	})
	for seeker := range g.Seekers() {
		assert.Greater(t, travelled[seeker.Key], 5*preset.Speed)
	}
	assert.Zero(t, g.Horde().FieldWork(), "nothing hunts")
}

func TestPackWakesTogetherWhenThePlayerComesNear(t *testing.T) {
	g := start(t, inCave(yard(400, 100), at(30, 150),
		command.Spawn{Cause: 1, Packs: 1, Area: command.Disc(at(500, 150), 30)},
		command.Spawn{Cause: 2, Packs: 1, Area: command.Disc(at(1100, 150), 30)}))
	g.do(command.Move{To: at(480, 150)})
	var nearest float64
	for len(g.Events().Wakes) == 0 {
		require.Less(t, g.Clock().Now(), 10*ecs.Second)
		nearest = math.Inf(1)
		for seeker := range g.Seekers() {
			nearest = min(nearest, seeker.Position.Dist(g.player().Position))
		}
		g.tick()
		require.Equal(t, nearest <= 130, len(g.Events().Wakes) == 1)
	}
	for seeker := range g.Seekers() {
		assert.Equal(t, seeker.Pack.Key == g.Events().Wakes[0], seeker.Hostile)
		assert.Equal(t, seeker.Pack.Home.X < 800, seeker.Hostile)
	}
	g.wait(4)
	assert.Equal(t, g.Metrics().Horde.Hostile, g.Metrics().Horde.NearPlayer)
}

func TestPackWakesWhenAMemberIsKilled(t *testing.T) {
	g := start(t, inCave(yard(400, 100), at(30, 150), command.Spawn{Packs: 2, Area: command.Disc(at(900, 150), 100)}))
	victim := g.seekers()[0]
	g.tick(command.Damage{Key: victim.Key, Amount: 1000})
	for seeker := range g.Seekers() {
		assert.Equal(t, seeker.Pack == victim.Pack, seeker.Hostile)
	}
}

func TestSeekersOnOneSpotPartWhetherIdleOrHunting(t *testing.T) {
	for _, aggro := range []bool{false, true} {
		g := start(t, street(yard(200, 100), at(190, 50), command.Spawn{Count: 40, Area: command.Disc(at(30, 50), 3), Aggro: aggro}))
		for seeker := range g.Seekers() {
			body := g.Horde().Bodies.Get(seeker.Entity)
			body.Position, body.Previous = at(30, 50), at(30, 50)
		}
		g.wait(4)
		assert.Greater(t, g.gaps()[4], horde.Street().Radius)
	}
}

func TestSeparationActsWithinItsDistanceOnly(t *testing.T) {
	// The pairs straddle the edges of bins, in each direction.
	for angle := 0.0; angle < 2*math.Pi; angle += math.Pi / 6 {
		for _, distance := range []float64{0.3, 1.9, 2.05} {
			a := at(20.1, 19.9)
			b := a.Add(at(math.Cos(angle), math.Sin(angle)).Scale(distance))
			spawnA, spawnB := hunter(a), hunter(b)
			spawnA.Target = command.Target{Fixed: true, Point: a}
			g := start(t, tuned(street(yard(40, 40), at(1, 1), spawnA, spawnB), func(p *horde.Preset) { p.Wander.GuidedForce = 0 }))
			g.tick()
			for seeker := range g.Seekers() {
				if seeker.Previous != a {
					continue
				}
				// It stands on its target, so separation is the only force.
				require.Equal(t, distance < 2, seeker.Force.Len() > 0)
				require.LessOrEqual(t, seeker.Force.Len(), horde.Street().Force+1e-9)
				require.InDelta(t, seeker.Force.Len(), seeker.Force.Dot(a.Sub(b).Unit()), 1e-3)
			}
		}
	}
}

func TestCrowdSpreadsRoundItsTarget(t *testing.T) {
	forBothPresets(t, func(t *testing.T, configure configurer, preset horde.Preset, cell float64) {
		target := at(100, 60).Scale(cell)
		g := start(t, configure(yard(200, 120), target, hunters(300, command.Disc(at(60, 60).Scale(cell), 20*cell))))
		g.wait(30)
		assert.GreaterOrEqual(t, g.gaps()[150], preset.Radius)
		assert.Equal(t, 300, g.countIn(command.Disc(target, 8*preset.Separation)))
		for _, corner := range []struct{ x, y float64 }{{0, 0}, {600, 0}, {0, 360}, {600, 360}} {
			assert.Greater(t, g.countIn(command.Rect(target, at(corner.x, corner.y))), 300/8, "each quarter has its share")
		}
	})
}

func TestHordeGoesAbreastThroughAWideGate(t *testing.T) {
	grid := yard(120, 60, image.Rect(60, 0, 61, 24), image.Rect(60, 36, 61, 60))
	g := start(t, street(grid, at(110, 30), hunters(300, command.Disc(at(30, 30), 20))))
	lanes := map[int]int{}
	g.watch(30, func() {
		for seeker := range g.Seekers() {
			if seeker.Previous.X < 60.5 && seeker.Position.X >= 60.5 {
				lanes[int(seeker.Position.Y)]++
			}
		}
	})
	assert.Equal(t, 300, g.countIn(command.Rect(at(61, 0), at(120, 60))))
	assert.GreaterOrEqual(t, len(lanes), 10)
}

func TestASystemCanAddToTheForces(t *testing.T) {
	g := start(t, street(yard(100, 100), at(90, 50), hunter(at(10, 50))))
	require.NoError(t, g.World().Schedule().After(systems.Steering, ecs.System{Name: "wind", Run: func() {
		for _, body := range g.Horde().Bodies.All() {
			body.Force.Y += 12
		}
	}}))
	g.wait(5)
	assert.Greater(t, g.only().Position.Y, 58.0)
}
