package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// step is one connector of a grant that is being worked out.
type step struct {
	link     roads.LaneID
	distance float32 // from the vehicle's front to its start
	plan     plan    // on its exit lane
	// innerRest is where on the connector the vehicle must wait, or zero if it may cross.
	innerRest float32
	opposed   bool // it conflicts with a claim
}

// refusal is why a vehicle may not go on, and on whose account.
type refusal struct {
	why  reason
	by   ecs.Entity
	exit roads.LaneID // that lacks room
}

// longestChain is the most connectors in one grant.
const longestChain = 12

// consider works out the connectors that a vehicle can be granted now: all of them up to a place where
// it may wait. It may return some steps and a refusal of the next. It changes nothing. To learn what
// the vehicle waits for in the long run, leave signals and priority unheeded.
func (j *junctions) consider(c *car, at spot, heedRules bool) ([]step, refusal) {
	link, steps := c.Link, j.steps[:0]
	distance := j.distanceTo(c, at.lane)
	if ahead := j.unreleased(c, at); ahead != 0 {
		return nil, refusal{why: byQueue, by: ahead}
	}
	for {
		s := step{link: link, distance: distance}
		resuming := len(steps) == 0 && c.is(inside)
		refused := j.admit(c, &s, resuming, heedRules)
		if refused.why != unrefused && s.innerRest == 0 {
			if len(steps) > 0 && (refused.by == c.Entity || refused.why == bySignal && j.mayWaitAtSignal(c, steps[0].link, link)) {
				return steps, refused
			}
			return nil, refused
		}
		exit := j.lanes[link].Next
		space := j.roomOn(exit, c)
		if space.refused.why != unrefused {
			return nil, space.refused
		}
		if s.innerRest > 0 {
			if j.knotted(link) || !j.harmless(c, steps, distance+s.innerRest) {
				return nil, refused
			}
			return append(steps, s), refused
		}
		distance += j.lanes[link].Length
		trip := j.planner.tripOf(c.Entity)
		s.plan = j.planner.plan(c, trip, exit, trip.Reach+1+int32(len(steps)), -distance)
		steps = append(steps, s)
		if space.fits && s.plan.Goal >= c.Length || s.plan.state == arriving {
			return j.keepRingOpen(c, steps)
		}
		// The lane is too short to wait on, so the next junction counts as part of this one.
		link = s.plan.Link
		if link == roads.NoLane || len(steps) == longestChain || slices.ContainsFunc(steps, func(s step) bool { return s.link == link }) {
			return steps, refusal{}
		}
		if j.harmless(c, steps, distance+s.plan.Goal) {
			return steps, refusal{} // it may pull up to the line
		}
		distance += j.lanes[exit].Length
	}
}

// distanceTo returns how far a vehicle's front is from the start of its Link.
func (j *junctions) distanceTo(c *car, lane roads.LaneID) float32 {
	if !c.is(granted) {
		return j.lanes[lane].Length - c.Offset
	}
	last := j.lastClaim(c)
	if c.is(inside) {
		return -last.Front
	}
	return j.lanes[last.Link].Length + j.lanes[last.To].Length - last.Front
}

func (f *fleet) lastClaim(c *car) (last *claim) {
	for last = range f.chain(c) { //nolint:revive // Only the last is wanted.
	}
	return last
}

// mayWaitAtSignal reports whether a vehicle may pull up to a closed signal although it will stand in
// the junction before: if the two are never open together, or have not been for a long time.
func (j *junctions) mayWaitAtSignal(c *car, first, closed roads.LaneID) bool {
	signalled := j.network.Links[first].Signal != roads.NoSignal
	return signalled && (!j.network.OpenTogether(first, closed) || c.Refused/2 > j.patience)
}

// harmless reports whether a vehicle that stops a distance ahead would stand in the way of no traffic
// on some connectors but that of its own road.
func (j *junctions) harmless(c *car, steps []step, distance float32) bool {
	for _, s := range steps {
		tail, road := distance-c.Length-s.distance, j.lanes[j.network.Links[s.link].From].Road
		if j.knotted(s.link) && tail < j.lanes[s.link].Length {
			return false
		}
		for _, conflict := range j.network.Conflicts(s.link) {
			if tail < conflict.End && j.lanes[j.network.Links[conflict.Foe(s.link)].From].Road != road {
				return false
			}
		}
	}
	return true
}

// knotted reports whether a connector is part of a knot, or leads into one.
func (j *junctions) knotted(link roads.LaneID) bool {
	l := &j.network.Links[link]
	return j.network.Roads[l.ToRoad].Knot || j.network.Roads[j.lanes[l.From].Road].Knot
}
