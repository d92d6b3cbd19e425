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
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestUsualSpawnIsEightPacksFarFromThePlayer(t *testing.T) {
	seen := map[int]bool{}
	for seed := range uint64(4) {
		config := inCave(cavern(t, seed), at(200, 210), command.Spawn{})
		config.Seed = seed
		g := start(t, config)
		sizes := map[rng.Key]int{}
		for seeker := range g.Seekers() {
			sizes[seeker.Pack.Key]++
			assert.GreaterOrEqual(t, seeker.Position.Dist(g.player().Position), 250.0)
			assert.True(t, g.Terrain().Visible(seeker.Position, seeker.Pack.Home))
		}
		assert.Len(t, sizes, 8)
		for _, size := range sizes {
			seen[size] = true
		}
	}
	assert.Equal(t, map[int]bool{3: true, 4: true, 5: true, 6: true}, seen)
}

func TestHordeFillsItsAreaEvenly(t *testing.T) {
	area := command.Disc(at(60, 30), 25)
	g := start(t, street(divided(), at(5, 5), command.Spawn{Count: 1000, Area: area}))
	assert.Equal(t, 1000, g.countIn(area))
	assert.Zero(t, g.Metrics().Horde.InRock)
	assert.InDelta(t, 500, g.countIn(command.Rect(at(0, 0), at(60.5, 60))), 40)
	assert.InDelta(t, 250, g.countIn(command.Disc(at(60, 30), 12.5)), 30)
}

func TestReachableSpawnKeepsToThePlayersSide(t *testing.T) {
	g := start(t, street(divided(), at(5, 5), command.Spawn{Count: 100, Reachable: true}))
	assert.Equal(t, 100, g.countIn(command.Rect(at(0, 0), at(60, 60))))
}

func TestWavesComeOnTimeAndOneWithNoRoomIsReported(t *testing.T) {
	area := command.Disc(at(30, 30), 5)
	g := start(t, street(divided(), at(5, 5)))
	g.do(command.Spawn{Count: 7, Area: area, Waves: 4, Every: ecs.Second})
	var counts []int
	g.watch(6, func() {
		for _, wave := range g.Events().Spawns {
			require.Equal(t, ecs.Time(len(counts))*ecs.Second+ecs.MinStep, g.Clock().Now())
			if counts = append(counts, wave.Count); len(counts) == 3 {
				g.do(command.Build{Area: command.Disc(area.Centre, 6)})
			}
		}
	})
	assert.Equal(t, []int{7, 7, 7, 0}, counts)
	assert.EqualValues(t, 1, g.Metrics().Horde.WavesRefused)
}

func TestAnotherHordeShiftsNoDrawAndSharesNoKey(t *testing.T) {
	own, other := command.Spawn{Cause: 1, Count: 20}, command.Spawn{Cause: 2, Count: 20}
	g := start(t, street(divided(), at(5, 5), other, own, own))
	g.tick(own)
	homes := map[rng.Key]any{}
	for seeker := range g.Seekers() {
		homes[seeker.Key] = seeker.Pack
	}
	assert.Len(t, homes, 80)
	for seeker := range start(t, street(divided(), at(5, 5), own)).Seekers() {
		assert.Equal(t, seeker.Pack, homes[seeker.Key])
	}
}

func TestProbeCountsTheSeekersInItsArea(t *testing.T) {
	config := street(yard(100, 20), at(95, 10), hunters(10, command.Disc(at(10, 10), 4)))
	config.Probes = []measure.Probe{{Name: "start", Area: new(command.Rect(at(0, 0), at(20, 20)))}}
	g := start(t, config)
	g.wait(10)
	assert.Equal(t, measure.ProbeResult{MaxSeekers: 10}, g.Metrics().Probes["start"])
}

func TestBadCommandsAreRefusedAndChangeNothing(t *testing.T) {
	nan, rock := at(math.NaN(), 1), command.Rect(at(60.1, 0), at(60.9, 60))
	g := start(t, street(divided(), at(5, 5)))
	before := g.Hash()
	for _, bad := range []struct {
		command.Command
		complaint string
	}{
		{command.Spawn{Count: 5, Area: rock}, "no room for 5 seekers: the area has 0 cells"},
		{command.Spawn{Count: 500, Area: command.Disc(at(20, 20), 2)}, "no room for 500"},
		{command.Spawn{Count: 5, MinDistance: 1e9}, "from the player"},
		{command.Spawn{Count: 5, Area: command.Disc(at(-1e9, 0), 5)}, "no room"},
		{command.Spawn{Count: math.MaxInt}, "limit of 5000000"},
		{command.Spawn{Packs: math.MaxInt}, "limit of 5000000"},
		{command.Spawn{Count: -1}, "count of -1"},
		{command.Spawn{Count: 1, Packs: 1}, "not both"},
		{command.Spawn{Waves: 2}, "every 0s"},
		{command.Spawn{Preset: rng.Name("ogre")}, "choose from: cave, street"},
		{command.Spawn{Area: command.Disc(nan, 1)}, "(NaN, 1) is no position"},
		{command.Spawn{Target: command.Target{Fixed: true, Point: nan}}, "no position"},
		{command.Spawn{MinDistance: math.NaN()}, "least distance"},
		{command.Remove{Area: command.Area{Shape: 9}}, "shape 9"},
		{command.Damage{Amount: -1}, "damage must be"},
		{command.Push{Distance: math.Inf(1)}, "distance must be"},
		{command.Push{Direction: nan}, "no position"},
		{command.Move{To: nan}, "no position"},
		{command.Aim{At: at(0, math.Inf(-1))}, "no position"},
		{command.Shoot{At: nan}, "no position"},
		{command.Shoot{Weapon: rng.Name("bow")}, "choose from: dart, shotgun"},
		{command.Carve{Centre: nan}, "no position"},
		{command.Carve{Radius: -1}, "radius must be"},
		{command.BuildPolygon(at(0, 0), at(1, 1)), "3 to 16 corners"},
		{command.BuildPolygon(at(0, 0), at(1, 1), nan), "no position"},
	} {
		require.ErrorContains(t, g.Queue(bad.Command), bad.complaint)
	}
	assert.Equal(t, before, g.Hash())
}

func TestBadConfigsAreRefused(t *testing.T) {
	retune := func(change func(*horde.Preset)) func(*systems.Config) {
		return func(c *systems.Config) { *c = tuned(*c, change) }
	}
	for complaint, spoil := range map[string]func(*systems.Config){
		"needs terrain":                        func(c *systems.Config) { c.Terrain = nil },
		"needs roads or terrain":               func(c *systems.Config) { *c = systems.Config{} },
		"cell size":                            func(c *systems.Config) { c.Ground.Cell = -1 },
		"too large or fast":                    func(c *systems.Config) { c.Ground = terrain.DefaultConfig(0.01) },
		"(NaN, 0) is not on the map":           func(c *systems.Config) { c.Player.Position = new(at(math.NaN(), 0)) },
		"no open ground":                       func(c *systems.Config) { c.Terrain = yard(9, 9, image.Rect(0, 0, 9, 9)) },
		`cannot be a "ogre"`:                   func(c *systems.Config) { c.Player.Preset = "ogre" },
		`cannot carry a "bow"`:                 func(c *systems.Config) { c.Player.Weapon = "bow" },
		"horde 1: there is no room":            func(c *systems.Config) { c.Hordes = []command.Spawn{{Count: 1e6}} },
		`weapon "bow": pellets must be`:        func(c *systems.Config) { c.Horde.Weapons = map[string]horde.Weapon{"bow": {}} },
		`preset "street": speed must be`:       retune(func(p *horde.Preset) { p.Speed = math.NaN() }),
		"arrival (at least speed ÷ turn_rate)": retune(func(p *horde.Preset) { p.Player.Arrival = 0.5 }),
	} {
		config := street(divided(), at(5, 5))
		spoil(&config)
		_, err := systems.New(config)
		require.ErrorContains(t, err, complaint)
	}
}

func TestHordeWithNoPlayerWandersOrHuntsItsOwnTarget(t *testing.T) {
	lured := command.Spawn{Count: 5, Aggro: true, Area: command.Disc(at(250, 90), 20), Target: command.Target{Fixed: true, Point: at(340, 30)}}
	g := start(t, systems.Config{Check: true, Terrain: divided(), Hordes: []command.Spawn{hunters(5, command.Disc(at(80, 90), 20)), lured}})
	assert.Equal(t, ecs.MinStep, g.Clock().Step)
	g.wait(5)
	assert.Equal(t, 5, g.countIn(command.Disc(at(80, 90), 90)))
	assert.Equal(t, 5, g.countIn(command.Disc(at(340, 30), 20)))
	assert.Nil(t, g.Metrics().Player.Health)
	require.ErrorContains(t, g.Queue(command.Move{}), "there is no player")
}
