package traffic

import (
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// extend adds to p.route the fastest way from its last road to another, and reports whether there is one.
func (p *planner) extend(to roads.RoadID, driver *driver) bool {
	var outcome roads.Outcome
	p.route, outcome = p.router.Append(p.route, roads.Query{
		From: p.route[len(p.route)-1], To: to, Class: driver.class, MaxSpeed: driver.maxSpeed, Delays: p.congestion.delays,
	})
	p.counts.SearchNodes += int64(p.router.Expanded)
	return outcome == roads.Found
}

// findRoute makes p.route the roads of a route for one driver, and reports whether it can be driven.
func (p *planner) findRoute(route *demand.Route, driver *driver) bool {
	if !route.Waypoints {
		p.route = append(p.route[:0], route.Roads...) // the demand has been validated
		return true
	}
	p.route = append(p.route[:0], route.Roads[0])
	for _, road := range route.Roads[1:] {
		if !p.extend(road, driver) {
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
