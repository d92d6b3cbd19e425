package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/obstacle"
	"github.com/aftermath/aftermath/world/roads"
)

// admit decides whether a vehicle may take a step's connector, room to leave it aside. A refusal that
// holds only beyond the inner stop line sets s.innerRest. A resuming vehicle already has the part before.
func (j *junctions) admit(c *car, s *step, resuming, heedRules bool) refusal {
	aspect := j.aspects[s.link]
	if heedRules && !resuming && (!aspect.Open() || aspect == roads.Halt && c.StillSince == 0) {
		return refusal{why: bySignal}
	}
	if j.nextBlock(s.link, j.drivers[c.Type].class, -s.distance) != nil {
		return refusal{why: byHazard}
	}
	if j.obstacles.Any() && j.obstructed(c, s.link, s.distance, obstacle.Taken|obstacle.Wanted) {
		return refusal{why: byObstacle}
	}
	o := j.occupants(c, s, resuming)
	s.opposed = o.opposed
	if o.before.why != unrefused {
		return o.before
	}
	if heedRules && o.platoon != 0 && !resuming {
		return refusal{why: byPriority, by: o.platoon}
	}
	refused := o.beyond
	if heedRules && (aspect != roads.Go || resuming) {
		if foe := j.priorityFoe(c, s, false, resuming, o.delay); foe != 0 {
			return refusal{why: byPriority, by: foe}
		}
		if refused.why == unrefused {
			if foe := j.priorityFoe(c, s, true, resuming, o.delay); foe != 0 {
				refused = refusal{why: byPriority, by: foe}
			}
		}
	}
	// Pulling forward must get it somewhere, and must not shut in another who is waiting inside.
	reached := float32(lineMargin)
	if resuming {
		reached += j.claimOf(c, s.link).Rest
	}
	if refused.why != unrefused && o.rest > reached && !o.shutsIn {
		s.innerRest = o.rest
	}
	return refused
}

// occupancy is what the claims at a crossing mean for a vehicle that wants one of its connectors.
type occupancy struct {
	// before and beyond refuse it the part up to the inner stop line, or all if there is none, and the rest.
	before, beyond refusal
	rest           float32    // the furthest that it could wait inside
	opposed        bool       // there is a claim in conflict with it
	shutsIn        bool       // by waiting inside it would block another who is
	platoon        ecs.Entity // the next of a stream that is crossing its path with equal right
	delay          float32    // s that it would lose to those who go first
}

func (j *junctions) occupants(c *car, s *step, resuming bool) occupancy {
	driver, connector := &j.drivers[c.Type], &j.lanes[s.link]
	o := occupancy{rest: j.network.Links[s.link].InnerStop}
	ticket := noTicket
	if resuming {
		ticket = j.claimOf(c, s.link).Ticket
	}
	claims := j.claimsAt(s.link)
	for i := range claims {
		k := &claims[i]
		occupant := refusal{why: byOccupant, by: k.Entity}
		if k.Link == s.link {
			switch {
			case k.Entity == c.Entity && !resuming:
				o.before = occupant // it has come round a loop to its own tail
			case k.Ticket >= ticket || k.clears(connector.Length):
			case o.rest > 0:
				o.beyond, o.rest = occupant, min(o.rest, k.Rest-k.Length-driver.minGap)
			default:
				o.before = occupant
			}
			continue
		}
		conflict := j.network.Conflict(s.link, k.Link)
		if conflict == nil || k.Entity == c.Entity || k.tail() >= conflict.FoeEnd || resuming && !conflict.Inner ||
			driver.passes(&j.drivers[k.Type], conflict) {
			continue
		}
		o.opposed = true
		switch {
		case k.ticket(conflict.FoeInner) == noTicket:
			o.shutsIn = o.shutsIn || !conflict.Inner
		case k.clears(conflict.FoeEnd):
			equals := j.aspects[s.link] == roads.Go && j.aspects[k.Link] == roads.Go && !conflict.Merges &&
				j.lanes[k.From].Road != j.lanes[j.network.Links[s.link].From].Road
			if j.aspects[s.link] == roads.Go && !equals {
				continue
			}
			gone := j.drivers[k.Type].travel(conflict.FoeEnd-k.tail(), k.Speed, j.lanes[k.Link].Speed)
			delay := gone - driver.travel(s.distance+conflict.Start, c.Speed, connector.Speed)
			o.delay = max(o.delay, delay)
			// Streams that cross with equal right take turns by the platoon: car by car, both would crawl.
			if equals && delay > 0 && !j.pressing(c) && o.platoon == 0 {
				j.path = append(j.path[:0], k.Link)
				o.platoon = j.approaching(k.From, conflict.FoeStart, gone+j.margin)
			}
		case conflict.Inner:
			o.beyond = occupant
		default:
			o.before = occupant
		}
	}
	return o
}
