// Package hazard places, freezes, maps and ends the things that block roads.
//
// Glossary:
//
//   - A hazard is an entity with a footprint on the ground, at one level.
//   - The snapshot is the copy of the hazards that every system after it reads in a tick.
//   - A block is the interval of one lane that a hazard covers.
package hazard

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Sizes in metres.
const (
	wreckLength, wreckWidth = 5, 1.8
	defaultRadius           = 4
	// MaxRadius is the largest radius of a hazard.
	MaxRadius = 100_000
)

// Hazards makes and ends hazard entities. It reads the network, and writes hazards and their events.
type Hazards struct {
	world     *ecs.World
	network   *roads.Network
	log       *event.Log
	Component *ecs.Component[components.Hazard]
}

// New registers the hazard component.
func New(world *ecs.World, network *roads.Network, log *event.Log) *Hazards {
	return &Hazards{world, network, log, ecs.Register[components.Hazard](world, "hazard")}
}

// Validate says why a hazard cannot be put at a place with a radius and a lifetime.
func (h *Hazards) Validate(place command.Place, radius float64, lasting ecs.Time) error {
	switch {
	case !(radius >= 0 && radius <= MaxRadius):
		return fmt.Errorf("the radius must be from 0 to %d m, not %v", MaxRadius, radius)
	case lasting < 0:
		return fmt.Errorf("a hazard cannot last %v", lasting)
	case place.Road == roads.NoRoad:
		if !(place.Point.XY().Len() <= 2*roads.MaxCoordinate) || !place.Point.Finite() {
			return fmt.Errorf("the point %v is not on the map", place.Point)
		}
		return nil
	case place.Road < 0 || int(place.Road) >= len(h.network.Roads):
		return errors.New("there is no such road")
	}
	road := &h.network.Roads[place.Road]
	if highest := bits.Len16(place.Lanes) - 1; highest >= int(road.LaneCount) {
		return fmt.Errorf("road %q has no lane %d", road.Name, highest)
	}
	if !(place.Offset >= 0 && place.Offset <= road.Length) {
		return fmt.Errorf("road %q is %v m long, so it has no offset %v", road.Name, road.Length, place.Offset)
	}
	return nil
}

// Wreck carries out a valid command.
func (h *Hazards) Wreck(c command.Wreck) {
	drop := func(at geom.Vec3, axis geom.Vec2) {
		box := geom.Box{Centre: at.XY(), Axis: axis, HalfLength: wreckLength / 2.0, HalfWidth: wreckWidth / 2}
		h.Begin(components.Hazard{
			Kind: components.Wreck, Severity: 0.3, Cause: c.Cause, Footprint: components.Footprint{Box: box, Z: at.Z, Lane: roads.NoLane},
		}, c.For)
	}
	if c.Place.Road != roads.NoRoad {
		for _, lane := range h.lanes(c.Place) {
			drop(h.network.PointAt(lane, c.Place.Offset))
		}
		return
	}
	axis := geom.Vec2{X: 1}
	for _, level := range h.network.Levels(c.Place.Point.XY(), wreckLength) {
		if sameLevel(level.Z, c.Place.Point.Z) {
			_, axis = h.network.PointAt(level.Lane, level.Offset)
			break
		}
	}
	drop(c.Place.Point, axis)
}

// Fire carries out a valid command.
func (h *Hazards) Fire(c command.Fire) {
	centre, radius := c.Place.Point, float64(defaultRadius)
	if c.Place.Road != roads.NoRoad {
		lanes := h.lanes(c.Place)
		first, _ := h.network.PointAt(lanes[0], c.Place.Offset)
		last, _ := h.network.PointAt(lanes[len(lanes)-1], c.Place.Offset)
		centre, radius = first.Lerp(last, 0.5), geom.Mul(first.XY().Dist(last.XY())+float64(h.network.Width(lanes[0])), 0.5)
	}
	if c.Radius > 0 {
		radius = c.Radius
	}
	h.Begin(components.Hazard{Kind: components.Fire, Severity: 1, Cause: c.Cause, Footprint: disc(centre, radius)}, c.For)
}

// Closure carries out a valid command.
func (h *Hazards) Closure(c command.Closure) {
	closure := components.Hazard{Kind: components.Closure, Cause: c.Cause, Allow: c.Allow}
	if c.Place.Road == roads.NoRoad {
		closure.Footprint = disc(c.Place.Point, defaultRadius)
		if c.Radius > 0 {
			closure.Footprint.Radius = c.Radius
		}
		h.Begin(closure, c.For)
		return
	}
	for _, lane := range h.lanes(c.Place) {
		at, axis := h.network.PointAt(lane, c.Place.Offset)
		closure.Footprint = components.Footprint{
			Box: geom.Box{Centre: at.XY(), Axis: axis, HalfWidth: geom.Mul(float64(h.network.Width(lane)), 0.5)}, Z: at.Z,
			Lane: lane, From: c.Place.Offset, To: h.network.Lanes[lane].Length,
		}
		h.Begin(closure, c.For)
	}
}

func disc(centre geom.Vec3, radius float64) components.Footprint {
	return components.Footprint{Box: geom.Box{Centre: centre.XY()}, Z: centre.Z, Radius: radius, Lane: roads.NoLane}
}

// lanes returns the lanes that a place on a road means: at least one.
func (h *Hazards) lanes(place command.Place) []roads.LaneID {
	road := &h.network.Roads[place.Road]
	const vehicles = roads.Everyone &^ (roads.Pedestrian | roads.Ignoring)
	var lanes []roads.LaneID
	for i := range int(road.LaneCount) {
		usual := h.network.Lanes[road.Lane(i)].Allow.Admits(vehicles) || !road.Allow.Admits(vehicles)
		if place.Lanes>>i&1 != 0 || place.Lanes == 0 && usual {
			lanes = append(lanes, road.Lane(i))
		}
	}
	return lanes
}

// Begin makes a hazard that lasts for a time, or with zero until it is ended.
func (h *Hazards) Begin(hazard components.Hazard, lasting ecs.Time) {
	hazard.Began, hazard.Until = h.world.Clock().Now(), ecs.Never
	if lasting > 0 {
		hazard.Until = min(hazard.Began+min(lasting, ecs.Never), ecs.Never)
	}
	// Hazards of one cause and tick are told apart by a chain of keys.
	key := hazard.Cause.With(uint64(hazard.Began))
	for i := len(h.log.HazardsBegun) - 1; i >= 0; i-- {
		if earlier := &h.log.HazardsBegun[i]; earlier.Cause == hazard.Cause {
			key = earlier.Key.With(1)
			break
		}
	}
	h.Component.Add(h.world.Spawn(key), hazard)
	h.log.HazardsBegun = append(h.log.HazardsBegun, event.Hazard{Key: key, Hazard: hazard})
}

// Clear ends the hazards of a cause that began before this tick.
func (h *Hazards) Clear(c command.Clear) {
	h.end(func(hazard *components.Hazard) bool { return hazard.Cause == c.Cause })
	h.world.Flush() // or a second command would end them again
}

// Age is the lifecycle system: it ends the hazards whose time runs out in this tick.
func (h *Hazards) Age() {
	end := h.world.Clock().End()
	h.end(func(hazard *components.Hazard) bool { return hazard.Until <= end })
}

func (h *Hazards) end(ends func(*components.Hazard) bool) {
	first := len(h.log.HazardsEnded)
	for identity, hazard := range h.Component.All() {
		if ends(hazard) {
			h.world.Despawn(identity.Entity)
			h.log.HazardsEnded = append(h.log.HazardsEnded, event.Hazard{Key: identity.Key, Hazard: *hazard})
		}
	}
	sortByKey(h.log.HazardsEnded[first:])
}
