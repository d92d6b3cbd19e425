package systems

import (
	"fmt"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/systems/tuning"
)

// inbox holds the commands that wait for the next tick. They are part of the state.
type inbox struct {
	hazards  *hazard.Hazards
	land     *land
	tuner    *tuning.Tuner
	clears   []command.Clear
	wrecks   []command.Wreck
	fires    []command.Fire
	rubble   []command.Rubble
	closures []command.Closure
}

func newInbox(world *ecs.World, hazards *hazard.Hazards, land *land, tuner *tuning.Tuner) *inbox {
	in := &inbox{hazards: hazards, land: land, tuner: tuner}
	ecs.KeepSlice(world, "commands.clear", &in.clears)
	ecs.KeepSlice(world, "commands.wreck", &in.wrecks)
	ecs.KeepSlice(world, "commands.fire", &in.fires)
	ecs.KeepSlice(world, "commands.rubble", &in.rubble)
	ecs.KeepSlice(world, "commands.closure", &in.closures)
	return in
}

func (in *inbox) add(c command.Command) error {
	switch c := c.(type) {
	case command.Tune:
		return in.tuner.Queue(c)
	case command.Clear:
		return post(&in.clears, c, nil)
	case command.Wreck:
		return post(&in.wrecks, c, in.hazards.Validate(c.Place, 0, c.For, c.Severity))
	case command.Fire:
		return post(&in.fires, c, in.hazards.Validate(c.Place, c.Radius, c.For, c.Severity))
	case command.Rubble:
		return post(&in.rubble, c, in.hazards.Validate(c.Place, c.Radius, c.For, c.Severity))
	case command.Closure:
		return post(&in.closures, c, in.hazards.Validate(c.Place, c.Radius, c.For, c.Severity))
	case command.Carve, command.Build, command.Spawn, command.Remove, command.Damage, command.Push, command.Move, command.Aim, command.Shoot:
		return in.land.add(c)
	}
	return fmt.Errorf("%T is not a command; pass commands by value", c)
}

func post[C command.Command](queue *[]C, c C, fault error) error {
	if fault == nil {
		*queue = append(*queue, c)
	}
	return fault
}

// apply is the commands system. Clears go first, so that one tick can replace a cause's hazards.
func (in *inbox) apply() {
	in.tuner.Apply()
	drain(&in.clears, in.hazards.Clear)
	drain(&in.wrecks, in.hazards.Wreck)
	drain(&in.fires, in.hazards.Fire)
	drain(&in.rubble, in.hazards.Rubble)
	drain(&in.closures, in.hazards.Closure)
	in.land.apply()
}

func drain[C command.Command](queue *[]C, carryOut func(C)) {
	for _, c := range *queue {
		carryOut(c)
	}
	*queue = (*queue)[:0]
}
