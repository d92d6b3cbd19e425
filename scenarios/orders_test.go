package scenarios_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/world/geom"
)

// yard has a wall from x = 60 to 70, with the player west of it and ten seekers asleep to the east.
const yard = `
duration: 3s
world:
  terrain: {width: 100, height: 60}
  shapes: [{rect: [[60, 0], [70, 60]]}]
player: {position: [50, 30]}
hordes: [{count: 10, rect: [[80, 0], [100, 60]]}]
probes: [{name: west, rect: [[0, 0], [60, 60]]}, {name: corner, position: [10, 10], radius: 20}]
`

func TestEachActionOnTerrain(t *testing.T) {
	for _, c := range [][2]string{
		{"carve: {position: [65, 30], radius: 3}", "terrain.cells_carved >= 20 and terrain.cells_carved <= 40"},
		{"carve: {position: [65, 30], radius: 1e9}", "terrain.cells_carved == 580"},
		{"build: {rect: [[0, 0], [4, 5]]}", "terrain.cells_built == 20"},
		{"build: {polygon: [[0, 0], [4, 0], [4, 2], [0, 2]]}, within: 0.1", "terrain.cells_built == 8"},
		{"build: {rect: [[60, 10], [70, 12]], open: true}", "terrain.regions == 1"},
		{"spawn: {count: 3, position: [10, 10], radius: 4}, every: 1s, times: 2", "horde.count == 16 and probes.corner.seekers == 6"},
		{"spawn: {count: 4, reachable: true, aggro: true}", "probes.west.seekers == 4 and horde.hostile == 4"},
		{"spawn: {count: 1, position: [10, 35], aggro: true, target: [10, 10]}", "probes.corner.seekers == 1"},
		{"spawn: {packs: 2}", "horde.count >= 16 and horde.count <= 22"},
		{"remove: {}", "horde.removed == 10"},
		{"remove: {rect: [[0, 0], [60, 60]]}", "horde.removed == 0"},
		{"damage: {rect: [[70, 0], [100, 60]], amount: 50}", "horde.killed == 10 and player.health == 100"},
		{"damage: {player: true, amount: 30}", "horde.hits == 0 and player.health == 70"},
		{"push: {player: true, distance: 5, direction: [0, 9]}", "player.x == 50 and abs(player.y - 35) < 1"},
		{"push: {position: [51, 30], radius: 2, distance: 5}", "abs(player.x - 45) < 1"},
		{"move: {position: [40, 30]}", "abs(player.x - 40) < 1.5"},
		{"shoot: {position: [1e8, 30]}", "player.shots == 1 and terrain.cells_carved >= 3"},
		{"shoot: {position: [65, 30], weapon: dart}, every: 1/60, until: 0.9s", "player.shots == 7"},
	} {
		t.Run(c[0], func(t *testing.T) {
			run := start(t, load(t, yard+"events: [{at: 0, "+c[0]+"}]\nexpect: "+c[1]), scenarios.Options{Check: true})
			play(t, run, ecs.Never)
			meetsExpectations(t, run)
		})
	}
}

func TestAimTurnsThePlayer(t *testing.T) {
	run := start(t, load(t, yard+"events: [{at: 0, aim: {position: [50, -1e8]}}]"), scenarios.Options{})
	play(t, run, ecs.Second)
	player, _ := run.Player()
	assert.InDelta(t, -1, player.Facing.Y, 1e-6)
}

func TestScatterOnTerrainIsTheSameInEveryVariant(t *testing.T) {
	const text = yard + `
events:
  - {name: other, every: 0.2s, within: 9, build: {position: [20, 20], radius: 1}}
  - {name: shells, every: 0.1s, within: 5, carve: {position: [65, 30], radius: 1}}`
	bites := func(settings ...scenarios.Setting) (places []geom.Vec2) {
		run := start(t, load(t, text, settings...), scenarios.Options{})
		for !run.Done() {
			require.NoError(t, run.Step())
			for _, edit := range run.Events().Edits {
				if !edit.Solid {
					places = append(places, edit.Place)
				}
			}
		}
		return places
	}
	places := bites()
	require.Len(t, places, 30)
	for i, place := range places {
		assert.LessOrEqual(t, place.Dist(geom.Vec2{X: 65, Y: 30}), 5.0)
		assert.NotContains(t, places[:i], place)
	}
	assert.Equal(t, places, bites(scenarios.Set("events.other.enabled", "false")))
	assert.NotEqual(t, places, bites(scenarios.Set("seed", "2")))
}

func TestScatteredSpawnKeepsOutOfRock(t *testing.T) {
	run := start(t, load(t, yard+"events: [{every: 0.1s, within: 8, spawn: {count: 1, position: [65, 30]}}]"), scenarios.Options{})
	play(t, run, ecs.Never)
	assert.EqualValues(t, 40, run.Metrics().Horde.Count)
}
