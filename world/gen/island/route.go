package island

import (
	"fmt"
	"image"
	"math"

	"github.com/aftermath/aftermath/world/rng"
)

// MaxSteps is the largest [Route.Steps].
const MaxSteps = 1_000_000

// LeastVisited chooses among some exits: one that has been taken least often, with a fair draw between
// equals. It returns -1 if there are none.
func LeastVisited(key rng.Key, exits int, visits func(exit int) int) int {
	least := math.MaxInt
	for exit := range exits {
		least = min(least, visits(exit))
	}
	return key.Pick(exits, func(exit int) float64 {
		if visits(exit) == least {
			return 1
		}
		return 0
	})
}

// Route is where a truck sets out, and how far it goes.
type Route struct {
	Start   image.Point // a road cell
	Heading Heading     // one of its exits
	Steps   int
}

// Step is what a truck does at a decision point.
type Step struct {
	Cell    image.Point
	In, Out Heading
	Move    Move
	Exit    image.Point // the cell by which it leaves
	Choices int         // the legal exits, with the one taken
}

// Walk is a truck's way from one decision point to the next. It never turns back, and leaves each by
// the exit that it has taken least.
type Walk struct {
	Start   image.Point
	Heading Heading // at the start
	Steps   []Step

	graph    *Graph
	key      rng.Key
	visits   [][Headings]int32 // of each node's exits
	next     NodeID
	arriving Heading
}

// Walk follows a route.
func (g *Graph) Walk(key rng.Key, route Route) (*Walk, error) {
	switch {
	case route.Steps < 0 || route.Steps > MaxSteps:
		return nil, fmt.Errorf("a route must have from 0 to %d steps, not %d", MaxSteps, route.Steps)
	case route.Heading >= Headings:
		return nil, fmt.Errorf("there is no heading %d", uint8(route.Heading))
	case !isRoad(g.road, route.Start):
		return nil, fmt.Errorf("the route cannot start at %v, which is not a road", route.Start)
	case !g.Exits(route.Start).Has(route.Heading):
		return nil, fmt.Errorf("the road at %v has no exit to the %v", route.Start, route.Heading)
	}
	w := &Walk{
		Start: route.Start, Heading: route.Heading,
		graph: g, key: key, visits: make([][Headings]int32, len(g.Nodes)), arriving: route.Heading,
	}
	for cell, found := route.Start, false; !found; {
		cell = cell.Add(route.Heading.Step())
		w.next, found = g.NodeAt(cell)
	}
	behind := g.Nodes[w.next].Next[route.Heading.Turn(Back)]
	w.visits[behind][route.Heading]++
	w.Extend(route.Steps)
	return w, nil
}

// Extend goes on from the last step, just as a longer route would have. It stops at a dead end.
func (w *Walk) Extend(steps int) {
	for range steps {
		node, visits := &w.graph.Nodes[w.next], &w.visits[w.next]
		legal := make([]Move, 0, 3)
		for _, move := range [...]Move{Left, Ahead, Right} {
			if node.Exits.Has(w.arriving.Turn(move)) {
				legal = append(legal, move)
			}
		}
		chosen := LeastVisited(w.key.With(uint64(len(w.Steps))), len(legal), func(i int) int {
			return int(visits[w.arriving.Turn(legal[i])])
		})
		if chosen < 0 {
			return
		}
		out := w.arriving.Turn(legal[chosen])
		w.Steps = append(w.Steps, Step{node.Cell, w.arriving, out, legal[chosen], node.Cell.Add(out.Step()), len(legal)})
		visits[out]++
		w.next, w.arriving = node.Next[out], out
	}
}
