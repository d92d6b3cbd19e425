package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// room is whether a vehicle can be let onto a road's lane. If it is not refused and does not fit, it
// may only drive through.
type room struct {
	fits    bool
	refused refusal
}

// roomOn decides whether a vehicle can be let onto a lane from the junction before it.
func (j *junctions) roomOn(lane roads.LaneID, c *car) room {
	if j.shutAtStart(lane, c) {
		return room{refused: refusal{why: byHazard}}
	}
	fits, last := j.holds(lane, c, 0)
	if booked := j.booked(lane, c); booked > 0 && last != 0 && !c.is(inside) {
		fits, last = j.holds(lane, c, booked)
	}
	switch {
	case c.is(squeezing):
		return room{fits: fits || last != 0}
	case !fits && last != 0:
		return room{refused: refusal{byRoom, last, lane}}
	case !fits && j.nextBlock(lane, j.drivers[c.Type].class, 0) != nil:
		return room{refused: refusal{why: byHazard}}
	}
	return room{fits: fits}
}

// holds reports whether a lane is sure to have room at its start for a vehicle and some metres more,
// after those on it and bound for it have closed up. It also returns the last of those that is not sure
// to leave again, or zero if the lane can be driven through.
func (f *fleet) holds(lane roads.LaneID, c *car, more float32) (fits bool, last ecs.Entity) {
	const slack, crawl = 0.1, 1 // m, m/s
	driver := &f.drivers[c.Type]
	// need is how far along the lane the next tail ahead must come to lie; gap is the part of that
	// which the frontmost vehicle so far leaves before itself.
	gap := driver.minGap
	need := c.Length + gap + more + slack
	claims := f.claimsBefore(lane)
	for i := range claims {
		k := &claims[i]
		if k.boundFor(lane) && k.Onward == roads.NoLane && k.Entity != c.Entity {
			gap = f.drivers[k.Type].minGap
			need += k.Length + gap
			if !k.waitsInside() && !k.Arrives {
				last = k.Entity
			}
		}
	}
	end := f.lanes[lane].Length
	if block := f.nextBlock(lane, driver.class, 0); block != nil {
		end = block.From
	}
	cars := f.on(lane)
	for i := len(cars) - 1; i >= 0; i-- {
		ahead := &cars[i]
		if ahead.Offset > end || ahead.is(granted) && end == f.lanes[lane].Length || ahead.Entity == c.Entity {
			continue
		}
		if ahead.tail() >= need {
			return true, last
		}
		if !ahead.is(arriving) {
			if last == 0 {
				last = ahead.Entity
			}
			if ahead.Speed < crawl || !ahead.is(granted) && ahead.Goal-ahead.Length < need {
				return false, ahead.Entity
			}
		}
		gap = f.drivers[ahead.Type].minGap
		need += ahead.Length + gap
	}
	if staying := f.overhanging(lane, c, need); staying != 0 {
		return false, staying
	}
	return need-gap <= end-lineMargin, last
}

// overhanging returns a vehicle that has been let through the junction at a lane's end, but will wait
// there with its tail short of an offset on the lane.
func (f *fleet) overhanging(lane roads.LaneID, c *car, offset float32) ecs.Entity {
	claims := f.claimsAt(lane)
	for i := range claims {
		if k := &claims[i]; k.From == lane && k.Entity != c.Entity && !k.clears(0) && f.lanes[lane].Length+k.Rest-k.Length < offset {
			return k.Entity
		}
	}
	return 0
}

// unreleased returns a vehicle ahead of c, on or bound for its end lane, that has not been let through
// the junction at its end. Vehicles are let through in the order in which they will get there.
func (f *fleet) unreleased(c *car, at spot) ecs.Entity {
	if c.is(inside) {
		return 0
	}
	lane := f.network.Links[c.Link].From
	ahead := f.on(lane)
	if !c.is(granted) {
		ahead = ahead[:at.index]
	} else {
		own := f.lastClaim(c)
		for _, k := range f.claimsAt(own.Link) {
			if k.boundFor(lane) && k.InnerTicket < own.InnerTicket && k.Onward == roads.NoLane && !k.Arrives {
				return k.Entity
			}
		}
	}
	for i := range slices.Backward(ahead) {
		switch other := &ahead[i]; {
		case other.is(granted):
			return 0
		case !other.is(arriving):
			return other.Entity
		}
	}
	return 0
}

// keepRingOpen refuses a grant that would take the last free place on a roundabout, since nobody on a
// full ring can move.
func (j *junctions) keepRingOpen(c *car, steps []step) ([]step, refusal) {
	if len(j.network.Roundabouts) == 0 || c.is(squeezing) {
		return steps, refusal{}
	}
	from, end := j.network.Links[steps[0].link].From, j.lanes[steps[len(steps)-1].link].Next
	ring := j.network.Roads[j.lanes[end].Road].Roundabout
	if ring < 0 || j.network.Roads[j.lanes[from].Road].Roundabout == ring {
		return steps, refusal{}
	}
	full := refusal{}
	for _, id := range j.network.Roundabouts[ring] {
		road := &j.network.Roads[id]
		lane, more := road.Lane(min(int(j.lanes[end].Index), int(road.LaneCount)-1)), float32(0)
		if lane == end {
			more = c.Length + j.drivers[c.Type].minGap
		}
		fits, last := j.holds(lane, c, more)
		if fits {
			return steps, refusal{}
		}
		if last != 0 {
			full = refusal{byRoom, last, roads.NoLane}
		}
	}
	if full.why != unrefused {
		return nil, full
	}
	return steps, refusal{}
}
