package format

import "github.com/aftermath/aftermath/scenarios/document"

// Traffic is who drives. Its parts add up.
type Traffic struct {
	// SUMO route files.
	Demand []document.Path `json:"demand" most:"1000"`
	// Cars that wander with no destination, kept at this number; auto gives 4 to a kilometre of lane.
	Cars Population `json:"cars"`
	// Wandering buses, which halt at bus stops.
	Buses int `json:"buses" min:"0" max:"5000000"`
	// Wandering taxis, which halt at the kerb.
	Taxis int `json:"taxis" min:"0" max:"5000000"`
	// Trips between random origins and destinations.
	Trips *Trips `json:"trips"`
	// Kinds of vehicle for flows to use.
	Types []VehicleType `json:"types" most:"1000"`
	// Series of like trips.
	Flows []Flow `json:"flows" most:"100000"`
	// Drivers learn of hazards and go round them, by default. With false they brake, but never learn or detour.
	Avoidance *bool `json:"avoidance"`
}

// Trips is seeded demand.
type Trips struct {
	// Mean departures an hour, at random times.
	PerHour float64 `json:"per_hour" required:"" min:"0" max:"3600000"`
	Window
}

// Window is when a series of trips departs.
type Window struct {
	// When departures start.
	Begin Duration `json:"begin,omitzero"`
	// When they stop; by default, never.
	End *Duration `json:"end"`
}

// VehicleType is a kind of vehicle with its driver. What is left out is as for its class.
type VehicleType struct {
	// Its id.
	Name string `json:"name" required:""`
	// Its vehicle class, which says where it may drive.
	Class Class `json:"class" default:"passenger"`
	// Metres.
	Length *float32 `json:"length" min:"1" max:"50"`
	// Metres.
	Width *float32 `json:"width" above:"0" max:"5"`
	// Metres left to the vehicle ahead when standing.
	MinGap *float32 `json:"min_gap" min:"0" max:"50"`
	// m/s.
	MaxSpeed *float32 `json:"max_speed" above:"0" max:"100"`
	// m/s².
	Accel *float32 `json:"accel" min:"0.1" max:"20"`
	// The hardest braking that the driver plans for, m/s².
	Decel *float32 `json:"decel" min:"0.5" max:"20"`
	// Seconds of headway.
	Tau *float32 `json:"tau" above:"0" max:"10"`
	// Dawdling, from 0 for none to 1.
	Sigma *float32 `json:"sigma" min:"0" max:"1"`
	// The mean of its drivers' speeds, as a multiple of the limit.
	SpeedFactor *float32 `json:"speed_factor" min:"0.2" max:"2"`
	// The standard deviation of that multiple.
	SpeedDeviation *float32 `json:"speed_deviation" min:"0" max:"1"`
}

// Flow is one trip, or a series of like trips.
type Flow struct {
	// Its vehicles are NAME.0, NAME.1 and so on, or a single one NAME. By default, flow0, flow1...
	Name string `json:"name"`
	// The road where trips start. They take the fastest way from it.
	From string `json:"from"`
	// The road where they end.
	To string `json:"to"`
	// Roads to pass on the way, in order.
	Via []string `json:"via" most:"10000"`
	// Every road of the way, instead of from, to and via.
	Route []string `json:"route" most:"100000"`
	// Departures an hour. Without it, there is one vehicle, at begin.
	PerHour *float64 `json:"per_hour" min:"0" max:"3600000"`
	// Departures are at random times, not evenly spaced.
	Random bool `json:"random,omitzero"`
	Window
	// The most vehicles.
	Count int `json:"count,omitzero" min:"1" max:"100000000"`
	// One of traffic.types, a type from a SUMO file, or a vehicle class.
	Type string `json:"type" default:"passenger"`
	// The lane to start in: kerb, random, free, best, or a number from 0 at the kerb.
	DepartLane DepartLane `json:"depart_lane" default:"best"`
	// The speed to start at: random, max (the fastest that is safe), desired, limit, or m/s.
	DepartSpeed DepartSpeed `json:"depart_speed" default:"max"`
	// Halts on the way, in order.
	Stops []Stop `json:"stops" most:"1000"`
}

// Stop is a halt at a bus stop, or at the kerb of a road.
type Stop struct {
	// The bus stop.
	BusStop string `json:"bus_stop"`
	// The road, instead of a bus stop.
	Road string `json:"road"`
	// Where the front halts, in metres along the road; by default, half way.
	Offset *float32 `json:"offset" min:"0"`
	// How long the vehicle stays.
	For Duration `json:"for" required:""`
	// It waits beside the lane, and lets traffic pass.
	Parking bool `json:"parking,omitzero"`
}
