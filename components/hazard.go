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
	Queue    // traffic that another hazard keeps standing
	Crowd    // seekers on the road
	Casualty // someone hurt, who needs a crew but closes no road
)

// String returns the kind's name in lower case.
func (k HazardKind) String() string {
	return [...]string{"wreck", "fire", "closure", "rubble", "queue", "crowd", "casualty"}[k]
}

// Severity returns the severity that a hazard of the kind has unless it is given one.
func (k HazardKind) Severity() float32 {
	return [...]float32{Wreck: 0.3, Fire: 1, Rubble: 0.3, Casualty: 0}[k]
}

// Physical reports whether the hazard wrecks what it lands on and stops everyone.
func (k HazardKind) Physical() bool { return k != Closure && !k.Soft() }

// Soft reports whether the hazard blocks nothing, and is at most a reason to take another way.
func (k HazardKind) Soft() bool { return k == Queue || k == Crowd || k == Casualty }

// Hazard is something that blocks roads, or makes them worth avoiding.
type Hazard struct {
	Kind HazardKind
	// Announced is set if every driver knows of it from the start.
	Announced bool
	// WaveThrough is set on a closure whose police let long-waiting vehicles crawl through.
	WaveThrough bool
	// Burnt is set on a wreck that has caught fire, which it does only once.
	Burnt bool
	// Severity, from 0 to 1, is how much drivers mind passing it.
	Severity float32
	// Cause is shared by the hazards that one command, or one named scripted event, placed.
	Cause        rng.Key
	Began, Until ecs.Time     // Until may be ecs.Never
	Allow        roads.Access // the classes that a closure admits
	Footprint    Footprint
}

// Burning reports whether it is the fire of a vehicle, which lies on a wreck with the same box.
func (h *Hazard) Burning() bool { return h.Kind == Fire && h.Footprint.Radius == 0 }

// Footprint is the ground that a hazard covers: a disc if Radius is positive, else a stretch of
// Lane if that is set, else a box.
type Footprint struct {
	Box    geom.Box // its Centre is set for every shape
	Z      float64  // height of the ground there, m
	Radius float64  // m

	Lane     roads.LaneID
	From, To float32 // m along Lane
}
