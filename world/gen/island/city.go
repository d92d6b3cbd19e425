package island

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/terrain"
)

// MaxLanes is the largest [Streets.Lanes].
const MaxLanes = 4

// The width in metres of the pavement on each side of a street: the usual, and the least.
const usualPavement, leastPavement = 3.6, 2

// Streets is how an island's roads are built.
type Streets struct {
	Cell     float64       // m along the side of a cell; zero is whole metres that fit the lanes and pavements
	Lanes    int           // in each direction
	Speed    float64       // limit, m/s
	Control  build.Control // at 4-ways; Auto means Signals. At a T the side street gives way
	Freeway  bool          // an elevated one crosses from the west shore to the east
	LeftHand bool
}

// DefaultStreets returns the usual streets.
func DefaultStreets() Streets { return Streets{Lanes: 1, Speed: 13.89} }

// Frame returns where the terrain of a city with these streets lies. Its cells are about a metre, and
// divide the island's. It leaves out the water, which is thereby a wall that nothing can break.
func (s Streets) Frame() terrain.Frame {
	side := s.side()
	return terrain.Frame{Origin: geom.Vec2{X: side, Y: side}, Cell: side / math.Round(side)}
}

// Carriageway returns the width of a street's lanes, in metres.
func (s Streets) Carriageway() float64 { return geom.Mul(float64(2*s.Lanes), build.LaneWidth) }

func (s Streets) side() float64 { return cmp.Or(s.Cell, math.Round(s.Carriageway()+2*usualPavement)) }

// City is an island in the world. Its south-west corner is at the origin and y points north, so its
// last row has the least y.
type City struct {
	*Island
	Streets // with Cell filled in
}

// City gives the island a scale.
func (i *Island) City(streets Streets) (*City, error) {
	const largestCell = 200 // m
	if streets.Lanes < 1 || streets.Lanes > MaxLanes {
		return nil, fmt.Errorf("an island's streets must have 1 to %d lanes, not %d", MaxLanes, streets.Lanes)
	}
	streets.Cell = streets.side()
	if least := math.Ceil(streets.Carriageway() + 2*leastPavement); !(streets.Cell >= least && streets.Cell <= largestCell) {
		return nil, fmt.Errorf("a cell must be from %g to %d m for streets of %d lanes, not %g", least, largestCell, 2*streets.Lanes, streets.Cell)
	}
	return &City{i, streets}, nil
}

// Position returns where a point of the map lies in the world.
func (c *City) Position(cells geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: cells.X, Y: float64(c.Height) - cells.Y}.Scale(c.Cell)
}

// Centre returns where the middle of a cell lies in the world.
func (c *City) Centre(cell image.Point) geom.Vec2 {
	return c.Position(geom.Vec2{X: float64(cell.X) + 0.5, Y: float64(cell.Y) + 0.5})
}

// CellAt returns the cell that covers a position in the world.
func (c *City) CellAt(position geom.Vec2) image.Point {
	cell := terrain.Frame{Cell: c.Cell}.CellAt(position)
	return image.Pt(cell.X, c.Height-1-cell.Y)
}

// Area returns the part of the world that the island covers, with its ring of water.
func (c *City) Area() geom.Rect { return geom.Rect{Max: c.Position(geom.Vec2{X: float64(c.Width)})} }

// Terrain returns the buildings as rock, in the [Streets.Frame].
func (c *City) Terrain() (*terrain.Grid, error) {
	const shore = ring - 1 // cells of water
	fine := int(math.Round(c.Cell))
	grid, err := terrain.NewGrid((c.Width-2*shore)*fine, (c.Height-2*shore)*fine)
	if err != nil {
		return nil, fmt.Errorf("the island is too large for its buildings to be terrain: %w", err)
	}
	solid := c.Solid()
	for y := range c.Height {
		for run := range solid.Runs(y, true) {
			run.Y = int16(c.Height - 1 - y)
			cells := run.Cells().Sub(image.Pt(shore, shore))
			grid.Fill(image.Rectangle{cells.Min.Mul(fine), cells.Max.Mul(fine)}, true)
		}
	}
	return grid, nil
}
