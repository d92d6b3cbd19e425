package traffic

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// learning is the system that updates what each driver knows, and finds those whose plans it spoils.
// It reads the blocks and the routes, and writes the troubles and the drivers' awareness.
type learning struct {
	*planner
	worries []worry
	near    []roads.LaneID // scratch
}

// worry is a driver who wants a search in this tick.
type worry struct {
	entity   ecs.Entity
	key      uint64
	distance float32 // m to the trouble
	// leg is the position in its route of the road with the trouble, or of the one that it is on the
	// way onto; zero if the driver is only thinking of giving up a detour.
	leg  int32
	road roads.RoadID // that the trouble is listed under
	shut bool
}

const (
	// thinkPeriod is the longest that a driver goes without thinking about the way ahead, while there
	// are troubles. News and sightings that are due sooner bring that forward.
	thinkPeriod = 4 * ecs.Second
	// leastWorry is the seconds that a trouble must cost for a driver to think of another way.
	leastWorry = 12
)

func (a *learning) run() {
	a.worries = a.worries[:0]
	if len(a.blocks.Hazards()) == 0 && !a.troubles.any() {
		return
	}
	clock := a.world.Clock()
	if clock.Every(troublePeriod) {
		a.troubles.refresh()
		a.alert(clock.Now() - ecs.Time(clock.Ticks(troublePeriod))*clock.Step)
	}
	if !a.config.Avoidance || !a.troubles.any() {
		return
	}
	for identity, known := range a.awareness.All() {
		if known.Next <= clock.Now() {
			a.think(identity.Entity)
		}
	}
}

// alert makes the drivers near the hazards that began since a time look up, if they may come in sight
// of one before they would have thought about it.
func (a *learning) alert(since ecs.Time) {
	const fast = 25 // m/s
	reach := a.config.Sight + fast*float64(thinkPeriod/ecs.Second)
	for i := range a.blocks.Hazards() {
		begun := &a.blocks.Hazards()[i]
		if begun.Began < since || begun.Kind == components.Queue || len(begun.Blocks) == 0 {
			continue
		}
		a.near = a.network.AppendNear(a.near[:0], begun.Footprint.Box.Bounds().Grow(begun.Footprint.Radius+reach))
		for _, lane := range a.near {
			cars := a.on(lane)
			for j := range cars {
				a.awareness.Of(cars[j].Entity).Next = 0
			}
		}
	}
}

// think has a driver go over the way ahead, as far as the first trouble that it minds.
func (a *learning) think(e ecs.Entity) {
	t := a.tripOf(e)
	m := a.mindOf(e, t)
	// Each driver has its own moment in the period, so that the work is spread over the ticks.
	m.Next = m.now + thinkPeriod - (m.now+ecs.Time(m.draws.With(0).Below(int(thinkPeriod))))%thinkPeriod
	if t.Directed {
		return
	}
	w := a.lookAhead(&m, t, a.motions.Of(e))
	w.entity, w.key = e, uint64(t.identity.Key)
	beyondHelp := w.road != roads.NoRoad && w.leg <= t.Reach
	if shutIn := w.shut && (beyondHelp || w.leg == t.Reach+1 && m.Failures > 0); shutIn != m.Trapped {
		m.Trapped = shutIn
		if c, _ := a.locate(e); c != nil {
			c.set(trapped, shutIn)
		}
	}
	switch {
	case w.road == roads.NoRoad && !a.mayReturn(&m):
		m.Failures, m.Rested = 0, min(m.Rested, m.now+detourCooldown)
	case beyondHelp:
	case m.Rested <= m.now || w.shut && m.Failures == 0:
		a.worries = append(a.worries, w)
		m.Next = m.now + ecs.Second/2 // in case its turn does not come
	}
}

// lookAhead returns the first trouble on a driver's route that it knows and minds, or a worry whose road
// is NoRoad. On the roads that it has been let into, it minds only what stops it.
func (a *learning) lookAhead(m *mind, t trip, motion *components.Motion) worry {
	const leastRoads, wanderersShare = 4, 3
	route, leg, foresight := a.routes.Get(t.Route), t.Leg, float32(a.config.Foresight)
	if t.Wanders {
		foresight /= wanderersShare
	}
	distance := -motion.Offset // to the start of the road at leg
	if a.lanes[motion.Lane].Connector() {
		leg, distance = leg+1, 0
	}
	for ; int(leg) < len(route) && (distance < foresight || leg <= t.Reach+leastRoads); leg++ {
		road, last := route[leg], int(leg) == len(route)-1
		here := a.troubles.at(road)
		for i := range here {
			w, trouble := worry{distance: distance + here[i].First, leg: leg, road: road}, &here[i]
			switch {
			case trouble.Exit != roads.NoRoad:
				if w.leg++; last || trouble.Exit != route[leg+1] || w.leg <= t.Reach {
					continue
				}
			case distance+max(trouble.First, trouble.Last) < -tolerance || last && t.EndOffset <= trouble.First:
				continue // it is past it, or stops short of it
			}
			a.notice(m, trouble, w.distance)
			// No other way to its last road would spare it the trouble there.
			avoidable := w.leg > t.Reach && (!last || t.Wanders)
			if w.shut = m.knowsShut(trouble); w.shut && w.leg <= t.Reach || avoidable && m.cost(trouble) >= leastWorry {
				return w
			}
		}
		distance += a.network.Roads[road].Length
	}
	return worry{road: roads.NoRoad, distance: far}
}

// notice has a driver see a trouble that is a distance ahead, if it can, and think again as soon as it
// could know of it.
func (a *learning) notice(m *mind, t *trouble, distance float32) {
	began := t.Since
	if t.Shut.Admits(m.class) {
		began = t.ShutSince
	}
	if m.learns(t, began) <= m.now {
		return
	}
	if unseen := float64(distance) - a.config.Sight; unseen > 0 {
		m.Next = min(m.Next, m.now+ecs.Seconds(unseen/float64(a.network.Roads[t.Road].Speed)))
	} else if m.Seen.At <= m.now {
		m.Seen = components.Recollection{Road: t.Road, At: m.now + max(m.reaction, 1)}
	}
	m.Next = min(m.Next, m.learns(t, began))
}

// mayReturn reports whether a road that a driver has gone round has come clear.
func (a *learning) mayReturn(m *mind) bool {
	road := m.Avoided[0].Road
	return m.Detouring && !a.troubles.lasting(road) && m.roadCost(road) < leastWorry
}

// noteReturn counts a vehicle's coming onto a road that it has just avoided, while the trouble lasts.
func (p *planner) noteReturn(c *car, road roads.RoadID) {
	if here := p.troubles.between(road, roads.NoRoad); here != nil && here.lasts() {
		if m := p.mindOf(c.Entity, p.tripOf(c.Entity)); m.troubles != nil && m.avoided(road) {
			p.counts.Oscillations++
		}
	}
}

// Knows reports whether a running vehicle's driver knows of trouble on a road, or on a way out of it.
func (t *Traffic) Knows(e ecs.Entity, road roads.RoadID) bool {
	if t.Awareness.Get(e) == nil {
		return false
	}
	p := t.learning.planner
	m, here := p.mindOf(e, p.tripOf(e)), p.troubles.at(road)
	for i := range here {
		if m.troubles != nil && here[i].lasts() && m.learns(&here[i], here[i].Since) <= m.now {
			return true
		}
	}
	return false
}

// Troubled returns the roads that have a hazard or a queue on them or on a way out, or lately had.
// The list is good until the next tick.
func (t *Traffic) Troubled() []roads.RoadID { return t.learning.troubles.marked }
