// Package event declares what a simulation reports. Mechanics append to the tick's [Log]; metrics,
// outputs and viewers read it.
package event

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// Log holds the events of one tick, in an order that is the same in every run. The next tick
// reuses its slices.
type Log struct {
	HazardsBegun []Hazard
	HazardsEnded []Hazard
	Departures   []Passage
	Entries      []Passage // a vehicle's front came onto a road from a junction
	Exits        []Passage // a vehicle's front left a road for a junction
	Stops        []Passage // a vehicle began a halt at a bus stop or the kerb
	Reroutes     []Passage // a vehicle that could not go on took another way
	Trips        []Trip    // a vehicle's trip ended, in whatever way
	Collisions   []Collision
	Gridlocks    []Gridlock

	Terrain
}

// Reserve makes room for the events that a number of vehicles raise in a busy tick, so that the log
// does not go on growing with each new record.
func (l *Log) Reserve(vehicles int) {
	const least = 32
	for _, passages := range [...]*[]Passage{&l.Departures, &l.Entries, &l.Exits, &l.Stops, &l.Reroutes} {
		if room := vehicles/8 + least; cap(*passages) < room {
			*passages = slices.Grow(*passages, 2*room)
		}
	}
	if room := vehicles/64 + least; cap(l.Trips) < room {
		l.Trips = slices.Grow(l.Trips, 2*room)
	}
}

// Reset empties the log and keeps its memory.
func (l *Log) Reset() {
	*l = Log{
		Terrain: l.emptied(),

		HazardsBegun: l.HazardsBegun[:0], HazardsEnded: l.HazardsEnded[:0],
		Departures: l.Departures[:0], Entries: l.Entries[:0], Exits: l.Exits[:0], Stops: l.Stops[:0],
		Reroutes: l.Reroutes[:0], Trips: l.Trips[:0], Collisions: l.Collisions[:0], Gridlocks: l.Gridlocks[:0],
	}
}

// Hazard reports a hazard as it began or ended.
type Hazard struct {
	Key rng.Key
	components.Hazard
}

// Passage reports something that a vehicle did on a lane.
type Passage struct {
	Vehicle components.Vehicle
	Lane    roads.LaneID
}

// Outcome is how a trip stands.
type Outcome uint8

// The outcomes. The first two are those of a trip that has not ended.
const (
	Waiting    Outcome = iota // for a gap to depart in
	Running                   //
	Arrived                   //
	Unroutable                // there is no way to its destination, so it never departed
	Wrecked                   // a hazard landed on it
	Recycled                  // a wanderer drove off the edge of the map
)

// String returns the outcome in lower case.
func (o Outcome) String() string {
	return [...]string{"waiting", "running", "arrived", "unroutable", "wrecked", "recycled"}[o]
}

// Trip is the account of one vehicle's trip.
type Trip struct {
	Vehicle  components.Vehicle
	Outcome  Outcome
	From, To roads.RoadID // To is NoRoad for a wanderer
	// Departed and Ended are ecs.Never until they happen.
	Due, Departed, Ended ecs.Time
	Distance             float64 // m
	Waiting              float64 // s under 0.1 m/s, apart from its stops
	Delay                float64 // s lost against free flow since it was due
	Reroutes             int32
}

// Collision reports a vehicle that has come to overlap another.
type Collision struct {
	Vehicle, Other components.Vehicle
	Lane           roads.LaneID
}

// Gridlock reports a cycle of waiting that could not be broken.
type Gridlock struct {
	Vehicles int
	Lanes    []roads.LaneID // in the order in which they wait for each other
}
