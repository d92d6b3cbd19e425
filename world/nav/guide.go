package nav

import (
	"image"

	"github.com/aftermath/aftermath/world/geom"
)

// Advice is what a field tells a body to do.
type Advice uint8

// The kinds of advice.
const (
	Beyond  Advice = iota + 1 // there is no way within the reach, or the body is in rock or has no room
	Follow                    // make for the aim
	InSight                   // nothing lies between the body and the target
)

// guide is advice and a cell to aim at, in one word that is never zero.
type guide uint32

const coordinateBits = 14 // enough for terrain.MaxSide

func newGuide(advice Advice, aim image.Point) guide {
	return guide(advice)<<(2*coordinateBits) | guide(aim.Y)<<coordinateBits | guide(aim.X)
}

func (g guide) advice() Advice { return Advice(g >> (2 * coordinateBits)) }

func (g guide) aim() image.Point {
	const mask = 1<<coordinateBits - 1
	return image.Pt(int(g&mask), int(g>>coordinateBits&mask))
}

// Guide returns the point to make for from a world position. No wall lies between them. For
// [InSight] it is the centre of the target's cell, after snapping; for [Beyond] it means nothing.
// A body that is closer to a wall than its clearance is led back to open ground.
//
// The answer for a cell is worked out when first asked for, and is one load from then on.
func (f *Field) Guide(p geom.Vec2) (aim geom.Vec2, advice Advice) {
	cell, advice := f.GuideCell(f.m.CellAt(p))
	return f.m.Centre(cell), advice
}

// GuideCell is [Field.Guide] in cells.
func (f *Field) GuideCell(cell image.Point) (aim image.Point, advice Advice) {
	if !f.m.blocked.Contains(cell.X, cell.Y) {
		return cell, Beyond
	}
	g := guide(f.guides.load(cell))
	if g == 0 {
		g = f.advise(cell)
		f.guides.store(cell, uint32(g))
	}
	return g.aim(), g.advice()
}

// Warm brings the answers for some cells into the processor's cache. This loop has many misses under way
// at once, where the caller's would wait for each. What it returns only keeps the reads from being dropped.
//
//go:noinline
func (f *Field) Warm(cells []image.Point) (sum uint32) {
	for _, cell := range cells {
		if f.m.blocked.Contains(cell.X, cell.Y) {
			sum += f.guides.load(cell)
		}
	}
	return sum
}

func (f *Field) advise(cell image.Point) guide {
	open, ok := f.m.stepClear(cell)
	if !ok || f.flood.levels[f.flood.nodeAt(open)] == 0 {
		return newGuide(Beyond, cell)
	}
	c := f.climberAt(open)
	g := c.guide()
	if open != cell && !canSlide(f.m.rock, cell, g.aim()) {
		return newGuide(Follow, open)
	}
	return g
}
