package systems

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/audit"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/ground"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/terrain"
)

// land is the families that need terrain, and the commands that wait for them. Without terrain it is
// empty, and its systems do nothing.
type land struct {
	ground  *ground.Ground
	horde   *horde.Horde
	auditor *audit.Containment // nil without Config.Check
	opening uint64             // fingerprint of the hordes and the player at time zero

	removes []command.Remove
	damages []command.Damage
	pushes  []command.Push
	moves   []command.Move
	aims    []command.Aim
	shots   []command.Shoot
}

// HordeError says which of Config.Hordes cannot be spawned, so that a loader can name its line.
type HordeError struct {
	Index int
	Cause error
}

// Error counts the hordes from one.
func (e *HordeError) Error() string { return fmt.Sprintf("horde %d: %v", e.Index+1, e.Cause) }

// Unwrap returns the cause.
func (e *HordeError) Unwrap() error { return e.Cause }

// settleWorld checks that there is a world for what the config puts in it, and fills in what follows.
func (c *Config) settleWorld() (err error) {
	bodies := c.Player != nil || len(c.Hordes) > 0
	switch {
	case c.Terrain == nil && bodies:
		return errors.New("a horde or a player needs terrain")
	case c.Terrain == nil && c.Roads == nil:
		return errors.New("a simulation needs roads or terrain")
	case c.Roads == nil:
		c.Roads, err = roads.New(roads.Plan{})
	}
	if bodies {
		c.Step = cmp.Or(c.Step, ecs.MinStep)
	}
	return err
}

func newLand(world *ecs.World, config *Config, log *event.Log) (*land, error) {
	l := &land{}
	if config.Terrain == nil {
		return l, nil
	}
	const caveCell = 3
	rock, err := terrain.New(config.Terrain, cmp.Or(config.Ground, terrain.DefaultConfig(caveCell)))
	if err != nil {
		return nil, fmt.Errorf("terrain: %w", err)
	}
	seed := rng.Seed(config.Seed)
	l.ground = ground.New(world, rock, seed, log)
	if l.horde, err = horde.New(world, l.ground, horde.Inputs{Config: config.Horde, Player: config.Player, Seed: seed}, log); err != nil {
		return nil, err
	}
	ecs.KeepSlice(world, "commands.remove", &l.removes)
	ecs.KeepSlice(world, "commands.damage", &l.damages)
	ecs.KeepSlice(world, "commands.push", &l.pushes)
	ecs.KeepSlice(world, "commands.move", &l.moves)
	ecs.KeepSlice(world, "commands.aim", &l.aims)
	ecs.KeepSlice(world, "commands.shoot", &l.shots)
	world.Flush()
	player, _ := l.horde.Player()
	l.opening = uint64(rng.Name(fmt.Sprint(config.Player != nil, player.Position, config.Hordes)))
	for i, spawn := range config.Hordes {
		if err := l.horde.Spawn(spawn); err != nil {
			return nil, &HordeError{i, err}
		}
		l.horde.Muster()
	}
	return l, nil
}

// does returns a system, or without terrain one that does nothing and so keeps its place in the tick.
func (l *land) does(system func()) func() {
	if l.ground == nil {
		return func() {}
	}
	return system
}

func (l *land) add(c command.Command) error {
	if l.ground == nil {
		return fmt.Errorf("%T needs terrain, and this world has none", c)
	}
	switch fault := l.horde.Validate(c); c := c.(type) {
	case command.Carve:
		return l.ground.Carve(c)
	case command.Build:
		return l.ground.Build(c)
	case command.Spawn:
		return l.horde.Spawn(c)
	case command.Remove:
		return post(&l.removes, c, fault)
	case command.Damage:
		return post(&l.damages, c, fault)
	case command.Push:
		return post(&l.pushes, c, fault)
	case command.Move:
		return post(&l.moves, c, fault)
	case command.Aim:
		return post(&l.aims, c, fault)
	case command.Shoot:
		return post(&l.shots, c, fault)
	}
	return nil
}

// apply carries out the commands for bodies. Removals go first, so that one tick can replace a horde.
func (l *land) apply() {
	if l.ground == nil {
		return
	}
	drain(&l.removes, l.horde.Remove)
	l.horde.Muster()
	drain(&l.damages, l.horde.Damage)
	drain(&l.pushes, l.horde.Push)
	drain(&l.moves, l.horde.Move)
	drain(&l.aims, l.horde.Aim)
	drain(&l.shots, l.horde.Shoot)
}

// rebuild is the carve-rebuild system.
func (l *land) rebuild() {
	if l.auditor != nil {
		l.auditor.Follow() // while the walls are still those that the bodies moved among
	}
	l.ground.Rebuild()
	l.horde.Settle()
}

func (l *land) audit(world *ecs.World, log *event.Log) {
	if l.ground != nil {
		l.auditor = audit.NewContainment(world, l.ground.Terrain(), l.horde, log)
	}
}

func (l *land) check() error {
	if l.auditor == nil {
		return nil
	}
	return l.auditor.Check()
}

func (l *land) err() error {
	if l.ground == nil {
		return nil
	}
	return l.ground.Err()
}

// addTo adds what a save must have in common with the terrain and its bodies.
func (l *land) addTo(origin ecs.Origin) ecs.Origin {
	origin["terrain"] = 0
	if l.ground != nil {
		origin["terrain"] = l.ground.Terrain().Fingerprint()
		// These sort after the terrain, which is the first thing to say if it differs too.
		origin["weapon or preset list"] = l.horde.Fingerprint()
		origin["time zero for the player or hordes"] = l.opening
	}
	return origin
}

// Terrain returns the terrain, to be read only, or nil if there is none. Commands edit it.
func (s *Sim) Terrain() *terrain.Terrain {
	if s.land.ground == nil {
		return nil
	}
	return s.land.ground.Terrain()
}

// Ground returns the chunks' component, or nil without terrain.
func (s *Sim) Ground() *ground.Ground { return s.land.ground }

// Horde returns the components and tuning of seekers, the player and projectiles, or nil without terrain.
func (s *Sim) Horde() *horde.Horde { return s.land.horde }

// Seekers yields each seeker, in order of key.
func (s *Sim) Seekers() iter.Seq[horde.View] {
	if s.land.horde == nil {
		return slices.Values([]horde.View(nil))
	}
	return s.land.horde.Views()
}

// Player returns the player, if there is one.
func (s *Sim) Player() (horde.View, bool) {
	if s.land.horde == nil {
		return horde.View{}, false
	}
	return s.land.horde.Player()
}
