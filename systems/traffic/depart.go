package traffic

import (
	"math/bits"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// startingLanes returns a bit for each lane of a road on which a type can appear: those that hold its
// whole body, and those at the edge of the map, where its tail may hang off.
func (s *spawning) startingLanes(id roads.RoadID, kind demand.TypeID) (lanes uint16) {
	road := &s.network.Roads[id]
	for i := range int(road.LaneCount) {
		lane := &s.lanes[road.Lane(i)]
		if lane.Allow.Admits(s.types[kind].Class) && (s.types[kind].Length+lineMargin <= lane.Length || len(s.network.Feeders(road.Lane(i))) == 0) {
			lanes |= 1 << i
		}
	}
	return lanes
}

// depart puts a vehicle on its first road as it wishes, and reports whether there was a safe gap.
func (s *spawning) depart(d *departure, wish *demand.Departure) bool {
	draws := s.draws.Of(d.Key)
	c := car{
		Length: s.types[d.Vehicle.Type].Length, Noise: uint32(draws.With(noiseDraw)), Factor: s.speedFactor(d.Vehicle, draws),
		Ease: far, Held: roads.NoLane, Type: d.Vehicle.Type,
	}
	t := s.prepare(d, &c, draws)
	attempt := draws.With(placeDraw).With(uint64(s.world.Clock().Tick))
	lane := s.startingLane(&c, t, wish, attempt.With(laneDraw))
	if !s.findPlace(&c, t, lane, wish, attempt) {
		return false
	}
	// It appears at the end of the tick, where it is at the time that it was due.
	t.Departed = s.world.Clock().End()
	t.Distance = -float64(c.Offset)
	t.Earned = s.world.Clock().Step.Seconds() - s.freeTime(&c, lane, c.Offset)

	c.Entity = s.world.Spawn(d.Key)
	s.vehicles.Add(c.Entity, d.Vehicle)
	s.motions.Add(c.Entity, components.Motion{Lane: lane, Offset: c.Offset, Speed: c.Speed})
	s.trails.Add(c.Entity, emptyTrail())
	s.journeys.Add(c.Entity, s.journey)
	s.awareness.Add(c.Entity, components.Awareness{})
	s.put(&c, lane)
	s.log.Departures = append(s.log.Departures, event.Passage{Vehicle: d.Vehicle, Lane: lane})
	return true
}

func (s *spawning) speedFactor(vehicle components.Vehicle, draws rng.Key) float32 {
	if vehicle.Flow != components.Wanderer && s.planner.flows[vehicle.Flow].SpeedFactor > 0 {
		return s.planner.flows[vehicle.Flow].SpeedFactor
	}
	const attempts, slowest = 20, 0.01
	normal := s.types[vehicle.Type].SpeedFactor
	factor := normal.Mean
	for attempt := uint64(0); attempt < attempts && normal.Deviation > 0; attempt++ {
		factor = geom.MulAdd(float32(draws.With(factorDraw).With(attempt).Normal()), normal.Deviation, normal.Mean)
		if normal.Min <= factor && factor <= normal.Max {
			break
		}
		factor = geom.Clamp(factor, normal.Min, normal.Max)
	}
	return max(factor, slowest)
}

// prepare fills in the components of the vehicle that is being tried.
func (s *spawning) prepare(d *departure, c *car, draws rng.Key) trip {
	s.vehicle, s.identity = d.Vehicle, ecs.Identity{Key: d.Key}
	s.journey = components.Journey{
		Route: d.Route, Leg: d.Leg, Reach: d.Leg, Wanders: d.Vehicle.Flow == components.Wanderer,
		EndLanes: ^uint16(0), EndOffset: far, Origin: s.routes.Get(d.Route)[0], Choice: d.Choice, Due: d.Due,
	}
	t, class := trip{&s.journey, &s.vehicle, &s.identity}, s.drivers[c.Type].class
	if t.Wanders {
		t.Stops = class != roads.Passenger
		s.planner.wanderOn(c, t)
		return t
	}
	t.Stops = s.planner.scheduledStop(t, 0) != nil
	wish := &s.planner.flows[d.Vehicle.Flow].Arrive
	last := &s.network.Roads[s.routes.Get(d.Route)[d.Route.Len-1]]
	switch wish.Place {
	case demand.GivenPlace:
		t.EndOffset = along(wish.Offset, last.Length)
	case demand.RandomPlace:
		t.EndOffset = geom.Mul(draws.With(endDraw).Float32(), last.Length)
	default:
	}
	if wish.Lane == demand.GivenLane && wish.LaneIndex < int(last.LaneCount) && !last.Short() && s.lanes[last.Lane(wish.LaneIndex)].Allow.Admits(class) {
		t.EndLanes = 1 << wish.LaneIndex
	}
	if wish.Pace == demand.GivenSpeed {
		t.EndSpeed = wish.Speed
	}
	return t
}

// along returns an offset that may be given back from the end of a length.
func along(offset, length float32) float32 {
	if offset < 0 {
		offset += length
	}
	return geom.Clamp(offset, 0, length)
}

func (s *spawning) startingLane(c *car, t trip, wish *demand.Departure, draw rng.Key) roads.LaneID {
	id := s.routes.Get(t.Route)[t.Leg]
	road, lanes := &s.network.Roads[id], s.startingLanes(id, c.Type)
	narrow := func(to uint16) {
		if lanes&to != 0 {
			lanes &= to
		}
	}
	if lanes&(lanes-1) != 0 && (wish.Lane == demand.BestLane || road.Short() || t.Wanders) {
		outlook := s.planner.plan(c, t, road.Lane(bits.TrailingZeros16(lanes)), t.Leg, 0)
		if narrow(outlook.Exits); wish.Lane == demand.BestLane {
			narrow(outlook.Best)
		}
	}
	switch wish.Lane {
	case demand.GivenLane:
		narrow(1 << wish.LaneIndex)
	case demand.RandomLane:
		narrow(1 << draw.Pick(roads.MaxLanes, func(i int) float64 { return float64(lanes >> i & 1) }))
	case demand.FreeLane, demand.BestLane:
		roomiest, most := 0, float32(-far)
		for rest := lanes; rest != 0; rest &= rest - 1 {
			index, room := bits.TrailingZeros16(rest), float32(far)
			if cars := s.on(road.Lane(index)); len(cars) > 0 {
				room = cars[len(cars)-1].tail()
			}
			if block := s.nextBlock(road.Lane(index), s.drivers[c.Type].class, 0); block != nil {
				room = min(room, block.From-c.Length)
			}
			if room > most {
				roomiest, most = index, room
			}
		}
		narrow(1 << roomiest)
	default:
	}
	return road.Lane(bits.TrailingZeros16(lanes))
}

// findPlace gives a vehicle an offset, a speed and an outlook on a lane, and reports whether they are safe.
func (s *spawning) findPlace(c *car, t trip, lane roads.LaneID, wish *demand.Departure, draw rng.Key) bool {
	length, driver := s.lanes[lane].Length, &s.drivers[c.Type]
	try := func(offset float32) bool { return s.tryPlace(c, t, lane, offset, wish, draw.With(speedDraw)) }
	place := wish.Place
	if t.Leg > 0 {
		place = demand.UsualPlace // the wish was for a road that it does not fit on
	}
	switch cars := s.on(lane); place {
	case demand.GivenPlace:
		return try(along(wish.Offset, length))
	case demand.RandomPlace:
		return try(geom.Lerp(c.Length, length, draw.Float32()))
	case demand.StopPlace:
		if halt, _, here := s.planner.nextHalt(c, t, t.Leg, 0); here {
			return try(halt.To)
		}
	case demand.LastPlace:
		if len(cars) == 0 {
			return try(length)
		}
		last := &cars[len(cars)-1]
		return try(last.tail() - driver.minGap - geom.Mul(last.Speed, max(s.types[c.Type].Tau, driver.dt)))
	case demand.FreePlace:
		// At the start, or else just ahead of some vehicle: by its gap, or by all that it needs to brake.
		for i := len(cars) - 1; i >= 0 && !try(c.Length); i-- {
			behind, front := &s.drivers[cars[i].Type], cars[i].Offset+c.Length
			if try(front+behind.minGap) || try(front+behind.sight(cars[i].Speed)) {
				return true
			}
		}
	default:
	}
	return try(c.Length)
}

func (s *spawning) tryPlace(c *car, t trip, lane roads.LaneID, offset float32, wish *demand.Departure, draw rng.Key) bool {
	driver, length := &s.drivers[c.Type], s.lanes[lane].Length
	if len(s.network.Feeders(lane)) > 0 {
		offset = max(offset, c.Length)
	}
	c.Offset, c.Speed = geom.Clamp(offset, 0, max(length-lineMargin, 0)), 0
	ahead := s.leaderAt(c, lane, place(s.on(lane), c.Offset))
	if !driver.canFollow(0, ahead) {
		return false
	}
	c.adopt(s.planner.plan(c, t, lane, t.Leg, c.Offset))
	cruise := driver.cruise(s.lanes[lane].Speed, c.Factor)
	safe := min(driver.comfortable(ahead, driver.minGap), geom.Mul(ahead.space, geom.Mul(driver.perTick, 0.99)))
	c.Speed = [...]float32{
		demand.GivenSpeed:   min(wish.Speed, driver.maxSpeed),
		demand.RandomSpeed:  min(geom.Mul(draw.Float32(), cruise), safe),
		demand.MaxSpeed:     min(cruise, safe),
		demand.DesiredSpeed: cruise,
		demand.LimitSpeed:   min(s.lanes[lane].Speed, driver.maxSpeed),
	}[wish.Pace]
	if !c.is(arriving) {
		// It has no grant yet, and waiting would not make the lane longer.
		c.Speed = min(c.Speed, driver.stop(c.Goal-c.Offset))
	}
	return s.gapFor(c, lane, false)
}
