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
	Leg   int32    // position in Route of the road that it is on, or has just left
	// Turns counts the turns that a wanderer has drawn.
	Turns int32
	// Choice is which of its flow's routes it took, and Served how many of its stops it has made.
	Choice, Served int32
	Reroutes       int32
	// EndOffset is where on its last road a trip ends, in metres.
	EndOffset float32
	Origin    roads.RoadID

	Due, Departed ecs.Time
	// Resume is when it drives on from the stop that it stands at, or did from its last.
	Resume ecs.Time
	// Distance is the metres driven, and Earned the seconds that they and its stops would have taken
	// on empty roads, less what detours added. Both are as of the start of its present lane.
	Distance, Earned float64
}
