package mask

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// Tunnel digs from the largest open region of a layer to other pockets, those behind the least rock
// first, until the region is large enough or has them all.
type Tunnel struct {
	Layer  string
	Until  float64 // the fraction of the layer that is large enough
	Width  int     // in cells
	Margin int     // the cells along each edge that are never dug
}

// Apply implements [gen.Pass].
func (t Tunnel) Apply(c *gen.Context) error {
	if t.Width < 1 || t.Width > terrain.MaxSide || t.Margin < 0 {
		return fmt.Errorf("a tunnel cannot have a width of %d and a margin of %d", t.Width, t.Margin)
	}
	layer, err := c.Layer(t.Layer)
	if err != nil {
		return err
	}
	grid := layer.Cells
	area := grid.Width() * grid.Height()
	enough := func(cells int) bool { return float64(cells) >= t.Until*float64(area) }
	main := largest(gen.FindRegions(grid, false))
	if main.Size == 0 || enough(main.Size) {
		return nil
	}
	d := digger{
		before: grid.Clone(), after: grid, diggable: grid.Bounds().Inset(t.Margin),
		brush: image.Rect(0, 0, t.Width, t.Width).Sub(image.Pt(t.Width/2, t.Width/2)), back: make([]way, area),
	}
	d.join(main.Runs[0].Cells().Min)
	for len(d.front) > 0 {
		if err := c.Progress(d.joined, area); err != nil {
			return err
		}
		ring := d.front
		d.front = nil
		for i := 0; i < len(ring) && !enough(d.joined); i++ {
			d.spread(ring[i])
		}
	}
	return nil
}

// way says how the search came to a cell: 1 + an index into sides, or one of these.
type way uint8

const (
	unseen way = 0
	joined way = 5 // the cell is part of the region, or of a tunnel
)

var sides = [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// digger searches breadth first through rock, and crosses open ground for free.
type digger struct {
	before, after *terrain.Grid
	diggable      image.Rectangle
	brush         image.Rectangle // what is dug round the cell (0, 0)
	back          []way           // by cell
	front         []image.Point   // the cells to spread from next
	joined        int             // open cells in the region, not counting tunnels
}

func (d *digger) wayTo(cell image.Point) *way { return &d.back[cell.Y*d.before.Width()+cell.X] }

// spread takes the search one cell further from a cell.
func (d *digger) spread(from image.Point) {
	for i, side := range sides {
		switch cell := from.Add(side); {
		case !cell.In(d.diggable) || *d.wayTo(cell) != unseen:
		case d.before.Solid(cell.X, cell.Y):
			*d.wayTo(cell), d.front = way(1+i), append(d.front, cell)
		default:
			d.dig(cell)
			d.digBack(from)
			d.join(cell)
		}
	}
}

// digBack digs from a cell to the region, the way that the search came.
func (d *digger) digBack(cell image.Point) {
	for back := d.wayTo(cell); *back != joined; back = d.wayTo(cell) {
		d.dig(cell)
		cell, *back = cell.Sub(sides[*back-1]), joined
	}
	d.dig(cell)
}

// dig opens the cells round one. A tunnel's open ends are dug too, or its mouths could pinch to one cell.
func (d *digger) dig(cell image.Point) { d.after.Fill(d.brush.Add(cell).Intersect(d.diggable), false) }

// join adds the pocket that holds a cell to the region, and to the front of the search.
func (d *digger) join(start image.Point) {
	first := len(d.front)
	*d.wayTo(start), d.front = joined, append(d.front, start)
	for i := first; i < len(d.front); i++ {
		for _, side := range sides {
			if cell := d.front[i].Add(side); !d.before.Solid(cell.X, cell.Y) && *d.wayTo(cell) == unseen {
				*d.wayTo(cell), d.front = joined, append(d.front, cell)
			}
		}
	}
	d.joined += len(d.front) - first
}
