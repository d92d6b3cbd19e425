package horde

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
)

// PlayerKey is the key of the player's entity.
const PlayerKey rng.Key = 1

// player is the player's part in the steering and wall bump systems.
type player struct {
	*stage
	kind   *kind
	entity ecs.Entity // zero if there is none; it is made at the start, so every save has the same handle
	weapon components.WeaponID
	path   []geom.Vec2
}

func newPlayer(s *stage, config *Player) (*player, error) {
	p := &player{stage: s, kind: &s.kinds[s.usual]}
	ecs.KeepSlice(s.world, "player.path", &p.path)
	if config == nil {
		return p, nil
	}
	name := cmp.Or(config.Weapon, "shotgun")
	weapon, err := lookUp("weapon", s.weaponNames, rng.Name(name))
	if err != nil {
		return nil, fmt.Errorf("it cannot carry a %q: %w", name, err)
	}
	bounds := s.walls.Bounds()
	wanted := *cmp.Or(config.Position, new(geom.Segment{A: bounds.Min, B: bounds.Max}.At(0.5)))
	if _, err := s.preset(0); err != nil {
		return nil, err
	}
	if !bounds.Overlaps(geom.Rect{Min: wanted, Max: wanted}) {
		return nil, fmt.Errorf("(%v, %v) is not on the map, which runs from (%v, %v) to (%v, %v)",
			wanted.X, wanted.Y, bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
	}
	at, ok := s.charts.of(p.kind).Nearest(wanted)
	if !ok {
		return nil, errors.New("there is no open ground that it fits on")
	}
	east := geom.Vec2{X: 1}
	p.entity, p.weapon = s.world.Spawn(PlayerKey), components.WeaponID(weapon)
	s.Bodies.Add(p.entity, components.Body{Position: at, Previous: at, Facing: east})
	s.Healths.Add(p.entity, components.Health{Points: float32(p.kind.Player.Health)})
	s.Players.Add(p.entity, components.Player{Heading: east, Planned: -ecs.Never})
	return p, nil
}

// These return nil if there is no player.
func (p *player) body() *components.Body     { return p.Bodies.Get(p.entity) }
func (p *player) health() *components.Health { return p.Healths.Get(p.entity) }
func (p *player) state() *components.Player  { return p.Players.Get(p.entity) }

func (p *player) exists() bool { return p.body() != nil && p.health() != nil && p.state() != nil }
func (p *player) alive() bool  { return p.exists() && p.health().Points > 0 }

// locate returns where a target is now.
func (p *player) locate(target command.Target) (at geom.Vec2, exists bool) {
	if target.Fixed || !p.exists() {
		return target.Point, target.Fixed
	}
	return p.body().Position, true
}

func (p *player) walkTo(c command.Move) {
	if !p.alive() {
		return
	}
	state := p.state()
	if !c.Held {
		state.Planned = -ecs.Never
	}
	state.Goal, state.Walking, state.Stale = c.To, true, true
}

// rethink has a walking player look for a new path.
func (p *player) rethink() {
	if p.exists() && p.state().Walking {
		p.state().Stale = true
	}
}

func (p *player) aimAt(point geom.Vec2) {
	if p.alive() {
		p.state().Aim, p.state().Aiming = point, true
	}
}

// shove ends the player's walk, and has it glide by a displacement.
func (p *player) shove(by geom.Vec2) {
	state, tuning := p.state(), &p.kind.Player
	state.Walking, state.Stunned = false, int32(substeps(tuning.Stun))
	p.body().Velocity = by.Scale(tuning.Damping)
}

// steer turns the player's facing and heading, and sets its velocity for a substep.
func (p *player) steer(substep int64) {
	if !p.alive() {
		return
	}
	body, state, tuning := p.body(), p.state(), &p.kind.Player
	looking := state.Heading
	if state.Aiming {
		looking = state.Aim.Sub(body.Position)
	}
	body.Facing = turned(body.Facing, looking, tuning.AimRate*dt)
	if state.Stunned > 0 || !state.Walking {
		return
	}
	if now := ecs.Time(substep) * ecs.MinStep; state.Stale && now >= state.Planned+ecs.Seconds(1/tuning.RepathRate) {
		p.plan(now)
	}
	waypoint, ok := p.waypoint()
	if !ok {
		state.Walking = state.Stale
		return
	}
	way := waypoint.Sub(body.Position).Unit()
	state.Heading = turned(state.Heading, way, tuning.TurnRate*dt)
	// Easing off in a sharp turn tightens the arc enough for a narrow passage.
	body.Velocity = state.Heading.Scale(max(tuning.Speed*state.Heading.Dot(way), tuning.MinSpeed))
}

func (p *player) plan(now ecs.Time) {
	state := p.state()
	var outcome nav.Outcome
	p.path, outcome = p.charts.of(p.kind).finder().Route(p.path[:0], p.body().Position, state.Goal, 0)
	state.Waypoint, state.Stale, state.Planned, state.Walking = 0, false, now, outcome == nav.Found
	p.counts.Paths++
}

// waypoint passes the waypoints that the player has reached, and returns the next.
func (p *player) waypoint() (geom.Vec2, bool) {
	at, state, chart := p.body().Position, p.state(), p.charts.of(p.kind)
	for ; int(state.Waypoint) < len(p.path); state.Waypoint++ {
		next, rest := p.path[state.Waypoint], p.path[state.Waypoint+1:]
		reached := within(at, next, p.kind.Player.Arrival) && p.walls.Visible(at, next)
		// It cuts a corner only where the way on is clear, or it has as good as touched the waypoint.
		if reached && len(rest) > 0 {
			reached = chart.Clear(chart.CellAt(at), chart.CellAt(rest[0])) || within(at, next, max(p.cell/2, p.kind.Player.Speed*dt))
		}
		if !reached {
			return next, true
		}
	}
	return geom.Vec2{}, false
}

// move advances the player by a substep. A wall deflects a walk, and ends a glide.
func (p *player) move(first bool) {
	if !p.exists() {
		return
	}
	body, state, tuning := p.body(), p.state(), &p.kind.Player
	if first {
		body.Previous = body.Position
	}
	state.Stunned = max(state.Stunned-1, 0)
	if body.Velocity == (geom.Vec2{}) {
		return
	}
	wall := p.walls.move(body, p.kind.Radius)
	switch {
	case !state.Walking || int(state.Waypoint) >= len(p.path):
		const still = 1e-3 // of its speed
		if body.Velocity = body.Velocity.Scale(retained(tuning.Damping)); body.Velocity.Len() < still*tuning.Speed {
			body.Velocity = geom.Vec2{}
		}
	case wall != geom.Vec2{}:
		p.deflect(wall)
	}
}

// deflect sends the player along a wall that it has met, on the side that its path lies.
func (p *player) deflect(wall geom.Vec2) {
	const brush = 0.2 // the sine of the angle under which it merely slides
	body, state, tuning := p.body(), p.state(), &p.kind.Player
	if -state.Heading.Dot(wall) < brush {
		return
	}
	if state.Heading = wall.Left(); state.Heading.Dot(p.path[state.Waypoint].Sub(body.Position)) < 0 {
		state.Heading = state.Heading.Scale(-1)
	}
	body.Velocity, state.Stale = state.Heading.Scale(max(body.Velocity.Dot(state.Heading), tuning.MinSpeed)), true
	if state.Stunned == 0 {
		state.Stunned = int32(substeps(tuning.Stun))
	}
}

// turned returns a unit vector turned towards a direction, by no more than an angle.
func turned(from, towards geom.Vec2, most float64) geom.Vec2 {
	angle := geom.Atan2(from.Cross(towards), from.Dot(towards))
	switch {
	case towards == geom.Vec2{}:
		return from
	case math.Abs(angle) <= most:
		return towards.Unit()
	}
	return rotated(from, math.Copysign(most, angle)).Unit()
}

func rotated(v geom.Vec2, angle float64) geom.Vec2 {
	sin, cos := geom.SinCos(angle)
	return v.Scale(cos).Add(v.Left().Scale(sin))
}
