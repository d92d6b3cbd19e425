package roads

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// New makes the network that a plan describes, and shares the plan's shapes and signals with it.
// A fault in the plan is a [*PlanError].
func New(plan Plan) (*Network, error) {
	if err := plan.validate(); err != nil {
		return nil, err
	}
	n := &Network{LeftHand: plan.LeftHand, Junctions: plan.Junctions, Signals: plan.Signals, Bounds: geom.EmptyRect()}
	if err := n.addRoads(&plan); err != nil {
		return nil, err
	}
	connectors := n.planConnectors(&plan)
	n.addLanes(&plan, connectors)
	n.findConflicts(connectors)
	n.findHops()
	n.findExits()
	n.findKnots()
	n.findOpposites()
	n.findRoundabouts(&plan)
	for _, stop := range plan.BusStops {
		lane := n.laneOf(stop.Lane)
		n.BusStops = append(n.BusStops, BusStop{stop.Name, lane, float32(stop.From), min(float32(stop.To), n.Lanes[lane].Length)})
	}
	n.busStops = groupBy(len(n.Roads), func(yield func(int, BusStop)) {
		for _, stop := range n.BusStops {
			yield(int(n.Lanes[stop.Lane].Road), stop)
		}
	})
	return n, nil
}

func (n *Network) laneOf(ref LaneRef) LaneID { return n.Roads[ref.Road].Lane(ref.Index) }

func (n *Network) addRoads(plan *Plan) error {
	n.Roads = make([]Road, len(plan.Roads))
	n.roadsByName = make(map[string]RoadID, len(plan.Roads))
	for i, planned := range plan.Roads {
		if _, taken := n.roadsByName[planned.Name]; taken {
			return &PlanError{RoadElement, i, fmt.Errorf("two roads are called %q", planned.Name)}
		}
		n.roadsByName[planned.Name] = RoadID(i)
		road := Road{
			LaneCount: int32(len(planned.Lanes)), Length: MaxLength, Roundabout: -1, Opposite: NoRoad,
			From: planned.From, To: planned.To, Class: planned.Class, Name: planned.Name, Street: planned.Street,
		}
		for _, lane := range planned.Lanes {
			road.Length = min(road.Length, float32(lane.length()))
			road.Speed = max(road.Speed, float32(lane.Speed))
			road.Allow |= lane.Allow
		}
		n.Roads[i] = road
	}
	return nil
}

// addLanes numbers and fills in the lanes: for each crossing, those of the roads that end there,
// then its connectors. It leaves each connector's number in it.
func (n *Network) addLanes(plan *Plan, connectors []connector) {
	crossingOf := n.findCrossings()
	incoming := groupBy(n.Crossings, func(yield func(int, RoadID)) {
		for i, road := range n.Roads {
			yield(int(crossingOf[road.To]), RoadID(i))
		}
	})
	across := groupBy(n.Crossings, func(yield func(int, *connector)) {
		for i := range connectors {
			yield(int(crossingOf[n.Roads[connectors[i].From.Road].To]), &connectors[i])
		}
	})
	count := len(connectors)
	for _, road := range n.Roads {
		count += int(road.LaneCount)
	}
	n.Lanes, n.Links, n.drawings = make([]Lane, 0, count), make([]Link, count), make([]drawing, 0, count)
	for crossing := range CrossingID(n.Crossings) {
		for _, road := range incoming.of(int(crossing)) {
			lanes := plan.Roads[road].Lanes
			n.Roads[road].FirstLane = LaneID(len(n.Lanes))
			for i := range lanes {
				n.addLane(Lane{
					Allow: lanes[i].Allow, Road: road, Crossing: crossing, Index: uint8(i), LaneCount: uint8(len(lanes)),
				}, lanes[i:i+1])
			}
		}
		for _, c := range across.of(int(crossing)) {
			c.lane = n.addLane(Lane{Allow: c.allow, Road: NoRoad, Crossing: crossing, NextCount: 1}, c.parts)
		}
	}
	for i := range connectors {
		n.join(&connectors[i])
	}
	n.feeders = groupBy(count, func(yield func(int, LaneID)) {
		for _, c := range connectors {
			yield(int(n.Lanes[c.lane].Next), c.lane)
		}
	})
}

func (n *Network) addLane(lane Lane, parts []LanePlan) LaneID {
	first := &parts[0]
	drawn := drawing{
		shape: first.Shape, parts: make([]part, len(parts)), width: float32(first.Width),
		keepFromKerb: first.KeepFromKerb, keepFromCentre: first.KeepFromCentre,
	}
	lane.Speed = float32(first.Speed)
	before := 0.0
	for i, planned := range parts {
		if i > 0 {
			drawn.shape = slices.Compact(slices.Concat(drawn.shape, planned.Shape))
		}
		upTo := drawn.shape.Length()
		drawn.parts[i] = part{planned.Name, float32(planned.length()), float32(upTo - before)}
		lane.Length += drawn.parts[i].length
		lane.Speed = min(lane.Speed, float32(planned.Speed))
		before = upTo
	}
	if len(drawn.shape) == 1 {
		drawn.shape = geom.Polyline{drawn.shape[0], drawn.shape[0]}
	}
	bounds := drawn.shape.Bounds()
	n.Bounds = n.Bounds.With(bounds.Min).With(bounds.Max)
	n.Lanes, n.drawings = append(n.Lanes, lane), append(n.drawings, drawn)
	return LaneID(len(n.Lanes) - 1)
}

// join ties a connector to its two lanes. Those that leave one lane come one after another.
func (n *Network) join(c *connector) {
	from := &n.Lanes[n.laneOf(c.From)]
	if from.NextCount == 0 {
		from.Next = c.lane
	}
	from.NextCount++
	n.Lanes[c.lane].Next = n.laneOf(c.To)
	n.Links[c.lane] = Link{
		From: n.laneOf(c.From), ToRoad: c.To.Road,
		Signal: c.Signal, SignalIndex: uint16(c.SignalIndex), Rule: c.Rule, Turn: c.Turn, Sidestep: c.sidestep,
	}
}

// findCrossings returns each junction's crossing. They are numbered along a Z-order curve, so that
// a pass over the lanes finds its neighbours in the processor's cache.
func (n *Network) findCrossings() []CrossingID {
	order := make([]JunctionID, len(n.Junctions))
	codes := make([]uint64, len(n.Junctions))
	for i, junction := range n.Junctions {
		order[i] = JunctionID(i)
		x, y := uint64(junction.Position.X+MaxCoordinate), uint64(junction.Position.Y+MaxCoordinate)
		for bit := range 32 {
			codes[i] |= (x>>bit&1 | y>>bit&1<<1) << (2 * bit)
		}
	}
	slices.SortStableFunc(order, func(a, b JunctionID) int { return cmp.Compare(codes[a], codes[b]) })
	crossingOf := make([]CrossingID, len(n.Junctions))
	for _, junction := range order {
		crossingOf[junction] = CrossingID(n.Crossings)
		n.Crossings++
	}
	return crossingOf
}

// findOpposites pairs roads that join the same two junctions, in opposite directions and side by side.
func (n *Network) findOpposites() {
	const widestStreet = 30
	leaving := groupBy(len(n.Junctions), func(yield func(int, RoadID)) {
		for i, road := range n.Roads {
			yield(int(road.From), RoadID(i))
		}
	})
	middle := func(road *Road) geom.Vec2 {
		point, _ := n.PointAt(road.Lane(int(road.LaneCount)-1), road.Length/2)
		return point.XY()
	}
	for i := range n.Roads {
		road, nearest := &n.Roads[i], float64(widestStreet)
		for _, other := range leaving.of(int(road.To)) {
			if back := &n.Roads[other]; back.To == road.From && back != road {
				if apart := middle(road).Dist(middle(back)); apart < nearest {
					road.Opposite, nearest = other, apart
				}
			}
		}
	}
}

// findRoundabouts gathers the roads that are marked as parts of a ring into their rings.
func (n *Network) findRoundabouts(plan *Plan) {
	for i := range n.Roads {
		if !plan.Roads[i].Roundabout || n.Roads[i].Roundabout >= 0 {
			continue
		}
		id, ring := int32(len(n.Roundabouts)), []RoadID{RoadID(i)}
		n.Roads[i].Roundabout = id
		for next := 0; next < len(ring); next++ {
			for _, exit := range n.Exits(ring[next]) {
				if road := &n.Roads[exit.To]; plan.Roads[exit.To].Roundabout && road.Roundabout < 0 {
					road.Roundabout, ring = id, append(ring, exit.To)
				}
			}
		}
		n.Roundabouts = append(n.Roundabouts, ring)
	}
}
