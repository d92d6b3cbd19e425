package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/world/roads"
)

// grant gives a vehicle the claims that consider worked out, and returns the distance to its new goal.
func (j *junctions) grant(c *car, steps []step) (toGoal float32) {
	journey := j.journeys.Of(c.Entity)
	if len(j.bookings) > 0 {
		j.useBooking(j.lanes[steps[len(steps)-1].link].Next, c.Link)
	}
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
