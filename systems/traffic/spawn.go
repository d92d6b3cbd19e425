package traffic

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// MaxVehicles is the most vehicles that may be running or waiting at once.
const MaxVehicles = 5_000_000

// spawning is the system that brings vehicles onto the network: trips when they are due, and wanderers
// to keep up their number. It reads the demand, and writes the fleet.
type spawning struct {
	*fleet
	planner   *planner
	timetable *timetable
	counts    *Counts
	draws     rng.Key
	herds     []herd

	waiting *ecs.Lists[departure] // trips by their first road, in the order due
	unborn  []departure           // wanderers
	origins []int                 // scratch
	err     error

	// The components of the vehicle that is being tried.
	journey  components.Journey
	vehicle  components.Vehicle
	identity ecs.Identity
}

// herd is the wanderers of one type.
type herd struct {
	kind   demand.TypeID
	wanted int32
	key    rng.Key
	*herdCount
}

type herdCount struct{ Alive, Born int32 }

// departure is a vehicle that is due, and waits for a gap.
type departure struct {
	Key     rng.Key
	Due     ecs.Time
	Vehicle components.Vehicle
	Route   ecs.Span
	// Choice is which of its flow's routes it takes, and Leg the road of that on which it starts.
	Choice, Leg int32
}

// The purposes of the draws that make a vehicle.
const (
	typeDraw = iota
	routeDraw
	factorDraw
	noiseDraw
	laneDraw
	placeDraw
	speedDraw
	endDraw
)

func newSpawning(f *fleet, p *planner, wanderers Wanderers, counts *Counts, seed rng.Key) *spawning {
	s := &spawning{
		fleet: f, planner: p, timetable: newTimetable(f.world, p.flows, seed), counts: counts, draws: seed.For("vehicle"),
		waiting: ecs.NewLists[departure](f.world, "traffic.waiting", len(f.network.Roads)),
	}
	herdCounts := make([]herdCount, len(wandererClasses))
	for i, wanted := range [...]int{wanderers.Cars, wanderers.Buses, wanderers.Taxis} {
		kind := len(f.types) - len(wandererClasses) + i
		s.herds = append(s.herds, herd{demand.TypeID(kind), int32(wanted), rng.Name("wanderer").For(f.types[kind].Name), &herdCounts[i]})
	}
	ecs.KeepArray(f.world, "traffic.herds", herdCounts)
	ecs.KeepSlice(f.world, "traffic.unborn", &s.unborn)
	return s
}

func (s *spawning) run() {
	now := s.world.Clock().Now()
	for next := range s.timetable.due(now) {
		if s.cars.Total()+s.waiting.Total() >= MaxVehicles {
			s.err = fmt.Errorf("at %v, more than the limit of %d vehicles are running or waiting", now, MaxVehicles)
			return
		}
		s.load(next)
	}
	s.origins = s.origins[:0]
	for road := range s.waiting.All() {
		s.origins = append(s.origins, road)
	}
	for _, road := range s.origins {
		s.departFrom(road)
	}
	s.keepUpHerds(now)
}

// load makes a vehicle that has come due wait at its origin.
func (s *spawning) load(next nextTrip) {
	flow, draws := &s.planner.flows[next.Flow], s.draws.Of(next.key())
	kind := flow.Types[choose(flow.Types, draws.With(typeDraw))].Value
	d := departure{Key: next.key(), Due: next.Due, Vehicle: components.Vehicle{Flow: next.Flow, Number: next.Number, Type: kind}}
	s.counts.Loaded++

	failure := event.Trip{
		Vehicle: d.Vehicle, Outcome: event.Unroutable, From: roads.NoRoad, To: roads.NoRoad,
		Due: d.Due, Departed: ecs.Never, Ended: s.world.Clock().End(),
	}
	var routed bool
	if len(flow.Routes) == 0 {
		routed = s.planner.drawRoute(draws.With(routeDraw), &s.drivers[kind])
	} else {
		d.Choice = int32(choose(flow.Routes, draws.With(routeDraw)))
		route := &flow.Routes[d.Choice].Value
		failure.From, failure.To = route.Roads[0], route.Roads[len(route.Roads)-1]
		routed = s.planner.findRoute(route, &s.drivers[kind])
	}
	// A vehicle cannot appear with its tail across a junction, so it starts where it first fits.
	d.Leg = int32(slices.IndexFunc(s.planner.route, func(road roads.RoadID) bool { return s.startingLanes(road, kind) != 0 }))
	if !routed || d.Leg < 0 {
		s.log.Trips = append(s.log.Trips, failure)
		return
	}
	d.Route = s.routes.Add(s.planner.route)
	s.waiting.Append(int(s.planner.route[d.Leg]), d)
}

func choose[T any](choices []demand.Choice[T], draw rng.Key) int {
	return max(draw.Pick(len(choices), func(i int) float64 { return choices[i].Weight }), 0)
}

// departFrom lets a road's waiting trips depart in order. One that cannot holds up those that ask for
// the same lane and place.
func (s *spawning) departFrom(road int) {
	const mostFailures = 8
	for at := 0; at < min(len(s.waiting.Of(road)), mostFailures); {
		queue := s.waiting.Of(road)
		d := &queue[at]
		wish := &s.planner.flows[d.Vehicle.Flow].Depart
		heldUp := slices.ContainsFunc(queue[:at], func(earlier departure) bool { return s.planner.flows[earlier.Vehicle.Flow].Depart == *wish })
		if !heldUp && s.depart(d, wish) {
			s.waiting.Remove(road, at)
		} else {
			at++
		}
	}
}

// keepUpHerds replaces the wanderers that have gone, and tries a new place for those without one.
func (s *spawning) keepUpHerds(now ecs.Time) {
	for i := range s.log.Trips {
		if gone := &s.log.Trips[i].Vehicle; gone.Flow == components.Wanderer {
			s.herds[gone.Type-s.herds[0].kind].Alive--
		}
	}
	// Besides the new ones, a few get another try in each tick, so that a full map costs little.
	const retries = 64
	tries := retries
	for _, h := range s.herds {
		for ; h.Alive < h.wanted; h.Alive, h.Born, tries = h.Alive+1, h.Born+1, tries+1 {
			vehicle := components.Vehicle{Flow: components.Wanderer, Number: h.Born, Type: h.kind}
			s.unborn = append(s.unborn, departure{Key: h.key.With(uint64(h.Born)), Due: now, Vehicle: vehicle})
			s.counts.Loaded++
		}
	}
	tries = min(len(s.unborn), max(tries, s.cars.Total()/retries))
	for at := int(s.world.Clock().Tick) * retries; tries > 0; at, tries = at+1, tries-1 {
		if at %= len(s.unborn); s.placeWanderer(s.unborn[at]) {
			s.unborn[at] = s.unborn[len(s.unborn)-1]
			s.unborn = s.unborn[:len(s.unborn)-1]
		}
	}
}

// suits reports whether a wanderer may appear on a road: not where there is trouble, or a shut road
// next, or where a player may be looking.
func (s *spawning) suits(road roads.RoadID, class roads.Access) bool {
	if troubles := s.planner.troubles; troubles.any() {
		feeds := func(exit roads.Exit) bool { return troubles.shuts(road, exit.To, class) }
		if troubles.at(road) != nil || slices.ContainsFunc(s.network.Exits(road), feeds) {
			return false
		}
	}
	return true
}

func (s *spawning) placeWanderer(d departure) bool {
	draw := s.draws.Of(d.Key).With(routeDraw).With(uint64(s.world.Clock().Tick))
	road := s.planner.rangeOf(s.drivers[d.Vehicle.Type].class).pick(draw)
	if road == roads.NoRoad || s.startingLanes(road, d.Vehicle.Type) == 0 || !s.suits(road, s.drivers[d.Vehicle.Type].class) {
		return false
	}
	s.planner.route = append(s.planner.route[:0], road)
	d.Route = s.routes.Add(s.planner.route)
	if !s.depart(&d, &demand.Departure{Lane: demand.RandomLane, Place: demand.RandomPlace}) {
		s.routes.Free(s.journey.Route)
		return false
	}
	return true
}
