package sumo

import (
	"errors"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	defaultLaneWidth = 3.2 // m
	minLaneLength    = 0.1 // m; old networks round short lanes down to nothing
	minLaneSpeed     = 0.1 // m/s
)

// networkReader gathers a plan from a .net.xml and the additional files that amend it.
type networkReader struct {
	path    string
	notes   *notebook
	plan    roads.Plan
	classes classLists

	edges       map[string]*edge
	lanes       map[string]*lane
	junctionIDs map[string]roads.JunctionID
	signalIDs   map[string]roads.SignalID
	busStops    map[string]bool
	connections []connection

	// These are indexed like the plan's lists.
	junctions      []junction
	roadEdges      []*edge
	programs       []program
	linkLines      []int
	busStopSources []source
}

type edgeKind uint8

const (
	roadEdge edgeKind = iota
	internalEdge
	footEdge // a crossing or walking area
)

type edge struct {
	kind  edgeKind
	road  roads.RoadID // if it is one
	line  int
	lanes []lane
}

type lane struct {
	*roads.LanePlan
	kind edgeKind
	next *lane // the internal lane that follows this one, if any
	// A road's lane has so many connections, whose request indexes count on from firstRequest.
	connections, firstRequest int32
	listed                    bool // among its junction's incoming lanes, so firstRequest holds
}

type junction struct {
	line     int // zero while edges have only mentioned it
	incoming []*lane
	requests []request
}

// request is a row of a junction's right-of-way table.
type request struct {
	yieldsTo    []int32 // request indexes
	waitsInside bool
}

func loadNetwork(files Files, notes *notebook) (*roads.Network, error) {
	r := &networkReader{
		path: files.Net, notes: notes, classes: classLists{},
		edges: map[string]*edge{}, lanes: map[string]*lane{}, busStops: map[string]bool{},
		junctionIDs: map[string]roads.JunctionID{}, signalIDs: map[string]roads.SignalID{},
	}
	err := readDocument(files.Net, notes, format{
		kind: "a SUMO network", roots: []string{"net"},
		root: func(e *element) { r.plan.LeftHand = e.flag("lefthand") },
		each: func(e *element) { r.read(e, files.Begin) },
	})
	if err != nil {
		return nil, err
	}
	for _, path := range files.Additional {
		if err := readDocument(path, notes, routeFormat(func(e *element) { r.amend(e, files.Begin) })); err != nil {
			return nil, err
		}
	}
	if err := r.checkRoads(); err != nil {
		return nil, err
	}
	if err := r.planLinks(); err != nil {
		return nil, err
	}
	// Let go of the names and tables before the network takes up memory of its own.
	r.edges, r.lanes, r.connections = nil, nil, nil
	network, err := roads.New(r.plan)
	if err != nil {
		return nil, r.locate(err)
	}
	return network, nil
}

func (r *networkReader) read(e *element, begin float64) {
	switch e.name {
	case "edge":
		r.readEdge(e)
	case "junction":
		r.readJunction(e)
	case "connection":
		r.readConnection(e)
	case "tlLogic":
		r.readProgram(e, begin)
	case "roundabout":
		r.readRoundabout(e)
	case "location", "type", "prohibition": // netconvert has worked these into the rest
	case "succ", "row-logic":
		e.fail("this network is older than version 0.13; convert it with netconvert")
	default:
		e.skip()
	}
}

// amend takes from an additional file what belongs to the network.
func (r *networkReader) amend(e *element, begin float64) {
	switch e.name {
	case "tlLogic":
		if _, ok := find(e, "signal", e.required("id"), r.signalIDs); ok {
			r.readProgram(e, begin)
		}
	case "busStop", "trainStop":
		r.readBusStop(e)
	}
}

func (r *networkReader) readJunction(e *element) {
	if e.text("type") == "internal" {
		return
	}
	id := r.junctionNamed(e.required("id"))
	j, planned := &r.junctions[id], &r.plan.Junctions[id]
	if j.line != 0 {
		e.fail("this id is already taken")
	}
	j.line = e.line
	planned.Position = geom.Vec3{
		X: e.number("x", coordinates()), Y: e.number("y", coordinates()), Z: e.numberOr("z", coordinates(), 0),
	}
	planned.Outline = e.shape()
	for name := range strings.FieldsSeq(e.text("incLanes")) {
		if incoming, ok := find(e, "lane", name, r.lanes); ok && incoming.kind == roadEdge {
			j.incoming = append(j.incoming, incoming)
		}
	}
	j.requests = readRequests(e)
}

func readRequests(junction *element) []request {
	requests := make([]request, len(junction.children))
	for e := range junction.all {
		if e.name != "request" {
			continue
		}
		row := request{waitsInside: e.flag("cont")}
		response := e.required("response")
		for foe := range len(response) {
			switch response[len(response)-1-foe] { // the last digit is request 0
			case '1':
				row.yieldsTo = append(row.yieldsTo, int32(foe))
			case '0':
			default:
				e.fail("response must consist of 0 and 1")
			}
		}
		requests[e.integer("index", 0, len(requests)-1)] = row
	}
	return requests
}

// junctionNamed returns a junction's id. Edges come first in a file, so it may not be defined yet.
func (r *networkReader) junctionNamed(name string) roads.JunctionID {
	id, seen := r.junctionIDs[name]
	if !seen {
		id, name = roads.JunctionID(len(r.junctions)), strings.Clone(name)
		r.junctionIDs[name] = id
		r.junctions = append(r.junctions, junction{})
		r.plan.Junctions = append(r.plan.Junctions, roads.Junction{Name: name})
	}
	return id
}

func (r *networkReader) readRoundabout(e *element) {
	for name := range strings.FieldsSeq(e.text("edges")) {
		if ring, ok := find(e, "edge", name, r.edges); ok && ring.kind == roadEdge {
			r.plan.Roads[ring.road].Roundabout = true
		}
	}
	if e.has("edges") {
		return
	}
	// The oldest networks list only the ring's junctions.
	var ring []roads.JunctionID
	for name := range strings.FieldsSeq(e.required("nodes")) {
		id, _ := find(e, "junction", name, r.junctionIDs)
		ring = append(ring, id)
	}
	for i := range r.plan.Roads {
		if road := &r.plan.Roads[i]; slices.Contains(ring, road.From) && slices.Contains(ring, road.To) {
			road.Roundabout = true
		}
	}
}

func (r *networkReader) readBusStop(e *element) {
	name := define(e, r.busStops, true)
	kerb, ok := find(e, "lane", e.required("lane"), r.lanes)
	if !ok {
		return
	}
	road, index := splitLaneName(kerb.Name)
	on := r.edges[road]
	if on == nil || on.kind != roadEdge {
		e.fail("lane %q is not a road's", kerb.Name)
		return
	}
	from, to := e.stretch(kerb.Length, kerb.Length)
	stop := roads.BusStopPlan{Name: name, Lane: roads.LaneRef{Road: on.road, Index: index}, From: from, To: to}
	r.plan.BusStops, r.busStopSources = append(r.plan.BusStops, stop), append(r.busStopSources, e.source())
}

// checkRoads refuses a network without roads, or with one that ends at no junction.
func (r *networkReader) checkRoads() error {
	if len(r.plan.Roads) == 0 {
		return input.Errorf(r.path, 0, "the network has no roads")
	}
	for i, road := range r.plan.Roads {
		for _, end := range [...]roads.JunctionID{road.From, road.To} {
			if r.junctions[end].line == 0 {
				return input.Errorf(r.path, r.roadEdges[i].line, "edge %q: unknown junction %q", road.Name, r.plan.Junctions[end].Name)
			}
		}
	}
	return nil
}

// locate puts a fault in the plan at the line that it comes from.
func (r *networkReader) locate(err error) error {
	at := source{file: r.path}
	if fault, ok := errors.AsType[*roads.PlanError](err); ok {
		switch fault.Element {
		case roads.JunctionElement:
			at.line = r.junctions[fault.Index].line
		case roads.RoadElement:
			at.line = r.roadEdges[fault.Index].line
		case roads.LinkElement:
			at.line = r.linkLines[fault.Index]
		case roads.SignalElement:
			at = r.programs[fault.Index].source
		case roads.BusStopElement:
			at = r.busStopSources[fault.Index]
		}
	}
	return at.errorf("%w", err)
}
