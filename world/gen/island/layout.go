package island

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/build"
)

// Layout sketches the lane network. Its first nodes are the graph's. The one in cell (12, 7) is named
// x12y7, and road x12y7-x19y7 leads east from it, along "Street 7". Those from north to south are
// avenues, and round them all runs the "Ring Road". Some have a bus stop each way, named after its road.
func (c *City) Layout() (build.Layout, error) {
	layout := build.Layout{LeftHand: c.LeftHand}
	for _, node := range c.Graph.Nodes {
		layout.Nodes = append(layout.Nodes, build.Node{
			Name: fmt.Sprintf("x%dy%d", node.Cell.X, node.Cell.Y), Position: c.Centre(node.Cell).At(0), Control: build.Priority,
		})
		if node.Exits.Shape() == FourWay {
			c.control(&layout.Nodes[len(layout.Nodes)-1])
		}
	}
	const segmentsPerStop = 6
	for i, segment := range c.Graph.Segments() {
		way := c.way(&layout, segment)
		layout.Ways = append(layout.Ways, way)
		if i%segmentsPerStop == 0 {
			c.addStops(&layout, &way)
		}
	}
	if c.Freeway {
		return layout, c.addFreeway(&layout)
	}
	return layout, nil
}

// control regulates a node where four streets meet.
func (c *City) control(node *build.Node) {
	const green = 15 // s; a longer queue would not fit the shortest blocks
	if node.Control = cmp.Or(c.Control, build.Signals); node.Control == build.Signals {
		node.Green = green
	}
}

func (c *City) way(layout *build.Layout, s Segment) build.Way {
	from, to, cell := layout.Nodes[s.From].Name, layout.Nodes[s.To].Name, c.Graph.Nodes[s.From].Cell
	way := build.Way{
		Name: from + "-" + to, BackName: to + "-" + from, From: int(s.From), To: int(s.To),
		Lanes: c.Lanes, BackLanes: c.Lanes, Speed: c.Speed,
	}
	switch {
	case c.Graph.OnRing(s):
		way.Street, way.Priority = "Ring Road", 1
	case s.Heading == East:
		way.Street = "Street " + strconv.Itoa(cell.Y)
	default:
		way.Street = "Avenue " + strconv.Itoa(cell.X)
	}
	return way
}

// addStops gives a street a stop on each side, half way along, if it is long enough.
func (c *City) addStops(layout *build.Layout, way *build.Way) {
	const halfStop, kerbs = 8, 8 // m; a junction is wider than its streets by its rounded kerbs
	length := layout.Nodes[way.From].Position.XY().Dist(layout.Nodes[way.To].Position.XY())
	if middle := geom.Mul(length-c.Carriageway()-kerbs, 0.5); middle >= 3*halfStop {
		for _, road := range [...]string{way.Name, way.BackName} {
			layout.BusStops = append(layout.BusStops, build.BusStop{Name: road, Road: road, From: middle - halfStop, To: middle + halfStop})
		}
	}
}
