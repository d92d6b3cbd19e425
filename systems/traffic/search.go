package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// search is one driver's look for a way on from its end lane. It leaves what it finds in planner.route.
type search struct {
	*planner
	mind  mind
	car   *car
	trip  trip
	old   []roads.RoadID // its route
	lane  roads.LaneID   // its end lane, or NoLane if it can take any exit
	room  float32        // m left on that
	goal  roads.RoadID
	tolls func(from roads.RoadID, exit *roads.Exit) float32 // its toll method, bound once
}

// Costs in seconds.
const (
	lateChangeToll = 10     // for each lane change that has to be forced near the end of a road
	noChangeToll   = 100000 // for one where there is no room at all
	revisitToll    = 15     // for a road that it has just been on, or has just avoided
	leastGain      = 8      // that another route must save
)

const (
	// leastShare is the share of the way's cost that another must save.
	leastShare = 0.05
	// taste is how much longer a driver may think a road than it is, so that near equals share the load.
	taste = 0.25
	// revisits is how many of the roads behind it a driver has in mind.
	revisits = 6
	// rejoinAfter is the metres past a trouble after which a long trip goes back to its route.
	rejoinAfter = 1500
)

func (p *planner) beginSearch(m *mind, c *car, t trip, lane roads.LaneID, front float32) *search {
	s := &p.search
	*s = search{planner: p, mind: *m, car: c, trip: t, old: p.routes.Get(t.Route), lane: lane, goal: roads.NoRoad, tolls: s.tolls}
	if s.tolls == nil {
		s.tolls = s.toll
	}
	if lane != roads.NoLane {
		s.room = p.lanes[lane].Length - front
	}
	p.route = append(p.route[:0], s.old[:t.Reach+1]...)
	return s
}

// toll returns what the driver adds to the time that it takes to go through an exit and along its road.
func (s *search) toll(from roads.RoadID, exit *roads.Exit) float32 {
	road := &s.network.Roads[exit.To]
	seconds := s.hardship(from, exit.To) + geom.Mul(geom.Mul(s.mind.draws.With(uint64(exit.To)).Float32(), taste), road.Length)/road.Speed
	if s.mind.troubles != nil && s.mind.avoided(exit.To) && s.troubles.lasting(exit.To) ||
		slices.Contains(s.old[max(s.trip.Reach+1-revisits, 0):s.trip.Reach+1], exit.To) {
		seconds += revisitToll
	}
	return seconds
}

// hardship returns the cost of the troubles and the manoeuvres on the way from one road along another.
func (s *search) hardship(from, to roads.RoadID) float32 {
	seconds := s.mind.turnCost(from, to)
	if to != s.goal {
		seconds += s.mind.roadCost(to)
	}
	if s.lane != roads.NoLane && from == s.lanes[s.lane].Road {
		seconds += s.manoeuvre(to)
	}
	return seconds
}

// manoeuvre returns the cost of getting from the end lane into one that leads to a road.
func (s *search) manoeuvre(to roads.RoadID) float32 {
	lane, lanes := &s.lanes[s.lane], uint16(0)
	for _, hop := range s.network.Hops(lane.Road) {
		if hop.To == to && hop.Allow.Admits(s.drivers[s.car.Type].class) {
			lanes |= 1 << hop.FromIndex
		}
	}
	if lanes>>lane.Index&1 != 0 {
		return 0
	}
	if s.network.Roads[lane.Road].Short() {
		return noChangeToll
	}
	_, changes := towards(lanes, lane.Index)
	if s.room > geom.Mul(geom.MulAdd(s.car.Speed, pressTime, pressDistance), float32(changes)) {
		return 0
	}
	return geom.Mul(lateChangeToll, float32(changes))
}

func (s *search) query(from roads.RoadID) roads.Query {
	q := s.planner.query(from, s.goal, &s.drivers[s.car.Type])
	q.Toll = s.tolls
	return q
}

// bypass looks for a trip's way round a trouble at a leg of its route that is worth taking.
func (s *search) bypass(leg int32, budget int) roads.Outcome {
	rejoin := s.rejoin(leg)
	s.goal = s.old[rejoin]
	q := s.query(s.old[s.trip.Reach])
	staying := s.router.Time(q, s.old[s.trip.Reach+1:rejoin+1])
	q.Budget, q.Limit = budget, staying-max(leastGain, geom.Mul(staying, leastShare))
	if q.Limit <= 0 {
		return roads.NoRoute
	}
	return s.complete(q, rejoin)
}

// rejoin returns the leg at which a detour round a trouble at a leg comes back to the route: well past
// that and any other, and no further than the next stop.
func (s *search) rejoin(leg int32) int32 {
	end := int32(len(s.old) - 1)
	if stop := s.scheduledStop(s.trip, s.trip.Served); stop != nil {
		if i := slices.Index(s.old[s.trip.Reach+1:], s.lanes[stop.Lane].Road); i >= 0 {
			end = s.trip.Reach + 1 + int32(i)
		}
	}
	if leg <= s.trip.Reach {
		return end
	}
	for past := float32(0); leg < end && (past < rejoinAfter || s.troubles.at(s.old[leg]) != nil); leg++ {
		past += s.network.Roads[s.old[leg]].Length
	}
	return min(leg, end)
}

// complete adds to the route the way that a query asks for, and then the old route from a leg on.
func (s *search) complete(q roads.Query, rejoin int32) roads.Outcome {
	start := len(s.route)
	outcome := s.find(q)
	if outcome != roads.Found {
		return outcome
	}
	// If the way crosses the old route further on, going back to the leg would be a loop.
	rest := s.old[rejoin+1:]
	for i := start; i < len(s.route) && !s.trip.Stops; i++ {
		if at := slices.Index(rest, s.route[i]); at >= 0 {
			s.route, rest = s.route[:i+1], rest[at+1:]
		}
	}
	s.route = append(s.route, rest...)
	return roads.Found
}

// corridor draws a wanderer's turns afresh from a few roads before a trouble at a leg, and keeps them if
// they spare it enough.
func (s *search) corridor(leg int32) roads.Outcome {
	s.route = append(s.route, s.old[s.trip.Reach+1:max(leg-corridorDepth, s.trip.Reach+1)]...)
	s.drawTurns(s.car, s.trip, int(leg)+2*corridorDepth, s)
	if s.exposureOf(s.route, leg+corridorDepth)+leastGain > s.exposureOf(s.old, leg) {
		return roads.NoRoute
	}
	return roads.Found
}

// corridorDepth is how many roads ahead a wanderer weighs a turn.
const corridorDepth = 3

// exposureOf returns the hardship on a route from the end lane up to a leg.
func (s *search) exposureOf(route []roads.RoadID, leg int32) (seconds float32) {
	for i := s.trip.Reach; i < min(leg, int32(len(route)-1)); i++ {
		seconds += s.hardship(route[i], route[i+1])
	}
	return seconds
}

// exposure returns the least hardship that a wanderer would meet within some roads by taking an exit.
// Short roads count for half.
func (s *search) exposure(home *homeRange, from, to roads.RoadID, depth float32) float32 {
	s.counts.SearchNodes++
	if depth--; s.network.Roads[to].Short() {
		depth += 0.5
	}
	here, onward := s.hardship(from, to), float32(far)
	exits := s.network.Exits(to)
	for i := 0; i < len(exits) && depth > 0 && onward > 0 && here < leastWait; i++ {
		if s.liking(home, to, &exits[i]) > 0 {
			seconds := s.exposure(home, to, exits[i].To, depth)
			if exits[i].Turn == roads.UTurn {
				seconds += riskToll // a street that one must turn round in is no corridor
			}
			onward = min(onward, seconds)
		}
	}
	if onward == far {
		return here
	}
	return here + onward
}

// shunning returns the share of its liking that a wanderer keeps for a turn, given the troubles beyond.
func (s *search) shunning(home *homeRange, from, to roads.RoadID) float64 {
	seconds := s.exposure(home, from, to, corridorDepth)
	if slices.Contains(s.route[max(len(s.route)-revisits, 0):], to) {
		seconds += revisitToll
	}
	times := float64(seconds) / leastWorry
	square := geom.Mul(times, times)
	return 1 / geom.MulAdd(square, square, 1)
}
