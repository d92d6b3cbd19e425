package sumo

import (
	"cmp"
	"errors"
	"slices"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// demandReader gathers a Demand from additional and route files.
type demandReader struct {
	network    *roads.Network
	begin, end float64 // s on the files' clock; end is zero if there is none
	demand     demand.Demand
	sources    []source // by flow

	types    map[string]typeChoices
	routes   map[string]routeChoices
	places   map[string]map[string]demand.Stop // by kind, then id
	repeated int                               // roads and stops that repeat has added to routes
	scratch  []roads.RoadID
}

func routeFormat(each func(*element)) format {
	return format{
		kind:  "a SUMO route or additional file",
		roots: []string{"routes", "additional", "additionals", "add", "trips", "flows", "flowdefs", "tlLogics", "shapes", "tazs", "detectors"},
		each:  each,
	}
}

func loadDemand(network *roads.Network, files Files, notes *notebook) (*demand.Demand, error) {
	r := &demandReader{
		network: network, begin: files.Begin, end: files.End,
		types: map[string]typeChoices{}, routes: map[string]routeChoices{}, places: knownPlaces(network),
	}
	for i, path := range slices.Concat(files.Additional, files.Routes) {
		additional := i < len(files.Additional)
		err := readDocument(path, notes, routeFormat(func(e *element) {
			if inNetwork := additional && e.name == "tlLogic"; !inNetwork {
				r.read(e, interval{begin: r.begin})
				e.noteUnread()
			}
		}))
		if err != nil {
			return nil, err
		}
	}
	err := r.demand.Validate(network)
	if fault, ok := errors.AsType[*demand.FlowError](err); ok {
		err = r.sources[fault.Index].errorf("%w", err)
	}
	if err != nil {
		return nil, err
	}
	return new(r.demand), nil // a copy, so that the reader's tables can go
}

func (r *demandReader) read(e *element, within interval) {
	switch e.name {
	case "vType":
		r.readType(e)
	case "vTypeDistribution":
		r.readTypeDistribution(e)
	case "route":
		define(e, r.routes, r.readRoute(e))
	case "routeDistribution":
		define(e, r.routes, r.readRouteDistribution(e))
	case "vehicle", "trip", "flow":
		r.readFlow(e, within)
	case "interval":
		within = interval{begin: e.time("begin", times()), end: e.time("end", times()), ends: true}
		for child := range e.all {
			r.read(child, within)
		}
	default:
		if kind := placeKind(e.name); kind != "" {
			r.readPlace(e, kind)
		} else {
			e.skip()
		}
	}
}

// readFlow reads a vehicle, trip or flow.
func (r *demandReader) readFlow(e *element, within interval) {
	flow := demand.Flow{Name: e.id(), Types: certain(r.typeNamed(e, cmp.Or(e.text("type"), "DEFAULT_VEHTYPE")))}
	late, due := r.readTimes(e, &flow, within)
	if !due {
		return
	}
	flow.Depart, flow.Arrive = readDeparture(e), readArrival(e)
	flow.SpeedFactor = float32(e.numberOr("speedFactor", span{0.01, 100}, 0))
	if !r.readWay(e, &flow) {
		return
	}
	flow.Stops = shifted(flow.Stops, late-r.begin)
	if len(r.demand.Flows) == demand.MaxFlows {
		e.fail("there are more vehicles and flows than the limit of %d", demand.MaxFlows)
	}
	r.demand.Flows, r.sources = append(r.demand.Flows, flow), append(r.sources, e.source())
}

// roadNamed returns the road with an id. After a fault it is an arbitrary one.
func (r *demandReader) roadNamed(e *element, name string) roads.RoadID {
	road, ok := r.network.RoadNamed(name)
	if !ok && !e.failed() {
		names := make([]string, len(r.network.Roads))
		for i := range names {
			names[i] = r.network.Roads[i].Name
		}
		e.failUnknown("road", name, names)
	}
	return road
}
