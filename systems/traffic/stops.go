package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// nextHalt returns a vehicle's next halt, if that is on the road at a leg and not behind an offset, and
// what Journey.Served becomes when it has been made.
func (p *planner) nextHalt(c *car, t trip, leg int32, front float32) (halt demand.Stop, served int32, here bool) {
	const overshoot, shortest = 1, 1 // m
	route := p.routes.Get(t.Route)
	ahead := func(halt *demand.Stop) bool {
		lane := &p.lanes[halt.Lane]
		return lane.Road == route[leg] && lane.Length >= shortest && lane.Allow.Admits(p.drivers[c.Type].class) &&
			front <= max(halt.To, c.Length+lineMargin)+overshoot
	}
	if t.Wanders {
		served = t.Dropped + leg + 1
		if t.Served < served {
			halt, here = p.wanderersHalt(c, t, route[leg], served)
		}
		return halt, served, here && ahead(&halt)
	}
	for served = t.Served; ; served++ {
		stop := p.scheduledStop(t, served)
		if stop == nil {
			return halt, 0, false
		}
		// A stop that is no longer on the route, after a diversion, is left out.
		if here = ahead(stop); here || slices.Contains(route[leg+1:], p.lanes[stop.Lane].Road) {
			return *stop, served + 1, here
		}
	}
}

// scheduledStop returns one of a trip's stops, or nil after the last.
func (p *planner) scheduledStop(t trip, index int32) *demand.Stop {
	flow := &p.flows[t.vehicle.Flow]
	if len(flow.Routes) > 0 {
		stops := flow.Routes[t.Choice].Value.Stops
		if int(index) < len(stops) {
			return &stops[index]
		}
		index -= int32(len(stops))
	}
	if int(index) < len(flow.Stops) {
		return &flow.Stops[index]
	}
	return nil
}

// wanderersHalt returns where on a road a wandering bus or taxi halts, if it does: a bus at the bus
// stop, a taxi now and then at the kerb.
func (p *planner) wanderersHalt(c *car, t trip, id roads.RoadID, count int32) (demand.Stop, bool) {
	class, road := p.drivers[c.Type].class, &p.network.Roads[id]
	draw := p.fareDraws.Of(t.identity.Key).With(uint64(count))
	variety := draw.With(0).Between(0.5, 1.5)
	if class == roads.Bus {
		for _, stop := range p.network.BusStopsOn(id) {
			if p.lanes[stop.Lane].Allow.Admits(class) {
				return demand.Stop{Lane: stop.Lane, From: stop.From, To: stop.To, Duration: geom.Mul(p.config.BusDwell, variety)}, true
			}
		}
		return demand.Stop{}, false
	}
	const shortestKerb = 2 * roads.ShortRoad
	if road.Class != roads.Street || road.Length < shortestKerb || draw.Float() >= float64(road.Length)/p.config.TaxiFare {
		return demand.Stop{}, false
	}
	at := geom.Mul(road.Length, float32(draw.With(1).Between(0.35, 0.65)))
	return demand.Stop{Lane: p.kerbLane(road, class), From: at, To: at, Duration: geom.Mul(p.config.TaxiDwell, variety)}, true
}

// kerbLane returns the lane nearest to the kerb that admits a class. The road must have one.
func (f *fleet) kerbLane(road *roads.Road, class roads.Access) roads.LaneID {
	lane := road.FirstLane
	for !f.lanes[lane].Allow.Admits(class) {
		lane++
	}
	return lane
}

// stops makes vehicles halt and go on.
type stops struct {
	*fleet
	planner *planner
	giveUp  uint32 // ticks after which a vehicle halts in the lane that it is in
}

// serve begins or ends the halt of a vehicle that stands on the lane of its stop.
func (s *stops) serve(c *car, at spot) {
	t, now := s.planner.tripOf(c.Entity), s.world.Clock().End()
	if c.is(dwelling) {
		if now >= t.Resume {
			c.set(dwelling, false)
			s.planner.replan(c, at.lane)
		}
		return
	}
	const near = 0.5 // m
	halt, served, here := s.planner.nextHalt(c, t, t.Reach, 0)
	if c.Offset < min(halt.From, c.Goal-near) || c.Exits>>s.lanes[at.lane].Index&1 == 0 && c.stood(s.world.Clock().Tick) < s.giveUp {
		return
	}
	if !here {
		s.planner.replan(c, at.lane)
		return
	}
	t.Served, t.Resume = served, now+ecs.Seconds(halt.Duration)
	if halt.Until > 0 {
		t.Resume = max(t.Resume, ecs.Seconds(halt.Until)+t.Due-ecs.Seconds(s.planner.flows[t.vehicle.Flow].Begin))
	}
	t.Earned += (t.Resume - now).Seconds()
	c.State, c.Goal, c.Speed = c.State&^merging|dwelling, c.Offset, 0
	c.noteStill(false, s.world.Clock().Tick+1)
	s.publish(c, at.lane)
	s.log.Stops = append(s.log.Stops, s.passage(c, at.lane))
	if halt.Parking && c.Held == roads.NoLane {
		s.trails.Of(c.Entity).Parked = true
		s.parked = append(s.parked, parkedCar{s.lift(at), at.lane})
	}
}

// unpark returns to their lanes the parked vehicles whose time is up and who find a gap.
func (s *stops) unpark() {
	now := s.world.Clock().End()
	s.parked = slices.DeleteFunc(s.parked, func(p parkedCar) bool {
		c := &p.Car
		if now < s.journeys.Of(c.Entity).Resume || !s.gapFor(c, p.Lane, false) {
			return false
		}
		c.set(dwelling, false)
		s.planner.replan(c, p.Lane)
		s.trails.Of(c.Entity).Parked = false
		s.put(c, p.Lane)
		return true
	})
}
