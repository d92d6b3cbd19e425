package island

import (
	"cmp"
	"image"
	"math/bits"
	"slices"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// NodeID is a place in [Graph.Nodes].
type NodeID int32

// Node is a decision point.
type Node struct {
	Cell  image.Point
	Exits Exits
	Next  [Headings]NodeID // where each of its exits leads
}

// Segment is the road between two nodes. It heads east or south.
type Segment struct {
	From, To NodeID
	Heading  Heading
}

// Graph is the decision points of a road layer, and the roads between them.
type Graph struct {
	Nodes []Node // row by row
	road  *terrain.Grid
}

// GraphOf finds the graph of a world's road layer, which it goes on reading.
func GraphOf(w *gen.World) (*Graph, error) {
	road, err := roadOf(w)
	if err != nil {
		return nil, err
	}
	count := 0
	eachNode(road, func(image.Point) { count++ })
	g := &Graph{make([]Node, 0, count), road}
	above := make([]NodeID, road.Width()) // the latest node in each column
	eachNode(road, func(cell image.Point) {
		id, node := NodeID(len(g.Nodes)), Node{Cell: cell, Exits: exitsAt(road, cell)}
		if node.Exits.Has(West) {
			node.Next[West], g.Nodes[id-1].Next[East] = id-1, id
		}
		if node.Exits.Has(North) {
			node.Next[North], g.Nodes[above[cell.X]].Next[South] = above[cell.X], id
		}
		above[cell.X], g.Nodes = id, append(g.Nodes, node)
	})
	return g, nil
}

// eachNode visits the road cells that are not straight, row by row.
func eachNode(road *terrain.Grid, visit func(cell image.Point)) {
	for y := range road.Height() {
		for x := 0; x < road.Width(); x += 64 {
			east, west := window(road, x+1, y), window(road, x-1, y)
			north, south := window(road, x, y-1), window(road, x, y+1)
			straight := east&west&^(north|south) | north&south&^(east|west)
			for rest := window(road, x, y) &^ straight; rest != 0; rest &= rest - 1 {
				visit(image.Pt(x+bits.TrailingZeros64(rest), y))
			}
		}
	}
}

// window is [terrain.Grid.Window], with no road outside the grid.
func window(road *terrain.Grid, x, y int) uint64 {
	const all = ^uint64(0)
	if !road.Contains(0, y) {
		return 0
	}
	return road.Window(x, y) & (all << max(-x, 0)) &^ (all << (road.Width() - x))
}

// Exits returns those of a road cell.
func (g *Graph) Exits(cell image.Point) Exits { return exitsAt(g.road, cell) }

// NodeAt returns the node in a cell, if there is one.
func (g *Graph) NodeAt(cell image.Point) (id NodeID, ok bool) {
	i, ok := slices.BinarySearchFunc(g.Nodes, cell, func(n Node, cell image.Point) int {
		return cmp.Or(n.Cell.Y-cell.Y, n.Cell.X-cell.X)
	})
	return NodeID(i), ok
}

// Segments returns each segment once, in the order of their first nodes.
func (g *Graph) Segments() []Segment {
	segments := make([]Segment, 0, 2*len(g.Nodes))
	for id, node := range g.Nodes {
		for _, h := range [...]Heading{East, South} {
			if node.Exits.Has(h) {
				segments = append(segments, Segment{NodeID(id), node.Next[h], h})
			}
		}
	}
	return segments
}

// OnRing reports whether a segment is part of the ring road.
func (g *Graph) OnRing(s Segment) bool {
	return !g.Nodes[s.From].Cell.Add(s.Heading.Step()).In(interior(g.road))
}

// RecordGraph adds each node to the world as a region of one cell, whose kind is its [Shape], and each
// segment as a link.
type RecordGraph struct{}

// Apply implements [gen.Pass].
func (RecordGraph) Apply(c *gen.Context) error {
	graph, err := GraphOf(c.World)
	if err != nil {
		return err
	}
	first, segments := gen.RegionID(len(c.Regions)), graph.Segments()
	c.Regions, c.Graph = slices.Grow(c.Regions, len(graph.Nodes)), slices.Grow(c.Graph, len(segments))
	runs := make([]terrain.Run, len(graph.Nodes)) // one allocation for all
	for i, node := range graph.Nodes {
		region := gen.Region{Kind: node.Exits.Shape().String(), Runs: runs[i : i : i+1]}
		region.Add(terrain.Run{X: int16(node.Cell.X), Y: int16(node.Cell.Y), Length: 1})
		c.Regions = append(c.Regions, region)
	}
	for _, s := range segments {
		c.Graph = append(c.Graph, gen.Link{From: first + gen.RegionID(s.From), To: first + gen.RegionID(s.To)})
	}
	return nil
}
