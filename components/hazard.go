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
	Closure
)

// String returns "wreck", "fire" or "closure".
func (k HazardKind) String() string { return [...]string{"wreck", "fire", "closure"}[k] }

// Physical reports whether the hazard wrecks what it lands on and stops everyone. The others are
// orders, which those already inside may drive out of.
func (k HazardKind) Physical() bool { return k != Closure }

// Hazard is something that blocks roads.
type Hazard struct {
	Kind HazardKind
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
