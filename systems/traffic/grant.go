package traffic

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// junctions lets vehicles through junctions. It reads the aspects, and writes claims.
//
// A stop line is a wall until a vehicle has a grant, which it asks for just before it would have to
// brake. A grant puts it in line behind every claim that it conflicts with, and it keeps behind those
// whatever they do. So safety rests on no prediction: right of way only decides when to grant. Nobody
// is put in line behind a vehicle that may stay in the way, so the line always moves.
type junctions struct {
	*fleet
	aspects  []roads.Aspect
	planner  *planner
	margin   float32 // s
	patience uint16  // ticks
	rethink  uint16  // ticks between a refused driver's looks for another way

	queue    []request
	crossing roads.CrossingID // that the queued requests are at
	bookings []booking
	steps    []step
	path     []roads.LaneID // scratch for looking upstream
	detour   detour
}

type request struct {
	spot
	rank uint64
}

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

func newJunctions(f *fleet, aspects []roads.Aspect, p *planner, config *Config) *junctions {
	j := &junctions{
		fleet: f, aspects: aspects, planner: p, margin: float32(config.YieldMargin), patience: uint16(f.ticks(config.Patience)),
		rethink: uint16(f.ticks(min(config.LookInterval, config.Patience))),
		queue:   make([]request, 0, 64), steps: make([]step, 0, longestChain), path: make([]roads.LaneID, 0, deepestLook+1),
		detour: detour{path: make([]roads.LaneID, 0, longestChain), route: make([]roads.RoadID, 0, usualRoute)},
	}
	ecs.KeepSlice(f.world, "traffic.bookings", &j.bookings)
	return j
}

// enqueue takes requests in lane order, and answers those at one crossing once it has them all. They
// rank by right of way, then by how long they have been refused, then by key.
func (j *junctions) enqueue(s spot) {
	if crossing := j.lanes[s.lane].Crossing; crossing != j.crossing {
		j.answerQueued()
		j.crossing = crossing
	}
	c, at := j.find(s)
	if c == nil || c.Link == roads.NoLane {
		return
	}
	class := uint64(0)
	if !c.is(inside|squeezing) && !j.pressing(c) {
		class = 1 + uint64(min(j.aspects[c.Link], roads.Yield))
	}
	r := request{at, class<<48 | uint64(math.MaxUint16-c.Refused)<<32 | uint64(c.Noise)}
	i := len(j.queue)
	for i > 0 && j.queue[i-1].rank > r.rank {
		i--
	}
	j.queue = slices.Insert(j.queue, i, r)
}

// pressing reports whether a vehicle has been refused for so long that others let it go first.
func (j *junctions) pressing(c *car) bool { return c.Refused > j.patience/3 }

func (j *junctions) answerQueued() {
	for _, r := range j.queue {
		j.answer(&j.on(r.lane)[r.index], r.spot)
	}
	j.queue = j.queue[:0]
}

// answer lets a vehicle through as many junctions as it is about to reach, or notes why not.
func (j *junctions) answer(c *car, at spot) {
	driver := &j.drivers[c.Type]
	reach := driver.askingDistance(c.Speed, driver.cruise(j.lanes[at.lane].Speed, c.Factor))
	for c.Link != roads.NoLane {
		steps, refused := j.consider(c, at, true)
		if refused.why == byRoom && j.prompt(refused) {
			steps, refused = j.consider(c, at, true)
		}
		if len(steps) > 0 {
			toGoal := j.grant(c, steps)
			if refused.why == unrefused {
				c.Why, c.Refused = unrefused, 0
				if c.Link == roads.NoLane || toGoal >= reach {
					return
				}
				continue
			}
		}
		j.refuse(c, at, refused)
		return
	}
}

// prompt lets a vehicle that fills a short road through the next junction before it has asked, to make
// room for one behind it, and reports whether it could.
func (j *junctions) prompt(refused refusal) bool {
	if refused.exit == roads.NoLane || refused.by == 0 || !j.network.Roads[j.lanes[refused.exit].Road].Short() {
		return false
	}
	c, at := j.locate(refused.by)
	if c.Link == roads.NoLane || c.Why != unrefused || c.is(inside) {
		return false
	}
	steps, _ := j.consider(c, at, true)
	if len(steps) > 0 {
		j.grant(c, steps)
	}
	return len(steps) > 0
}

func (j *junctions) refuse(c *car, at spot, refused refusal) {
	c.Why = refused.why
	if refused.why == byQueue || c.Speed >= standing || c.Refused == math.MaxUint16 {
		return
	}
	c.Refused++
	if refused.why == byRoom && j.pressing(c) {
		j.book(c, refused.exit)
	}
	if (refused.why == byRoom || refused.why == byHazard) && !c.is(granted) && c.Refused%j.rethink == 0 {
		// Another lane of the next road may do, and a wanderer does not mind another road.
		bored := refused.why == byRoom && j.pressing(c) && j.journeys.Of(c.Entity).Wanders
		if !bored || !j.divert(c, at.lane) {
			j.planner.replan(c, at.lane)
		}
	}
}

// consider works out the connectors that a vehicle can be granted now: all of them up to a place where
// it may wait. It may return some steps and a refusal of the next. It changes nothing. To learn what
// the vehicle waits for in the long run, leave signals and priority unheeded.
func (j *junctions) consider(c *car, at spot, heedRules bool) ([]step, refusal) {
	link, steps := c.Link, j.steps[:0]
	distance := j.distanceTo(c, at.lane)
	if !c.is(inside) {
		if ahead := j.unreleased(c, at, j.network.Links[link].From); ahead != 0 {
			return nil, refusal{why: byQueue, by: ahead}
		}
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
			if tail < conflict.End && j.lanes[j.network.Links[conflict.Foe].From].Road != road {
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

// grant gives a vehicle the claims that consider worked out, and returns the distance to its new goal.
func (j *junctions) grant(c *car, steps []step) (toGoal float32) {
	journey := j.journeys.Of(c.Entity)
	for i, s := range steps {
		ticket := uint32(0)
		for _, k := range j.claimsAt(s.link) {
			ticket = max(ticket, k.Ticket+1, k.InnerTicket+1) // noTicket wraps round to zero
		}
		if !c.is(inside) {
			if last := j.lastClaim(c); last != nil {
				last.Onward = s.link
			} else {
				c.Held = s.link
			}
			j.claims.Append(int(j.lanes[s.link].Crossing), claim{
				Entity: c.Entity, Link: s.link, From: j.network.Links[s.link].From, To: j.lanes[s.link].Next, Onward: roads.NoLane,
				Ticket: ticket, InnerTicket: noTicket, Front: -s.distance, Speed: c.Speed, Length: c.Length, Type: c.Type, Opens: i == 0,
			})
		}
		k := j.claimOf(c, s.link)
		k.Opposed = k.Opposed || s.opposed
		c.set(inside, s.innerRest > 0)
		if c.is(inside) {
			c.Link, toGoal = s.link, s.distance+s.innerRest
			continue
		}
		k.InnerTicket, k.Arrives = ticket, s.plan.state == arriving
		c.adopt(s.plan)
		journey.Reach++
		toGoal = s.distance + j.lanes[s.link].Length + c.Goal
	}
	c.State |= granted
	j.promise(c, toGoal)
	c.State &^= squeezing | merging
	j.bookings = slices.DeleteFunc(j.bookings, func(b booking) bool {
		return b.Entity == c.Entity || b.Until < j.world.Clock().Now()
	})
	if journey.Wanders {
		j.planner.wanderOn(c, j.planner.tripOf(c.Entity))
	}
	return toGoal
}

// promise notes in a vehicle's claims how far it is sure to get.
func (f *fleet) promise(c *car, toGoal float32) {
	for k := range f.chain(c) {
		switch {
		case c.is(squeezing) && !c.is(inside):
			k.Rest = min(k.Front+toGoal, f.lanes[k.Link].Length)
		case c.is(arriving):
			k.Rest = far
		default:
			k.Rest = k.Front + toGoal
		}
	}
}

// withdraw takes back a vehicle's grants from the first stop line at which it can still wait, unless
// someone has been let through behind it.
func (j *junctions) withdraw(c *car, at spot) {
	var first, kept *claim
	legs := int32(0)
	for k := range j.chain(c) {
		if first == nil && (k.Entered || !k.Opens || !j.drivers[c.Type].canStop(c.Speed, -k.Front)) {
			kept = k
			continue
		}
		if slices.ContainsFunc(j.claimsAt(k.Link), func(other claim) bool { return other.From == k.From && other.Ticket > k.Ticket }) {
			return
		}
		if first == nil {
			first = k
		}
		if !k.waitsInside() {
			legs++
		}
	}
	if first == nil {
		return
	}
	link, endLane, toLine := first.Link, first.From, -first.Front
	c.set(granted, kept != nil && !kept.Landed)
	c.set(inside, false)
	if kept != nil {
		kept.Onward = roads.NoLane
	} else {
		c.Held = roads.NoLane
	}
	for link != roads.NoLane {
		link = j.release(c, link)
	}
	trip := j.planner.tripOf(at.entity)
	trip.Reach -= legs
	length := j.lanes[endLane].Length
	c.adopt(j.planner.plan(c, trip, endLane, trip.Reach, length-toLine))
	j.promise(c, toLine-length+c.Goal)
}
