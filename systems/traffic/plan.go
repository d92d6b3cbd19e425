package traffic

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// planner is the drivers' heads: it finds routes, and turns them into lanes and connectors. It reads
// the demand, the congestion and the troubles, and writes routes.
type planner struct {
	*fleet
	config     *Config
	flows      []demand.Flow
	congestion *congestion
	troubles   *troubles
	// Keys for its kinds of draw.
	turnDraws, fareDraws, mindDraws rng.Key

	router  *roads.Router
	ranges  []*homeRange // for each class, made when first needed
	route   []roads.RoadID
	weights []float64 // scratch
	search  search
	counts  *Counts
	holdOff float32 // m that the longest usual vehicle needs at the end of a lane
}

// usualRoute is more roads than most routes have.
const usualRoute = 1024

func newPlanner(f *fleet, flows []demand.Flow, c *congestion, counts *Counts, config *Config, seed rng.Key) *planner {
	const longestUsual, gap = 18, 3.5 // m
	return &planner{
		fleet: f, config: config, flows: flows, congestion: c, troubles: c.troubles, counts: counts, holdOff: min(f.longest, longestUsual) + gap,
		router: roads.NewRouter(f.network), route: make([]roads.RoadID, 0, usualRoute),
		turnDraws: seed.For("turn"), fareDraws: seed.For("fare"), mindDraws: seed.For("temperament"),
	}
}

// trip is a vehicle's cold components, which it has before it is an entity.
type trip struct {
	*components.Journey
	vehicle  *components.Vehicle
	identity *ecs.Identity
}

func (p *planner) tripOf(e ecs.Entity) trip {
	return trip{p.journeys.Of(e), p.vehicles.Of(e), p.world.Identity().Of(e)}
}

// plan is what a vehicle would do on a lane.
type plan struct {
	outlook
	state carState // one of planStates, or none
}

func (c *car) adopt(p plan) { c.outlook, c.State = p.outlook, c.State&^planStates|p.state }

// The costs of a way through the lanes, in lane changes on a middling street.
const (
	sidestepCost = 3
	ringStepCost = 0.9  // on a roundabout, so that its inner lanes are used
	fullCost     = 2    // a lane that has no room just now
	avoidCost    = 100  // from here on, a lane is not to be used while there is a better
	blockedCost  = 200  // a hazard in or just after the junction
	stuckCost    = 1000 // a change on a short road
	deadEndCost  = 1e6
	// worthChanging is what a lane must save to be preferred.
	worthChanging = 1
)

// laneCosts has a cost for each lane of a road.
type laneCosts [roads.MaxLanes]float32

// replan renews the outlook of a vehicle that is on its end lane.
func (p *planner) replan(c *car, lane roads.LaneID) {
	t := p.tripOf(c.Entity)
	c.adopt(p.plan(c, t, lane, t.Reach, c.Offset))
	p.promise(c, c.Goal-c.Offset)
}

// plan returns what a vehicle would do on a lane of the road at a leg of its route. Its front is at an
// offset on that lane, which is negative if it is still on its way there.
func (p *planner) plan(c *car, t trip, id roads.LaneID, leg int32, front float32) plan {
	const sightTime, leastSight = 12, 150 // s, m beyond this road
	lane, route := &p.lanes[id], p.routes.Get(t.Route)
	end := lane.Length - min(lineMargin, geom.Mul(lane.Length, 0.5))
	// A goal short of the end must leave the tail on the lane, and be one that it can stop at.
	reachable := func(goal float32) float32 {
		driver := &p.drivers[c.Type]
		return min(max(goal, c.Length+lineMargin, front+driver.stopping(max(c.Speed-driver.slowBy, 0))), end)
	}
	if t.Stops {
		if halt, _, here := p.nextHalt(c, t, leg, front); here {
			lanes := uint16(1) << p.lanes[halt.Lane].Index
			if p.network.Roads[lane.Road].Short() {
				lanes = 1 << lane.Index
			}
			return plan{outlook{reachable(halt.To), roads.NoLane, lanes, lanes}, stopping}
		}
	}

	var costs, beyond laneCosts
	p.exitCosts(c, t, leg, max(leastSight, geom.Mul(sightTime, lane.Speed)), &costs, &beyond)
	result, least := plan{outlook: outlook{Goal: end, Link: roads.NoLane}}, float32(far)
	for _, cost := range costs[:lane.LaneCount] {
		least = min(least, cost)
	}
	for i, cost := range costs[:lane.LaneCount] {
		if cost < least+avoidCost {
			result.Exits |= 1 << i
		}
		if cost < least+worthChanging {
			result.Best |= 1 << i
		}
	}
	last := int(leg) == len(route)-1
	switch {
	case result.Exits>>lane.Index&1 == 0:
		if last {
			result.Goal = reachable(t.EndOffset)
		}
		// Two vehicles side by side, each wanting the other's lane, would wait for ever. So whoever
		// wants the kerb side waits a vehicle's length short.
		if side, _ := towards(result.Exits, lane.Index); side < 0 {
			result.Goal = reachable(result.Goal - p.holdOff)
		}
	case last:
		result.Goal, result.state = min(t.EndOffset, lane.Length), arriving
	default:
		hop := p.chooseHop(c, lane, route[leg+1], &beyond)
		if result.Link = hop.Link; hop.Zips {
			result.state = zipping
		}
	}
	return result
}

// towards returns the side on which the nearest of some lanes lies, and how many changes away.
func towards(lanes uint16, index uint8) (side, changes int) {
	for changes = 1; changes < roads.MaxLanes; changes++ {
		if lanes<<changes>>index&1 != 0 {
			return -1, changes
		}
		if lanes>>changes>>index&1 != 0 {
			return +1, changes
		}
	}
	return 0, 0
}

// exitCosts fills in the cost of being on each lane at the end of a leg's road, and in beyond the cost
// of coming onto each lane of the next. It looks sight metres further, and always past short roads.
func (p *planner) exitCosts(c *car, t trip, leg int32, sight float32, costs, beyond *laneCosts) {
	route, class := p.routes.Get(t.Route), p.drivers[c.Type].class
	road, last := &p.network.Roads[route[leg]], int(leg) == len(route)-1
	for i := range int(road.LaneCount) {
		costs[i] = deadEndCost
		if last && t.EndLanes>>i&1 != 0 && p.lanes[road.Lane(i)].Allow.Admits(class) {
			costs[i] = 0
		}
	}
	if last {
		return
	}
	hops := p.network.Hops(route[leg])
	p.entryCosts(c, t, leg+1, sight, beyond)
	for i := range hops {
		if hop := &hops[i]; hop.To == route[leg+1] {
			costs[hop.FromIndex] = min(costs[hop.FromIndex], p.hopCost(c, hop, beyond))
		}
	}
}

// entryCosts fills in costs, which start as zero, for coming onto each lane of a leg's road.
func (p *planner) entryCosts(c *car, t trip, leg int32, sight float32, costs *laneCosts) {
	const furthest = -300 // m of short roads beyond sight
	road := &p.network.Roads[p.routes.Get(t.Route)[leg]]
	if road.LaneCount == 1 || sight <= 0 && !road.Short() || sight < furthest {
		return
	}
	// Changing takes a body's length at one end of a road, and a braking distance at the other.
	const typical, unusable = 80, roads.ShortRoad - 5 // m
	perChange := float32(stuckCost)
	if !road.Short() {
		perChange = typical / (road.Length - unusable)
	}
	var halt demand.Stop
	here := false
	if t.Stops && !road.Short() {
		halt, _, here = p.nextHalt(c, t, leg, 0)
	}
	if here {
		perChange = typical / (max(halt.To, roads.ShortRoad) - unusable)
		for i := range costs {
			costs[i] = deadEndCost
		}
		costs[p.lanes[halt.Lane].Index] = 0
	} else {
		var beyond laneCosts
		p.exitCosts(c, t, leg, sight-max(road.Length, 10), costs, &beyond)
	}
	for i := 1; i < int(road.LaneCount); i++ {
		costs[i] = min(costs[i], costs[i-1]+perChange)
	}
	for i := int(road.LaneCount) - 2; i >= 0; i-- {
		costs[i] = min(costs[i], costs[i+1]+perChange)
	}
}

func (p *planner) hopCost(c *car, hop *roads.Hop, beyond *laneCosts) float32 {
	class := p.drivers[c.Type].class
	if !hop.Allow.Admits(class) {
		return deadEndCost
	}
	cost := beyond[hop.ToIndex]
	switch {
	case hop.Sidestep && p.network.Roads[hop.To].Roundabout >= 0:
		cost += ringStepCost
	case hop.Sidestep:
		cost += sidestepCost
	}
	if p.blocks.Any() && (p.nextBlock(hop.Link, class, 0) != nil || p.shutAtStart(p.lanes[hop.Link].Next, c)) {
		cost += blockedCost
	}
	return cost
}

// chooseHop returns the best connector from a lane to a road, or one whose Link is NoLane. Among near
// equals it takes the one into the emptier lane.
func (p *planner) chooseHop(c *car, lane *roads.Lane, to roads.RoadID, beyond *laneCosts) roads.Hop {
	crowding := func(link roads.LaneID) float32 {
		const perCar = 4 // m; so that a full lane costs about half a change
		exit := p.lanes[link].Next
		if fits, last := p.holds(exit, c, 0); !fits && last != 0 {
			return fullCost
		}
		return geom.Mul(perCar, float32(len(p.on(exit)))) / max(p.lanes[exit].Length, roads.ShortRoad)
	}
	best, least := roads.Hop{Link: roads.NoLane}, float32(deadEndCost)
	for _, hop := range p.network.Hops(lane.Road) {
		if hop.To != to || hop.FromIndex != lane.Index {
			continue
		}
		cost := p.hopCost(c, &hop, beyond)
		better := cost < least
		if best.Link != roads.NoLane && max(cost-least, least-cost) < fullCost {
			better = cost+crowding(hop.Link) < least+crowding(best.Link)
		}
		if better {
			best, least = hop, cost
		}
	}
	return best
}
