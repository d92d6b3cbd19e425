package horde

import (
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
)

// wallBump is the system that moves bodies by a substep, keeps them out of rock and starts their pushes.
// It reads forces and the terrain, and writes the bodies. Seekers that then touch the player strike.
type wallBump struct {
	*stage
	player *player
	combat *combat

	now      ecs.Time
	first    bool             // it is the tick's first substep
	prey     *components.Body // nil unless the player is alive
	outcomes []outcome        // by part
	strikers []member
	job      func(part int)
}

// outcome is what came of one worker's share.
type outcome struct {
	bumps    int64
	touching []int // numbers in the roster
	_        [64]byte
}

func newWallBump(s *stage, p *player, c *combat) *wallBump {
	w := &wallBump{stage: s, player: p, combat: c, outcomes: make([]outcome, s.world.Workers().MaxParts())}
	for i := range w.outcomes {
		w.outcomes[i].touching = roomy[int]()
	}
	w.strikers, s.log.Contacts = roomy[member](), roomy[event.Harm]()
	w.job = w.moveShare
	return w
}

func (w *wallBump) run(substep int64, first bool) {
	w.player.move(first)
	if w.roster.call(); w.roster.count == 0 {
		return
	}
	w.now, w.first, w.prey = ecs.Time(substep)*ecs.MinStep, first, nil
	if w.player.alive() {
		w.prey = w.player.body()
	}
	w.world.Workers().Run(w.roster.parts(), w.job)
	w.strikers = w.strikers[:0]
	for i := range w.outcomes {
		out := &w.outcomes[i]
		for _, number := range out.touching {
			w.strikers = append(w.strikers, w.roster.member(number))
		}
		w.counts.Bumps += out.bumps
		out.bumps, out.touching = 0, out.touching[:0]
	}
	w.combat.strike(w.strikers, w.now)
}

func (w *wallBump) moveShare(part int) {
	out, preyRadius := &w.outcomes[part], w.player.kind.Radius
	for t := range w.roster.share(part) {
		for i := range t.bodies {
			body, seeker := &t.bodies[i], &t.seekers[i]
			k := &w.kinds[seeker.Preset]
			if w.first {
				body.Previous = body.Position
			}
			if seeker.Pushed > 0 {
				w.tumble(k, body, seeker)
			} else if w.walk(k, body, seeker) {
				out.bumps++
			}
			if w.prey != nil && within(body.Position, w.prey.Position, k.Radius+preyRadius) && t.attacks[i].Ready <= w.now {
				out.touching = append(out.touching, t.first+i)
			}
		}
	}
}

// walk moves a seeker that is in control, and reports whether it bumped into a wall.
func (w *wallBump) walk(k *kind, body *components.Body, seeker *components.Seeker) bool {
	velocity := body.Velocity.Add(body.Force.Sub(body.Velocity.Scale(k.Damping)).Scale(dt))
	heading := withLength(velocity, 1)
	body.Velocity = heading.Scale(min(velocity.Dot(heading), k.Speed))
	body.Facing = body.Facing.Add(heading.Sub(body.Facing).Scale(k.turn))
	if seeker.Wary > 0 {
		seeker.Wary--
	}
	if !w.walls.near(body.Position, k.reach) {
		body.Position = body.Position.Add(body.Velocity.Scale(dt))
		return false
	}
	w.walls.move(body, k.Radius)
	wall, bumped := w.probe(k, body, seeker)
	if !bumped {
		return false
	}
	level := 1
	if seeker.Wary > 0 {
		level = min(int(seeker.Bumps)+1, k.Bump.Levels)
	}
	k.push(body, seeker, level, wall.Scale(float64(level)*k.Bump.Strength))
	return true
}

// probe feels half a body ahead, and returns the normal of the wall there, if that is a bump. A seeker
// that knows a clear way bumps only when it runs into a wall afresh, and otherwise slides along it: in a
// passage as narrow as itself, it could never round a corner.
func (w *wallBump) probe(k *kind, body *components.Body, seeker *components.Seeker) (wall geom.Vec2, bumped bool) {
	hit, touched := w.walls.Cast(body.Position, body.Position.Add(withLength(body.Velocity, geom.Mul(k.Length, 0.5))))
	rammed := seeker.Wary == 0 && -body.Velocity.Dot(hit.Normal) > k.Speed/2
	return hit.Normal, touched && (rammed || !seeker.Guided)
}

// push takes control from a seeker for the duration of a level, in which it coasts by a displacement.
func (k *kind) push(body *components.Body, seeker *components.Seeker, level int, by geom.Vec2) {
	duration := k.pushDuration(level)
	seeker.Bumps, seeker.Pushed, seeker.Wary = uint8(level), uint16(duration), uint16(substeps(k.Bump.Memory)+1)
	body.Velocity = by.Scale(1 / coasting(k.Bump.Damping, duration))
}

func (k *kind) pushDuration(level int) int { return substeps(float64(level) * k.Bump.Duration) }

// coasting returns how far a unit of speed carries a body against damping, in some substeps.
func coasting(damping float64, duration int) (distance float64) {
	for speed := 1.0; duration > 0; duration-- {
		distance, speed = geom.MulAdd(speed, dt, distance), geom.Mul(speed, retained(damping))
	}
	return distance
}

// retained returns the part of its speed that a body keeps over a substep.
func retained(damping float64) float64 { return 1 - geom.Mul(damping, dt) }

// tumble moves a seeker that is being pushed. It spins down, and ends at rest.
func (w *wallBump) tumble(k *kind, body *components.Body, seeker *components.Seeker) {
	const spin = 8 * math.Pi // rad/s for each second that is left, about
	w.walls.move(body, k.Radius)
	body.Velocity = body.Velocity.Scale(retained(k.Bump.Damping))
	body.Facing = withLength(body.Facing.Add(body.Facing.Left().Scale(spin*dt*dt*float64(seeker.Pushed))), 1)
	if seeker.Pushed--; seeker.Pushed == 0 {
		body.Velocity = geom.Vec2{}
	}
}
