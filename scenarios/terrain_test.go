package scenarios_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
)

// field is the first line of most test scenarios on terrain.
const field = "world: {terrain: {width: 100, height: 60}}\n"

// rooms is a map whose middle is a pocket, beside a larger room.
const rooms = "type octile\nheight 3\nwidth 9\nmap\n...@.@@@@\n...@.@@@@\n...@@@@@@\n"

func TestTerrainComesFromAMapOrAPicture(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 3, 1))
	picture.Pix[1] = 255
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, picture))
	for file, row := range map[string]string{"rooms.map": "...@.@@@@", "slit.PNG": "@.@"} {
		path := write(t, "s.yaml", "world: {terrain: {file: "+file+", cell: 2, origin: [10, 20]}}",
			"rooms.map", rooms, "slit.PNG", encoded.String())
		scenario, err := scenarios.Load(path)
		require.NoError(t, err)
		assert.Equal(t, row, scenario.Terrain.RowText(0))
		assert.Equal(t, geom.Vec2{X: 11, Y: 21}, scenario.Ground.Centre(image.Point{}))
		resolved, err := scenario.Resolved()
		require.NoError(t, err)
		assert.Regexp(t, file+`"?, sha256: "?[0-9a-f]{64}`, string(resolved))
	}
}

func TestBareMapGetsAChaseInItsLargestRegion(t *testing.T) {
	scenario, err := scenarios.Load(write(t, "rooms.map", rooms))
	require.NoError(t, err)
	assert.Equal(t, "rooms", scenario.Spec.Name)
	run := start(t, scenario, scenarios.Options{})
	player, exists := run.Player()
	require.True(t, exists)
	assert.Equal(t, geom.Vec2{X: 2.5, Y: 1.5}, player.Position)
	assert.EqualValues(t, 1, run.Metrics().Horde.Hostile)
}

func TestBrokenMapNamesItsLine(t *testing.T) {
	for _, c := range []fault{
		{"type octile\nheight 2\nwidth 3\nmap\n...\n..\n", 6, "2 cells"},
		{"type octile\nheight 3\nwidth 3\nmap\n...\n", 5, "cut short"},
	} {
		path := write(t, "broken.map", c.text)
		_, err := scenarios.Load(path)
		c.check(t, path, err)
	}
}

func TestShapesAreStampedInOrder(t *testing.T) {
	scenario := load(t, `
world:
  terrain: {width: 8, height: 1}
  shapes:
    - {rect: [[5, 1], [0, 0]]}
    - {center: [2.5, 0.5], radius: 0.6, open: true}
    - {polygon: [[7, 0], [8, 0], [7.5, 3]]}`)
	assert.Equal(t, "@@.@@..@", scenario.Terrain.RowText(0))
}

func TestCaveGoesWithTheSeed(t *testing.T) {
	cave := func(seed string) *scenarios.Scenario {
		return load(t, "world: {cave: {width: 64, height: 70}}", scenarios.Set("seed", seed))
	}
	assert.Equal(t, geom.Vec2{X: 192, Y: 210}, cave("1").Bounds().Max)
	assert.True(t, cave("1").Terrain.Equal(cave("1").Terrain))
	assert.False(t, cave("1").Terrain.Equal(cave("2").Terrain))
}

func TestStepSuitsBodies(t *testing.T) {
	for text, step := range map[string]ecs.Time{
		"":                                  ecs.Second / 2,
		"player: {}":                        ecs.MinStep,
		"hordes: [{count: 1}]":              ecs.MinStep,
		"events: [{at: 1, spawn: {}}]":      ecs.MinStep,
		"step: 0.25s\nhordes: [{count: 1}]": ecs.Second / 4,
	} {
		assert.Equal(t, step, load(t, field+text).Spec.Step.Time(), text)
	}
}

func TestPresetsAndWeaponsStartFromTheirBases(t *testing.T) {
	spec := load(t, field+`
presets:
  giant: {base: brute, wander: {jitter: 1}}
  brute: {base: street, health: 80}
  street: {speed: 3}
  plain: {}
weapons:
  shotgun: {pellets: 3}
  slug: {base: shotgun, spread: 0}
player: {preset: giant}`).Spec

	street := horde.Street()
	street.Speed = 3
	giant := street
	giant.Health, giant.Wander.Jitter = 80, 1
	assert.Equal(t, giant, spec.Presets["giant"])
	assert.Equal(t, street, spec.Presets["plain"])
	assert.Equal(t, horde.Cave(), spec.Presets["cave"])
	slug := street.Weapons()["shotgun"]
	slug.Pellets, slug.Spread = 3, 0
	assert.Equal(t, slug, spec.Weapons["slug"])
}

func TestRoadsAndTerrainShareAWorld(t *testing.T) {
	run := start(t, load(t, `
world: {grid: {size: 2}, terrain: {width: 50, height: 50}}
traffic: {cars: 5}
hordes: [{count: 7}]`), scenarios.Options{Check: true})
	play(t, run, 2*ecs.Second)
	assert.EqualValues(t, 5, run.Metrics().Traffic.Loaded)
	assert.EqualValues(t, 7, run.Metrics().Horde.Count)
}

func TestSaveOfAnotherStartIsRefused(t *testing.T) {
	const text = field + "player: {position: [9, 9]}\nhordes: [{count: 5}]\n" +
		"events: [{at: 0, carve: {position: [5, 5], radius: 2}}, {at: 5, move: {position: [5, 5]}}]"
	first := start(t, load(t, text), scenarios.Options{})
	play(t, first, ecs.Second)
	var save bytes.Buffer
	require.NoError(t, first.Save(&save))
	resume := func(key, value string) error {
		return start(t, load(t, text, scenarios.Set(key, value)), scenarios.Options{}).Load(bytes.NewReader(save.Bytes()))
	}
	require.NoError(t, resume("events.1.move.position", "[50, 50]"))
	require.NoError(t, resume("presets.street.speed", "2"))
	for _, c := range [][3]string{
		{"world.shapes", "[{rect: [[0, 0], [2, 2]]}]", "terrain"},
		{"world.terrain.cell", "1.5", "terrain"},
		{"hordes.0.count", "6", "horde"},
		{"player.position", "[20, 20]", "player"},
		{"events.0.carve.radius", "3", "event #0 differs"},
	} {
		assert.ErrorContains(t, resume(c[0], c[1]), c[2], c[0])
	}
}

func TestTerrainFaultsNameTheirLineAndCause(t *testing.T) {
	const (
		hordes = field + "hordes:\n  - "
		events = field + "player: {}\nevents:\n  - "
	)
	for _, c := range []fault{
		{"world:\n  terrain: {width: 5}\n", 2, "give either a file, or a width and a height"},
		{"world:\n  terrain: {file: s.yaml}\n", 2, "expected a .map or a .png"},
		{"world:\n  terrain: {file: gone.map}\n", 2, "gone.map: no such file"},
		{"world:\n  terrain: {width: 5, height: 5, cell: 0}\n", 2, "must be at least 0.001"},
		{"world:\n  terrain: {width: 99999, height: 5}\n", 2, "must be at most 16384"},
		{"world: {cave: {}, terrain: {width: 5, height: 5}}\n", 1, "give only one of terrain, cave and pipeline"},
		{"world:\n  cave: {}\n  shapes: [{}]\n", 3, "give one of rect, polygon, and position with radius"},
		{"world:\n  cave: {}\n  shapes: [{polygon: [[0, 0], [1, 1]]}]\n", 3, "at least 3 corners"},
		{field + "tuning:\n  terrain: {speck_size: 1000}\n", 3, "tuning.terrain"},

		{field + "traffic: {cars: 5}\n", 2, "traffic: needs world.roads"},
		{field + "tuning:\n  traffic: {patience: 5}\n", 3, "needs world.roads"},
		{events + "{at: 1, fire: {position: [1, 1]}}\n", 4, "needs world.roads"},
		{town + "player: {}\n", 3, "player: needs world.terrain"},
		{town + "hordes: [{}]\n", 3, "needs world.terrain"},
		{town + "presets: {a: {}}\n", 3, "needs world.terrain"},
		{town + "tuning: {terrain: {}}\n", 3, "needs world.terrain"},
		{town + "events: [{at: 1, remove: {}}]\n", 3, "remove needs world.terrain"},
		{town + "probes: [{name: p, rect: [[0, 0], [1, 1]]}]\n", 3, "need world.terrain"},

		{field + "player:\n  position: [.nan, 1]\n", 3, "expected a finite number"},
		{field + "player:\n  position: [500, 1]\n", 3, "off the map, which spans [0, 0] to [100, 60]"},
		{field + "player:\n  position: [1, 1, 1]\n", 3, "expected [x, y]"},
		{field + "player:\n  preset: stret\n", 3, `no preset is named "stret"; did you mean "street"?`},
		{field + "player:\n  weapon: darts\n", 3, `did you mean "dart"?`},
		{"world: {terrain: {width: 2, height: 2}}\nplayer: {preset: cave}\n", 2, "player: there is no open ground"},

		{field + "presets: [a]\n", 2, "expected a mapping from names"},
		{field + "presets:\n  a: 1\n", 3, "presets.a: expected a mapping"},
		{field + "presets:\n  a:\n    base: cav\n", 4, `presets.a.base: no entry is named "cav"; did you mean "cave"?`},
		{field + "presets:\n  a: {base: b}\n  b: {base: a}\n", 4, "a cycle: a -> b -> a"},
		{field + "presets:\n  a:\n    helth: 1\n", 4, `did you mean "health"?`},
		{field + "presets:\n  a:\n    wander:\n      radius: -1\n", 5, "wander.radius must be from"},
		{field + "weapons:\n  a:\n    pellets: 0\n", 4, "pellets must be from 1"},
		{field + "variants:\n  unused: {presets.a.sped: 1}\n", 3, `did you mean "speed"?`},

		{hordes + "{count: 1}\n  - {count: 500, center: [9, 9], radius: 2}\n", 4, "hordes.1: there is no room for 500 seekers"},
		{hordes + "{count: 0}\n", 3, "must be at least 1"},
		{hordes + "{count: 1e9}\n", 3, "from 0 to 5000000"},
		{hordes + "{count: 5, packs: 2}\n", 3, "count or packs, not both"},
		{hordes + "{count: 5, radius: 2}\n", 3, "goes with position or center"},
		{hordes + "{count: 5, center: [9, 9]}\n", 3, "radius is missing"},
		{hordes + "{center: [9, 9], radius: 1, rect: [[0, 0], [1, 1]]}\n", 3, "give only one of"},
		{hordes + "{rect: [[0, 0], [0, 9]]}\n", 3, "two opposite corners"},
		{hordes + "{name: a}\n  - {name: a}\n", 4, "another horde has this name"},

		{field + "events:\n  - {at: 1, move: {position: [1, 1]}}\n", 3, "needs a player"},
		{events + "{at: 1, carve: {position: [1, 1]}}\n", 4, "radius is missing"},
		{events + "{at: 1, aim: {position: [1e13, 1]}}\n", 4, "is no position"},
		{events + "{at: 1, shoot: {position: [1, 1], weapon: shotgn}}\n", 4, `did you mean "shotgun"?`},
		{events + "{at: 1, within: 5, remove: {}}\n", 4, "goes with a position, center or rect"},
		{events + "{at: 1, push: {distance: 1}}\n", 4, "give a direction"},
		{events + "{at: 1, damage: {player: true, rect: [[0, 0], [1, 1]], amount: 1}}\n", 4, "player or an area"},
		{events + "{at: 1, spawn: {count: 9, min_distance: 500}}\n", 4, "at 1s: there is no room for 9 seekers"},
		{field + "probes:\n  - {name: p, position: [1, 1]}\n", 3, "give rect, or a position of [x, y] and a radius"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			path := write(t, "s.yaml", c.text)
			c.check(t, path, runFor(path, 2*ecs.Second))
		})
	}
}

// runFor returns the first error in loading, starting and running a scenario.
func runFor(path string, span ecs.Time) error {
	scenario, err := scenarios.Load(path)
	if err != nil {
		return err
	}
	run, err := scenario.Start(scenarios.Options{Workers: 1})
	if err != nil {
		return err
	}
	defer run.Close()
	for err == nil && run.Clock().Now() < span {
		err = run.Step()
	}
	return err
}

func TestWhatCanDoNothingIsWarnedOf(t *testing.T) {
	for text, warning := range map[string]string{
		"events: [{at: 1, carve: {position: [-9, 5], radius: 2}}]": "lies off the map",
		"hordes: [{count: 1, aggro: true}]":                        "only with a player or a target",
		"hordes: [{count: 1, min_distance: 5}]":                    "only with a player",
		"presets: {fast: {speed: 9}}\nhordes: [{preset: fast}]":    "never reach their speed of 9",
	} {
		warnings := load(t, field+text).Warnings
		require.Len(t, warnings, 1, text)
		assert.ErrorContains(t, warnings[0], warning)
	}
}
