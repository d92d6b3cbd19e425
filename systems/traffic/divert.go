package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/world/roads"
)

// diversion is the search for a way out for a vehicle that is stuck.
type diversion struct {
	car  *car
	trip trip
	mind mind
	path []roads.LaneID // connectors from its end lane
	left int            // ways that it may still weigh

	first roads.LaneID // of the best way so far
	route []roads.RoadID
	cost  float32
}

// divert sends a vehicle from its end lane by the best other way that is open now and leads to its
// destination. It reports whether there is one.
func (j *junctions) divert(c *car, endLane roads.LaneID) bool {
	const mostWays = 12
	p, d := j.planner, &j.diversion
	t := p.tripOf(c.Entity)
	*d = diversion{car: c, trip: t, mind: p.mindOf(c.Entity, t), path: d.path[:0], left: mostWays, first: roads.NoLane, route: d.route[:0]}
	j.explore(endLane, false)
	if d.first == roads.NoLane {
		return false
	}
	p.route = append(p.route[:0], d.route...)
	p.takeRoute(c, t)
	lane := &j.lanes[endLane]
	here, goal := uint16(1)<<lane.Index, max(c.Goal, lane.Length-lineMargin)
	for k := range j.chain(c) {
		k.Rest += goal - c.Goal
	}
	c.adopt(plan{outlook: outlook{goal, d.first, here, here}})
	c.Why, c.Refused = unrefused, 0
	j.log.Reroutes = append(j.log.Reroutes, j.passage(c, endLane))
	return true
}

// explore tries each connector from a lane, and goes on across short roads, where the lane that it
// comes onto decides where it can go. Once it is past a place to wait, the way need not be open yet.
func (j *junctions) explore(from roads.LaneID, sheltered bool) {
	d, lane := &j.diversion, &j.lanes[from]
	c, class := d.car, j.drivers[d.car.Type].class
	for link := lane.Next; link < lane.Next+roads.LaneID(lane.NextCount) && d.left > 0; link++ {
		exit := j.lanes[link].Next
		to := j.lanes[exit].Road
		if !j.lanes[link].Allow.Admits(class) || slices.Contains(d.path, link) || d.trip.Wanders && !j.planner.rangeOf(class).keeps(lane.Road, to) {
			continue
		}
		fits := sheltered
		if !sheltered {
			space, o := j.roomOn(exit, c), j.occupants(c, &step{link: link}, false)
			if space.refused.why != unrefused || o.before.why != unrefused || o.beyond.why != unrefused || j.nextBlock(link, class, 0) != nil {
				continue
			}
			fits = space.fits
		}
		d.path = append(d.path, link)
		if route := j.routes.Get(d.trip.Route); !j.network.Roads[to].Short() || !d.trip.Wanders && to == route[len(route)-1] {
			j.weigh()
		} else if len(d.path) < longestChain {
			j.explore(exit, fits)
		}
		d.path = d.path[:len(d.path)-1]
	}
}

// weigh completes the route that begins with the diversion's path, and keeps it if it is the best so far.
func (j *junctions) weigh() {
	p, d := j.planner, &j.diversion
	c, t := d.car, d.trip
	s := p.beginSearch(&d.mind, c, t, roads.NoLane, 0)
	for _, link := range d.path {
		p.route = append(p.route, j.network.Links[link].ToRoad)
	}
	if d.path[0] == c.Link && slices.Equal(p.route, s.old[:min(len(p.route), len(s.old))]) {
		return // the way that it is stuck on
	}
	d.left--
	var cost float32
	if t.Wanders {
		// Any way will do, though it would rather not turn round.
		last := d.path[len(d.path)-1]
		cost = p.turnDraws.Of(t.identity.Key).With(uint64(last)).Float32() + s.exposureOf(p.route, int32(len(p.route)))
		if slices.ContainsFunc(d.path, func(link roads.LaneID) bool { return j.network.Links[link].Turn == roads.UTurn }) {
			cost++
		}
	} else {
		rejoin := s.rejoin(0)
		if s.goal = s.old[rejoin]; s.complete(s.query(p.route[len(p.route)-1]), rejoin) != roads.Found {
			return
		}
		cost = p.router.Time(s.query(p.route[t.Reach]), p.route[t.Reach+1:])
	}
	if d.first == roads.NoLane || cost < d.cost {
		d.first, d.route, d.cost = d.path[0], append(d.route[:0], p.route...), cost
	}
}
