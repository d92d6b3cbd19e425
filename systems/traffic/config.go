package traffic

import (
	"errors"

	"github.com/aftermath/aftermath/world/input"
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

	// Avoidance lets drivers learn of hazards and take detours. Without it they only brake.
	Avoidance bool `json:"-"`
	// Sight is the metres at which a driver sees a hazard on its way.
	Sight float64 `json:"sight"`
	// ReactionMin and ReactionMax are the seconds that the most cautious and the most reckless driver
	// take to plan with what they see, and NewsMin and NewsMax to hear of what they do not.
	ReactionMin float64 `json:"reaction_min"`
	ReactionMax float64 `json:"reaction_max"`
	NewsMin     float64 `json:"news_min"`
	NewsMax     float64 `json:"news_max"`
	// Foresight is the metres ahead within which a trip plans round hazards, and a wanderer a third of that.
	Foresight float64 `json:"foresight"`
	// QueueConfirm is the seconds that a queue behind a hazard must stand to be one itself.
	QueueConfirm float64 `json:"queue_confirm"`
	// RiskFade is the seconds over which drivers stop minding a place after its hazard has gone.
	RiskFade float64 `json:"risk_fade"`
	// SearchBase, plus SearchPerVehicle for each running vehicle, is the roads that all searches for
	// detours may look at in a second. Less evens out the ticks, and makes drivers wait for their turn.
	SearchBase       float64 `json:"search_base"`
	SearchPerVehicle float64 `json:"search_per_vehicle"`
}

// DefaultConfig returns the defaults.
func DefaultConfig() Config {
	return Config{
		YieldMargin: 1, Patience: 60, LookInterval: 2, ChangeGain: 1.2, GiveUpAfter: 30, GridlockAfter: 180,
		CongestionMemory: 120, ActuationGap: 3, HighwayLiking: 3, BusDwell: 20, TaxiDwell: 12, TaxiFare: 1500,

		Avoidance: true, Sight: 120, ReactionMin: 0.5, ReactionMax: 2, NewsMin: 5, NewsMax: 15, Foresight: 1500,
		QueueConfirm: 5, RiskFade: 15, SearchBase: 8000, SearchPerVehicle: 1,
	}
}

// Validate reports each value that is out of its range.
func (c Config) Validate() error {
	// Refusals are counted in ticks up to 65,535, which at the shortest step is just over this.
	const longestWait = 1000
	return errors.Join(
		input.Within("yield_margin", c.YieldMargin, 0, 60),
		input.Within("patience", c.Patience, 1, longestWait),
		input.Within("look_interval", c.LookInterval, 0.1, 3600),
		input.Within("change_gain", c.ChangeGain, 0.1, 1000),
		input.Within("give_up_after", c.GiveUpAfter, 1, 86400),
		input.Within("gridlock_after", c.GridlockAfter, 1, 86400),
		input.Within("congestion_memory", c.CongestionMemory, 0, 86400),
		input.Within("actuation_gap", c.ActuationGap, 0, 60),
		input.Within("highway_liking", c.HighwayLiking, 0.01, 1000),
		input.Within("bus_dwell", c.BusDwell, 0, 86400),
		input.Within("taxi_dwell", c.TaxiDwell, 0, 86400),
		input.Within("taxi_fare", c.TaxiFare, 1, 1e9),
		input.Within("sight", c.Sight, 0, 10000),
		input.Within("reaction_min", c.ReactionMin, 0, 3600),
		input.Within("reaction_max", c.ReactionMax, c.ReactionMin, 3600),
		input.Within("news_min", c.NewsMin, 0, 86400),
		input.Within("news_max", c.NewsMax, c.NewsMin, 86400),
		input.Within("foresight", c.Foresight, 0, 1e6),
		input.Within("queue_confirm", c.QueueConfirm, 1, longestWait),
		input.Within("risk_fade", c.RiskFade, 1, 3600),
		input.Within("search_base", c.SearchBase, 1, 1e9),
		input.Within("search_per_vehicle", c.SearchPerVehicle, 0, 1e6),
	)
}

// Wanderers is how many vehicles without a destination are kept on the roads.
type Wanderers struct{ Cars, Buses, Taxis int }
