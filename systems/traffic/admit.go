package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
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

// priorityFoe returns a vehicle with right of way that would reach one of a connector's conflicts,
// before or beyond the inner stop line, too soon after c had cleared it.
func (j *junctions) priorityFoe(c *car, s *step, inner, resuming bool, delay float32) ecs.Entity {
	if resuming && !inner || c.Refused >= j.patience {
		return 0
	}
	driver, link := &j.drivers[c.Type], &j.network.Links[s.link]
	top := driver.cruise(j.lanes[s.link].Speed, c.Factor)
	// Once its own green is over, a vehicle inside the junction leaves before the cross traffic starts.
	leaving := resuming && !j.aspects[s.link].Open()
	caution := 1 - float32(c.Refused)/float32(j.patience)
	conflicts := j.network.Conflicts(s.link)
	for i := range conflicts {
		conflict := &conflicts[i]
		aspect := j.aspects[conflict.Foe]
		if conflict.Inner != inner || !aspect.Open() {
			continue
		}
		foe := &j.network.Links[conflict.Foe]
		green := aspect == roads.Go && link.Signal != roads.NoSignal && foe.Signal != roads.NoSignal
		if !conflict.Yields && !green || foe.From == link.From || leaving && !j.network.OpenTogether(s.link, conflict.Foe) {
			continue
		}
		needed := driver.travel(s.distance+conflict.End+c.Length, min(c.Speed, top), top) + delay + j.margin
		j.path = append(j.path[:0], conflict.Foe)
		if found := j.approaching(foe.From, conflict.FoeStart, geom.Mul(needed, caution)); found != 0 {
			return found
		}
	}
	return 0
}

// deepestLook is the most junctions that a driver looks back through for traffic with priority.
const deepestLook = 4

// approaching returns a vehicle on or before a road's lane that has yet to claim the connector
// j.path[0], and would be at a conflict some distance beyond the lane's end within a time. The rest of
// j.path is the connectors that lead there from this lane, last first.
func (j *junctions) approaching(id roads.LaneID, beyond, seconds float32) ecs.Entity {
	const fastest = 1.3 // times the limit, of nearly all drivers
	horizon := geom.Mul(geom.Mul(j.lanes[id].Speed, fastest), seconds)
	found, beyond := j.dueOn(id, beyond, seconds, horizon)
	if found != 0 || beyond > horizon || len(j.path) > deepestLook {
		return found
	}
	for _, feeder := range j.network.Feeders(id) {
		found, before := j.dueOn(feeder, beyond, seconds, horizon)
		if found == 0 && before < horizon && j.network.Links[feeder].Turn != roads.UTurn {
			j.path = append(j.path, feeder)
			found = j.approaching(j.network.Links[feeder].From, before, seconds)
			j.path = j.path[:len(j.path)-1]
		}
		if found != 0 {
			return found
		}
	}
	return 0
}

// dueOn is [junctions.approaching] for the vehicles on one lane. It also returns the distance from the
// lane's start to the conflict, which is far if nobody from before the lane can get there.
func (j *junctions) dueOn(id roads.LaneID, beyond, seconds, horizon float32) (ecs.Entity, float32) {
	lane, cars := &j.lanes[id], j.on(id)
	for i := range cars {
		c := &cars[i]
		distance := lane.Length - c.Offset + beyond
		held := c.Why != unrefused && c.Why != byQueue && (c.Why != byPriority || c.Speed < 1)
		if distance > horizon || (held || c.Link == roads.NoLane && c.Speed < standing) && !c.is(granted) {
			return 0, far
		}
		driver := &j.drivers[c.Type]
		if !held && j.headsFor(c) && driver.travel(distance, c.Speed, driver.cruise(lane.Speed, c.Factor)) < seconds {
			return c.Entity, far
		}
	}
	return 0, lane.Length + beyond
}

// headsFor reports whether a vehicle will ask for a connector of j.path, and go on along it.
func (j *junctions) headsFor(c *car) bool {
	for depth, link := range j.path {
		if c.Link != link {
			continue
		}
		if depth == 0 {
			return true
		}
		journey := j.journeys.Of(c.Entity)
		ahead := j.routes.Get(journey.Route)[journey.Reach+1:]
		return depth < len(ahead) && ahead[depth] == j.network.Links[j.path[0]].ToRoad
	}
	return false
}
