package nav

import (
	"image"
	"math"
	"math/bits"
)

// Snap returns the open cell nearest to a cell, which is first clamped to the map. A cell that is
// merely too close to a wall snaps to its own side of that wall if there is room. Snap fails only
// if no cell is open.
func (m *Map) Snap(cell image.Point) (open image.Point, ok bool) {
	cell = image.Pt(max(0, min(cell.X, m.rock.Width()-1)), max(0, min(cell.Y, m.rock.Height()-1)))
	if open, ok = m.stepClear(cell); ok {
		return open, true
	}
	return m.nearestOpen(cell)
}

// backAway is how many cells a body looks for room: enough to leave a corner with some to spare.
func (m *Map) backAway() int { return 2 * m.clearance }

// stepClear returns the nearest open cell that a body pressed against a wall can back away to.
func (m *Map) stepClear(cell image.Point) (open image.Point, ok bool) {
	if m.Open(cell) {
		return cell, true
	}
	if !isFree(m.rock, cell) {
		return cell, false
	}
	least := math.MaxInt
	near := square(cell, m.backAway()).Intersect(m.Bounds())
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			other := image.Pt(x, y)
			if distance := squaredLength(other.Sub(cell)); distance < least && m.Open(other) && canSlide(m.rock, cell, other) {
				open, least = other, distance
			}
		}
	}
	return open, least < math.MaxInt
}

// nearestOpen searches rows ever farther above and below a cell, until none could do better.
func (m *Map) nearestOpen(cell image.Point) (open image.Point, ok bool) {
	least := math.MaxInt
	try := func(x, y int) {
		if distance := squaredLength(image.Pt(x, y).Sub(cell)); distance < least {
			open, least = image.Pt(x, y), distance
		}
	}
	for rise := 0; rise < m.rock.Height() && rise*rise < least; rise++ {
		for _, y := range [...]int{cell.Y - rise, cell.Y + rise} {
			for x := cell.X; x >= 0 && (cell.X-x)*(cell.X-x) < least; x -= wordBits {
				if word := ^m.blocked.Window(x-63, y); word != 0 {
					try(x-bits.LeadingZeros64(word), y)
				}
			}
			for x := cell.X; x < m.rock.Width() && (cell.X-x)*(cell.X-x) < least; x += wordBits {
				if word := ^m.blocked.Window(x, y); word != 0 {
					try(x+bits.TrailingZeros64(word), y)
				}
			}
		}
	}
	return open, least < math.MaxInt
}
