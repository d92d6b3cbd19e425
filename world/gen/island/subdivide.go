package island

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// Subdivide cuts the inside of the ring road into blocks, each cut running from road to road. No cut ends
// one cell beside a street that meets the same road from the other side.
type Subdivide struct {
	MinBlock int     // the least side of a block, in cells
	Cross    float64 // the chance of cutting both ways where both are possible; each single cut has half the rest
}

// Apply implements [gen.Pass].
func (s Subdivide) Apply(c *gen.Context) error {
	switch {
	case s.MinBlock < 1 || s.MinBlock > MaxSide:
		return fmt.Errorf("the least block must be from 1 to %d cells, not %d", MaxSide, s.MinBlock)
	case !(s.Cross >= 0 && s.Cross <= 1):
		return fmt.Errorf("the chance of a cross must be from 0 to 1, not %v", s.Cross)
	}
	road, err := roadOf(c.World)
	if err != nil {
		return err
	}
	cutter := cutter{Subdivide: s, road: road}
	cutter.split(interior(road), c.Key)
	return nil
}

type cutter struct {
	Subdivide
	road    *terrain.Grid
	allowed []int // scratch
}

// noCut is the place of a cut that is not made.
const noCut = -1

// split cuts a block, and then its parts.
func (c *cutter) split(block image.Rectangle, key rng.Key) {
	const forColumn, forRow, forWays, forParts = 0, 1, 2, 3
	// The two rows, or columns, that lie just across the roads round the block.
	across := block.Inset(-2)
	x := c.place(block.Min.X, block.Max.X, key.With(forColumn), func(x int) bool {
		return isRoad(c.road, image.Pt(x, across.Min.Y)) || isRoad(c.road, image.Pt(x, across.Max.Y-1))
	})
	y := c.place(block.Min.Y, block.Max.Y, key.With(forRow), func(y int) bool {
		return isRoad(c.road, image.Pt(across.Min.X, y)) || isRoad(c.road, image.Pt(across.Max.X-1, y))
	})
	switch roll := key.With(forWays).Float(); {
	case x == noCut && y == noCut:
		return
	case x == noCut || y == noCut || roll < c.Cross:
	case roll-c.Cross < 1-roll:
		x = noCut
	default:
		y = noCut
	}
	parts := append(make([]image.Rectangle, 0, 4), block)
	if x != noCut {
		c.road.Fill(image.Rect(x, block.Min.Y, x+1, block.Max.Y), true)
		parts = append(parts, block)
		parts[0].Max.X, parts[1].Min.X = x, x+1
	}
	if y != noCut {
		c.road.Fill(image.Rect(block.Min.X, y, block.Max.X, y+1), true)
		for i, south := range parts {
			parts[i].Max.Y, south.Min.Y = y, y+1
			parts = append(parts, south)
		}
	}
	for i, part := range parts {
		c.split(part, key.With(forParts+uint64(i)))
	}
}

// place picks where to cut the cells [from, to) of one side. met says where a street arrives from outside.
func (c *cutter) place(from, to int, key rng.Key, met func(at int) bool) int {
	c.allowed = c.allowed[:0]
	for at := from + c.MinBlock; at < to-c.MinBlock; at++ {
		if !met(at-1) && !met(at+1) {
			c.allowed = append(c.allowed, at)
		}
	}
	if len(c.allowed) == 0 {
		return noCut
	}
	return c.allowed[key.Below(len(c.allowed))]
}
