package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// crush is the [hazard.Crusher] of the fleet.
func (f *fleet) crush(victims []hazard.Victim, strike *hazard.Strike) []hazard.Victim {
	wreck := func(c *car, lane roads.LaneID, occupied bool) {
		victims = append(victims, hazard.Victim{Key: f.world.Identity().Of(c.Entity).Key, Footprint: f.footprint(c.Entity), Occupied: occupied})
		f.finish(c, lane, event.Wrecked, f.world.Clock().End())
	}
	var hit []ecs.Entity
	for _, block := range hazard.Cover(f.network, &components.Hazard{Footprint: strike.Footprint}) {
		hit = f.appendTouching(hit, block)
	}
	for _, e := range hit {
		if c, at := f.locate(e); c != nil && f.exposed(c, strike) {
			wrecked := f.lift(at)
			wreck(&wrecked, at.lane, true)
		}
	}
	f.parked = slices.DeleteFunc(f.parked, func(p parkedCar) bool {
		if body := f.footprint(p.Car.Entity); !hazard.Touches(&strike.Footprint, &body) || !f.exposed(&p.Car, strike) {
			return false
		}
		wreck(&p.Car, p.Lane, !p.Car.is(dwelling))
		return true
	})
	return victims
}

// exposed reports whether a vehicle has been where it is for long enough to come to harm from a strike.
func (f *fleet) exposed(c *car, strike *hazard.Strike) bool {
	if strike.Exposure == 0 {
		return true
	}
	clock := f.world.Clock()
	stood := ecs.Time(c.stood(clock.Tick)) * clock.Step
	if c.is(dwelling) && f.trails.Of(c.Entity).Parked {
		stood = ecs.Never - 1 // nobody will drive it away
	}
	body := f.footprint(c.Entity)
	return stood >= strike.Exposure && !f.journeys.Of(c.Entity).Directed && hazard.Touches(&strike.Footprint, &body)
}

// footprint returns the ground that a vehicle covers.
func (f *fleet) footprint(e ecs.Entity) components.Footprint {
	const shortest = 0.5 // m; a lane may be drawn much shorter than it is
	v := f.view(e)
	middle := v.Front.Lerp(v.Rear, 0.5)
	return components.Footprint{Z: middle.Z, Lane: roads.NoLane, Box: geom.Box{
		Centre: middle.XY(), Axis: v.Direction,
		HalfLength: geom.Mul(max(v.Front.XY().Dist(v.Rear.XY()), shortest), 0.5), HalfWidth: geom.Mul(float64(v.Type.Width), 0.5),
	}}
}

// appendTouching appends the vehicles that have any part of their bodies in a block.
func (f *fleet) appendTouching(hit []ecs.Entity, block hazard.Block) []ecs.Entity {
	touches := func(e ecs.Entity, front, length float32) {
		if front > block.From && front-length < block.To {
			hit = append(hit, e)
		}
	}
	for _, c := range f.on(block.Lane) {
		touches(c.Entity, c.Offset, c.Length)
	}
	for _, k := range f.claimsAt(block.Lane) {
		switch {
		case k.Link == block.Lane:
			touches(k.Entity, k.Front, k.Length)
		case k.From == block.Lane:
			touches(k.Entity, k.Front+f.lanes[k.From].Length, k.Length)
		}
	}
	return hit
}
