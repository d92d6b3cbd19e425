package horde

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

var thePlayer = event.Actor{Kind: event.Player, Key: PlayerKey}

func (m member) actor() event.Actor { return event.Actor{Kind: event.Seeker, Key: m.id().Key} }

// combat hurts, shoves and removes bodies, always in order of key.
type combat struct {
	*stage
	player *player
	alarm  *alarm
	chosen []member
}

func sortByKey(members []member) {
	slices.SortFunc(members, func(a, b member) int { return cmp.Compare(a.id().Key, b.id().Key) })
}

// wound takes a blow from a living body's health, and reports whether that killed it.
func (c *combat) wound(health *components.Health, blow event.Harm, report *[]event.Harm) (killed bool) {
	*report = append(*report, blow)
	if health.Points = max(health.Points-blow.Amount, 0); health.Points > 0 {
		return false
	}
	c.log.Deaths = append(c.log.Deaths, blow)
	return true
}

// hit wounds a seeker, and raises the alarm for its pack.
func (c *combat) hit(m member, source event.Actor, place geom.Vec2, amount float64) {
	if !m.seeker().Hostile {
		c.alarm.raise(m.pack().Key)
	}
	if c.wound(m.health(), event.Harm{Source: source, Target: m.actor(), Place: place, Amount: float32(amount)}, &c.log.Hits) {
		c.world.Despawn(m.id().Entity)
	}
}

// hurtPlayer wounds the player, who stays where it falls.
func (c *combat) hurtPlayer(source event.Actor, amount float64, report *[]event.Harm) {
	p := c.player
	if p.alive() && c.wound(p.health(), event.Harm{Source: source, Target: thePlayer, Place: p.body().Position, Amount: float32(amount)}, report) {
		p.state().Walking = false
	}
}

// strike has the seekers that touch the player attack it, unless a wall is in between.
func (c *combat) strike(strikers []member, now ecs.Time) {
	sortByKey(strikers)
	for _, m := range strikers {
		if k := &c.kinds[m.seeker().Preset]; c.walls.Visible(m.body().Position, c.player.body().Position) {
			m.attacks[m.row].Ready = now + ecs.Seconds(k.AttackPeriod)
			c.hurtPlayer(m.actor(), k.Damage, &c.log.Contacts)
		}
	}
}

// choose returns the seekers that a command means, and whether it means the player.
func (c *combat) choose(key rng.Key, area *command.Area) (seekers []member, player bool) {
	means := func(own rng.Key, body *components.Body) bool {
		return own == key || key == 0 && area.Contains(body.Position)
	}
	c.world.Flush() // those that an earlier command killed are gone
	c.roster.call()
	c.chosen = c.chosen[:0]
	for m := range c.roster.all() {
		if means(m.id().Key, m.body()) {
			c.chosen = append(c.chosen, m)
		}
	}
	sortByKey(c.chosen)
	return c.chosen, c.player.exists() && means(PlayerKey, c.player.body())
}

func (c *combat) damage(order command.Damage) {
	seekers, player := c.choose(order.Key, &order.Area)
	for _, m := range seekers {
		c.hit(m, event.Actor{}, m.body().Position, order.Amount)
	}
	if player {
		c.hurtPlayer(event.Actor{}, order.Amount, &c.log.Hits)
	}
	c.alarm.sound()
}

func (c *combat) push(order command.Push) {
	seekers, player := c.choose(order.Key, &order.Area)
	for _, m := range seekers {
		c.shove(m, heading(m.body(), &order), order.Distance)
	}
	if player {
		c.player.shove(heading(c.player.body(), &order).Scale(order.Distance))
	}
}

// heading returns the unit direction in which a push sends a body.
func heading(body *components.Body, order *command.Push) geom.Vec2 {
	return cmp.Or(order.Direction, body.Position.Sub(order.Area.Middle()), body.Facing.Scale(-1)).Unit()
}

// shove pushes a seeker, for as long as the weakest bump that carries as far.
func (c *combat) shove(m member, direction geom.Vec2, distance float64) {
	k := &c.kinds[m.seeker().Preset]
	level := geom.Clamp(math.Ceil(distance/max(k.Bump.Strength, shortest)), 1, float64(k.Bump.Levels))
	k.push(m.body(), m.seeker(), int(level), direction.Scale(distance))
}

// blast throws the bodies in a disc to its edge. It deals its full damage at the centre, a quarter of
// that half way out, and none at the edge.
func (c *combat) blast(centre geom.Vec2, radius, damage float64) {
	outwards := command.Push{Area: command.Disc(centre, radius)}
	suffers := func(body *components.Body) (harm, distance float64) {
		distance = max(radius-body.Position.Dist(centre), 0)
		return geom.Mul(damage, (distance/radius)*(distance/radius)), distance
	}
	seekers, player := c.choose(0, &outwards.Area)
	for _, m := range seekers {
		harm, distance := suffers(m.body())
		c.shove(m, heading(m.body(), &outwards), distance)
		c.hit(m, event.Actor{}, m.body().Position, harm)
	}
	if player {
		harm, distance := suffers(c.player.body())
		c.player.shove(heading(c.player.body(), &outwards).Scale(distance))
		c.hurtPlayer(event.Actor{}, harm, &c.log.Hits)
	}
	c.alarm.sound()
}

func (c *combat) remove(order command.Remove) {
	seekers, _ := c.choose(order.Key, &order.Area)
	for _, m := range seekers {
		c.discard(m)
	}
}

// discard takes a seeker away unharmed.
func (s *stage) discard(m member) {
	s.log.Removals = append(s.log.Removals, m.actor())
	s.world.Despawn(m.id().Entity)
}
