package traffic

import (
	"math"
	"slices"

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

	queue     []request
	crossing  roads.CrossingID // that the queued requests are at
	steps     []step
	path      []roads.LaneID // scratch for looking upstream
	diversion diversion
}

type request struct {
	spot
	rank uint64
}

func newJunctions(f *fleet, aspects []roads.Aspect, p *planner, config *Config) *junctions {
	j := &junctions{
		fleet: f, aspects: aspects, planner: p,
		queue: make([]request, 0, 64), steps: make([]step, 0, longestChain), path: make([]roads.LaneID, 0, deepestLook+1),
		diversion: diversion{path: make([]roads.LaneID, 0, longestChain), route: make([]roads.RoadID, 0, usualRoute)},
	}
	f.tuned(func() {
		j.margin, j.patience = float32(config.YieldMargin), uint16(f.ticks(config.Patience))
		j.rethink = uint16(f.ticks(min(config.LookInterval, config.Patience)))
	})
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
		j.book(c, refused.exit, true)
	}
	if (refused.why == byRoom || refused.why == byHazard) && !c.is(granted) && c.Refused%j.rethink == 0 {
		// Another lane of the next road may do, and a wanderer does not mind another road.
		bored := refused.why == byRoom && j.pressing(c) && j.journeys.Of(c.Entity).Wanders &&
			(j.planner.config.Avoidance || !j.planner.troubles.lasting(j.lanes[refused.exit].Road))
		if !bored || !j.divert(c, at.lane) {
			j.planner.replan(c, at.lane)
		}
	}
}
