// Package hazard places, freezes, maps and ends the things that block roads.
//
// Glossary:
//
//   - A hazard is an entity with a footprint on the ground, at one level.
//   - The snapshot is the copy of the hazards that every system after it reads in a tick.
//   - A block is the interval of one lane that a hazard covers.
//   - A strike wrecks the vehicles in an area. Every physical hazard strikes once, as it begins.
package hazard

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/tuning"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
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
	config    Config
	draws     rng.Key

	strikes []Strike       // that wait for the impact system
	victims []Victim       // scratch
	found   []event.Hazard // scratch
}

// New registers the hazard component.
func New(world *ecs.World, network *roads.Network, log *event.Log, config Config, seed rng.Key) (*Hazards, error) {
	if err := config.Validate(); err != nil {
		return nil, fmt.Errorf("hazard tuning: %w", err)
	}
	h := &Hazards{
		world: world, network: network, log: log, config: config, draws: seed.For("hazard"),
		Component: ecs.Register[components.Hazard](world, "hazard"),
	}
	ecs.KeepSlice(world, "hazard.strikes", &h.strikes)
	return h, nil
}

// Offer puts the config on a board.
func (h *Hazards) Offer(board *tuning.Board) {
	board.Add("tuning.hazards", &h.config, func() error { return h.config.Validate() }, nil)
}

// Config returns the tuning.
func (h *Hazards) Config() Config { return h.config }

// Validate says why a hazard cannot be put at a place with a radius, a lifetime and a severity.
func (h *Hazards) Validate(place command.Place, radius float64, lasting ecs.Time, severity float32) error {
	switch {
	case !(severity >= 0 && severity <= 1):
		return fmt.Errorf("the severity must be from 0 to 1, not %v", severity)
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
			Kind: components.Wreck, Severity: cmp.Or(c.Severity, components.Wreck.Severity()), Cause: c.Cause, Burnt: c.Burning,
			Footprint: components.Footprint{Box: box, Z: at.Z, Lane: roads.NoLane},
		}, c.For)
		if c.Burning {
			h.burn(h.log.HazardsBegun[len(h.log.HazardsBegun)-1])
		}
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
func (h *Hazards) Fire(c command.Fire) { h.cover(components.Fire, c) }

// Rubble carries out a valid command.
func (h *Hazards) Rubble(c command.Rubble) { h.cover(components.Rubble, command.Fire(c)) }

// cover begins a hazard on a disc.
func (h *Hazards) cover(kind components.HazardKind, c command.Fire) {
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
	h.Begin(components.Hazard{Kind: kind, Severity: cmp.Or(c.Severity, kind.Severity()), Cause: c.Cause, Footprint: Disc(centre, radius)}, c.For)
}

// Closure carries out a valid command.
func (h *Hazards) Closure(c command.Closure) {
	closure := components.Hazard{
		Kind: components.Closure, Severity: c.Severity, Cause: c.Cause, Allow: c.Allow, WaveThrough: c.WaveThrough, Announced: c.Announced,
	}
	if c.Place.Road == roads.NoRoad {
		closure.Footprint = Disc(c.Place.Point, defaultRadius)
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

// Begin makes a hazard that lasts for a time, or with zero until it is ended. A physical one wrecks
// what is under it at the next run of the impact system.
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
	h.place(key, hazard)
}

// place begins a hazard that has its Until.
func (h *Hazards) place(key rng.Key, hazard components.Hazard) {
	hazard.Began = h.world.Clock().Now()
	if hazard.Kind.Physical() && !hazard.Burning() {
		h.Strike(Strike{Footprint: hazard.Footprint, Cause: hazard.Cause, Until: hazard.Until, Ignites: hazard.Kind == components.Fire})
	}
	h.Component.Add(h.world.Spawn(key), hazard)
	report(&h.log.HazardsBegun, key, hazard)
}

// report logs a hazard. Queues come and go with the traffic, and are not news.
func report(log *[]event.Hazard, key rng.Key, hazard components.Hazard) {
	if hazard.Kind != components.Queue {
		*log = append(*log, event.Hazard{Key: key, Hazard: hazard})
	}
}
