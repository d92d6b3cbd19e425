package traffic

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// detours is the system that finds other ways for worried drivers, the nearest to their trouble first,
// for as long as its budget lasts. It reads the worries, and writes routes.
type detours struct {
	*planner
	learning *learning
	// credit is the nodes that may still be searched. The last search of a tick may overdraw it.
	credit int64
}

const (
	// detourCooldown is how long a driver keeps to a new plan, unless that turns out to be shut.
	detourCooldown = 20 * ecs.Second
	// firstBudget is the nodes of a first search. Each failure doubles them, and the wait for the next.
	firstBudget, mostFailures = 500, 5
)

func newDetours(learning *learning) *detours {
	d := &detours{planner: learning.planner, learning: learning}
	ecs.KeepValue(d.world, "traffic.search_credit", &d.credit)
	return d
}

func (d *detours) run() {
	worries := d.learning.worries
	if len(worries) == 0 && d.credit == 0 {
		return
	}
	perSecond := geom.MulAdd(d.config.SearchPerVehicle, float64(d.cars.Total()), d.config.SearchBase)
	d.credit += int64(geom.Mul(perSecond, d.world.Clock().Step.Seconds())) + 1
	slices.SortFunc(worries, func(a, b worry) int { return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.key, b.key)) })
	for i := 0; i < len(worries) && d.credit > 0; i++ {
		before := d.counts.SearchNodes
		d.serve(&worries[i])
		d.credit -= d.counts.SearchNodes - before
	}
	d.credit = min(d.credit, 0)
}

// serve makes one driver's search.
func (d *detours) serve(w *worry) {
	c, at := d.locate(w.entity)
	if c == nil || c.is(inside|goalStates|squeezing) {
		return // it thinks again once it has moved on
	}
	t := d.tripOf(w.entity)
	m := d.mindOf(w.entity, t)
	lane, front := d.endOf(c, at)
	s := d.beginSearch(&m, c, t, lane, front)
	var outcome roads.Outcome
	if t.Wanders {
		outcome = s.corridor(w.leg)
	} else {
		outcome = s.bypass(w.leg, firstBudget<<m.Failures)
	}
	m.Next = m.now + ecs.Second
	if w.road == roads.NoRoad {
		m.Detouring = false
	}
	if outcome != roads.Found {
		// With no better way it waits longer each time, but having run out of budget it tries again soon.
		if m.Rested = m.now + ecs.Second; outcome == roads.NoRoute || m.Failures == mostFailures {
			m.Rested = m.now + thinkPeriod<<min(m.Failures, 3)
		}
		m.Failures = min(m.Failures+1, mostFailures)
		return
	}
	if w.road != roads.NoRoad {
		m.avoid(w.road)
		m.Detouring = !t.Wanders
	}
	m.Failures, m.Rested = 0, m.now+detourCooldown
	d.takeRoute(c, t)
	c.adopt(d.plan(c, t, lane, t.Reach, front))
	d.promise(c, c.Goal-front)
	c.Why, c.Refused = unrefused, 0
	d.log.Reroutes = append(d.log.Reroutes, d.passage(c, lane))
}

// endOf returns the end lane of a vehicle that is not waiting inside a junction, and the offset of its
// front on that, which is negative if it is still on its way there.
func (f *fleet) endOf(c *car, at spot) (roads.LaneID, float32) {
	if !c.is(granted) {
		return at.lane, c.Offset
	}
	last := f.lastClaim(c)
	return last.To, last.Front - f.lanes[last.Link].Length
}
