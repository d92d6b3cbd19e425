package nav

import "image"

// climber chooses the aim for one open cell that a field reaches.
//
// A body changes its aim at each cell that it enters, so a clear line is not enough: two cells could
// send it back and forth. Cells are therefore ranked, by their node's level and then by their
// distance through the part to its way out, and an aim must not lead to a lower rank.
type climber struct {
	*flood
	field       *Field
	cell, block image.Point
	bit         uint64 // the cell within its block
	node        node
	exit        link   // unless the node is the source
	nearer      uint64 // the part's cells that are nearer to the way out
	asNear      uint64 // and those that are no farther
}

func (f *Field) climberAt(cell image.Point) climber {
	c := climber{flood: &f.flood, field: f, cell: cell, node: f.flood.nodeAt(cell)}
	c.block, c.bit = c.locate(cell)
	if c.node == c.source {
		_, c.asNear = c.locate(f.goal)
	} else {
		c.exit = c.uphill(c.node, headings)
		c.asNear = c.doors(c.block, c.node, c.exit)
	}
	for c.asNear&c.bit == 0 {
		c.nearer, c.asNear = c.asNear, spread(c.asNear)&c.cells[c.node]
	}
	return c
}

func (c *climber) guide() guide {
	goal := c.field.goal
	if c.cell == goal || c.cell.In(square(goal, c.field.sight)) && c.accepts(goal) {
		return newGuide(InSight, goal)
	}
	if aim, ok := c.beeline(); ok {
		return newGuide(Follow, aim)
	}
	if c.node != c.source {
		if aim, ok := c.along(c.block, c.exit, c.field.stride); ok {
			return newGuide(Follow, aim)
		}
	}
	if c.nearer == 0 {
		return newGuide(Follow, c.cell.Add(c.exit.heading.step()))
	}
	return newGuide(Follow, c.cellAt(c.block, spread(c.bit)&c.nearer))
}

// beeline aims along the straight line to the goal, if the way there is as short as it would be on
// open ground. Links alone would give only a few headings.
func (c *climber) beeline() (aim image.Point, ok bool) {
	diagonal, straight := legs(c.blockOf(c.source).Sub(c.block))
	if diagonal+straight <= c.field.stride || int(c.top-c.levels[c.node]) != diagonal*blockDiagonal+straight*blockStraight {
		return aim, false
	}
	offset := c.field.goal.Sub(c.cell)
	length := max(abs(offset.X), abs(offset.Y))
	aim = c.cell.Add(offset.Mul(c.field.stride * c.size).Add(signs(offset).Mul(length / 2)).Div(length))
	return aim, c.accepts(aim) && c.levels[c.nodeAt(aim)] > c.levels[c.node]
}

// along takes a link out of a block and more uphill, to a count, and returns the farthest aim on them
// that will do. Aims keep to the cell's place within its block, so that a crowd moves abreast instead
// of in file through the blocks' centres.
func (c *climber) along(block image.Point, way link, count int) (aim image.Point, ok bool) {
	block = block.Add(way.heading.step())
	if count > 1 && way.to != c.source {
		if aim, ok = c.along(block, c.uphill(way.to, way.heading), count-1); ok {
			return aim, true
		}
	}
	place := c.bit
	for place&c.cells[way.to] == 0 {
		place = spread(place)
	}
	aim = c.cellAt(block, place&c.cells[way.to])
	return aim, c.accepts(aim)
}

// accepts reports whether the line to an aim is clear, and gains rank wherever it leaves the cell.
func (c *climber) accepts(aim image.Point) bool {
	if !c.field.m.Clear(c.cell, aim) {
		return false
	}
	step := signs(aim.Sub(c.cell))
	if step.X == 0 || step.Y == 0 {
		return c.gain(step) > 0
	}
	return c.gain(step) > 0 && c.gain(image.Pt(step.X, 0)) >= 0 && c.gain(image.Pt(0, step.Y)) >= 0
}

// gain is positive for a step to an open cell of higher rank, zero for one abreast in the same part,
// and otherwise negative.
func (c *climber) gain(step image.Point) int {
	next := c.cell.Add(step)
	_, bit := c.locate(next)
	switch to := c.nodeAt(next); {
	case c.levels[to] > c.levels[c.node], to == c.node && bit&c.nearer != 0:
		return 1
	case to == c.node && bit&c.asNear != 0:
		return 0
	}
	return -1
}
