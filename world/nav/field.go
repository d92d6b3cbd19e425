package nav

import (
	"fmt"
	"image"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// The limits of a [FieldConfig], in cells.
const (
	MaxBlock     = 8
	MaxLookahead = 256
	MaxSight     = 1024
)

// FieldConfig is the shape of a field. All its lengths are in cells.
type FieldConfig struct {
	// Block is the side of a block. Larger blocks flood faster and measure distance more coarsely.
	// Every size finds the same passages.
	Block int
	// Lookahead is about how far along the field a guide aims; never less than two blocks. Farther
	// gives finer headings, and is slower to work out.
	Lookahead int
	// Sight is how far away, along each axis, the target can be in plain sight; never less than a block.
	Sight int
}

// DefaultFieldConfig returns the usual shape of a field.
func DefaultFieldConfig() FieldConfig { return FieldConfig{Block: 3, Lookahead: 8, Sight: 48} }

// Validate reports a setting that is out of range.
func (c FieldConfig) Validate() error {
	switch {
	case c.Block < 1 || c.Block > MaxBlock:
		return fmt.Errorf("a field's block must be from 1 to %d cells, not %d", MaxBlock, c.Block)
	case c.Lookahead < 0 || c.Lookahead > MaxLookahead:
		return fmt.Errorf("a field's lookahead must be from 0 to %d cells, not %d", MaxLookahead, c.Lookahead)
	case c.Sight < 0 || c.Sight > MaxSight:
		return fmt.Errorf("a field's sight must be from 0 to %d cells, not %d", MaxSight, c.Sight)
	}
	return nil
}

// Field leads any number of bodies to one target. Its answers depend only on the map, the config
// and the arguments of the last [Field.Update], whether it was flooded afresh or repaired.
//
// Goroutines may read a field at once, but not during its Update. After the map changes, update
// the field before reading it again.
type Field struct {
	m      *Map
	flood  flood
	guides memo
	stride int // links that a guide looks ahead
	sight  int // cells

	goal    image.Point // the open cell that the target snapped to
	edition edition
}

// NewField returns a field that leads nowhere until it is updated.
func (m *Map) NewField(config FieldConfig) (*Field, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if m.graphs[config.Block] == nil {
		m.graphs[config.Block] = newBlocks(m, config.Block)
	}
	graph := m.graphs[config.Block]
	return &Field{
		m: m, flood: flood{blocks: graph, levels: make([]int32, len(graph.cells))}, guides: newMemo(m.Bounds()),
		stride: max(2, (config.Lookahead+config.Block/2)/config.Block), sight: max(config.Sight, config.Block),
	}, nil
}

// Update makes the field lead to a target, which it snaps to open ground, from as far as a reach
// along the way. Both are in world units, and the reach may be infinite. A target that is not
// finite, or a reach that is negative or NaN, leaves the field empty.
//
// If the reach is the same and the target is in the same part, Update only repairs what edits have
// changed, so it may be called every tick. Otherwise it floods the reach anew. It returns the
// number of nodes examined, which depends on the field's past and so must not steer a simulation.
func (f *Field) Update(target geom.Vec2, reach float64) (examined int) {
	f.flood.visited = 0
	top := f.topFor(reach)
	goal, ok := f.m.snapPosition(target)
	if !ok || top == 0 {
		f.empty()
	} else if source := f.flood.nodeAt(goal); top != f.flood.top || source != f.flood.source || !f.m.edits.remembers(f.edition) {
		f.empty()
		f.flood.fill(source, top)
		f.forget(f.flood.wet)
	} else {
		f.repair()
		if goal != f.goal {
			f.forget(f.flood.wet)
		}
	}
	f.goal, f.edition = goal, f.m.edits.now
	return f.flood.visited
}

// topFor returns the level that the source needs for a reach, or zero for no field.
func (f *Field) topFor(reach float64) int32 {
	if !(reach >= 0) {
		return 0
	}
	return 1 + int32(min(reach/f.unit(), math.MaxInt32-1))
}

// unit returns the world length of one level.
func (f *Field) unit() float64 { return f.m.Cell * float64(f.flood.size) / blockStraight }

func (f *Field) empty() {
	f.forget(f.flood.wet)
	f.flood.drain()
}

func (f *Field) repair() {
	if f.edition == f.m.edits.now {
		return
	}
	for e := f.edition; e < f.m.edits.now; e++ {
		edited := f.m.edits.after(e)
		f.flood.suspect(f.flood.affected(edited))
		f.forget(cover(edited, f.flood.size))
		f.forgetSight(edited)
	}
	f.flood.repair(func(n node) { f.guides.taint(f.flood.blockOf(n).Mul(f.flood.size)) })
	f.guides.forgetTainted(f.flood.size + f.margin())
}

// margin returns how many cells away a guide looks, other than to see the goal.
func (f *Field) margin() int { return (f.stride+1)*f.flood.size + f.m.backAway() }

// forget drops the guides that could depend on some blocks.
func (f *Field) forget(area image.Rectangle) {
	if !area.Empty() {
		f.guides.forget(cellsOf(area, f.flood.size).Inset(-f.margin()))
	}
}

// forgetSight drops the guides whose line of sight to the goal could cross a box of cells.
func (f *Field) forgetSight(box image.Rectangle) {
	seen := square(f.goal, f.sight).Inset(-f.m.backAway())
	if box = box.Inset(-f.m.backAway()); !box.Overlaps(seen) {
		return
	}
	if box.Min.X > f.goal.X {
		seen.Min.X = box.Min.X
	}
	if box.Max.X <= f.goal.X {
		seen.Max.X = box.Max.X
	}
	if box.Min.Y > f.goal.Y {
		seen.Min.Y = box.Min.Y
	}
	if box.Max.Y <= f.goal.Y {
		seen.Max.Y = box.Max.Y
	}
	f.guides.forget(seen)
}

// Distance returns the length of the way from a world position to the target, measured from block
// to block. It fails where [Field.Guide] answers [Beyond].
func (f *Field) Distance(p geom.Vec2) (float64, bool) {
	cell, ok := f.m.stepClear(f.m.CellAt(p))
	if !ok {
		return 0, false
	}
	level := f.flood.levels[f.flood.nodeAt(cell)]
	if level == 0 {
		return 0, false
	}
	return geom.Mul(float64(f.flood.top-level), f.unit()), true
}
