package nav

import (
	"image"
	"math/bits"

	"github.com/aftermath/aftermath/world/terrain"
)

// lanes is the rows, or the columns, of a map, with the cells marked at which a straight run along
// one must stop: walls, and corners. In a lane, x runs along it and y says which it is.
type lanes struct {
	blocked  *terrain.Grid
	up, down *terrain.Grid // the stops of runs towards higher and lower x
}

func newLanes(blocked *terrain.Grid) lanes {
	l := lanes{blocked, blocked.Clone(), blocked.Clone()}
	l.update(blocked.Bounds())
	return l
}

// update marks the stops again round some cells that changed.
func (l *lanes) update(cells image.Rectangle) {
	rewrite(l.up, cells.Inset(-1), func(x, y int) uint64 { return l.stops(x, y, 1) })
	rewrite(l.down, cells.Inset(-1), func(x, y int) uint64 { return l.stops(x, y, -1) })
}

// stops returns a window of the cells that are blocked, or beside which a wall has just ended.
func (l *lanes) stops(x, y, step int) uint64 {
	g := l.blocked
	return g.Window(x, y) | g.Window(x-step, y-1)&^g.Window(x, y-1) | g.Window(x-step, y+1)&^g.Window(x, y+1)
}

// runUp returns the last cell of a run towards higher x, and whether it is a corner.
func (l *lanes) runUp(x, y int) (end int, corner bool) {
	row := l.up.Row(y)
	i := x >> 6
	stops := row[i] &^ (2<<(x&63) - 1)
	for ; stops == 0 && i+1 < len(row); stops = row[i] {
		i++
	}
	return l.stopAt(i*wordBits+bits.TrailingZeros64(stops), y, 1)
}

// runDown is [lanes.runUp] towards lower x.
func (l *lanes) runDown(x, y int) (end int, corner bool) {
	row := l.down.Row(y)
	i := x >> 6
	stops := row[i] & (1<<(x&63) - 1)
	for ; stops == 0 && i > 0; stops = row[i] {
		i--
	}
	return l.stopAt(i*wordBits+bits.Len64(stops)-1, y, -1)
}

func (l *lanes) stopAt(x, y, step int) (end int, corner bool) {
	if l.blocked.Solid(x, y) {
		return x - step, false
	}
	return x, true
}
