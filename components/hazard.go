package components

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// HazardKind is what a hazard is.
type HazardKind uint8

// The hazard kinds.
const (
	Wreck HazardKind = iota
	Fire
	Closure // an order, which those already inside may drive out of
	Rubble
	Queue // traffic that another hazard keeps standing
	Crowd // seekers on the road
)

// String returns the kind's name in lower case.
func (k HazardKind) String() string {
	return [...]string{"wreck", "fire", "closure", "rubble", "queue", "crowd"}[k]
}

// Physical reports whether the hazard wrecks what it lands on and stops everyone.
func (k HazardKind) Physical() bool { return k != Closure && !k.Soft() }

// Soft reports whether the hazard blocks nothing, and is only a reason to take another way.
func (k HazardKind) Soft() bool { return k == Queue || k == Crowd }

// Hazard is something that blocks roads, or makes them worth avoiding.
type Hazard struct {
	Kind HazardKind
	// Announced is set if every driver knows of it from the start.
	Announced bool
	// Severity, from 0 to 1, is how much drivers mind passing it.
	Severity float32
	// Cause is shared by the hazards that one command, or one named scripted event, placed.
	Cause        rng.Key
	Began, Until ecs.Time     // Until may be ecs.Never
	Allow        roads.Access // the classes that a closure admits
	Footprint    Footprint
}

// Footprint is the ground that a hazard covers: a disc if Radius is positive, else a stretch of
// Lane if that is set, else a box.
type Footprint struct {
	Box    geom.Box // its Centre is set for every shape
	Z      float64  // height of the ground there, m
	Radius float64  // m

	Lane     roads.LaneID
	From, To float32 // m along Lane
}
