package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// extend adds to p.route the fastest way from its last road to another, and reports whether there is one.
func (p *planner) extend(to roads.RoadID, driver *driver) bool {
	if p.router == nil {
		p.router = roads.NewRouter(p.network)
	}
	var outcome roads.Outcome
	p.route, outcome = p.router.Append(p.route, roads.Query{
		From: p.route[len(p.route)-1], To: to, Class: driver.class, MaxSpeed: driver.maxSpeed, Delays: p.congestion.delays,
	})
	p.counts.SearchNodes += int64(p.router.Expanded)
	return outcome == roads.Found
}

// findRoute makes p.route the roads of a route for one driver, and reports whether it can be driven.
func (p *planner) findRoute(route *demand.Route, driver *driver) bool {
	p.route = append(p.route[:0], route.Roads[0])
	for i, road := range route.Roads[1:] {
		if !route.Waypoints {
			if !p.network.Leads(route.Roads[i], road, driver.class) {
				return false
			}
			p.route = append(p.route, road)
		} else if !p.extend(road, driver) {
			return false
		}
	}
	return p.network.Roads[route.Roads[0]].Allow.Admits(driver.class)
}

// drawRoute makes p.route the way between a random origin and destination, and reports whether it
// found a pair that has one.
func (p *planner) drawRoute(draws rng.Key, driver *driver) bool {
	const attempts = 20
	home := p.rangeOf(driver.class)
	p.route = p.route[:0]
	for attempt := range uint64(attempts) {
		from, to := home.pick(draws.With(2*attempt)), home.pick(draws.With(2*attempt+1))
		if from == roads.NoRoad {
			break
		}
		if p.route = append(p.route[:0], from); (from != to || len(home.roads) == 1) && p.extend(to, driver) {
			return true
		}
	}
	return false
}

// divert sends a vehicle out of its end lane by another connector, one with room, and reports whether
// there is one from which it can finish its trip.
func (p *planner) divert(c *car, endLane roads.LaneID) bool {
	t, lane := p.tripOf(c.Entity), &p.lanes[endLane]
	best, least := roads.NoLane, 0.0
	for link := lane.Next; link < lane.Next+roads.LaneID(lane.NextCount); link++ {
		if link == c.Link || !p.usable(c, t, link) || !p.routeThrough(c, t, link) {
			continue
		}
		time := p.routeTime(c, p.route[t.Reach:])
		if t.Wanders {
			time = float64(p.network.Links[link].Turn) + p.turnDraws.Of(t.identity.Key).With(uint64(link)).Between(0, 3)
		}
		if best == roads.NoLane || time < least {
			best, least = link, time
		}
	}
	if best == roads.NoLane {
		return false
	}
	p.routeThrough(c, t, best)
	t.Reroutes++
	if t.Wanders {
		p.redraw(c, t)
	} else {
		t.Earned -= p.routeTime(c, p.route[t.Reach:]) - p.routeTime(c, p.routes.Get(t.Route)[t.Reach:])
		p.routes.Free(t.Route)
		t.Route = p.routes.Add(p.route)
	}
	here := uint16(1) << lane.Index
	goal := max(c.Goal, lane.Length-lineMargin)
	for k := range p.chain(c) {
		k.Rest += goal - c.Goal
	}
	c.adopt(plan{outlook: outlook{goal, best, here, here}})
	c.Why = unrefused
	p.log.Reroutes = append(p.log.Reroutes, p.passage(c, endLane))
	return true
}

// usable reports whether a connector is a way out for a vehicle that is stuck.
func (p *planner) usable(c *car, t trip, link roads.LaneID) bool {
	class, exit := p.drivers[c.Type].class, p.lanes[link].Next
	if !p.lanes[link].Allow.Admits(class) || p.nextBlock(link, class, 0) != nil || p.shutAtStart(exit, c) {
		return false
	}
	if t.Wanders && !p.rangeOf(class).keeps(p.lanes[p.network.Links[link].From].Road, p.lanes[exit].Road) {
		return false
	}
	fits, last := p.holds(exit, c, 1)
	return fits || last == 0
}

// routeThrough makes p.route a vehicle's route as it would be through a connector, and reports whether
// that leads on to its next stop or its destination.
func (p *planner) routeThrough(c *car, t trip, link roads.LaneID) bool {
	old := p.routes.Get(t.Route)
	p.route = append(append(p.route[:0], old[:t.Reach+1]...), p.network.Links[link].ToRoad)
	if t.Wanders {
		// It takes any way across short roads that its lane has.
		class := p.drivers[c.Type].class
		for lane := &p.lanes[p.lanes[link].Next]; p.network.Roads[lane.Road].Short() && len(p.route) < len(old)+longestChain; lane = &p.lanes[p.lanes[link].Next] {
			home := p.rangeOf(class)
			turn := p.turnDraws.Of(t.identity.Key).With(uint64(link)).Pick(int(lane.NextCount), func(i int) float64 {
				onward := lane.Next + roads.LaneID(i)
				if !p.lanes[onward].Allow.Admits(class) {
					return 0
				}
				return p.liking(home, lane.Road, p.network.Exit(lane.Road, p.network.Links[onward].ToRoad))
			})
			if turn < 0 {
				return false
			}
			link = lane.Next + roads.LaneID(turn)
			p.route = append(p.route, p.network.Links[link].ToRoad)
		}
		return true
	}
	rest := old[min(int(t.Reach)+1, len(old)-1):]
	rejoin := len(rest) - 1
	if stop := p.scheduledStop(t, t.Served); stop != nil {
		if at := slices.Index(rest, p.lanes[stop.Lane].Road); at >= 0 {
			rejoin = at
		}
	}
	if !p.extend(rest[rejoin], &p.drivers[c.Type]) {
		return false
	}
	p.route = append(p.route, rest[rejoin+1:]...)
	return p.passable(p.lanes[link].Next, p.route[t.Reach+2:], p.drivers[c.Type].class)
}

// passable reports whether some roads can be driven from a lane with no change on a short road.
func (p *planner) passable(id roads.LaneID, onward []roads.RoadID, class roads.Access) bool {
	lane := &p.lanes[id]
	if len(onward) == 0 || !p.network.Roads[lane.Road].Short() {
		return true
	}
	for link := lane.Next; link < lane.Next+roads.LaneID(lane.NextCount); link++ {
		connector := &p.lanes[link]
		if p.network.Links[link].ToRoad == onward[0] && connector.Allow.Admits(class) && p.passable(connector.Next, onward[1:], class) {
			return true
		}
	}
	return false
}

// routeTime returns the seconds from the end of the first of some roads to the end of the last, when
// they are empty.
func (p *planner) routeTime(c *car, route []roads.RoadID) float64 {
	seconds := 0.0
	for i, id := range route[1:] {
		road := &p.network.Roads[id]
		seconds += float64(p.network.Exit(route[i], id).Time + road.Length/p.drivers[c.Type].cruise(road.Speed, c.Factor))
	}
	return seconds
}
