package horde

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/ground"
	"github.com/aftermath/aftermath/world/geom"
)

// projectiles is the system that marches shots. It reads the terrain and the seekers, wounds those that
// are hit, and queues the bites in rock. Each shot sweeps its whole way, so no speed lets it skip anything.
type projectiles struct {
	*stage
	player *player
	combat *combat
	ground *ground.Ground
	bins   *bins
	flying []flight
}

type flight struct {
	ecs.Identity
	*components.Projectile
}

// shoot carries out a valid command.
func (p *projectiles) shoot(c command.Shoot) {
	if !p.player.alive() {
		return
	}
	p.player.aimAt(c.At)
	body, state, now := p.player.body(), p.player.state(), p.world.Clock().Now()
	if !c.Held {
		body.Facing = turned(body.Facing, c.At.Sub(body.Position), math.Pi)
	}
	if now < state.Reloaded {
		return
	}
	id := p.player.weapon
	if c.Weapon != 0 {
		id = components.WeaponID(must(lookUp("weapon", p.weaponNames, c.Weapon)))
	}
	weapon := &p.weapons[id]
	state.Reloaded = now + max(ecs.Seconds(weapon.Cooldown), 1)
	volley := p.seed.For("shot").With(uint64(now))
	for pellet := range weapon.Pellets {
		// Each pellet has its own slice of the cone, so that a volley leaves no wide gap.
		key := volley.With(uint64(pellet))
		angle := geom.Mul((float64(pellet)+key.Float())/float64(weapon.Pellets)-0.5, weapon.Spread)
		p.Projectiles.Add(p.world.Spawn(key), components.Projectile{
			Position: body.Position, Previous: body.Position, Direction: rotated(body.Facing, angle), Range: weapon.Range, Weapon: id,
		})
	}
	p.log.Shots = append(p.log.Shots, event.Shot{Weapon: id, From: body.Position, Direction: body.Facing})
}

func (p *projectiles) run() {
	p.flying = p.flying[:0]
	for identity, shot := range p.Projectiles.All() {
		p.flying = append(p.flying, flight{identity, shot})
	}
	if len(p.flying) == 0 {
		return
	}
	slices.SortFunc(p.flying, func(a, b flight) int { return cmp.Compare(a.Key, b.Key) })
	p.roster.call()
	p.bins.fill(p.binSide(), 0)
	for _, shot := range p.flying {
		if !p.fly(shot.Projectile) {
			p.world.Despawn(shot.Entity)
		}
	}
	p.combat.alarm.sound()
}

// fly moves a shot by a tick, and reports whether it is still in the air.
func (p *projectiles) fly(shot *components.Projectile) bool {
	weapon := &p.weapons[shot.Weapon]
	distance := min(geom.Mul(weapon.Speed, p.world.Clock().Step.Seconds()), shot.Range)
	way := geom.Segment{A: shot.Position, B: shot.Position.Add(shot.Direction.Scale(distance))}
	rock, blocked := p.walls.Cast(way.A, way.B)
	if blocked {
		way.B = rock.Point
	}
	if victim, fraction, found := p.firstOn(way); found {
		p.combat.hit(victim, thePlayer, way.At(fraction), weapon.Damage)
		return false
	}
	if blocked && weapon.CarveRadius > 0 {
		// Centred on the cell, the smallest bite still clears it.
		_ = p.ground.Carve(command.Carve{Centre: p.walls.Centre(rock.Cell), Radius: weapon.CarveRadius}) // a cell and a valid radius
	}
	shot.Previous, shot.Position, shot.Range = way.A, way.B, shot.Range-distance
	return !blocked && shot.Range > 0
}

// firstOn returns the living seeker that a segment meets first, and how far along it does.
func (p *projectiles) firstOn(way geom.Segment) (first member, fraction float64, found bool) {
	for m := range p.bins.along(way, p.largest(func(k *kind) float64 { return k.Radius })) {
		enter, _, meets := way.InDisc(m.body().Position, p.kinds[m.seeker().Preset].Radius)
		if meets && m.health().Points > 0 && (!found || enter < fraction || enter == fraction && m.id().Key < first.id().Key) {
			first, fraction, found = m, enter, true
		}
	}
	return first, fraction, found
}
