package traffic

import (
	"iter"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/systems/obstacle"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// fleet is the vehicles on the network: the state that the traffic systems share.
type fleet struct {
	world     *ecs.World
	network   *roads.Network
	lanes     []roads.Lane // the network's
	blocks    *hazard.Blocks
	obstacles *obstacle.Map
	log       *event.Log
	types     []demand.VehicleType
	drivers   []driver // by type, and then their twins; see [police]
	longest   float32  // m, of all the types

	vehicles  *ecs.Component[components.Vehicle]
	motions   *ecs.Component[components.Motion]
	trails    *ecs.Component[components.Trail]
	journeys  *ecs.Component[components.Journey]
	awareness *ecs.Component[components.Awareness]
	routes    *ecs.Pool[roads.RoadID]
	cars      *ecs.Lists[car]   // by lane, front first
	claims    *ecs.Lists[claim] // by crossing, oldest first
	parked    []parkedCar
	bookings  []booking // by lane

	derivations []func() // of values from the config
}

type parkedCar struct {
	Car  car
	Lane roads.LaneID
}

func newFleet(world *ecs.World, network *roads.Network, types []demand.VehicleType, blocks *hazard.Blocks, log *event.Log) *fleet {
	f := &fleet{
		world: world, network: network, lanes: network.Lanes, blocks: blocks, log: log, types: types, obstacles: obstacle.New(world, network),
		vehicles:  ecs.Register[components.Vehicle](world, "vehicle"),
		motions:   ecs.Register[components.Motion](world, "motion"),
		trails:    ecs.Register[components.Trail](world, "trail"),
		journeys:  ecs.Register[components.Journey](world, "journey"),
		awareness: ecs.Register[components.Awareness](world, "awareness"),
		routes:    ecs.NewPool[roads.RoadID](world, "traffic.routes"),
		cars:      ecs.NewLists[car](world, "traffic.cars", len(network.Lanes)),
		claims:    ecs.NewLists[claim](world, "traffic.claims", network.Crossings),
		bookings:  make([]booking, 0, len(network.Roads)),
	}
	ecs.KeepSlice(world, "traffic.parked", &f.parked)
	ecs.KeepSlice(world, "traffic.bookings", &f.bookings)
	for i := range types {
		f.longest = max(f.longest, types[i].Length)
		f.drivers = append(f.drivers, newDriver(&types[i], float32(world.Clock().Step.Seconds())))
	}
	return f
}

// ticks returns the whole ticks that cover a number of seconds.
func (f *fleet) ticks(seconds float64) int64 { return f.world.Clock().Ticks(ecs.Seconds(seconds)) }

func (f *fleet) on(lane roads.LaneID) []car { return f.cars.Of(int(lane)) }

// claimsAt returns the claims at the crossing that a lane ends at or crosses.
func (f *fleet) claimsAt(lane roads.LaneID) []claim { return f.claims.Of(int(f.lanes[lane].Crossing)) }

// claimsBefore returns the claims at the crossing that a road's lane starts from.
func (f *fleet) claimsBefore(lane roads.LaneID) []claim {
	if feeders := f.network.Feeders(lane); len(feeders) > 0 {
		return f.claimsAt(feeders[0])
	}
	return nil
}

// position returns where among a crossing's claims a vehicle's claim on a connector is. It must
// have one.
func position(claims []claim, e ecs.Entity, link roads.LaneID) int {
	i := 0
	for claims[i].Entity != e || claims[i].Link != link {
		i++
	}
	return i
}

func (f *fleet) claimOf(c *car, link roads.LaneID) *claim {
	claims := f.claimsAt(link)
	return &claims[position(claims, c.Entity, link)]
}

// chain yields a vehicle's claims from the rear.
func (f *fleet) chain(c *car) iter.Seq[*claim] {
	return func(yield func(*claim) bool) {
		for link := c.Held; link != roads.NoLane; {
			k := f.claimOf(c, link)
			link = k.Onward
			if !yield(k) {
				return
			}
		}
	}
}

// release gives up a vehicle's claim on a connector, and returns the connector of its next.
func (f *fleet) release(c *car, link roads.LaneID) roads.LaneID {
	claims := f.claimsAt(link)
	at := position(claims, c.Entity, link)
	onward := claims[at].Onward
	f.claims.Remove(int(f.lanes[link].Crossing), at)
	return onward
}

// spot is where a vehicle was in the lanes' lists.
type spot struct {
	entity ecs.Entity
	lane   roads.LaneID
	index  int32
}

// find returns a vehicle that may have moved in the lists since its spot was noted, and its spot
// now. It returns nil for one that has left the lanes.
func (f *fleet) find(s spot) (*car, spot) {
	cars := f.on(s.lane)
	for i := min(int(s.index), len(cars)-1); i >= max(int(s.index)-2, 0); i-- {
		if cars[i].Entity == s.entity {
			return &cars[i], spot{s.entity, s.lane, int32(i)}
		}
	}
	return f.locate(s.entity)
}

func (f *fleet) locate(e ecs.Entity) (*car, spot) {
	motion := f.motions.Of(e)
	cars := f.on(motion.Lane)
	for i := place(cars, motion.Offset) - 1; i >= 0 && cars[i].Offset == motion.Offset; i-- {
		if cars[i].Entity == e {
			return &cars[i], spot{e, motion.Lane, int32(i)}
		}
	}
	return nil, spot{}
}

// place returns how many of a lane's vehicles have their fronts at or beyond an offset.
func place(cars []car, offset float32) int {
	low, high := 0, len(cars)
	for low < high {
		if middle := (low + high) / 2; cars[middle].Offset >= offset {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// put adds a vehicle to a lane's list.
func (f *fleet) put(c *car, lane roads.LaneID) {
	f.cars.Insert(int(lane), place(f.on(lane), c.Offset), *c)
}

// lift takes a vehicle out of its lane's list.
func (f *fleet) lift(s spot) car {
	c := f.on(s.lane)[s.index]
	f.cars.Remove(int(s.lane), int(s.index))
	return c
}

func (f *fleet) publish(c *car, lane roads.LaneID) {
	*f.motions.Of(c.Entity) = components.Motion{Lane: lane, Offset: c.Offset, Speed: c.Speed}
}

func (f *fleet) passage(c *car, lane roads.LaneID) event.Passage {
	return event.Passage{Vehicle: *f.vehicles.Of(c.Entity), Lane: lane}
}

func emptyTrail() (trail components.Trail) {
	for i := range trail.Lanes {
		trail.Lanes[i] = roads.NoLane
	}
	return trail
}

// freeTime returns the seconds that a vehicle takes over part of a lane when nothing holds it up.
func (f *fleet) freeTime(c *car, lane roads.LaneID, distance float32) float64 {
	return float64(distance / f.drivers[f.ownType(c)].cruise(f.lanes[lane].Speed, c.Factor))
}

// account returns how a vehicle's trip stands at a time.
func (f *fleet) account(c *car, lane roads.LaneID, now ecs.Time) event.Trip {
	journey := f.journeys.Of(c.Entity)
	earned := journey.Earned + f.freeTime(c, lane, c.Offset) - max(journey.Resume-now, 0).Seconds()
	trip := event.Trip{
		Vehicle: *f.vehicles.Of(c.Entity), Outcome: event.Running, From: journey.Origin, To: roads.NoRoad,
		Due: journey.Due, Departed: journey.Departed, Ended: ecs.Never,
		Distance: journey.Distance + float64(c.Offset),
		Waiting:  (ecs.Time(c.Waited+c.stood(f.world.Clock().Ticks(now))) * f.world.Clock().Step).Seconds(),
		Delay:    max((now-journey.Due).Seconds()-earned, 0),
		Reroutes: journey.Reroutes,
	}
	if journey.Directed {
		trip.Waiting, trip.Delay = 0, 0 // it is not trying to get a trip over with
	} else if !journey.Wanders {
		trip.To = f.routes.Get(journey.Route)[journey.Route.Len-1]
	}
	return trip
}

// finish ends the trip of a vehicle that has been lifted from a lane.
func (f *fleet) finish(c *car, lane roads.LaneID, outcome event.Outcome, now ecs.Time) {
	for c.Held != roads.NoLane {
		c.Held = f.release(c, c.Held)
	}
	trip := f.account(c, lane, now)
	trip.Outcome, trip.Ended = outcome, now
	f.log.Trips = append(f.log.Trips, trip)
	f.routes.Free(f.journeys.Of(c.Entity).Route)
	f.world.Despawn(c.Entity)
}
