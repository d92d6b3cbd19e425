package roads

import "github.com/aftermath/aftermath/world/geom"

// Plan describes a network as an importer or the builder knows it. [New] derives the rest.
// A JunctionID, RoadID or SignalID is an index into the plan, and means the same in the network.
type Plan struct {
	LeftHand  bool
	Junctions []Junction
	Roads     []RoadPlan
	Links     []LinkPlan
	Signals   []Signal
	BusStops  []BusStopPlan
}

// RoadPlan describes one direction of a street between two junctions.
type RoadPlan struct {
	Name       string // unique id
	Street     string // what people call it; may be empty
	From, To   JunctionID
	Class      RoadClass
	Roundabout bool       // part of a roundabout's ring
	Lanes      []LanePlan // from the kerb inwards; 1 to MaxLanes
}

// LanePlan describes a lane of a road, or a part of a connector.
type LanePlan struct {
	Name   string
	Shape  geom.Polyline // centre line; at least one point
	Length float64       // m; overrules the shape's length, unless zero
	Width  float64       // m
	Speed  float64       // limit, m/s
	Allow  Access
	// KeepFromKerb and KeepFromCentre are the classes that may not change out of this lane towards
	// that side: a solid line.
	KeepFromKerb, KeepFromCentre Access
}

// LaneRef names a lane of a plan.
type LaneRef struct {
	Road  RoadID
	Index int
}

// LinkPlan describes a connector across the junction where From ends and To begins.
type LinkPlan struct {
	From, To LaneRef
	// Parts are the lanes that make up the connector, end to end. With none, New draws a curve.
	Parts []LanePlan
	Turn  Turn
	// Rule holds where there is no signal: Go, Yield or Halt. Links that take turns, as at a
	// zipper, are all Go.
	Rule        Aspect
	Signal      SignalID // or NoSignal
	SignalIndex int      // position in each phase's Aspects
	// YieldsTo lists the links, as indexes into Plan.Links, that this one gives way to while its
	// aspect is Yield or Halt. Those whose paths it never touches are ignored.
	YieldsTo []int32
	// WaitsInside lets a yielding vehicle pull forward into the junction: as far as is clear of the
	// traffic that it yields to, and no further than the end of the first of several Parts.
	WaitsInside bool
}

// BusStopPlan describes a stretch of kerb where buses halt.
type BusStopPlan struct {
	Name     string
	Lane     LaneRef
	From, To float64 // m along the lane
}
