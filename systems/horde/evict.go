package horde

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
)

// evict moves the bodies that this tick's builds have buried to the nearest open ground. If there is
// none, a seeker is removed and the player dies.
func (c *combat) evict() {
	if !slices.ContainsFunc(c.log.Edits, func(e event.Edit) bool { return e.Solid && e.Cells > 0 }) {
		return
	}
	c.roster.call()
	c.chosen = c.chosen[:0]
	for m := range c.roster.all() {
		if c.walls.SolidAt(m.body().Position) {
			c.chosen = append(c.chosen, m)
		}
	}
	sortByKey(c.chosen)
	for _, m := range c.chosen {
		if !c.exhume(m.actor(), m.body(), &c.kinds[m.seeker().Preset]) {
			c.discard(m)
		}
	}
	if p := c.player; p.exists() && c.walls.SolidAt(p.body().Position) && !c.exhume(thePlayer, p.body(), p.kind) {
		c.hurtPlayer(event.Actor{}, float64(p.health().Points), &c.log.Hits)
	}
}

func (c *combat) exhume(who event.Actor, body *components.Body, k *kind) bool {
	at, ok := c.charts.of(k).Nearest(body.Position)
	if ok {
		body.Position, body.Previous, body.Velocity = at, at, geom.Vec2{}
		c.log.Evictions = append(c.log.Evictions, who)
	}
	return ok
}
