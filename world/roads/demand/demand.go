// Package demand describes who wants to drive where, and when.
//
// A Demand holds no random outcomes. Types, routes and departure times that it leaves to chance are
// drawn from each vehicle's key, so one Demand serves every seed and variant of a scenario. Times are
// seconds from the start of the run.
package demand

import "github.com/aftermath/aftermath/world/roads"

// TypeID is an index into Demand.Types.
type TypeID uint16

// Demand is a set of flows and the vehicle types that they use.
type Demand struct {
	Types []VehicleType
	Flows []Flow // in any order
}

// Flow is a series of trips that are alike. A single vehicle is a flow with Spacing Once.
type Flow struct {
	// Name is unique. It is a single vehicle's id; those of a series are NAME.0, NAME.1 and so on.
	Name    string
	Types   []Choice[TypeID]
	Routes  []Choice[Route] // with none, each trip gets a random origin and destination
	Begin   float64         // s
	End     float64         // s; nobody departs at or after it; may be +Inf; unused for Once
	Spacing Spacing
	Period  float64 // s between departures, or their mean
	Count   int     // the most vehicles; zero for no limit
	Depart  Departure
	Arrive  Arrival
	Stops   []Stop // in the order served, after any of the route's own
	// SpeedFactor overrules the type's, unless it is zero.
	SpeedFactor float32
}

// Choice is one of several alternatives, picked in proportion to its weight.
type Choice[T any] struct {
	Value  T
	Weight float64
}

// Only returns the list of alternatives that always gives value.
func Only[T any](value T) []Choice[T] { return []Choice[T]{{value, 1}} }

// Spacing is how a flow's departures are spread over time.
type Spacing uint8

// The spacings.
const (
	Once      Spacing = iota // one vehicle, at Begin
	Even                     // at Begin, and every Period after
	Poisson                  // at random, Period apart on average
	Bernoulli                // each second from Begin, with a chance of 1/Period
)

// Route is the roads that a trip takes.
type Route struct {
	Roads []roads.RoadID // at least one
	// Waypoints says that Roads are only the origin, the roads to pass (those of stops included) and
	// the destination. The fastest way between them is found when the trip is due.
	Waypoints bool
	Stops     []Stop
}

// Stop is a halt on the way. The vehicle stays for Duration and at least until Until.
type Stop struct {
	Lane     roads.LaneID
	From, To float32 // m; the front halts at To, or from From on if others are in the way
	Duration float64 // s
	Until    float64 // s from the start of the run, for a flow's first vehicle; later ones shift with their departure
	Parking  bool    // the vehicle waits beside the lane, and lets traffic pass
}

// Departure says how a vehicle enters its first road. The zero value is SUMO's default.
type Departure struct {
	Lane      LaneRule
	LaneIndex int
	Place     PlaceRule
	Offset    float32 // m to the front bumper; if negative, back from the end
	Pace      SpeedRule
	Speed     float32 // m/s
}

// Arrival says where a trip ends on its last road. The zero value is the end of any lane.
type Arrival struct {
	Lane      LaneRule // GivenLane, or else any
	LaneIndex int
	Place     PlaceRule
	Offset    float32   // m; if negative, back from the end
	Pace      SpeedRule // GivenSpeed with a positive Speed to slow down to, or else any
	Speed     float32   // m/s
}

// LaneRule picks a lane among those that admit the vehicle.
type LaneRule uint8

// The lane rules.
const (
	KerbLane   LaneRule = iota // the nearest to the kerb
	GivenLane                  // LaneIndex
	RandomLane                 // any
	FreeLane                   // the one with most room
	BestLane                   // the one with most room among those that suit the route
)

// PlaceRule picks an offset on a lane.
type PlaceRule uint8

// The place rules.
const (
	UsualPlace  PlaceRule = iota // the start for a departure, the end for an arrival
	GivenPlace                   // Offset
	RandomPlace                  // anywhere
	FreePlace                    // departures only: any gap that is large enough
	LastPlace                    // departures only: close behind the last vehicle on the lane
	StopPlace                    // departures only: at its first stop
)

// SpeedRule picks a speed.
type SpeedRule uint8

// The speed rules.
const (
	GivenSpeed   SpeedRule = iota // Speed; the vehicle waits until that is safe
	RandomSpeed                   // up to its desired speed, less if that is unsafe
	MaxSpeed                      // the fastest that is safe, up to its desired speed
	DesiredSpeed                  // its desired speed; it waits until that is safe
	LimitSpeed                    // the lane's limit; it waits until that is safe
)
