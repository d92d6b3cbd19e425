package workload

import (
	"fmt"
	"image"
	"path/filepath"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

// A horde is timed for HordeTicks, after HordeWarmUp.
const (
	HordeWarmUp = 60
	HordeTicks  = 300
)

// Seekers to an open cell at the start. A loose horde runs freely. A crushed one is as dense as a spawn
// can be, and over twice what it settles to.
const (
	Loose   = 0.25
	Crushed = 4
)

// Horde is seekers of the street preset that hunt a player in the middle of a map.
type Horde struct {
	Grid    *terrain.Grid
	Seekers int
	Density float64
	Settled bool // it has had a minute more, to gather round the player
}

// HordeMap returns Berlin from a folder of Moving AI maps, or with no folder a cave of the same size.
func HordeMap(folder string, seed uint64) (*terrain.Grid, error) {
	if folder == "" {
		return Cave(1024, seed)
	}
	return movingai.ReadMap(filepath.Join(folder, FieldMap+".map"))
}

// Tiled returns a map repeated some times along each axis.
func Tiled(tile *terrain.Grid, times int) (*terrain.Grid, error) {
	grid, err := terrain.NewGrid(times*tile.Width(), times*tile.Height())
	for y := 0; err == nil && y < grid.Height(); y++ {
		for x := range grid.Width() {
			grid.Set(x, y, tile.Solid(x%tile.Width(), y%tile.Height()))
		}
	}
	return grid, err
}

// Start returns the workload after its warm-up, with every setting at its default.
func (h Horde) Start(seed uint64, workers int) (*systems.Sim, error) {
	sim, err := h.Spawn(seed, workers)
	if err != nil {
		return nil, err
	}
	if h.Settled {
		return sim, Tick(sim, HordeWarmUp+int(ecs.Minute/ecs.MinStep))
	}
	return sim, Tick(sim, HordeWarmUp)
}

// Spawn returns the workload at time zero.
func (h Horde) Spawn(seed uint64, workers int) (*systems.Sim, error) {
	ground := terrain.DefaultConfig(1)
	area, err := h.area(ground.Frame)
	if err != nil {
		return nil, err
	}
	return systems.New(systems.Config{
		Seed: seed, Workers: workers, Terrain: h.Grid, Ground: ground,
		Player: &horde.Player{Preset: "street", Position: &area.Centre},
		Hordes: []command.Spawn{{Count: h.Seekers, Area: area, Reachable: true, Aggro: true}},
	})
}

// area returns the disc round the middle of the map that holds the seekers at their density, counting
// the cells from which the middle can be reached.
func (h Horde) area(frame terrain.Frame) (command.Area, error) {
	ways, err := nav.NewMap(h.Grid, frame, 0)
	if err != nil {
		return command.Area{}, err
	}
	middle, _ := ways.Snap(h.Grid.Bounds().Max.Div(2))
	finder := ways.NewFinder()
	var distances []float64
	for i := range h.Grid.Width() * h.Grid.Height() {
		if cell := image.Pt(i%h.Grid.Width(), i/h.Grid.Width()); finder.Connected(cell, middle) {
			distances = append(distances, frame.Centre(cell).Dist(frame.Centre(middle)))
		}
	}
	cells := int(float64(h.Seekers) / h.Density)
	if cells >= len(distances) {
		return command.Area{}, fmt.Errorf("%d seekers need %d cells, and the map has %d round its middle", h.Seekers, cells, len(distances))
	}
	slices.Sort(distances)
	return command.Disc(frame.Centre(middle), distances[cells]+frame.Cell/100), nil
}

// Tick steps a simulation some times.
func Tick(sim *systems.Sim, times int) error {
	for range times {
		if err := sim.Step(); err != nil {
			return err
		}
	}
	return nil
}

// Flee has the player run for a far corner of the map, so that every refresh of the field is a flood.
func Flee(sim *systems.Sim) error {
	return sim.Queue(command.Move{To: sim.Terrain().Bounds().Max.Sub(geom.Vec2{X: 1, Y: 1})})
}
