package island

import (
	"cmp"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/rng"
)

// What the default recipe promises from variedSide cells a side.
const (
	variedSide   = 30
	leastPercent = 4 // of the nodes are T's, and as many are 4-ways
)

// promises checks the road layer. Nothing is repaired.
func (r Recipe) promises(w *gen.World) error {
	graph, err := GraphOf(w)
	if err != nil {
		return err
	}
	return cmp.Or(graph.wellSpaced(), graph.connected(), r.varied(graph))
}

// wellSpaced also rules out a 2×2 of road, whose cells would be adjacent nodes.
func (g *Graph) wellSpaced() error {
	for _, node := range g.Nodes {
		if node.Exits.Shape() == DeadEnd {
			return gen.Missed("the road at %v is a dead end", node.Cell)
		}
		for _, h := range [...]Heading{East, South} {
			if next := g.Nodes[node.Next[h]].Cell; node.Exits.Has(h) && next == node.Cell.Add(h.Step()) {
				return gen.Missed("the junctions at %v and %v are adjacent", node.Cell, next)
			}
		}
	}
	return nil
}

func (g *Graph) connected() error {
	if parts := len(gen.FindRegions(g.road, true)); parts != 1 {
		return gen.Missed("the roads are in %d parts, not one", parts)
	}
	return nil
}

// varied holds only the usual recipe to a mix of junctions, since another may not be meant to have one.
func (r Recipe) varied(g *Graph) error {
	if !r.usual() || min(g.road.Width(), g.road.Height()) < variedSide {
		return nil
	}
	var count [FourWay + 1]int
	for _, node := range g.Nodes {
		count[node.Exits.Shape()]++
	}
	const ringCorners = 4
	switch {
	case count[Corner] <= ringCorners:
		return gen.Missed("no inner street bends")
	case 100*min(count[Tee], count[FourWay]) < leastPercent*len(g.Nodes):
		return gen.Missed("of %d decision points, %d are T's and %d are 4-ways; each should be %d%%",
			len(g.Nodes), count[Tee], count[FourWay], leastPercent)
	}
	return nil
}

// choices promises that on the usual island, the usual route passes up an exit for each of its steps. It
// walks that route whichever is asked for, so that the route never changes the island.
func (c Config) choices(g *Graph, key rng.Key) error {
	if !c.usual() || c.Width != DefaultSide || c.Height != DefaultSide {
		return nil
	}
	walk, err := g.Walk(key, DefaultConfig().Route)
	if err != nil {
		return err
	}
	unchosen := 0
	for _, step := range walk.Steps {
		unchosen += step.Choices - 1
	}
	if unchosen < len(walk.Steps) {
		return gen.Missed("the truck passes up %d exits in %d steps", unchosen, len(walk.Steps))
	}
	return nil
}

// usual reports whether this is the default recipe, however many attempts it may take.
func (r Recipe) usual() bool {
	usual := DefaultConfig().Recipe
	return r.Subdivide == usual.Subdivide && r.Bend == usual.Bend
}
