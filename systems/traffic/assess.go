package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	// riskToll and queueToll are the seconds that it is worth to avoid a hazard, or a queue, of full
	// severity on every lane of a road.
	riskToll, queueToll = 60, 300
	// slalom is the metres that a vehicle needs to get from behind one block to beside another.
	slalom = 10
	// usualTraffic is the classes whose lanes count towards a road's width.
	usualTraffic = roads.Passenger | roads.Bus | roads.Taxi | roads.Truck
)

// assess makes t.found the troubles that the blocks amount to now, in order.
func (t *troubles) assess() {
	t.found = t.found[:0]
	for i := range t.blocks.Hazards() {
		mapped := &t.blocks.Hazards()[i]
		for _, block := range mapped.Blocks {
			if link := &t.network.Links[block.Lane]; t.lanes[block.Lane].Connector() {
				t.assessTurn(mapped, t.lanes[link.From].Road, link.ToRoad)
			} else {
				t.assessRoad(mapped, block)
			}
		}
	}
	slices.SortStableFunc(t.found, compareTroubles)
	all := t.found
	t.found = t.found[:0]
	for _, next := range all {
		if last := len(t.found) - 1; last >= 0 && compareTroubles(t.found[last], next) == 0 {
			t.found[last].add(&next)
		} else {
			t.found = append(t.found, next)
		}
	}
}

// add takes in another hazard's share of the same trouble.
func (t *trouble) add(other *trouble) {
	t.Shut, t.Queued, t.Toll = t.Shut|other.Shut, t.Queued || other.Queued, t.Toll+other.Toll
	t.First, t.Last = min(t.First, other.First), max(t.Last, other.Last)
	t.Since, t.ShutSince = min(t.Since, other.Since), min(t.ShutSince, other.ShutSince)
}

// note adds one hazard's share of a trouble.
func (t *troubles) note(by *hazard.Mapped, share trouble) {
	share.Since, share.ShutSince, share.Ended = t.world.Clock().Now(), ecs.Never, ecs.Never
	if by.Announced {
		share.Since = longAgo
	}
	if share.Shut != 0 {
		share.ShutSince, share.Last = share.Since, share.First
	}
	t.found = append(t.found, share)
}

// assessRoad notes what a block means for its road and, near either end, for the turns there.
func (t *troubles) assessRoad(by *hazard.Mapped, block hazard.Block) {
	id := t.lanes[block.Lane].Road
	road := &t.network.Roads[id]
	share, open, width := trouble{Road: id, Exit: roads.NoRoad, First: block.From, Queued: by.Kind == components.Queue}, roads.Access(0), float32(0)
	for i := range int(road.LaneCount) {
		open |= t.passable(road.Lane(i), block.From-slalom, block.To+slalom)
		if t.lanes[road.Lane(i)].Allow.Admits(usualTraffic) {
			width++
		}
	}
	if !by.Kind.Soft() {
		share.Shut = road.Allow &^ open
	}
	if t.lanes[block.Lane].Allow.Admits(usualTraffic) {
		if share.Toll = geom.Mul(by.Severity, riskToll) / width; share.Queued {
			share.Toll = geom.Mul(by.Severity, queueToll) / width
		}
	}
	if share.Shut != 0 || share.Toll > 0 {
		t.note(by, share)
	}
	if by.Kind.Soft() || share.Shut == road.Allow {
		return
	}
	if block.From < 2*slalom {
		for _, link := range t.network.Feeders(block.Lane) {
			t.assessTurn(by, t.lanes[t.network.Links[link].From].Road, id)
		}
	}
	if block.To > road.Length-slalom {
		for _, exit := range t.network.Exits(id) {
			t.assessTurn(by, id, exit.To)
		}
	}
}

// assessTurn notes whether the way from one road onto another is shut: whether each of its connectors
// is blocked, or has no room before or after it.
func (t *troubles) assessTurn(by *hazard.Mapped, from, to roads.RoadID) {
	open, all := roads.Access(0), roads.Access(0)
	for _, hop := range t.network.Hops(from) {
		if before := t.network.Links[hop.Link].From; hop.To == to {
			all |= hop.Allow
			open |= t.passable(before, t.lanes[before].Length-slalom, far) & t.passable(hop.Link, 0, far) & t.passable(t.lanes[hop.Link].Next, 0, slalom)
		}
	}
	// Those who cannot get onto the road from anywhere have that to worry about, and no other turn helps.
	road, entering := &t.network.Roads[to], roads.Access(0)
	for i := range int(road.LaneCount) {
		entering |= t.passable(road.Lane(i), 0, slalom)
	}
	if shut := all &^ open & entering; shut != 0 && !by.Kind.Soft() {
		t.note(by, trouble{Road: from, Exit: to, Shut: shut, First: t.network.Roads[from].Length})
	}
}

// passable returns the classes that can drive along a stretch of a lane.
func (f *fleet) passable(lane roads.LaneID, from, to float32) roads.Access {
	open := f.lanes[lane].Allow
	for _, block := range f.blocks.On(lane) {
		if block.From <= to && block.To >= from {
			open &= block.Allow
		}
	}
	return open
}
