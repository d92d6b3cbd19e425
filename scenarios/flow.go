package scenarios

import (
	"slices"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// addFlow adds a flow that is written in the scenario to the demand.
func (s *Scenario) addFlow(spec *format.Flow) error {
	kind, err := s.typeNamed(&spec.Type)
	if err != nil {
		return err
	}
	vehicle := &s.Demand.Types[kind]
	route, err := s.routeOf(spec, vehicle)
	if err != nil {
		return err
	}
	flow := demand.Flow{Name: spec.Name, Types: demand.Only(kind), Routes: demand.Only(route), Count: spec.Count}
	if flow.Depart, err = s.departureOf(spec, &s.Roads.Roads[route.Roads[0]], vehicle.Class); err != nil {
		return err
	}
	switch {
	case spec.PerHour == nil && (spec.Random || spec.End != nil || spec.Count > 0):
		return s.errorf(spec, "random, end and count go with per_hour")
	case spec.PerHour == nil:
		flow.Begin = spec.Begin.Seconds()
		s.Demand.Flows = append(s.Demand.Flows, flow)
		return nil
	case spec.Random:
		flow.Spacing = demand.Poisson
	default:
		flow.Spacing = demand.Even
	}
	return s.addSeries(flow, *spec.PerHour, &spec.Window)
}

func (s *Scenario) departureOf(spec *format.Flow, first *roads.Road, class roads.Access) (demand.Departure, error) {
	var depart demand.Departure
	var err error
	if depart.Pace, depart.Speed, err = spec.DepartSpeed.Rule(); err != nil {
		return depart, s.errorf(&spec.DepartSpeed, "%w", err)
	}
	if depart.Lane, depart.LaneIndex, err = spec.DepartLane.Rule(); err != nil {
		return depart, s.errorf(&spec.DepartLane, "%w", err)
	}
	if depart.Lane != demand.GivenLane {
		return depart, nil
	}
	if err := s.checkLane(first, depart.LaneIndex, &spec.DepartLane); err != nil {
		return depart, err
	}
	if !s.Roads.Lanes[first.Lane(depart.LaneIndex)].Allow.Admits(class) {
		return depart, s.errorf(&spec.DepartLane, "this lane of road %q admits no %v", first.Name, class)
	}
	return depart, nil
}

func (s *Scenario) routeOf(spec *format.Flow, vehicle *demand.VehicleType) (route demand.Route, err error) {
	var ids []*string
	switch ends := count(spec.From != "", spec.To != ""); {
	case len(spec.Route) > 0 && ends == 0 && spec.Via == nil:
		ids = addresses(spec.Route)
	case len(spec.Route) == 0 && ends == 2:
		ids, route.Waypoints = slices.Concat([]*string{&spec.From}, addresses(spec.Via), []*string{&spec.To}), true
	default:
		return route, s.errorf(spec, "give either from and to, with any via, or route")
	}
	for i, id := range ids {
		road, err := s.road(id)
		switch {
		case err != nil:
			return route, err
		case !s.Roads.Roads[road].Allow.Admits(vehicle.Class):
			return route, s.errorf(id, "road %q admits no %v", *id, vehicle.Class)
		case i > 0 && !route.Waypoints && !s.Roads.Leads(route.Roads[i-1], road, vehicle.Class):
			return route, s.errorf(id, "road %q does not lead to %q", *ids[i-1], *id)
		}
		route.Roads = append(route.Roads, road)
	}
	return route, s.addStops(&route, spec, vehicle)
}

// addStops puts a flow's stops on its route. Where the way is left to routing, the road of a stop
// becomes a waypoint.
func (s *Scenario) addStops(route *demand.Route, spec *format.Flow, vehicle *demand.VehicleType) error {
	leg := 0
	for i := range spec.Stops {
		stop, err := s.stopOf(&spec.Stops[i], vehicle)
		if err != nil {
			return err
		}
		road := s.Roads.Lanes[stop.Lane].Road
		ahead := slices.Index(route.Roads[leg:], road)
		switch {
		case ahead >= 0:
			leg += ahead
		case route.Waypoints && spec.Via == nil:
			leg = len(route.Roads) - 1
			route.Roads = slices.Insert(route.Roads, leg, road)
		default:
			return s.errorf(&spec.Stops[i], "road %q is not in the route or via, after any earlier stop",
				s.Roads.Roads[road].Name)
		}
		route.Stops = append(route.Stops, stop)
	}
	route.Roads = slices.Compact(route.Roads)
	return nil
}

func (s *Scenario) stopOf(spec *format.Stop, vehicle *demand.VehicleType) (demand.Stop, error) {
	stop := demand.Stop{Duration: spec.For.Seconds(), Parking: spec.Parking}
	if (spec.BusStop == "") == (spec.Road == "") || spec.BusStop != "" && spec.Offset != nil {
		return stop, s.errorf(spec, "give either bus_stop, or road with any offset")
	}
	if spec.BusStop != "" {
		known := s.Roads.BusStops
		i := slices.IndexFunc(known, func(b roads.BusStop) bool { return b.Name == spec.BusStop })
		if i < 0 {
			return stop, s.errorf(&spec.BusStop, "no bus stop is named %q%s", spec.BusStop,
				input.Suggest(spec.BusStop, names(known, func(b *roads.BusStop) string { return b.Name })))
		}
		stop.Lane, stop.From, stop.To = known[i].Lane, known[i].From, known[i].To
		return stop, nil
	}
	id, err := s.road(&spec.Road)
	if err != nil {
		return stop, err
	}
	road := &s.Roads.Roads[id]
	if !road.Allow.Admits(vehicle.Class) {
		return stop, s.errorf(&spec.Road, "road %q admits no %v", road.Name, vehicle.Class)
	}
	for stop.Lane = road.FirstLane; !s.Roads.Lanes[stop.Lane].Allow.Admits(vehicle.Class); {
		stop.Lane++
	}
	stop.To, err = s.offsetOn(road, spec.Offset)
	stop.From = max(stop.To-vehicle.Length, 0)
	return stop, err
}

// addresses returns the address of each item.
func addresses[T any](items []T) []*T {
	list := make([]*T, len(items))
	for i := range items {
		list[i] = &items[i]
	}
	return list
}
