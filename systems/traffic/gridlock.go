package traffic

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/roads"
)

// gridlock is the system that finds cycles of waiting, breaks them, and reports those that stay. It
// also finds another way for drivers who are stuck in the wrong lane. It reads the fleet as driving
// does, and writes routes.
type gridlock struct {
	driving        *driving
	counts         *Counts
	giveUp, report uint32 // ticks standing

	reported []roads.LaneID // the first lane of each lasting cycle
	known    []roads.LaneID // scratch: those of the check before
	walks    []uint64       // by entity index: the last walk that passed it
	walk     uint64
	path     []spot
}

const (
	gridlockPeriod = 5 * ecs.Second
	usualCycle     = 1024 // vehicles in the longest chain of waiting that is likely
)

func newGridlock(d *driving, counts *Counts, config *Config) *gridlock {
	g := &gridlock{driving: d, counts: counts}
	d.tuned(func() {
		g.giveUp, g.report = uint32(d.ticks(config.GiveUpAfter)), uint32(d.ticks(config.GridlockAfter))
	})
	ecs.KeepSlice(d.world, "traffic.gridlocks", &g.reported)
	return g
}

func (g *gridlock) run() {
	d := g.driving
	if !d.world.Clock().Every(gridlockPeriod) {
		return
	}
	d.expireBookings()
	g.known, g.reported, g.counts.Gridlocked = g.reported, g.known[:0], 0
	if count := d.world.IndexLimit(); len(g.walks) < count {
		g.walks, g.path = make([]uint64, 2*count), make([]spot, 0, min(count, usualCycle))
	}
	d.warmCars()
	firstWalk := g.walk + 1
	for lane, cars := range d.cars.All() {
		for i := range cars {
			// Every cycle has a member who does not simply wait for a red light or the vehicle ahead.
			c, at := &cars[i], spot{cars[i].Entity, roads.LaneID(lane), int32(i)}
			onlyRed := c.Why == bySignal && c.Refused == 0
			if g.stood(c) < min(g.giveUp, g.report) || (i > 0 || onlyRed) && !c.is(merging) {
				continue
			}
			// Waiting out a red light beside the lane that it needs is no reason to give up.
			const redLights = 4
			if g.stood(c)/redLights >= g.giveUp && g.inWrongLane(c, at) && d.junctions.divert(c, g.endLane(c, at)) {
				continue
			}
			if cycle := g.follow(at, firstWalk); cycle != nil {
				g.handle(cycle)
			}
		}
	}
}

func (g *gridlock) stood(c *car) uint32 { return c.stood(g.driving.world.Clock().Tick + 1) }

// inWrongLane reports whether a vehicle has come as far as it can without a lane change.
func (g *gridlock) inWrongLane(c *car, at spot) bool {
	if c.Link != roads.NoLane || c.is(goalStates) {
		return false
	}
	var v view
	g.driving.look(&v, g.driving.on(at.lane), at)
	return v.toGoal < g.driving.drivers[c.Type].minGap+1
}

func (g *gridlock) endLane(c *car, at spot) roads.LaneID {
	if c.is(granted) {
		return g.driving.lastClaim(c).To
	}
	return at.lane
}

// follow goes from each vehicle to the one that it waits for, and returns the cycle that this runs
// into, unless an earlier walk of this check has been there.
func (g *gridlock) follow(at spot, firstWalk uint64) []spot {
	g.walk++
	g.path = g.path[:0]
	for {
		index := at.entity.Index()
		if g.walks[index] == g.walk {
			return g.path[slices.Index(g.path, at):]
		}
		if g.walks[index] >= firstWalk {
			return nil
		}
		g.walks[index], g.path = g.walk, append(g.path, at)
		blocker := g.waitsFor(at).by
		if blocker == 0 {
			return nil
		}
		var c *car
		if c, at = g.driving.find(spot{blocker, at.lane, at.index}); c == nil || g.stood(c) < min(g.giveUp, g.report) {
			return nil
		}
	}
}

// waitsFor returns the vehicle that must move before the standing one at a spot can, or none if only
// time or a hazard holds it. It has a reason if it is a junction's refusal.
func (g *gridlock) waitsFor(at spot) refusal {
	const held = 0.5 // m/s
	d := g.driving
	cars := d.on(at.lane)
	c := &cars[at.index]
	var v view
	switch d.look(&v, cars, at); {
	case v.safe < held && v.behind != 0:
		return refusal{by: v.behind}
	case c.is(merging):
		return refusal{by: g.inTheWay(c, at)}
	case c.Ease < held:
		return refusal{by: g.letIn(c, at)}
	case c.Link == roads.NoLane || v.hazard:
		return refusal{}
	}
	_, refused := d.junctions.consider(c, at, false)
	return refused
}

// inTheWay returns the vehicle that keeps a merging one out of the lane beside it.
func (g *gridlock) inTheWay(c *car, at spot) ecs.Entity {
	d := g.driving
	cars := d.on(at.lane + roads.LaneID(d.changer.choose(c, at, false).side))
	first := place(cars, c.Offset)
	if first > 0 && (first == len(cars) || cars[first-1].tail()-c.Offset < d.drivers[c.Type].minGap) {
		first--
	}
	if first == len(cars) || cars[first].Entity == c.Entity {
		return 0
	}
	return cars[first].Entity
}

// letIn returns the merging vehicle that a standing one is making way for.
func (g *gridlock) letIn(c *car, at spot) ecs.Entity {
	d := g.driving
	for _, side := range [...]int{-1, +1} {
		if d.network.MayChange(at.lane, side, roads.Everyone) {
			cars := d.on(at.lane + roads.LaneID(side))
			if first := place(cars, c.Offset); first > 0 && cars[first-1].is(merging) {
				return cars[first-1].Entity
			}
		}
	}
	return 0
}

// handle tries to break a cycle, and counts it if it has stood for long.
func (g *gridlock) handle(cycle []spot) {
	d := g.driving
	stood := uint32(math.MaxUint32)
	for _, at := range cycle {
		stood = min(stood, g.stood(&d.on(at.lane)[at.index]))
	}
	if stood >= g.giveUp {
		g.loosen(cycle)
	}
	if stood < g.report {
		return
	}
	lanes := make([]roads.LaneID, len(cycle))
	for i, at := range cycle {
		lanes[i] = at.lane
	}
	first := slices.Min(lanes)
	g.counts.Gridlocked += int64(len(cycle))
	g.reported = append(g.reported, first)
	if !slices.Contains(g.known, first) {
		d.log.Gridlocks = append(d.log.Gridlocks, event.Gridlock{Vehicles: len(cycle), Lanes: slices.Compact(lanes)})
	}
}

// loosen sends one member of a cycle another way. Failing that, it lets one into a junction without
// room to leave it, which frees that vehicle's length for those behind, and so on round to its own exit.
// Either way, the room that comes free is kept for the cycle.
func (g *gridlock) loosen(cycle []spot) {
	d := g.driving
	var squeezer *car
	diverted := false
	for _, at := range cycle {
		c := &d.on(at.lane)[at.index]
		refused := g.waitsFor(at)
		if refused.why == byQueue || refused.why == unrefused && !g.inWrongLane(c, at) {
			continue
		}
		if refused.why == byRoom {
			d.book(c, refused.exit, false)
			if !c.is(squeezing) && (squeezer == nil || d.lanes[c.Link].Length > d.lanes[squeezer.Link].Length) {
				squeezer = c
			}
		}
		diverted = diverted || !c.is(inside) && d.junctions.divert(c, g.endLane(c, at))
	}
	if !diverted && squeezer != nil {
		squeezer.State |= squeezing
	}
}
