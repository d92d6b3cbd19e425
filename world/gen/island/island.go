// Package island is the recipe for a town on an island, and turns it into lanes and terrain.
//
// Glossary:
//
//   - An island is a map of cells, with row 0 to the north. From the edge inwards lie a ring of water, one
//     of beach and one of road. Inside that are streets and buildings.
//   - A block is a mass of buildings between streets.
//   - A node, or decision point, is a road cell that is not straight: a corner, a T or a 4-way.
//   - A segment is the straight road from one node to the next.
//   - A [City] is an island at a scale, in a world whose y points north.
package island

import (
	"context"
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// The default side, the least and the most, in cells.
const (
	DefaultSide = 50
	MinSide     = 9
	MaxSide     = 2048
)

// MaxAttempts is the largest [Recipe.Attempts].
const MaxAttempts = 1000

// The layers of an island. Buildings are [gen.SolidLayer]. Each cell is set in exactly one of the four.
const (
	WaterLayer = "water"
	BeachLayer = "beach"
	RoadLayer  = "road"
)

// ring is how many cells lie between the edge of the map and the ring road.
const ring = 2

// Config is a recipe with a size, and the truck's route.
type Config struct {
	Width, Height int // in cells
	Recipe
	Route Route
}

// Recipe is how islands are made, at any size.
type Recipe struct {
	Subdivide
	Bend
	Attempts int
}

// DefaultConfig returns the usual island.
func DefaultConfig() Config {
	return Config{
		DefaultSide, DefaultSide,
		Recipe{Subdivide{MinBlock: 4, Cross: 0.4}, Bend{Remove: 0.05}, 100},
		Route{Start: image.Pt(ring, ring), Heading: East, Steps: 200},
	}
}

// Island is a generated island.
type Island struct {
	*gen.World
	Graph *Graph
	Truck *Walk // its route so far
}

// Generate makes an island, and walks the truck's route on it.
func Generate(ctx context.Context, seed uint64, config Config) (*Island, error) {
	var made Island
	pipeline := config.Pipeline()
	pipeline.Steps = append(pipeline.Steps, gen.Step{Name: "route", Pass: gen.PassFunc(func(c *gen.Context) (err error) {
		if made.Graph, err = GraphOf(c.World); err != nil {
			return err
		}
		if err := config.choices(made.Graph, c.Key); err != nil {
			return err
		}
		made.Truck, err = made.Graph.Walk(c.Key, config.Route)
		return err
	})})
	world, err := pipeline.Run(ctx, gen.Request{Seed: seed, Width: config.Width, Height: config.Height})
	if err != nil {
		return nil, err
	}
	made.World = world
	return &made, nil
}

// Pipeline returns the recipe's steps, to be run, changed or nested.
func (r Recipe) Pipeline() *gen.Pipeline {
	return &gen.Pipeline{Attempts: r.Attempts, Steps: []gen.Step{
		{Name: "settings", Pass: gen.PassFunc(r.validate)},
		{Name: "shore", Pass: Shore{}},
		{Name: "subdivide", Pass: r.Subdivide},
		{Name: "bend", Pass: r.Bend},
		{Name: "buildings", Pass: Buildings{}},
		{Name: "graph", Pass: RecordGraph{}},
		{Name: "promises", Pass: gen.Promise(r.promises)},
	}}
}

func (r Recipe) validate(*gen.Context) error {
	if r.Attempts < 1 || r.Attempts > MaxAttempts {
		return fmt.Errorf("the attempts must be from 1 to %d, not %d", MaxAttempts, r.Attempts)
	}
	return nil
}

// Ground is what a cell holds.
type Ground uint8

// The kinds of ground.
const (
	Water Ground = iota
	Beach
	Road
	Building
)

// At returns what a cell holds. Beyond the map is water.
func (i *Island) At(cell image.Point) Ground {
	switch {
	case !cell.In(i.Bounds().Inset(ring - 1)):
		return Water
	case !cell.In(i.Bounds().Inset(ring)):
		return Beach
	case isRoad(i.Graph.road, cell):
		return Road
	}
	return Building
}

// isRoad is false outside the grid, where the grid itself reads as set.
func isRoad(road *terrain.Grid, cell image.Point) bool {
	return road.Contains(cell.X, cell.Y) && road.Solid(cell.X, cell.Y)
}

// roadOf returns the cells of a world's road layer.
func roadOf(w *gen.World) (*terrain.Grid, error) {
	layer, err := w.Layer(RoadLayer)
	if err != nil {
		return nil, err
	}
	return layer.Cells, nil
}

// interior returns the cells inside the ring road.
func interior(road *terrain.Grid) image.Rectangle { return road.Bounds().Inset(ring + 1) }
