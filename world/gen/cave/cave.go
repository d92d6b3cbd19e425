// Package cave is the recipe for a sealed cave of one piece, with pillars of rock standing in it.
package cave

import (
	"context"
	"fmt"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/automaton"
	"github.com/aftermath/aftermath/world/gen/mask"
)

// The default size, and the least, in cells.
const (
	DefaultWidth  = 480
	DefaultHeight = 270
	MinSide       = 64
)

// MaxAttempts is the largest [Recipe.Attempts].
const MaxAttempts = 1000

// CoarseLayer names the layer in which the caverns take shape.
const CoarseLayer = "coarse"

// RegionKind is the kind of the cave's one region.
const RegionKind = "cave"

// Config is a recipe with a size.
type Config struct {
	Width, Height int // in cells
	Recipe
}

// Recipe is how caves are made, at any size.
type Recipe struct {
	automaton.Preset         // run on the coarse layer, in whose cells its margin is counted
	Coarseness       int     // larger makes wider caverns
	Smoothing        int     // steps of the automaton at full resolution
	MinIsland        int     // smaller masses of rock are removed, in cells
	TunnelWidth      int     // in cells
	MinOpen, MaxOpen float64 // the promised fraction of open cells; tunnels are dug to reach the least
	Attempts         int
}

// DefaultConfig returns the usual cave.
func DefaultConfig() Config {
	return Config{DefaultWidth, DefaultHeight, Recipe{
		Preset: automaton.Caverns(), Coarseness: 3, Smoothing: 1, MinIsland: 80, TunnelWidth: 5,
		MinOpen: 0.30, MaxOpen: 0.65, Attempts: 100,
	}}
}

// Generate makes a cave. Its rock is [gen.World.Solid].
func Generate(ctx context.Context, seed uint64, config Config) (*gen.World, error) {
	return config.Pipeline().Run(ctx, gen.Request{Seed: seed, Width: config.Width, Height: config.Height})
}

// Pipeline returns the recipe's steps, to be run, changed or nested.
func (r Recipe) Pipeline() *gen.Pipeline {
	const solid = gen.SolidLayer
	rim := max(r.Margin, 1)
	return &gen.Pipeline{Attempts: r.Attempts, Steps: []gen.Step{
		{Name: "settings", Pass: gen.PassFunc(r.validate)},
		{Name: "caverns", Pipeline: r.Preset.Pipeline(CoarseLayer, r.Coarseness)},
		{Name: "upscale", Pass: mask.Upscale{From: CoarseLayer, To: solid}},
		{Name: "smooth", Pass: automaton.Pass{Layer: solid, Rule: r.Rule, Steps: r.Smoothing}},
		{Name: "seal", Pass: mask.Seal{Layer: solid, Margin: rim}},
		{Name: "tunnel", Pass: mask.Tunnel{Layer: solid, Until: r.MinOpen, Width: r.TunnelWidth, Margin: rim}},
		{Name: "remove_islands", Pass: mask.RemoveIslands{Layer: solid, Under: r.MinIsland}},
		{Name: "keep_largest", Pass: mask.KeepLargest{Layer: solid, Kind: RegionKind}},
		{Name: "open_fraction", Pass: promise(r.openFraction)},
		{Name: "rock_masses", Pass: promise(r.rockMasses)},
		{Name: "one_region", Pass: promise(oneRegion)},
		{Name: "sealed_rim", Pass: promise(sealedRim)},
	}}
}

// validate checks the settings that no other pass does.
func (r Recipe) validate(c *gen.Context) error {
	switch {
	case min(c.Width, c.Height) < MinSide:
		return fmt.Errorf("a cave needs at least %d cells a side, not %d×%d", MinSide, c.Width, c.Height)
	case !(0 <= r.MinOpen && r.MinOpen <= r.MaxOpen && r.MaxOpen <= 1):
		return fmt.Errorf("the open fraction must be a range within 0 to 1, not %v to %v", r.MinOpen, r.MaxOpen)
	case r.Attempts < 1 || r.Attempts > MaxAttempts:
		return fmt.Errorf("the attempts must be from 1 to %d, not %d", MaxAttempts, r.Attempts)
	}
	return nil
}
