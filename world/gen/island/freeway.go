package island

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

const (
	deckHeight   = 8  // m
	deckLanes    = 2  // in each direction
	deckSpeed    = 25 // m/s
	shortestRamp = 90 // m along the shore, which keeps the climb under 10%
)

// addFreeway carries a deck each way over the town. Its ramps climb along the shore, where they cross
// nothing, from junctions of the ring road.
func (c *City) addFreeway(layout *build.Layout) error {
	reach := max(int(math.Ceil(shortestRamp/c.Cell)), 3) // cells; each of its two bends takes one
	if least := 2*(ring+reach) + 1; c.Height < least || c.Width < least {
		return fmt.Errorf("a freeway needs an island of at least %d cells a side, not %d×%d", least, c.Width, c.Height)
	}
	row := c.freewayRow(reach)
	for _, heading := range [...]Heading{East, West} {
		kerb := heading.Turn(Right)
		if c.LeftHand {
			kerb = heading.Turn(Left)
		}
		name := "freeway-" + heading.String()
		on := c.ramp(layout, name+"-on", heading.Turn(Back), kerb, row, reach)
		off := c.ramp(layout, name+"-off", heading, kerb, row, reach)
		off.From, off.To = off.To, off.From
		slices.Reverse(off.Via)
		layout.Ways = append(layout.Ways, on, build.Way{
			Name: name, Street: "Freeway", From: on.To, To: off.From, Lanes: deckLanes, Speed: deckSpeed, Class: roads.Highway,
		}, off)
	}
	return nil
}

// freewayRow returns a row near the middle, with as little street as may be hidden under it.
func (c *City) freewayRow(reach int) int {
	streets := func(y int) (cells int) {
		for run := range c.Graph.road.Runs(y, true) {
			cells += int(run.Length)
		}
		return cells
	}
	const leeway = 2 // rows
	best := c.Height / 2
	for y := max(best-leeway, ring+reach); y <= min(c.Height/2+leeway, c.Height-1-ring-reach); y++ {
		if streets(y) < streets(best) {
			best = y
		}
	}
	return best
}

// ramp adds the node at one end of a deck, and returns the way up to it. shore says which end, and kerb
// on which side of the row the deck and its ramps lie.
func (c *City) ramp(layout *build.Layout, name string, shore, kerb Heading, row, reach int) build.Way {
	crossing := image.Pt(ring, row) // where the deck passes over the ring road
	if shore == East {
		crossing.X = c.Width - 1 - ring
	}
	cell := crossing.Add(kerb.Step().Mul(reach))
	foot, found := c.Graph.NodeAt(cell)
	for ; !found; foot, found = c.Graph.NodeAt(cell) {
		cell = cell.Add(kerb.Step())
	}
	if c.Graph.Nodes[foot].Exits.Shape() == Tee {
		c.control(&layout.Nodes[foot])
	}

	// The ramp leaves the ring seawards, runs along the water's edge, and swings in onto the deck.
	const median = 0.5 // m from the middle of the row to the deck
	seawards, along := direction(shore), direction(kerb).Scale(-1)
	out, sweep := geom.Mul(c.Cell, 1.75), c.Cell
	start, end := c.Centre(cell), c.Centre(crossing).Sub(along.Scale(median+deckLanes*build.LaneWidth/2))
	turn := func(corner, from, to geom.Vec2) geom.Polyline {
		return geom.Curve(corner.Sub(from.Scale(sweep)).At(0), from, corner.Add(to.Scale(sweep)).At(0), to)
	}
	lower := turn(start.Add(seawards.Scale(out)), seawards, along)
	upper := turn(end.Add(seawards.Scale(out)), along, seawards.Scale(-1))
	via := slices.Concat(lower, upper)
	length := via.Length()
	for i := range via {
		via[i].Z = geom.Mul(deckHeight, via[:i+1].Length()/length)
	}
	layout.Nodes = append(layout.Nodes, build.Node{Name: name, Position: end.At(deckHeight)})
	return build.Way{
		Name: name, Street: "Freeway ramp", From: int(foot), To: len(layout.Nodes) - 1, Via: via, Lanes: 1, Speed: c.Speed, Class: roads.Ramp,
	}
}

// direction returns a heading as a unit vector in the world.
func direction(h Heading) geom.Vec2 {
	return geom.Vec2{X: float64(h.Step().X), Y: float64(-h.Step().Y)}
}
