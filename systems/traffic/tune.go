package traffic

import "github.com/aftermath/aftermath/systems/tuning"

// tuned runs a function that derives values from the config: now, and again whenever that changes.
func (f *fleet) tuned(derive func()) {
	f.derivations = append(f.derivations, derive)
	derive()
}

// Offer puts the config on a board.
func (t *Traffic) Offer(board *tuning.Board) {
	config := t.spawning.planner.config
	board.Add("tuning.traffic", config, func() error { return config.Validate() }, func() {
		for _, derive := range t.fleet.derivations {
			derive()
		}
	})
}
