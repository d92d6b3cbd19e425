package nav

import (
	"image"
	"math/bits"
)

// cornerID numbers corners in the order of their discovery, which must never decide an answer.
type cornerID int32

// jump is an arrival at a corner: the corner's id times 4, plus half the straight heading.
type jump int32

func newJump(to cornerID, h heading) jump { return jump(to)<<2 | jump(h/2) }

func (j jump) corner() cornerID { return cornerID(j >> 2) }

func (j jump) heading() heading { return heading(j&3) * 2 }

// spot is a cell, packed to keep the search's records small.
type spot struct{ x, y int16 }

func spotOf(cell image.Point) spot { return spot{int16(cell.X), int16(cell.Y)} }

func (s spot) cell() image.Point { return image.Pt(int(s.x), int(s.y)) }

// fan is all the jumps that can follow one.
type fan struct {
	edition      edition // at which it was last known to be right; zero if it was never scanned
	first, count int32   // in corners.jumps
	low, high    spot    // the bounds, inclusive, of the cells that its runs cover
}

func (f *fan) covers(s spot) bool {
	return s.x >= f.low.x && s.x <= f.high.x && s.y >= f.low.y && s.y <= f.high.y
}

// corners is the graph of jump point search, kept as it is discovered.
//
// Among equally short paths, only those that take diagonal steps first need be searched. They turn
// away from a straight run only at a corner, so a node is a corner and the heading of the run that
// met it. A fan of rows and columns, scanned 64 cells at a time, gives the node's successors. It
// is scanned again only after an edit within its bounds.
type corners struct {
	m     *Map
	ids   map[spot]cornerID
	spots []spot // by corner
	fans  []fan  // by jump
	jumps []jump
	waste int // jumps that no fan uses any more

	scanned image.Rectangle // by the fan in progress, inclusive
}

func newCorners(m *Map, room int) corners {
	return corners{
		m: m, ids: make(map[spot]cornerID, room),
		spots: make([]spot, 0, room), fans: make([]fan, 0, 4*room), jumps: make([]jump, 0, 8*room),
	}
}

// tidy starts afresh once edits have left more waste than graph.
func (c *corners) tidy() {
	const tolerated = 1 << 8
	if c.waste > len(c.jumps)/2+tolerated {
		clear(c.ids)
		c.spots, c.fans, c.jumps, c.waste = c.spots[:0], c.fans[:0], c.jumps[:0], 0
	}
}

func (c *corners) idOf(s spot) cornerID {
	id, known := c.ids[s]
	if !known {
		id = cornerID(len(c.spots))
		c.ids[s], c.spots, c.fans = id, append(c.spots, s), append(c.fans, fan{}, fan{}, fan{}, fan{})
	}
	return id
}

// after returns the fan that follows a jump. It is good until the next call.
func (c *corners) after(j jump) *fan {
	if c.fans[j].edition != c.m.edits.now {
		c.refresh(j)
	}
	return &c.fans[j]
}

func (c *corners) refresh(j jump) {
	old := c.fans[j]
	// A run also reads the cells beside it, and the one that stops it.
	read := image.Rectangle{Min: old.low.cell(), Max: old.high.cell().Add(image.Pt(1, 1))}.Inset(-1)
	if old.edition != 0 && c.m.edits.spares(read, old.edition) {
		c.fans[j].edition = c.m.edits.now
		return
	}
	cell, h := c.spots[j.corner()].cell(), j.heading()
	ways := uint8(1) << h
	for _, side := range [...]int{-1, 1} {
		if beside := cell.Add(h.turn(2 * side).step()); c.m.Open(beside) && !c.m.Open(beside.Sub(h.step())) {
			ways |= 1<<h.turn(side) | 1<<h.turn(2*side)
		}
	}
	fresh := c.scan(cell, ways)
	if fresh.count <= old.count {
		copy(c.jumps[old.first:], c.jumps[fresh.first:])
		c.jumps, fresh.first = c.jumps[:fresh.first], old.first
		c.waste -= int(fresh.count)
	}
	c.waste += int(old.count)
	c.fans[j] = fresh
}

// scan appends the jumps that leave a cell in a set of headings.
func (c *corners) scan(from image.Point, ways uint8) fan {
	first := len(c.jumps)
	c.scanned = image.Rectangle{Min: from, Max: from}
	for ; ways != 0; ways &= ways - 1 {
		h := heading(bits.TrailingZeros8(ways))
		if !h.diagonal() {
			c.run(from, h)
			continue
		}
		for cell, step := from, h.step(); canStep(c.m.blocked, cell, step); {
			cell = cell.Add(step)
			c.run(cell, h.turn(-1))
			c.run(cell, h.turn(1))
		}
	}
	return fan{
		edition: c.m.edits.now, first: int32(first), count: int32(len(c.jumps) - first),
		low: spotOf(c.scanned.Min), high: spotOf(c.scanned.Max),
	}
}

// run goes straight on from a cell until a wall or a corner, and appends the jump to the latter.
func (c *corners) run(cell image.Point, h heading) {
	var corner bool
	switch h {
	case east:
		cell.X, corner = c.m.rows.runUp(cell.X, cell.Y)
		c.scanned.Max.X = max(c.scanned.Max.X, cell.X)
	case south:
		cell.Y, corner = c.m.columns.runUp(cell.Y, cell.X)
		c.scanned.Max.Y = max(c.scanned.Max.Y, cell.Y)
	case west:
		cell.X, corner = c.m.rows.runDown(cell.X, cell.Y)
		c.scanned.Min.X = min(c.scanned.Min.X, cell.X)
	default:
		cell.Y, corner = c.m.columns.runDown(cell.Y, cell.X)
		c.scanned.Min.Y = min(c.scanned.Min.Y, cell.Y)
	}
	if corner {
		c.jumps = append(c.jumps, newJump(c.idOf(spotOf(cell)), h))
	}
}
