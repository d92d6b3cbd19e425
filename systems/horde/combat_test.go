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
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

var thePlayer = event.Actor{Kind: event.Player, Key: horde.PlayerKey}

// shootingRange has seekers that stand still, and a player with a rifle of some speed.
func shootingRange(config systems.Config, speed float64) systems.Config {
	config.Player.Weapon = "rifle"
	config.Horde.Weapons = map[string]horde.Weapon{"rifle": {Pellets: 1, Speed: speed, Range: 1e9, Damage: 4, CarveRadius: 0.5}}
	return tuned(config, func(p *horde.Preset) { p.Force, p.Wander.GuidedForce = 0, 0 })
}

func TestShotHitsTheFirstSeekerAtAnySpeedAndStep(t *testing.T) {
	for _, speed := range []float64{20, 1e3, 1e12} {
		for _, step := range []ecs.Time{ecs.MinStep, ecs.Second} {
			config := shootingRange(street(divided(), at(10, 30), hunter(at(50, 30)), hunter(at(40, 30)), hunter(at(30, 30.6))), speed)
			config.Step = step
			g := start(t, config)
			g.do(command.Shoot{At: at(1e8, 30)})
			require.True(t, g.until(3, func() bool { return len(g.Events().Hits) > 0 }))
			hit := g.Events().Hits[0]
			assert.InDelta(t, 0, hit.Place.Dist(at(39.5, 30)), 1e-9)
			for seeker := range g.Seekers() {
				if seeker.Position.X == 40 {
					assert.Equal(t, event.Harm{Source: thePlayer, Target: event.Actor{Kind: event.Seeker, Key: seeker.Key}, Place: hit.Place, Amount: 4}, hit)
				}
				assert.Equal(t, seeker.Position.X == 40, seeker.Health == 6)
			}
			assert.Zero(t, g.Horde().Projectiles.Count())
		}
	}
}

func TestShotsInEveryDirectionAgreeWithASearchOfAllSeekers(t *testing.T) {
	centre := at(50, 50)
	g := start(t, shootingRange(street(yard(100, 100), centre, command.Spawn{Count: 150, MinDistance: 3}), 1e6))
	hits := 0
	for turn := range 360 {
		angle := float64(turn) * math.Pi / 180
		way := geom.Segment{A: centre, B: centre.Add(at(math.Cos(angle), math.Sin(angle)).Scale(100))}
		var first []rng.Key
		nearest := math.Inf(1)
		for seeker := range g.Seekers() {
			if enter, _, ok := way.InDisc(seeker.Position, 0.5); ok && enter < nearest && !g.Terrain().SolidAt(way.At(enter)) {
				first, nearest = []rng.Key{seeker.Key}, enter
			}
		}
		g.tick(command.Shoot{At: way.B})
		require.Len(t, g.Events().Hits, len(first))
		for _, hit := range g.Events().Hits {
			require.Equal(t, first[0], hit.Target.Key)
			hits++
		}
	}
	assert.Greater(t, hits, 100)
}

func TestShotStopsAtTheFirstSolidCellAndBitesIt(t *testing.T) {
	for _, speed := range []float64{20, 1e12} {
		g := start(t, shootingRange(street(divided(), at(10, 30.5), hunter(at(70, 30.5))), speed))
		g.do(command.Shoot{At: at(100, 30.5)})
		require.True(t, g.until(3, func() bool { return len(g.Events().Edits) > 0 }))
		assert.Equal(t, []event.Edit{{Place: at(60.5, 30.5), Cells: 1}}, g.Events().Edits)
		assert.EqualValues(t, 10, g.only().Health)
	}
}

func TestShotgunVolleyIsTwelvePelletsAndOneRebuild(t *testing.T) {
	g := start(t, inCave(yard(120, 80, image.Rect(50, 0, 70, 80)), at(140, 60)))
	g.tick(command.Shoot{At: at(200, 60)})
	assert.Len(t, g.Events().Edits, 12)
	assert.EqualValues(t, 1, g.Metrics().Terrain.ChunksRebuilt)
	assert.Positive(t, g.Metrics().Terrain.CellsCarved)
}

func TestPelletsSpreadAndFallAtTheirRange(t *testing.T) {
	weapon := horde.Cave().Weapons()["shotgun"]
	g := start(t, inCave(yard(200, 100), at(30, 150)))
	g.tick(command.Shoot{At: at(100, 150)})
	var left, right float64
	for _, pellet := range g.Horde().Projectiles.All() {
		left, right = min(left, math.Asin(pellet.Direction.Y)), max(right, math.Asin(pellet.Direction.Y))
		assert.InDelta(t, weapon.Speed*substep, pellet.Position.Dist(at(30, 150)), 1e-9)
	}
	assert.InDelta(t, weapon.Spread*11/12, right-left, weapon.Spread/12)
	require.True(t, g.until(1, func() bool { return g.Horde().Projectiles.Count() == 0 }))
	assert.InDelta(t, weapon.Range/weapon.Speed, g.Clock().Now().Seconds(), substep)
}

func TestWeaponsCoolDown(t *testing.T) {
	for name, shots := range map[string]int64{"shotgun": 4, "dart": 15} {
		g := start(t, inCave(yard(100, 100), at(150, 150)))
		for range 120 {
			g.tick(command.Shoot{At: at(0, 0), Weapon: rng.Name(name), Held: true})
		}
		assert.Equal(t, shots, g.Metrics().Player.Shots)
	}
}

func TestPelletsPassASeekerThatEarlierOnesKilled(t *testing.T) {
	config := shootingRange(street(divided(), at(10, 30), hunter(at(12, 30)), hunter(at(15, 30))), 0)
	config.Horde.Weapons["rifle"] = horde.Weapon{Pellets: 5, Speed: 1e3, Range: 100, Damage: 4}
	g := start(t, config)
	g.tick(command.Shoot{At: at(20, 30)})
	assert.Len(t, g.Events().Hits, 5)
	assert.Equal(t, g.Events().Hits[2:3], g.Events().Deaths)
	assert.EqualValues(t, 2, g.only().Health)
	assert.EqualValues(t, 1, g.Metrics().Horde.Killed)
}

func TestShotgunOpensAWallAndTheHordeComesThrough(t *testing.T) {
	config := inCave(divided(), at(230, 90), hunters(40, command.Disc(at(120, 90), 40)))
	g := start(t, tuned(config, func(p *horde.Preset) { p.Health = 1000 }))
	beyond := command.Rect(at(183, 0), at(360, 180))
	g.wait(3)
	require.Zero(t, g.countIn(beyond))
	g.do(command.Shoot{At: at(0, 90)})
	assert.True(t, g.until(15, func() bool { return g.countIn(beyond) > 30 }))
}

func TestTouchingSeekerStrikesOncePerPeriodUntilThePlayerDies(t *testing.T) {
	g := start(t, tuned(street(yard(20, 20), at(10, 10), hunter(at(10.5, 10))), func(p *horde.Preset) { p.Damage, p.AttackPeriod = 30, 0.5 }))
	var blows []ecs.Time
	var deaths []event.Harm
	g.watch(4, func() {
		for range g.Events().Contacts {
			blows = append(blows, g.Clock().Now()-ecs.MinStep)
		}
		deaths = append(deaths, g.Events().Deaths...)
	})
	assert.Equal(t, []ecs.Time{0, ecs.Second / 2, ecs.Second, 3 * ecs.Second / 2}, blows)
	assert.Equal(t, []event.Harm{{Source: event.Actor{Kind: event.Seeker, Key: g.only().Key}, Target: thePlayer, Place: at(10, 10), Amount: 30}}, deaths)
	assert.Zero(t, *g.Metrics().Player.Health)
	g.tick(command.Move{To: at(1, 1)}, command.Shoot{})
	assert.Empty(t, g.Events().Shots)
	assert.Equal(t, at(10, 10), g.player().Position)
}

func TestContactIsHarmlessByDefault(t *testing.T) {
	g := start(t, street(yard(20, 20), at(10, 10), hunter(at(5, 10))))
	g.wait(5)
	assert.Positive(t, g.Metrics().Player.Contacts)
	assert.Equal(t, 100.0, *g.Metrics().Player.Health)
}

func TestDamageAndRemovalTakeAKeyOrAnArea(t *testing.T) {
	g := start(t, shootingRange(street(yard(50, 10), at(5, 5), hunter(at(7, 5)), hunter(at(20, 5)), hunter(at(30, 5))), 1))
	blast := command.Damage{Area: command.Disc(at(5, 5), 3), Amount: 10}
	g.tick(blast, blast)
	assert.Len(t, g.Events().Deaths, 1, "nobody dies twice")
	assert.EqualValues(t, 80, g.player().Health)
	g.tick(command.Damage{Key: horde.PlayerKey, Amount: 5}, command.Remove{Key: g.seekers()[0].Key})
	assert.EqualValues(t, 75, g.player().Health)
	assert.EqualValues(t, 10, g.only().Health)
	figures := g.Metrics().Horde
	assert.Equal(t, []int64{3, 1, 1, 1, 3}, []int64{figures.Spawned, figures.Killed, figures.Removed, figures.Count, figures.Updates})
}
