package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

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
		foeID := conflict.Foe(s.link)
		aspect := j.aspects[foeID]
		if conflict.Inner != inner || !aspect.Open() {
			continue
		}
		foe := &j.network.Links[foeID]
		green := aspect == roads.Go && link.Signal != roads.NoSignal && foe.Signal != roads.NoSignal
		if !conflict.Yields && !green || foe.From == link.From || leaving && !j.network.OpenTogether(s.link, foeID) {
			continue
		}
		needed := driver.travel(s.distance+conflict.End+c.Length, min(c.Speed, top), top) + delay + j.margin
		j.path = append(j.path[:0], foeID)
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
