package terrain

import (
	"image"
	"math/bits"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Carve bites a disc out of the rock, dissolves the specks that it cuts loose, heats what is left round
// it, and returns the number of cells cleared. Each cell draws its own radius from key, so the edge looks
// chewed. However large the radius, the cost is bounded by the map.
func (t *Terrain) Carve(centre geom.Vec2, radius float64, key rng.Key) (cleared int, err error) {
	if err := (Disc{centre, radius}).Validate(); err != nil {
		return 0, err
	}
	reach := radius / t.Cell
	jitter := min(t.config.Jitter, reach/3)
	jaws := jaws{t.ToGrid(centre), reach - jitter, reach + jitter, key}
	box := t.CellsUnder(Disc{centre, geom.MulAdd(jitter, t.Cell, radius)}.Bounds())
	t.bite = t.bite[:0]
	for s := range stripsOf(box.Intersect(t.breakable())) {
		s.cells &= t.grid.Window(s.x, s.y)
		cleared += t.clear(jaws.within(s))
	}
	// Specks join the bite as they dissolve, but lie beside no other rock, so they need no visit.
	for _, s := range t.bite {
		t.eachSolid(s.x-1, s.y, s.cells|s.cells<<2, func(cell image.Point) { cleared += t.dissolve(cell) })
		for _, y := range [...]int{s.y - 1, s.y + 1} {
			t.eachSolid(s.x, y, s.cells, func(cell image.Point) { cleared += t.dissolve(cell) })
		}
	}
	t.heatBite()
	t.state.Totals.CellsCarved += int64(cleared)
	return cleared, nil
}

// jaws decide which cells a carve takes, in grid coordinates.
type jaws struct {
	centre       geom.Vec2
	inner, outer float64 // the least and greatest radius that a cell can draw
	key          rng.Key
}

// within returns the cells of a strip that lie within their own radius.
func (j jaws) within(s strip) strip {
	for rest := s.cells; rest != 0; rest &= rest - 1 {
		column := bits.TrailingZeros64(rest)
		x := s.x + column
		distance := j.centre.Dist(geom.Vec2{X: float64(x) + 0.5, Y: float64(s.y) + 0.5})
		if distance > j.outer || distance > j.inner && distance > j.key.With(uint64(s.y*MaxSide+x)).Between(j.inner, j.outer) {
			s.cells &^= 1 << column
		}
	}
	return s
}

// clear opens a strip of solid cells as a part of the present bite, and returns their number.
func (t *Terrain) clear(s strip) int {
	if s.cells != 0 {
		t.bite = append(t.bite, s)
	}
	return t.edit(s)
}

// eachSolid visits cell (x+i, y) for each bit i of mask, if it is rock on the map.
func (t *Terrain) eachSolid(x, y int, mask uint64, visit func(cell image.Point)) {
	for rest := mask & t.grid.Window(x, y); rest != 0; rest &= rest - 1 {
		if x := x + bits.TrailingZeros64(rest); t.grid.Contains(x, y) {
			visit(image.Pt(x, y))
		}
	}
}

// dissolve clears the rock that is joined to a cell by its sides, if it is a speck, and returns the
// number of cells cleared. The flood stops as soon as it has found too many.
func (t *Terrain) dissolve(start image.Point) int {
	if t.config.SpeckSize < 2 || !t.grid.Solid(start.X, start.Y) {
		return 0
	}
	breakable := t.breakable()
	speck := append(t.speck[:0], start)
	for i := 0; i < len(speck); i++ {
		if !speck[i].In(breakable) {
			return 0
		}
		for _, step := range steps {
			if next := speck[i].Add(step); t.grid.Solid(next.X, next.Y) && !slices.Contains(speck, next) {
				if speck = append(speck, next); len(speck) == t.config.SpeckSize {
					return 0
				}
			}
		}
	}
	for _, cell := range speck {
		t.clear(strip{chunkStart(cell.X), cell.Y, 1 << (cell.X % ChunkSide)})
	}
	return len(speck)
}
