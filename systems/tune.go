package systems

import "github.com/aftermath/aftermath/systems/tuning"

// newTuner collects the knobs of the families that this world has.
func (s *Sim) newTuner() *tuning.Tuner {
	tuner := tuning.New(s.world)
	s.hazards.Offer(&tuner.Board)
	if len(s.network.Roads) > 0 {
		s.traffic.Offer(&tuner.Board)
	}
	if s.land.ground != nil {
		s.land.horde.Offer(&tuner.Board)
		s.land.ground.Offer(&tuner.Board)
	}
	return tuner
}

// Tuning returns the values that a tune command can change. Add a config to it before the first tick to
// have that tuned, saved and recorded too.
func (s *Sim) Tuning() *tuning.Board { return &s.inbox.tuner.Board }
