package hazard

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Clear ends the hazards of a cause that began before this tick.
func (h *Hazards) Clear(c command.Clear) {
	h.end(func(_ rng.Key, hazard *components.Hazard) bool { return hazard.Cause == c.Cause })
	h.world.Flush() // or a second command would end them again
	h.strikes = slices.DeleteFunc(h.strikes, func(spread Strike) bool { return spread.Cause == c.Cause })
}

// Remove has a hazard end with this tick: it has been put out, or taken away.
func (h *Hazards) Remove(key rng.Key) {
	for identity, hazard := range h.Component.All() {
		if identity.Key == key {
			hazard.Until = min(hazard.Until, h.world.Clock().End())
		}
	}
}

// Age is the lifecycle system. Fires spread and burn out, and hazards whose time runs out in this tick end.
func (h *Hazards) Age() {
	end := h.world.Clock().End()
	h.found = h.found[:0]
	h.end(func(key rng.Key, hazard *components.Hazard) bool {
		if hazard.Burning() && hazard.Began+h.about(h.config.BurnTime, key.With(0)) <= end {
			hazard.Until = min(hazard.Until, end)
		}
		if hazard.Kind == components.Fire && hazard.Until > end && h.spreads(key, hazard) {
			h.found = append(h.found, event.Hazard{Key: key, Hazard: *hazard})
		}
		return hazard.Until <= end
	})
	sortByKey(h.found)
	for _, fire := range h.found {
		// Traffic that queues beside a fire on the ground has kept its distance, so only wrecks catch from one.
		exposure := ecs.Never
		if fire.Burning() {
			exposure = ecs.Seconds(geom.Mul(h.config.SpreadTime, 1-variety))
		}
		h.Strike(Strike{
			Footprint: grown(fire.Footprint, h.config.SpreadDistance), Cause: fire.Cause, Until: fire.Until, Ignites: true, Exposure: exposure,
		})
	}
}

// spreads reports whether a fire reaches for what is close in this tick, as it does once in each period.
func (h *Hazards) spreads(key rng.Key, fire *components.Hazard) bool {
	clock, period := h.world.Clock(), h.about(h.config.SpreadTime, key.With(1))
	return h.config.SpreadDistance > 0 && (clock.End()-fire.Began)/period > (clock.Now()-fire.Began)/period
}

// variety is the share by which one fire's times may differ from the mean.
const variety = 0.25

func (h *Hazards) about(seconds float64, key rng.Key) ecs.Time {
	return ecs.Seconds(geom.Mul(seconds, h.draws.Of(key).Between(1-variety, 1+variety)))
}

func (h *Hazards) end(ends func(rng.Key, *components.Hazard) bool) {
	first := len(h.log.HazardsEnded)
	for identity, hazard := range h.Component.All() {
		if ends(identity.Key, hazard) {
			h.world.Despawn(identity.Entity)
			report(&h.log.HazardsEnded, identity.Key, *hazard)
		}
	}
	sortByKey(h.log.HazardsEnded[first:])
}
