package ground_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/terrain"
)

func at(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// quarry is solid rock, 3×2 chunks of it.
func quarry(t *testing.T) systems.Config {
	grid, err := terrain.NewGrid(120, 80)
	require.NoError(t, err)
	grid.Fill(grid.Bounds(), true)
	return systems.Config{Check: true, Terrain: grid, Ground: terrain.DefaultConfig(1)}
}

func start(t *testing.T, config systems.Config) *systems.Sim {
	sim, err := systems.New(config)
	require.NoError(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func tick(t *testing.T, sim *systems.Sim, commands ...command.Command) {
	for _, c := range commands {
		require.NoError(t, sim.Queue(c))
	}
	require.NoError(t, sim.Step())
}

func TestEachChunkIsAnEntityThatIsRebuiltOnceATick(t *testing.T) {
	config := quarry(t)
	config.Ground.Jitter = 0 // so that each bite is one region
	sim := start(t, config)
	tick(t, sim, command.Carve{Centre: at(10, 10), Radius: 3}, command.Carve{Centre: at(25, 25), Radius: 3}, command.Carve{Centre: at(80, 60), Radius: 3})
	tick(t, sim)
	rebuilds := make([]int32, sim.Ground().Chunks.Count())
	for _, chunk := range sim.Ground().Chunks.All() {
		rebuilds[chunk.ID] = chunk.Rebuilds
	}
	assert.Equal(t, []int32{1, 0, 0, 0, 1, 1}, rebuilds)
	figures := sim.Metrics().Terrain
	assert.Equal(t, []int64{3, 1, 3, figures.OpenCells}, []int64{figures.ChunksRebuilt, figures.Rebuilds, figures.Regions, figures.CellsCarved})
	assert.Zero(t, config.Terrain.CountOpen(), "the config's grid is left alone")
}

func TestHugeCarveClearsAllButTheRim(t *testing.T) {
	sim := start(t, quarry(t))
	tick(t, sim, command.Carve{Centre: at(-1e8, 0), Radius: 1e12})
	assert.EqualValues(t, 118*78, sim.Metrics().Terrain.CellsCarved)
	assert.Zero(t, sim.Metrics().Terrain.OpenRim)
}

func TestEditsApplyInTheOrderGiven(t *testing.T) {
	sim := start(t, quarry(t))
	tick(t, sim,
		command.Build{Area: command.Rect(at(10, 10), at(70, 70)), Open: true},
		command.BuildPolygon(at(20, 20), at(60, 20), at(20, 60)),
		command.Carve{Centre: at(30, 30), Radius: 4},
		command.Build{Area: command.Disc(at(30.5, 30.5), 0.1)})
	for cell, solid := range map[image.Point]bool{{15, 15}: false, {22, 22}: true, {50, 50}: false, {29, 29}: false, {30, 30}: true} {
		assert.Equal(t, solid, sim.Terrain().Grid().Solid(cell.X, cell.Y), cell)
	}
	assert.Equal(t, 3600, sim.Events().Edits[0].Cells)
	assert.EqualValues(t, sim.Events().Edits[1].Cells+1, sim.Metrics().Terrain.CellsBuilt)
}

func TestCellsAndHeatAreState(t *testing.T) {
	sim, loaded := start(t, quarry(t)), start(t, quarry(t))
	var whole ecs.Snapshot
	sim.Snapshot(&whole)
	tick(t, sim, command.Carve{Centre: at(20.5, 20.5), Radius: 0.5})
	tick(t, sim)
	var save bytes.Buffer
	require.NoError(t, sim.Save(&save))
	require.NoError(t, loaded.Load(&save))
	assert.Equal(t, sim.Hash(), loaded.Hash())
	assert.False(t, loaded.Terrain().Grid().Solid(20, 20))
	assert.InDelta(t, 0.5, loaded.Terrain().Heat(21, 20), 0.01)
	tick(t, loaded)
	assert.Zero(t, loaded.Terrain().Heat(21, 20))

	require.NoError(t, sim.Restore(&whole))
	assert.Zero(t, sim.Metrics().Terrain.OpenCells)
	assert.Zero(t, sim.Terrain().Heat(21, 20))
}

func TestRoadsAndTerrainWorkAloneAndTogether(t *testing.T) {
	layout, err := build.Grid{Columns: 3, Rows: 3, Block: 200, Lanes: 1, Speed: 14}.Layout()
	require.NoError(t, err)
	network, err := layout.Build()
	require.NoError(t, err)
	town := systems.Config{Step: ecs.Second / 2, Check: true, Roads: network, Wanderers: traffic.Wanderers{Cars: 10}}
	both := town
	both.Terrain, both.Player, both.Hordes = quarry(t).Terrain, &horde.Player{}, []command.Spawn{{Count: 20, Aggro: true}}
	both.Terrain.Fill(image.Rect(40, 20, 80, 60), false)
	roadsOnly, together := start(t, town), start(t, both)
	for range 40 {
		tick(t, roadsOnly)
		tick(t, together)
	}
	assert.Positive(t, together.Metrics().Traffic.Running)
	assert.Greater(t, together.Metrics().Traffic.Delay, roadsOnly.Metrics().Traffic.Delay, "cars brake for the bodies")
	assert.EqualValues(t, 20, together.Metrics().Horde.NearPlayer)
	assert.Equal(t, roadsOnly.World().Schedule().Names(), together.World().Schedule().Names())
	require.ErrorContains(t, roadsOnly.Queue(command.Carve{}), "needs terrain")

	bare := start(t, quarry(t))
	tick(t, bare, command.Wreck{Place: command.At(geom.Vec3{})}, command.Fire{Place: command.At(geom.Vec3{X: 30})})
	assert.EqualValues(t, 2, bare.Metrics().Hazards.Active)
	var save bytes.Buffer
	require.NoError(t, together.Save(&save))
	require.ErrorContains(t, roadsOnly.Load(&save), "different terrain")
}
