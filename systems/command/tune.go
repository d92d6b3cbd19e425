package command

import "github.com/aftermath/aftermath/world/rng"

// Tune changes one tuning value for the rest of the run.
type Tune struct {
	// Knob is rng.Name of the value's key in a scenario file, such as "tuning.traffic.patience" or
	// "weapons.shotgun.pellets".
	Knob  rng.Key
	Value float64 // 0 or 1 for a switch
}

func (Tune) isCommand() {}
