package island

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// Bend removes some inner segments, which turns T's into corners. Each removal joins the two blocks beside
// the segment, and no block is joined twice. So the way round either block remains, and the network stays
// in one piece with no dead end.
type Bend struct {
	Remove float64 // the fraction of inner segments to remove, as far as that many can go
}

// Apply implements [gen.Pass].
func (b Bend) Apply(c *gen.Context) error {
	if !(b.Remove >= 0 && b.Remove <= 1) {
		return fmt.Errorf("the fraction of streets to remove must be from 0 to 1, not %v", b.Remove)
	}
	graph, err := GraphOf(c.World)
	if err != nil {
		return err
	}
	joined, err := terrain.NewGrid(c.Width, c.Height)
	if err != nil {
		return err
	}
	segments := slices.DeleteFunc(graph.Segments(), graph.OnRing)
	wanted := int(math.Round(geom.Mul(b.Remove, float64(len(segments)))))
	for i := 0; i < len(segments) && wanted > 0; i++ {
		other := i + c.Key.With(uint64(i)).Below(len(segments)-i)
		segments[i], segments[other] = segments[other], segments[i]
		if graph.remove(segments[i], joined) {
			wanted--
		}
	}
	return nil
}

// remove takes a segment off the road layer, unless a block beside it is among those already joined.
func (g *Graph) remove(s Segment, joined *terrain.Grid) bool {
	from, to, step := g.Nodes[s.From].Cell, g.Nodes[s.To].Cell, s.Heading.Step()
	if exitsAt(g.road, from).Count() < 3 || exitsAt(g.road, to).Count() < 3 {
		return false
	}
	first := from.Add(step)
	left, right := first.Add(s.Heading.Turn(Left).Step()), first.Add(s.Heading.Turn(Right).Step())
	if joined.Solid(left.X, left.Y) || joined.Solid(right.X, right.Y) {
		return false
	}
	joined.Fill(blockAt(g.road, left), true)
	joined.Fill(blockAt(g.road, right), true)
	g.road.Fill(image.Rectangle{first, to.Sub(step).Add(image.Pt(1, 1))}, false)
	return true
}

// blockAt returns the rectangular block that holds a cell.
func blockAt(road *terrain.Grid, cell image.Point) image.Rectangle {
	last := func(towards Heading) image.Point {
		at := cell
		for next := at.Add(towards.Step()); !road.Solid(next.X, next.Y); next = next.Add(towards.Step()) {
			at = next
		}
		return at
	}
	return image.Rect(last(West).X, last(North).Y, last(East).X+1, last(South).Y+1)
}
