package tuning

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
)

// Tuner carries out tune commands. It reads and writes the configs on its board, which are a cache of
// their starting values and its settings.
type Tuner struct {
	Board
	queued   []command.Tune
	settings []command.Tune // the latest for each knob, sorted by key
}

// New registers a tuner's state with a world. Do so after the families whose configs it will be given,
// so that after a restore they hear of changes with their own state in order.
func New(world *ecs.World) *Tuner {
	t := &Tuner{}
	ecs.KeepSlice(world, "commands.tune", &t.queued)
	ecs.KeepSlice(world, "tuning", &t.settings)
	world.OnRestore(func() { t.turn(t.settings) })
	return t
}

// Queue has the next Apply carry out a command, or says why it cannot.
func (t *Tuner) Queue(c command.Tune) error {
	queued := append(slices.Clip(t.queued), c)
	err := t.Check(queued...)
	if err == nil {
		t.queued = queued
	}
	return err
}

// Apply carries out the queued commands.
func (t *Tuner) Apply() {
	if len(t.queued) == 0 {
		return
	}
	for _, c := range t.queued {
		if at, found := search(t.settings, c.Knob); found {
			t.settings[at] = c
		} else {
			t.settings = slices.Insert(t.settings, at, c)
		}
	}
	t.queued = t.queued[:0]
	t.turn(t.settings)
}
