package ground

import (
	"cmp"

	"github.com/aftermath/aftermath/systems/tuning"
)

// Offer puts the terrain's tuning on a board.
func (g *Ground) Offer(board *tuning.Board) {
	config := g.terrain.Config()
	//nolint:gocritic // a method value would validate a copy made now
	board.Add("tuning.terrain", &config, func() error { return config.Validate() }, func() {
		g.err = cmp.Or(g.err, g.terrain.Tune(config))
	})
}
