package terrain

import (
	"image"

	"github.com/aftermath/aftermath/world/geom"
)

// Glow is the heat of one chunk. Only chunks that have some keep one.
type Glow struct {
	Chunk  ChunkID
	Since  float64                        // when the chunk began to glow, in seconds
	Last   float32                        // the greatest of ColdAt
	ColdAt [ChunkSide * ChunkSide]float32 // by cell, row by row, in seconds after Since
}

// Cool moves the terrain's clock on to a time in seconds, and forgets the chunks that have gone cold.
// A time that is earlier than the last, or not finite, changes nothing.
func (t *Terrain) Cool(now float64) {
	if now <= t.state.Totals.Now || !geom.Finite(now) {
		return
	}
	t.state.Totals.Now = now
	glows := t.state.Glows
	for i := len(glows) - 1; i >= 0; i-- {
		if last := len(glows) - 1; t.age(&glows[i]) >= glows[i].Last {
			glows[i], glows = glows[last], glows[:last]
		}
	}
	if len(glows) < len(t.state.Glows) {
		t.state.Glows = glows
		t.indexGlows()
	}
}

// Heat returns how fresh the cut beside a solid cell is: 1 at the carve, falling evenly to 0.
func (t *Terrain) Heat(x, y int) float64 {
	if !t.grid.Contains(x, y) || !t.grid.Solid(x, y) || !t.Glowing(t.ChunkAt(x, y)) {
		return 0
	}
	glow := t.glowOf(t.ChunkAt(x, y))
	left := float64(glow.ColdAt[placeInChunk(x, y)] - t.age(glow))
	if left <= 0 {
		return 0
	}
	return min(left/t.config.Cooling, 1)
}

// Glowing reports whether any cell of a chunk may have heat.
func (t *Terrain) Glowing(id ChunkID) bool { return t.chunks[id].glow != 0 }

func (t *Terrain) age(glow *Glow) float32 { return float32(t.state.Totals.Now - glow.Since) }

func placeInChunk(x, y int) int { return y%ChunkSide*ChunkSide + x%ChunkSide }

// heatBite heats the rock among the eight neighbours of each cell of the present bite.
func (t *Terrain) heatBite() {
	if t.config.Cooling == 0 {
		return
	}
	for _, s := range t.bite {
		for y := s.y - 1; y <= s.y+1; y++ {
			t.eachSolid(s.x-1, y, s.cells|s.cells<<1|s.cells<<2, t.heat)
		}
	}
}

func (t *Terrain) heat(cell image.Point) {
	glow := t.glowOf(t.ChunkAt(cell.X, cell.Y))
	glow.Last = t.age(glow) + float32(t.config.Cooling)
	glow.ColdAt[placeInChunk(cell.X, cell.Y)] = glow.Last
}

// glowOf returns a chunk's glow, which it adds if there is none.
func (t *Terrain) glowOf(id ChunkID) *Glow {
	c := &t.chunks[id]
	if c.glow == 0 {
		t.state.Glows, t.glowing = append(t.state.Glows, Glow{Chunk: id, Since: t.state.Totals.Now}), append(t.glowing, id)
		c.glow = int32(len(t.glowing))
	}
	return &t.state.Glows[c.glow-1]
}

// indexGlows tells the chunks where their glows now lie.
func (t *Terrain) indexGlows() {
	for _, id := range t.glowing {
		t.chunks[id].glow = 0
	}
	t.glowing = t.glowing[:0]
	for i := range t.state.Glows {
		id := t.state.Glows[i].Chunk
		t.glowing, t.chunks[id].glow = append(t.glowing, id), int32(i+1)
	}
}
