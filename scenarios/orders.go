package scenarios

import (
	"fmt"
	"math"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// order is an event's action on the terrain or its bodies.
type order struct {
	area command.Area // where it happens, unless it is scattered
	// command returns what to queue, moved by an offset.
	command func(by geom.Vec2) command.Command

	forPlayer  bool // it needs one
	anywhere   bool // it may lie off the map
	avoidsRock bool // scattered, it lands on open ground
}

// placeOrder gives a cue the command of an action that needs terrain.
func (s *Scenario) placeOrder(event *format.Event, key string, cue *script.Cue) error {
	if s.Terrain == nil {
		return s.errorf(event, "%s needs world.terrain or world.cave", key)
	}
	o, err := s.orderOf(event, cue.Key)
	switch owner, placeless := fmt.Sprintf("event %s (%s)", cue.Name, key), o.area.Shape == command.WholeMap; {
	case err != nil:
		return err
	case o.forPlayer && s.Player == nil:
		return s.errorf(event, "this %s needs a player; add player: {}", key)
	case placeless && event.Within > 0:
		return s.errorf(&event.Within, "goes with a position, center or rect")
	case placeless && o.forPlayer:
		s.placed(owner, "the player")
	case o.anywhere:
		s.placed(owner, "towards %s", s.describeArea(o.area))
	default:
		s.placeArea(owner, event, o.area, event.Within)
	}
	cue.Commands = func(draw rng.Key) []command.Command {
		return []command.Command{o.command(s.scatter(&o, event.Within, draw))}
	}
	return nil
}

// scatter returns an offset within a distance, every spot being as likely. It goes by the terrain of
// time zero, so that it is the same whatever a variant does later.
func (s *Scenario) scatter(o *order, within float64, draw rng.Key) (by geom.Vec2) {
	const tries = 100
	for try := uint64(0); try < tries && within > 0; try++ {
		sin, cos := geom.SinCos(draw.With(2*try).Between(0, 2*math.Pi))
		by = geom.Vec2{X: cos, Y: sin}.Scale(within * math.Sqrt(draw.With(2*try+1).Float()))
		if cell := s.Ground.CellAt(o.area.Middle().Add(by)); !o.avoidsRock || !s.Terrain.Solid(cell.X, cell.Y) {
			break
		}
	}
	return by
}

func (s *Scenario) orderOf(event *format.Event, cause rng.Key) (order, error) {
	switch {
	case event.Carve != nil:
		at, radius := event.Carve.Position.Vec2(), event.Carve.Radius
		return order{area: command.Disc(at, radius), command: func(by geom.Vec2) command.Command {
			return command.Carve{Centre: at.Add(by), Radius: radius}
		}}, nil
	case event.Build != nil:
		return s.buildOrder(event.Build)
	case event.Spawn != nil:
		spawn, err := s.spawnOf(event.Spawn, event.Spawn, cause)
		return order{area: spawn.Area, avoidsRock: true, command: func(by geom.Vec2) command.Command {
			moved := spawn
			moved.Area = shifted(spawn.Area, by)
			return moved
		}}, err
	case event.Remove != nil:
		return s.bodiesOrder(&format.Bodies{Area: *event.Remove}, event.Remove, func(_ rng.Key, area command.Area) command.Command {
			return command.Remove{Area: area}
		})
	case event.Damage != nil:
		return s.bodiesOrder(&event.Damage.Bodies, event.Damage, func(key rng.Key, area command.Area) command.Command {
			return command.Damage{Key: key, Area: area, Amount: event.Damage.Amount}
		})
	case event.Push != nil:
		return s.pushOrder(event.Push)
	}
	return s.playerOrder(event)
}

func (s *Scenario) buildOrder(spec *format.Shape) (order, error) {
	build, err := s.buildOf(spec)
	area := build.Area
	if build.Sides > 0 {
		bounds := build.Shape().Bounds()
		area = command.Rect(bounds.Min, bounds.Max)
	}
	return order{area: area, command: func(by geom.Vec2) command.Command {
		moved := build
		moved.Area = shifted(build.Area, by)
		for i := range build.Sides {
			moved.Corners[i] = build.Corners[i].Add(by)
		}
		return moved
	}}, err
}

// bodiesOrder returns the order that does something to the body with a key, or if that is zero to those in an area.
func (s *Scenario) bodiesOrder(spec *format.Bodies, owner any, to func(rng.Key, command.Area) command.Command) (order, error) {
	area, err := s.groundOf(&spec.Area, owner)
	var key rng.Key
	if spec.Player {
		key = horde.PlayerKey
	}
	if spec.Player && area.Shape != command.WholeMap {
		err = s.errorf(owner, "give player or an area, not both")
	}
	return order{area: area, forPlayer: spec.Player, command: func(by geom.Vec2) command.Command {
		return to(key, shifted(area, by))
	}}, err
}

func (s *Scenario) pushOrder(spec *format.Push) (order, error) {
	o, err := s.bodiesOrder(&spec.Bodies, spec, func(key rng.Key, area command.Area) command.Command {
		return command.Push{Key: key, Area: area, Distance: spec.Distance, Direction: spec.Direction.Vec2()}
	})
	if err == nil && o.area.Shape == command.WholeMap && spec.Direction.Vec2() == (geom.Vec2{}) {
		err = s.errorf(spec, "give a direction, or an area to push away from the middle of")
	}
	return o, err
}

// playerOrder returns the order of a move, aim or shoot.
func (s *Scenario) playerOrder(event *format.Event) (order, error) {
	towards := func(spec *format.Aim, to func(geom.Vec2) command.Command) order {
		at, walks := spec.Position.Vec2(), event.Move != nil
		return order{
			area: command.Disc(at, 0), forPlayer: true, anywhere: !walks, avoidsRock: walks,
			command: func(by geom.Vec2) command.Command { return to(at.Add(by)) },
		}
	}
	if move := event.Move; move != nil {
		return towards(&move.Aim, func(at geom.Vec2) command.Command { return command.Move{To: at, Held: move.Held} }), nil
	}
	if event.Aim != nil {
		return towards(event.Aim, func(at geom.Vec2) command.Command { return command.Aim{At: at} }), nil
	}
	shoot := event.Shoot
	var weapon rng.Key
	var err error
	if shoot.Weapon != "" {
		weapon, err = lookUp(s, "weapon", &shoot.Weapon, s.Spec.Weapons)
	}
	return towards(&shoot.Aim, func(at geom.Vec2) command.Command {
		return command.Shoot{At: at, Weapon: weapon, Held: shoot.Held}
	}), err
}
