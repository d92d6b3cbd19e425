package traffic

import (
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// query asks for the fastest way between two roads for a driver, as congested as they have lately been.
func (p *planner) query(from, to roads.RoadID, driver *driver) roads.Query {
	return roads.Query{From: from, To: to, Class: driver.class, MaxSpeed: driver.maxSpeed, Delays: p.congestion.delays}
}

// find adds to p.route the way that a query asks for.
func (p *planner) find(q roads.Query) (outcome roads.Outcome) {
	p.route, outcome = p.router.Append(p.route, q)
	p.counts.SearchNodes += int64(p.router.Expanded)
	return outcome
}

// extend adds to p.route the fastest way from its last road to another, and reports whether there is one.
func (p *planner) extend(to roads.RoadID, driver *driver) bool {
	return p.find(p.query(p.route[len(p.route)-1], to, driver)) == roads.Found
}

// takeRoute makes p.route, which agrees with a vehicle's route as far as it has been let in, its route.
func (p *planner) takeRoute(c *car, t trip) {
	t.Reroutes++
	if t.Wanders {
		p.redraw(c, t)
		return
	}
	t.Earned -= p.routeTime(c, p.route[t.Reach:]) - p.routeTime(c, p.routes.Get(t.Route)[t.Reach:])
	p.routes.Free(t.Route)
	t.Route = p.routes.Add(p.route)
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
		seconds += float64(road.Length / p.drivers[c.Type].cruise(road.Speed, c.Factor))
		if exit := p.network.Exit(route[i], id); exit != nil { // there is none where it turns round
			seconds += float64(exit.Time)
		}
	}
	return seconds
}
