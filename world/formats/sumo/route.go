package sumo

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// maxRepeated bounds the roads and stops that all repeats together may add to routes.
const maxRepeated = 10_000_000

// routeChoices is what a route's id stands for: one route with its probability, or a distribution.
type routeChoices = []demand.Choice[demand.Route]

func (r *demandReader) readRoute(e *element) routeChoices {
	e.required("edges")
	route := demand.Route{Roads: r.readRoads(e, "edges")}
	for child := range e.all {
		route.Stops = r.appendStop(route.Stops, child)
	}
	if e.has("repeat") {
		route = r.repeat(e, route)
	}
	return routeChoices{{Value: route, Weight: e.numberOr("probability", amounts(), 1)}}
}

func (r *demandReader) readRoads(e *element, attribute string) []roads.RoadID {
	r.scratch = r.scratch[:0]
	for name := range strings.FieldsSeq(e.text(attribute)) {
		r.scratch = append(r.scratch, r.roadNamed(e, name))
	}
	return slices.Clone(r.scratch)
}

// repeat returns a route with its further laps written out.
func (r *demandReader) repeat(e *element, lap demand.Route) demand.Route {
	laps, size := e.integer("repeat", 0, maxRepeated), max(len(lap.Roads)+len(lap.Stops), 1)
	if laps > (maxRepeated-r.repeated)/size {
		e.fail("repeats add more than the limit of %d roads and stops to the routes", maxRepeated)
		return lap
	}
	r.repeated += laps * size
	route := demand.Route{Roads: slices.Repeat(lap.Roads, 1+laps)}
	cycle := e.timeOr("cycleTime", times(), 0)
	for i := range 1 + laps {
		route.Stops = append(route.Stops, shifted(lap.Stops, geom.Mul(float64(i), cycle))...)
	}
	return route
}

func (r *demandReader) readRouteDistribution(e *element) routeChoices {
	e.text("last") // the member that duarouter picked last time; SUMO draws afresh as well
	choices := listedChoices(e, "routes", func(name string) routeChoices { return r.routeNamed(e, name) })
	for child := range e.all {
		switch {
		case child.name != "route":
			child.skip()
		case child.has("refId"):
			choices = addChoices(child, choices, r.routeNamed(child, child.text("refId")), child.text("probability"))
		default:
			member := r.readRoute(child)
			if choices = append(choices, member...); child.has("id") {
				define(child, r.routes, member)
			}
		}
	}
	if len(choices) == 0 {
		e.fail("has no routes")
	}
	return choices
}

func (r *demandReader) routeNamed(e *element, name string) routeChoices {
	choices, _ := find(e, "route", name, r.routes)
	return choices
}

// readWay gives a flow its routes and stops, the latter still on the files' clock. It reports
// false if the flow cannot be simulated.
func (r *demandReader) readWay(e *element, flow *demand.Flow) bool {
	for child := range e.all {
		switch child.name {
		case "route":
			// The stops of a vehicle's own route are the vehicle's own.
			child.text("id")
			flow.Routes = r.readRoute(child)
			route := &flow.Routes[0].Value
			flow.Stops, route.Stops = append(flow.Stops, route.Stops...), nil
		case "routeDistribution":
			flow.Routes = r.readRouteDistribution(child)
		default:
			flow.Stops = r.appendStop(flow.Stops, child)
		}
	}
	if name := e.text("route"); name != "" {
		flow.Routes = r.routeNamed(e, name)
	}
	switch {
	case e.failed():
		return false
	case flow.Routes != nil:
		flow.Routes = timetabled(certain(flow.Routes), flow.Begin)
		return true
	case e.name == "vehicle":
		e.fail("has no route")
		return false
	}
	return r.readWaypoints(e, flow)
}

// timetabled returns shared routes as they are for a departure: their stops' times count from it.
func timetabled(routes routeChoices, departure float64) routeChoices {
	if !slices.ContainsFunc(routes, func(c demand.Choice[demand.Route]) bool { return scheduled(c.Value.Stops) }) {
		return routes
	}
	routes = slices.Clone(routes)
	for i := range routes {
		routes[i].Value.Stops = shifted(routes[i].Value.Stops, departure)
	}
	return routes
}

// readWaypoints gives a trip the roads that it must pass: from, via, those of its stops, and to.
func (r *demandReader) readWaypoints(e *element, flow *demand.Flow) bool {
	for _, end := range [...]string{"from", "to"} {
		if e.has(end) {
			continue
		}
		if e.has(end+"Taz") || e.has(end+"Junction") || e.has(end+"XY") || e.has(end+"LonLat") {
			e.drop("trips between districts, junctions or coordinates are dropped")
			return false
		}
		if len(flow.Stops) == 0 {
			e.fail("has neither a route nor %q", end)
			return false
		}
	}
	var list []roads.RoadID
	if e.has("from") {
		list = append(list, r.roadNamed(e, e.text("from")))
	}
	list = append(list, r.readRoads(e, "via")...)
	reached := 0
	for _, stop := range flow.Stops {
		road := r.network.Lanes[stop.Lane].Road
		if ahead := slices.Index(list[reached:], road); ahead >= 0 {
			reached += ahead
		} else {
			reached = min(reached+1, len(list))
			list = slices.Insert(list, reached, road)
		}
	}
	if e.has("to") {
		list = append(list, r.roadNamed(e, e.text("to")))
	}
	flow.Routes = demand.Only(demand.Route{Roads: slices.Compact(list), Waypoints: true})
	return true
}
