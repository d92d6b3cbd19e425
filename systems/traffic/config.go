package traffic

import (
	"errors"
	"fmt"
)

// Config tunes what all drivers have in common. One set of defaults serves every network.
type Config struct {
	// YieldMargin is the seconds that a driver who gives way leaves between clearing a conflict and
	// the arrival of traffic with priority. Less lets more through, and makes that traffic brake.
	YieldMargin float64 `json:"yield_margin"`
	// Patience is the seconds over which a driver who is refused at a junction comes to accept any
	// gap in which the others can still stop.
	Patience float64 `json:"patience"`
	// LookInterval is the seconds between a driver's looks for a better lane.
	LookInterval float64 `json:"look_interval"`
	// ChangeGain is how much faster, in m/s, another lane must promise to be.
	ChangeGain float64 `json:"change_gain"`
	// GiveUpAfter is the seconds that a driver stands in the wrong lane, or in a cycle of waiting,
	// before taking another way.
	GiveUpAfter float64 `json:"give_up_after"`
	// GridlockAfter is the seconds for which a cycle of waiting must stand to be reported.
	GridlockAfter float64 `json:"gridlock_after"`
	// CongestionMemory is the seconds over which the road speeds that routing uses are averaged.
	// Zero routes as if the roads were empty.
	CongestionMemory float64 `json:"congestion_memory"`
	// ActuationGap is the seconds within which another vehicle must be due to keep an actuated
	// signal green.
	ActuationGap float64 `json:"actuation_gap"`
	// HighwayLiking is how many times as likely a wanderer is to turn onto a highway or ramp.
	HighwayLiking float64 `json:"highway_liking"`
	// BusDwell and TaxiDwell are the mean seconds for which wandering buses and taxis halt.
	BusDwell  float64 `json:"bus_dwell"`
	TaxiDwell float64 `json:"taxi_dwell"`
	// TaxiFare is the mean metres between a wandering taxi's halts.
	TaxiFare float64 `json:"taxi_fare"`
}

// DefaultConfig returns the defaults.
func DefaultConfig() Config {
	return Config{
		YieldMargin: 1, Patience: 60, LookInterval: 2, ChangeGain: 1.2, GiveUpAfter: 30, GridlockAfter: 180,
		CongestionMemory: 120, ActuationGap: 3, HighwayLiking: 3, BusDwell: 20, TaxiDwell: 12, TaxiFare: 1500,
	}
}

// Validate reports each value that is out of its range.
func (c Config) Validate() error {
	within := func(name string, value, low, high float64) error {
		if value >= low && value <= high {
			return nil
		}
		return fmt.Errorf("%s must be from %v to %v, not %v", name, low, high, value)
	}
	// Refusals are counted in ticks up to 65,535, which at the shortest step is just over this.
	const longestWait = 1000
	return errors.Join(
		within("yield_margin", c.YieldMargin, 0, 60),
		within("patience", c.Patience, 1, longestWait),
		within("look_interval", c.LookInterval, 0.1, 3600),
		within("change_gain", c.ChangeGain, 0.1, 1000),
		within("give_up_after", c.GiveUpAfter, 1, 86400),
		within("gridlock_after", c.GridlockAfter, 1, 86400),
		within("congestion_memory", c.CongestionMemory, 0, 86400),
		within("actuation_gap", c.ActuationGap, 0, 60),
		within("highway_liking", c.HighwayLiking, 0.01, 1000),
		within("bus_dwell", c.BusDwell, 0, 86400),
		within("taxi_dwell", c.TaxiDwell, 0, 86400),
		within("taxi_fare", c.TaxiFare, 1, 1e9),
	)
}

// Wanderers is how many vehicles without a destination are kept on the roads.
type Wanderers struct{ Cars, Buses, Taxis int }
