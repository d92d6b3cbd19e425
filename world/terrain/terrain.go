// Package terrain is ground that can be carved and built on while a game runs.
//
// A [Grid] is bare bits, and answers rays. A [Terrain] places a grid in the world, edits it, and keeps
// what is derived from it up to date, a chunk at a time:
//
//   - A cell is solid or open. Outside the map is solid.
//   - The rim is the outermost cells. Its rock is unbreakable.
//   - A chunk is 40×40 cells, and owns their contours and fill runs.
//   - A bite is what one carve removes. A speck is a crumb of rock that it cuts loose.
//   - Heat is the fading glow of the rock round a bite.
//
// Edits change the cells at once. [Terrain.Rebuild] then derives each chunk that they touched, once.
// Queries may run concurrently with each other, but not with an edit.
package terrain

import (
	"errors"
	"fmt"
	"image"

	"github.com/aftermath/aftermath/world/geom"
)

// Config is the tuning of a terrain.
type Config struct {
	Frame
	// Jitter is how far, in cells, each cell's own radius may differ from that of a carve. A small bite
	// varies by at most a third of its radius. Zero cuts clean discs.
	Jitter float64 `json:"jitter"`
	// SpeckSize is the number of cells under which rock that a bite cuts loose dissolves.
	SpeckSize int `json:"speck_size"`
	// Cooling is the time in seconds for which a cut glows. Zero keeps no heat.
	Cooling float64 `json:"cooling"`
}

// MaxSpeckSize is the largest [Config.SpeckSize].
const MaxSpeckSize = 64

// DefaultConfig returns the usual tuning for cells of a size in world units.
func DefaultConfig(cell float64) Config {
	return Config{Frame: Frame{Cell: cell}, Jitter: 1, SpeckSize: 5, Cooling: 1}
}

// Validate reports a setting that makes no sense.
func (c Config) Validate() error {
	switch {
	case !geom.Finite(c.Jitter) || c.Jitter < 0:
		return fmt.Errorf("the jitter must be finite and not negative, not %v", c.Jitter)
	case !geom.Finite(c.Cooling) || c.Cooling < 0:
		return fmt.Errorf("the cooling time must be finite and not negative, not %v", c.Cooling)
	case c.SpeckSize < 0 || c.SpeckSize > MaxSpeckSize:
		return fmt.Errorf("the speck size must be from 0 to %d cells, not %d", MaxSpeckSize, c.SpeckSize)
	}
	return c.check()
}

// Terrain is a grid that can be edited, with everything that is derived from it.
type Terrain struct {
	Frame // read only

	config   Config
	grid     *Grid
	original *Grid // as it was given; the state is the difference from it
	state    State

	chunks   []chunk // row by row
	columns  int     // chunks in a row
	patched  []ChunkID
	glowing  []ChunkID
	edited   []ChunkID // since the last rebuild
	revision Revision

	// Scratch memory, kept so that a steady tick allocates nothing.
	changes Changes
	bite    []strip
	speck   [MaxSpeckSize]image.Point
	tracer  tracer
}

// New returns the terrain that starts as a copy of grid, with every chunk built.
func New(grid *Grid, config Config) (*Terrain, error) {
	if grid == nil {
		return nil, errors.New("a terrain needs a grid")
	}
	if err := config.Validate(); err != nil {
		return nil, err
	}
	t := &Terrain{Frame: config.Frame, config: config, grid: grid.Clone(), original: grid.Clone(), revision: 1}
	t.columns = chunksIn(grid.width)
	t.chunks = make([]chunk, t.columns*chunksIn(grid.height))
	for id := range t.Chunks() {
		t.derive(id)
	}
	return t, nil
}

// Config returns the tuning.
func (t *Terrain) Config() Config { return t.config }

// Tune changes the tuning for later edits. The frame stays as it was.
func (t *Terrain) Tune(config Config) error {
	config.Frame = t.Frame
	err := config.Validate()
	if err == nil {
		t.config = config
	}
	return err
}

// Grid returns the present cells, to be read only. It is the same grid for the terrain's whole life.
func (t *Terrain) Grid() *Grid { return t.grid }

// Bounds returns the part of the world that the map covers.
func (t *Terrain) Bounds() geom.Rect { return t.Area(t.grid.Bounds()) }

// SolidAt reports whether a world position lies in rock or outside the map.
func (t *Terrain) SolidAt(p geom.Vec2) bool {
	cell := t.CellAt(p)
	return t.grid.Solid(cell.X, cell.Y)
}

// breakable returns all cells but the rim.
func (t *Terrain) breakable() image.Rectangle {
	return image.Rectangle{image.Pt(1, 1), image.Pt(t.grid.width-1, t.grid.height-1)}
}
