// Package measure turns a simulation's events and state into figures. It never changes the world.
package measure

// Metrics is the figures of a run so far. The JSON names are those of summaries and expressions.
type Metrics struct {
	Traffic Traffic                `json:"traffic"`
	Hazards Hazards                `json:"hazards"`
	Horde   Horde                  `json:"horde"`
	Player  Player                 `json:"player"`
	Terrain Terrain                `json:"terrain"`
	Probes  map[string]ProbeResult `json:"probes"`
}

// Traffic is the figures of all vehicles. Loaded is always Arrived + Running + Waiting +
// Unroutable + Removed. A mean over nothing is nil.
type Traffic struct {
	Loaded     int64 `json:"loaded"` // due so far
	Arrived    int64 `json:"arrived"`
	Running    int64 `json:"running"`
	Waiting    int64 `json:"waiting"` // for a gap to depart in
	Unroutable int64 `json:"unroutable"`
	Removed    int64 `json:"removed"` // wrecked or recycled
	Wrecked    int64 `json:"wrecked"`

	MeanDuration *float64 `json:"mean_duration_s"` // of arrived trips, from their departure
	MeanWaiting  *float64 `json:"mean_waiting_s"`  // of arrived trips, under 0.1 m/s
	Delay        float64  `json:"delay_s"`         // against free flow, of every vehicle due
	MeanSpeed    *float64 `json:"mean_speed_mps"`  // of those running now
	Standing     int64    `json:"standing"`        // running, but now under 0.1 m/s

	Stops       int64 `json:"stops"` // halts made at bus stops and the kerb
	LaneChanges int64 `json:"lane_changes"`
	Reroutes    int64 `json:"reroutes"`
	SearchNodes int64 `json:"search_nodes"`
	Collisions  int64 `json:"collisions"`
	Gridlocked  int64 `json:"gridlocked"` // now in a lasting cycle of waiting
	Updates     int64 `json:"updates"`    // running vehicles, summed over ticks
}

// Hazards counts hazard entities.
type Hazards struct {
	Begun  int64 `json:"begun"`
	Active int64 `json:"active"`
}

// ProbeResult is what a probe saw within its window.
type ProbeResult struct {
	Seekers    int64 `json:"seekers"`     // in its area at the latest tick of the window
	MaxSeekers int64 `json:"max_seekers"` // the most there at once

	Entered  int64   `json:"entered"`   // vehicles that drove onto its roads, or departed on them
	Passed   int64   `json:"passed"`    // vehicles that drove off the end of its roads, or arrived on them
	MaxQueue int64   `json:"max_queue"` // most vehicles under 0.1 m/s at once
	Stopped  float64 `json:"stopped_s"` // vehicle-seconds under 0.1 m/s
}
