// Package components declares the plain data that entities are made of, one file for each family.
package components

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// Vehicle says who a vehicle is. It never changes.
type Vehicle struct {
	Flow   int32 // index into the demand's flows, or Wanderer
	Number int32 // within its flow, or among the wanderers of its type
	Type   demand.TypeID
}

// Wanderer is the Flow of a vehicle that has no destination.
const Wanderer = -1

// Motion is where a vehicle's front bumper is. Driving writes it every tick for others to read;
// changing it moves nothing.
type Motion struct {
	Lane   roads.LaneID
	Offset float32 // m
	Speed  float32 // m/s
}

// Trail places the rest of a vehicle's body.
type Trail struct {
	// Lanes are those that the front has left, latest first, up to a NoLane. A lane change empties it.
	Lanes [8]roads.LaneID
	// Parked is set while the vehicle stands beside its lane, out of the traffic.
	Parked bool
}

// Journey is a vehicle's route and the account of its trip so far.
type Journey struct {
	Route ecs.Span // of roads, in the traffic's route pool
	// Leg is the position in Route of the road that it is on or has just left, and Reach that of the
	// last road that it has been let into.
	Leg, Reach int32
	// Distance is the metres driven, and Earned the seconds that they and its stops would have taken
	// on empty roads, less what detours added. Both are as of the start of its present lane.
	Distance, Earned float64

	Wanders bool // it has no destination, and its route is drawn a few roads ahead
	// Directed is set for a truck. Dispatch gives it its route, at whose end it halts, so drivers'
	// replanning leaves it alone.
	Directed bool
	Stops    bool // it may have halts to make
	// A trip ends EndOffset metres along its last road, on one of EndLanes (a bit for each, from the
	// kerb), at no more than EndSpeed unless that is zero.
	EndLanes            uint16
	EndOffset, EndSpeed float32

	Origin roads.RoadID
	Choice int32 // which of its flow's routes it took
	// Dropped counts the roads that have been dropped from the front of a wanderer's Route.
	Dropped int32
	// Served counts the stops that a trip has made. For a wanderer it is the roads that it had come
	// onto when it last stopped.
	Served   int32
	Reroutes int32

	Due, Departed ecs.Time
	// Resume is when it drives on from the stop that it stands at, or did from its last.
	Resume ecs.Time
}
