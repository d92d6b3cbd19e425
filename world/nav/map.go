package nav

import (
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// MaxClearance is the largest clearance, in cells.
const MaxClearance = wordBits

// Map is a terrain as bodies of one size find it. Any number of goroutines may read it, and the
// finders and fields made from it, but not during [Map.Update] or [Map.NewField].
type Map struct {
	terrain.Frame // read only

	clearance int
	source    *terrain.Grid
	rock      *terrain.Grid // the source as last seen
	blocked   *terrain.Grid
	rows      lanes
	columns   lanes // transposed, so that a column too is read 64 cells at a time
	graphs    [MaxBlock + 1]*blocks
	edits     journal
}

// NewMap returns the map of a grid for bodies that keep a number of cells between their own and any
// rock, along both axes. A clearance of 1 blocks the 8 neighbours of each solid cell.
func NewMap(grid *terrain.Grid, frame terrain.Frame, clearance int) (*Map, error) {
	if clearance < 0 || clearance > MaxClearance {
		return nil, fmt.Errorf("a clearance of %d cells is not possible: it must be from 0 to %d", clearance, MaxClearance)
	}
	if err := (terrain.Config{Frame: frame}).Validate(); err != nil {
		return nil, err
	}
	columns, err := terrain.NewGrid(grid.Height(), grid.Width())
	if err != nil {
		return nil, err
	}
	m := &Map{Frame: frame, clearance: clearance, source: grid, rock: grid.Clone(), blocked: grid.Clone()}
	m.edits.record(m.Bounds())
	rewrite(m.blocked, m.Bounds(), m.nearRock)
	mirror(columns, m.blocked, m.Bounds())
	m.rows, m.columns = newLanes(m.blocked), newLanes(columns)
	return m, nil
}

func (m *Map) nearRock(x, y int) uint64 { return dilated(m.rock, x, y, m.clearance) }

// Update takes up changes to the grid within some boxes of cells, such as [terrain.Changes.Cells].
// It compares bits, so a box may be too large. The cost follows the boxes, not the map.
func (m *Map) Update(boxes ...image.Rectangle) {
	for _, box := range boxes {
		edited := rewrite(m.rock, box, m.source.Window)
		if edited.Empty() {
			continue
		}
		changed := rewrite(m.blocked, edited.Inset(-m.clearance), m.nearRock)
		m.edits.record(edited.Union(changed))
		if !changed.Empty() {
			m.derive(changed)
		}
	}
}

// derive updates all that follows from some cells being blocked or open.
func (m *Map) derive(cells image.Rectangle) {
	mirror(m.columns.blocked, m.blocked, cells)
	m.rows.update(cells)
	m.columns.update(image.Rectangle{Min: transposed(cells.Min), Max: transposed(cells.Max)})
	for _, graph := range &m.graphs {
		if graph != nil {
			graph.update(cells)
		}
	}
}

// Bounds returns the rectangle of all cells.
func (m *Map) Bounds() image.Rectangle { return m.blocked.Bounds() }

// Clearance returns the number of cells that a body keeps from rock.
func (m *Map) Clearance() int { return m.clearance }

// Open reports whether a body fits on a cell.
func (m *Map) Open(cell image.Point) bool { return isFree(m.blocked, cell) }

// Clear reports whether a body can go straight from any point of one cell to any point of another.
func (m *Map) Clear(from, to image.Point) bool {
	if !m.Open(from) || !m.Open(to) {
		return false
	}
	if abs(to.Y-from.Y) > abs(to.X-from.X) {
		return canSlide(m.columns.blocked, transposed(from), transposed(to))
	}
	return canSlide(m.blocked, from, to)
}

// Nearest returns a world position itself if its cell is open, and otherwise the centre of the cell
// that [Map.Snap] gives. It fails if no cell is open, or the position is not finite.
func (m *Map) Nearest(p geom.Vec2) (geom.Vec2, bool) {
	cell, ok := m.snapPosition(p)
	if ok && cell != m.CellAt(p) {
		p = m.Centre(cell)
	}
	return p, ok
}

func (m *Map) snapPosition(p geom.Vec2) (image.Point, bool) {
	if !geom.Finite(p.X) || !geom.Finite(p.Y) {
		return image.Point{}, false
	}
	return m.Snap(m.CellAt(p))
}
