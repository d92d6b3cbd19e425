package workload

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/roads"
)

// Start returns the workload on a grid at time zero, with every setting at its default.
func (t Traffic) Start(grid *roads.Network, seed uint64, workers int) (*systems.Sim, error) {
	return systems.New(systems.Config{
		Seed: seed, Step: Step, Workers: workers,
		Roads: grid, Demand: t.Demand(grid, seed), Traffic: traffic.DefaultConfig(),
	})
}

// Advance steps a workload on by a span of time.
func Advance(sim *systems.Sim, span ecs.Time) error { return Tick(sim, int(span/Step)) }
