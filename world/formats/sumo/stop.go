package sumo

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// placeKind returns the kind of stopping place that an element defines or an attribute refers to,
// or nothing. Ids are unique within a kind.
func placeKind(name string) string {
	switch name {
	case "busStop", "trainStop":
		return "busStop"
	case "parkingArea":
		return "parkingArea"
	case "containerStop":
		return "containerStop"
	case "chargingStation":
		return "chargingStation"
	}
	return ""
}

func knownPlaces(network *roads.Network) map[string]map[string]demand.Stop {
	busStops := map[string]demand.Stop{}
	for _, stop := range network.BusStops {
		busStops[stop.Name] = demand.Stop{Lane: stop.Lane, From: stop.From, To: stop.To}
	}
	return map[string]map[string]demand.Stop{"busStop": busStops}
}

func (r *demandReader) readPlace(e *element, kind string) {
	lane := r.laneNamed(e, e.required("lane"))
	if e.failed() {
		return
	}
	if r.places[kind] == nil {
		r.places[kind] = map[string]demand.Stop{}
	}
	place := r.stopOn(e, lane, roads.MaxLength)
	place.Parking = kind == "parkingArea"
	r.places[kind][e.id()] = place
	for child := range e.all {
		child.skip()
	}
}

// appendStop adds a child of a route or vehicle to its stops, if it is one that can be simulated.
func (r *demandReader) appendStop(stops []demand.Stop, e *element) []demand.Stop {
	switch {
	case e.name != "stop":
		e.skip()
		return stops
	case e.numberOr("speed", amounts(), 0) > 0:
		e.drop("stops that are passed at speed are dropped")
		return stops
	case strings.HasPrefix(e.text("lane"), ":") || strings.HasPrefix(e.text("edge"), ":"):
		e.drop("stops inside junctions are dropped")
		return stops
	}
	stop := r.placeOf(e)
	stop.Duration, stop.Until = e.timeOr("duration", times(), 0), e.timeOr("until", times(), 0)
	if parking := e.text("parking"); parking != "" {
		stop.Parking = parking == "opportunistic" || e.flag("parking")
	}
	if trigger := e.text("triggered"); trigger != "" && trigger != "false" && trigger != "0" || e.flag("containerTriggered") {
		e.note("stops do not wait for passengers or freight")
	} else if !e.has("duration") && !e.has("until") {
		e.fail("needs a duration or an until")
	}
	if e.failed() {
		return stops
	}
	return append(stops, stop)
}

// placeOf returns where a stop is.
func (r *demandReader) placeOf(e *element) demand.Stop {
	for _, a := range e.attributes {
		if kind := placeKind(a.name); kind != "" {
			place, _ := find(e, kind, e.text(a.name), r.places[kind])
			return place
		}
	}
	var lane roads.LaneID
	switch {
	case e.has("lane"):
		lane = r.laneNamed(e, e.text("lane"))
	case e.has("edge"):
		if road := r.roadNamed(e, e.text("edge")); !e.failed() {
			lane = r.kerbLane(&r.network.Roads[road])
		}
	default:
		e.fail("needs a busStop, a lane or an edge")
	}
	if e.failed() {
		return demand.Stop{}
	}
	const pointLength = 0.2 // m; SUMO's stop on open road is little more than a point
	return r.stopOn(e, lane, pointLength)
}

// kerbLane returns the outermost lane for cars, or failing that for other motor traffic.
func (r *demandReader) kerbLane(road *roads.Road) roads.LaneID {
	for _, classes := range [...]roads.Access{roads.Passenger, roads.Motor &^ roads.Ignoring} {
		for index := range int(road.LaneCount) {
			if r.network.Lanes[road.Lane(index)].Allow.Admits(classes) {
				return road.Lane(index)
			}
		}
	}
	return road.FirstLane
}

func (r *demandReader) laneNamed(e *element, name string) roads.LaneID {
	roadName, index := splitLaneName(name)
	id := r.roadNamed(e, roadName)
	if e.failed() {
		return roads.NoLane
	}
	road := &r.network.Roads[id]
	if index < 0 || index >= int(road.LaneCount) {
		e.fail("unknown lane %.80q: the road has %s_0 to %[2]s_%d", name, road.Name, road.LaneCount-1)
	}
	return road.Lane(index)
}

func (r *demandReader) stopOn(e *element, lane roads.LaneID, usualLength float64) demand.Stop {
	from, to := e.stretch(float64(r.network.Lanes[lane].Length), usualLength)
	return demand.Stop{Lane: lane, From: float32(from), To: float32(to)}
}

// stretch reads startPos and endPos, which count back from the lane's end if negative. Without a
// startPos it is usualLength long, as far as the lane allows.
func (e *element) stretch(laneLength, usualLength float64) (from, to float64) {
	const slack = 0.1 // m; lengths are rounded in files
	read := func(name string, absent float64) float64 {
		offset := e.numberOr(name, offsets(), absent)
		if offset < 0 {
			offset += laneLength
		}
		return offset
	}
	to = read("endPos", laneLength)
	from = read("startPos", max(to-usualLength, 0))
	if !e.flag("friendlyPos") && (from < -slack || from > to || to > laneLength+slack) {
		e.fail("reaches from %g to %g m, which is no stretch of its lane of %.2f m", from, to, laneLength)
	}
	to = geom.Clamp(to, min(slack, laneLength), laneLength)
	return geom.Clamp(from, 0, max(to-slack, 0)), to
}

// scheduled reports whether any of the stops lasts until a set time.
func scheduled(stops []demand.Stop) bool {
	return slices.ContainsFunc(stops, func(stop demand.Stop) bool { return stop.Until > 0 })
}

// shifted returns the stops with their set times moved by some seconds.
func shifted(stops []demand.Stop, seconds float64) []demand.Stop {
	stops = slices.Clone(stops)
	for i := range stops {
		if stops[i].Until > 0 {
			stops[i].Until = max(stops[i].Until+seconds, 0)
		}
	}
	return stops
}
