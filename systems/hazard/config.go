package hazard

import (
	"errors"

	"github.com/aftermath/aftermath/world/input"
)

// Config tunes what hazards do once they are placed.
type Config struct {
	// BurnTime is the mean seconds after which a vehicle has burnt out.
	BurnTime float64 `json:"burn_time"`
	// SpreadTime is the mean seconds that a fire takes to set light to a vehicle close to it.
	SpreadTime float64 `json:"spread_time"`
	// SpreadDistance is the widest gap, in metres, that a fire jumps. With zero it does not spread.
	SpreadDistance float64 `json:"spread_distance"`
	// FireStandoff is the metres that drivers keep from a fire, if they can stop in time.
	FireStandoff float64 `json:"fire_standoff" tune:"fixed"`
	// CasualtyChance is the chance that a vehicle wrecked in traffic leaves a casualty.
	CasualtyChance float64 `json:"casualty_chance"`
	// WaveAfter is the seconds that a vehicle stands at a closure before the police wave it through,
	// and WaveSpeed the m/s at which it then crawls.
	WaveAfter float64 `json:"wave_after" tune:"fixed"`
	WaveSpeed float64 `json:"wave_speed" tune:"fixed"`
}

// DefaultConfig returns the defaults.
func DefaultConfig() Config {
	return Config{BurnTime: 300, SpreadTime: 45, SpreadDistance: 2, FireStandoff: 4, CasualtyChance: 0.5, WaveAfter: 45, WaveSpeed: 2.5}
}

// Validate reports each value that is out of its range.
func (c Config) Validate() error {
	return errors.Join(
		input.Within("burn_time", c.BurnTime, 1, 86400),
		input.Within("spread_time", c.SpreadTime, 2, 86400),
		input.Within("spread_distance", c.SpreadDistance, 0, 100),
		input.Within("fire_standoff", c.FireStandoff, 0, 100),
		input.Within("casualty_chance", c.CasualtyChance, 0, 1),
		input.Within("wave_after", c.WaveAfter, 1, 86400),
		input.Within("wave_speed", c.WaveSpeed, 0.5, 15),
	)
}
