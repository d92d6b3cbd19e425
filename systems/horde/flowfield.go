package horde

import (
	"fmt"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
)

// flow is the flow field system. It reads the targets and the hunters, and writes the fields.
//
// A field is stale by design, so what it was last computed from is state, and the field a cache of that.
type flow struct {
	*stage
	player *player
	inputs []fieldInputs // by FieldID
	caches [MaxFields]fieldCache
	work   int64 // nodes examined; it depends on the caches' warmth, so it is not state
}

type fieldInputs struct {
	Preset components.PresetID // any that has the field's tuning
	Target command.Target

	Live  bool // something hunted at the last refresh
	Goal  geom.Vec2
	Reach float64 // world units
}

type fieldCache struct {
	*nav.Field
	tuning FieldTuning
}

func newFlow(s *stage, p *player) *flow {
	f := &flow{stage: s, player: p}
	ecs.KeepSlice(s.world, "horde.fields", &f.inputs)
	s.world.OnRestore(f.repair)
	return f
}

// find returns the field that seekers of a preset would follow to a target, and whether it is
// already theirs. Otherwise it is a free one, which may be one past the last.
func (f *flow) find(preset components.PresetID, target command.Target) (id int, shared bool, err error) {
	if id = slices.IndexFunc(f.inputs, func(in fieldInputs) bool {
		return in.Target == target && f.kinds[in.Preset].Field == f.kinds[preset].Field
	}); id >= 0 {
		return id, true, nil
	}
	var followed [MaxFields]bool
	for _, seeker := range f.Seekers.All() {
		followed[seeker.Field] = true
	}
	if id = slices.Index(followed[:], false); id < 0 {
		return 0, false, fmt.Errorf("hordes already follow %d flow fields, one for each target and field tuning, which is the limit", MaxFields)
	}
	return id, false, nil
}

// claim is find, and makes the field theirs.
func (f *flow) claim(preset components.PresetID, target command.Target) (components.FieldID, error) {
	id, shared, err := f.find(preset, target)
	if err == nil && !shared {
		f.inputs = slices.Replace(f.inputs, id, min(id+1, len(f.inputs)), fieldInputs{Preset: preset, Target: target})
	}
	return components.FieldID(id), err
}

// run refreshes the fields whose turn it is. They take turns, so that no tick pays for all.
func (f *flow) run() {
	for id := range f.inputs {
		clock := f.world.Clock()
		if clock.Tick += int64(id); clock.Every(ecs.Seconds(f.kinds[f.inputs[id].Preset].Field.Period)) {
			f.refresh(components.FieldID(id))
		}
	}
}

// rouse starts the fields of seekers that have just begun to hunt.
func (f *flow) rouse() {
	for id := range f.inputs {
		if !f.inputs[id].Live {
			f.refresh(components.FieldID(id))
		}
	}
}

// repair brings the live fields up to date with the terrain and their inputs.
func (f *flow) repair() {
	for id := range f.inputs {
		if f.inputs[id].Live {
			f.compute(components.FieldID(id))
		}
	}
}

func (f *flow) compute(id components.FieldID) {
	in, cache := &f.inputs[id], &f.caches[id]
	if k := &f.kinds[in.Preset]; cache.tuning != k.Field {
		cells := func(length, most float64) int { return int(min(math.Ceil(length/f.cell), most)) }
		*cache = fieldCache{must(f.charts.of(k).NewField(nav.FieldConfig{
			Block: k.Field.Block, Lookahead: cells(k.Field.Lookahead, nav.MaxLookahead), Sight: cells(k.Field.Sight, nav.MaxSight),
		})), k.Field}
	}
	f.work += int64(cache.Update(in.Goal, in.Reach))
}

func (f *flow) refresh(id components.FieldID) {
	f.roster.call()
	in := &f.inputs[id]
	goal, exists := f.player.locate(in.Target)
	if in.Live = exists && f.hunted(id); !in.Live {
		return
	}
	tuning := &f.kinds[in.Preset].Field
	block := geom.Mul(float64(tuning.Block), f.cell)
	if in.Goal = goal; tuning.Reach > 0 {
		in.Reach = float64(tuning.Reach) * block
		f.compute(id)
		return
	}
	// The reach is loose, since any change to it costs a whole flood in place of a repair.
	const slack, leastBlocks = 1.25, 16
	grid := f.walls.grid
	longestWay := float64(2*grid.Width()*grid.Height()) * block
	for {
		f.compute(id)
		farthest, covered := f.survey(id)
		wanted := slack * max(farthest, leastBlocks*block)
		switch {
		case !covered && in.Reach < longestWay:
			in.Reach = max(wanted, slack*slack*in.Reach)
		case covered && in.Reach > slack*slack*wanted:
			in.Reach = wanted
		default:
			return
		}
	}
}

func (f *flow) hunted(id components.FieldID) bool {
	for m := range f.roster.all() {
		if seeker := m.seeker(); seeker.Hostile && seeker.Field == id {
			return true
		}
	}
	return false
}

// survey reports whether a field covers all its hunters that have a way to the goal, and at least how
// far the farthest of them is. Those with no way ask for nothing, so they never flood the map.
func (f *flow) survey(id components.FieldID) (farthest float64, covered bool) {
	in, field := &f.inputs[id], f.caches[id]
	chart := f.charts.of(&f.kinds[in.Preset])
	goal, _ := chart.Snap(chart.CellAt(in.Goal))
	covered = true
	for m := range f.roster.all() {
		if seeker := m.seeker(); !seeker.Hostile || seeker.Field != id {
			continue
		}
		at := m.body().Position
		distance, reached := field.Distance(at)
		if !reached && chart.finder().Connected(chart.CellAt(at), goal) {
			distance, covered = at.Dist(chart.Centre(goal)), false
		}
		if distance > farthest {
			farthest = distance
		}
	}
	return farthest, covered
}
