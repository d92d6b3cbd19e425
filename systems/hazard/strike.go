package hazard

import (
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// Strike is a blow to the vehicles on a piece of ground, at its level.
type Strike struct {
	Footprint components.Footprint // a disc or a box
	// The wrecks that it leaves have its Cause, and last at most Until, which may be ecs.Never.
	Cause rng.Key
	Until ecs.Time
	// Ignites sets light to the wrecks there, new and old.
	Ignites bool
	// Exposure spares crews, and vehicles that have stood for less than this. Zero spares nobody.
	Exposure ecs.Time
}

// Victim is a vehicle that a strike has taken out of the traffic.
type Victim struct {
	Key       rng.Key
	Footprint components.Footprint
	Occupied  bool // it was not parked
}

// Crusher takes the vehicles that a strike hits out of the traffic, and appends them to a list.
type Crusher func(victims []Victim, strike *Strike) []Victim

// Strike has the next run of the impact system wreck the vehicles in an area.
func (h *Hazards) Strike(strike Strike) { h.strikes = append(h.strikes, strike) }

// Impact is the system that carries out the strikes. Each vehicle that is hit stays where it was as a
// wreck, which strikes in its turn whatever it would touch.
func (h *Hazards) Impact(crush Crusher) {
	if len(h.strikes) == 0 {
		return
	}
	for i := 0; i < len(h.strikes); i++ { //nolint:intrange // each wreck adds a strike
		strike := h.strikes[i]
		h.victims = crush(h.victims[:0], &strike)
		for _, victim := range h.victims {
			h.leaveWreck(&victim, &strike)
		}
	}
	h.world.Flush()
	for _, strike := range h.strikes {
		if strike.Ignites {
			h.igniteWrecks(&strike.Footprint)
		}
	}
	h.strikes = h.strikes[:0]
}

func (h *Hazards) leaveWreck(victim *Victim, strike *Strike) {
	wreck := components.Hazard{
		Kind: components.Wreck, Severity: components.Wreck.Severity(), Cause: strike.Cause, Until: strike.Until, Footprint: victim.Footprint,
	}
	h.place(victim.Key.For("wreck"), wreck)
	if victim.Occupied && h.draws.Of(victim.Key).Float() < h.config.CasualtyChance {
		wreck.Kind, wreck.Severity = components.Casualty, 0
		h.place(victim.Key.For("casualty"), wreck)
	}
}

// igniteWrecks starts a fire on each wreck in a footprint that has not burnt before.
func (h *Hazards) igniteWrecks(footprint *components.Footprint) {
	h.found = h.found[:0]
	for identity, wreck := range h.Component.All() {
		if wreck.Kind == components.Wreck && !wreck.Burnt && Touches(footprint, &wreck.Footprint) {
			wreck.Burnt = true
			h.found = append(h.found, event.Hazard{Key: identity.Key, Hazard: *wreck})
		}
	}
	sortByKey(h.found)
	for _, wreck := range h.found {
		h.burn(wreck)
	}
}

// burn starts the fire of a wreck.
func (h *Hazards) burn(wreck event.Hazard) {
	fire := wreck.Hazard
	fire.Kind, fire.Severity, fire.Burnt = components.Fire, components.Fire.Severity(), false
	h.place(wreck.Key.For("fire"), fire)
}

// Disc returns the footprint within a radius of a point.
func Disc(centre geom.Vec3, radius float64) components.Footprint {
	return components.Footprint{Box: geom.Box{Centre: centre.XY()}, Z: centre.Z, Radius: radius, Lane: roads.NoLane}
}

// Touches reports whether a disc or box overlaps a vehicle's box at its level.
func Touches(footprint, vehicle *components.Footprint) bool {
	switch {
	case !sameLevel(footprint.Z, vehicle.Z):
		return false
	case footprint.Radius > 0:
		return Gap(vehicle, footprint.Box.Centre) < footprint.Radius
	}
	return footprint.Box.Overlaps(vehicle.Box)
}

// Gap returns the metres from a point to the edge of a disc or box, or zero within it.
func Gap(footprint *components.Footprint, p geom.Vec2) float64 {
	box, toPoint := &footprint.Box, p.Sub(footprint.Box.Centre)
	if footprint.Radius > 0 {
		return max(toPoint.Len()-footprint.Radius, 0)
	}
	return geom.Vec2{
		X: max(math.Abs(toPoint.Dot(box.Axis))-box.HalfLength, 0), Y: max(math.Abs(toPoint.Cross(box.Axis))-box.HalfWidth, 0),
	}.Len()
}

// grown returns a disc or box with a margin added all round.
func grown(footprint components.Footprint, margin float64) components.Footprint {
	if footprint.Radius > 0 {
		footprint.Radius += margin
	} else {
		footprint.Box.HalfLength += margin
		footprint.Box.HalfWidth += margin
	}
	return footprint
}
