package build

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// MaxGridJunctions is the most junctions that a Grid may have: room for two million vehicles.
const MaxGridJunctions = 100_000

// Grid is a rectangular city of two-way streets.
type Grid struct {
	Columns, Rows int     // of junctions
	Block         float64 // m from one junction to the next
	Lanes         int     // in each direction
	Speed         float64 // limit, m/s
	Control       Control // where three or four streets meet; Auto means Signals
	LeftHand      bool
}

// Layout lays the grid out from the origin, with the names that SUMO's netgenerate would give:
// junction C2 is in the third column and the third row, and road C2D2 leads east from it. Every
// fourth street has a bus stop half-way along each side, named after its road.
func (g Grid) Layout() (Layout, error) {
	if err := g.validate(); err != nil {
		return Layout{}, err
	}
	layout := Layout{LeftHand: g.LeftHand}
	for column := range g.Columns {
		for row := range g.Rows {
			layout.Nodes = append(layout.Nodes, g.node(column, row))
		}
	}
	const streetsPerStop = 4
	for i := range layout.Nodes {
		column, row := i/g.Rows, i%g.Rows
		if column+1 < g.Columns {
			g.addStreet(&layout, i, i+g.Rows, (column+row)%streetsPerStop == 1)
		}
		if row+1 < g.Rows {
			g.addStreet(&layout, i, i+1, (column+row)%streetsPerStop == 3)
		}
	}
	return layout, nil
}

func (g Grid) validate() error {
	const shortestRoad = 10 // m
	shortestBlock := g.junctionSize() + shortestRoad
	switch {
	case min(g.Columns, g.Rows) < 1 || max(g.Columns, g.Rows) < 2:
		return fmt.Errorf("a grid of %d by %d junctions has no streets", g.Columns, g.Rows)
	case g.Columns > MaxGridJunctions/g.Rows:
		return fmt.Errorf("a grid of %d by %d junctions is over the limit of %d", g.Columns, g.Rows, MaxGridJunctions)
	case g.Lanes <= roads.MaxLanes && g.Columns*g.Rows*g.Lanes > 2*MaxGridJunctions:
		return fmt.Errorf("a grid of %d by %d junctions with %d lanes is over the limit of %d for junctions times lanes",
			g.Columns, g.Rows, g.Lanes, 2*MaxGridJunctions)
	case g.Lanes < 1 || g.Lanes > roads.MaxLanes:
		return fmt.Errorf("a grid's streets have %d lanes, and must have 1 to %d", g.Lanes, roads.MaxLanes)
	case !between(g.Block, shortestBlock, roads.MaxLength):
		return fmt.Errorf("a grid's block is %g m, and must be %.1f to %d m with %d lanes", g.Block, shortestBlock, roads.MaxLength, g.Lanes)
	}
	return validateSpeed(g.Speed)
}

// junctionSize returns the width of a crossroads, which is what a road is shorter than its block.
func (g Grid) junctionSize() float64 { return geom.Mul(2, width(g.Lanes)+cornerRadius) }

func (g Grid) node(column, row int) Node {
	node := Node{
		Name:     columnName(column, g.Columns) + strconv.Itoa(row),
		Position: geom.Vec3{X: geom.Mul(float64(column), g.Block), Y: geom.Mul(float64(row), g.Block)},
		Control:  cmp.Or(g.Control, Signals),
	}
	corner := (column == 0 || column == g.Columns-1) && (row == 0 || row == g.Rows-1)
	if corner || min(g.Columns, g.Rows) == 1 {
		node.Control = Priority // no paths cross
	}
	return node
}

// columnName counts in letters, with as many for every column as the last one needs.
func columnName(column, columns int) string {
	const letters = 26
	name := string(rune('A' + column%letters))
	if columns > letters {
		return columnName(column/letters, (columns+letters-1)/letters) + name
	}
	return name
}

func (g Grid) addStreet(layout *Layout, from, to int, served bool) {
	way := Way{From: from, To: to, Lanes: g.Lanes, BackLanes: g.Lanes, Speed: g.Speed}
	way.Name, way.BackName = layout.names(&way)
	layout.Ways = append(layout.Ways, way)
	const halfStop = 10 // m
	if middle := geom.Mul(g.Block-g.junctionSize(), 0.5); served && middle >= 2*halfStop {
		for _, road := range [...]string{way.Name, way.BackName} {
			layout.BusStops = append(layout.BusStops, BusStop{Name: road, Road: road, From: middle - halfStop, To: middle + halfStop})
		}
	}
}
