package bench_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/world/roads"
)

const seed = 1

func forEachSize(b *testing.B, measure func(*testing.B, workload.Traffic, *roads.Network)) {
	for _, work := range workload.Sizes() {
		b.Run(fmt.Sprint("vehicles=", work.Vehicles), func(b *testing.B) {
			grid, err := work.Network()
			require.NoError(b, err)
			b.ReportAllocs()
			measure(b, work, grid)
		})
	}
}

// settled returns a simulation in which everyone has departed, and a snapshot of it.
func settled(b *testing.B, work workload.Traffic, grid *roads.Network, workers int) (*systems.Sim, *ecs.Snapshot) {
	sim, err := work.Start(grid, seed, workers)
	require.NoError(b, err)
	b.Cleanup(sim.Close)
	require.NoError(b, workload.Advance(sim, workload.Settled))
	var snapshot ecs.Snapshot
	sim.Snapshot(&snapshot)
	return sim, &snapshot
}

// BenchmarkTick times steady ticks. It rewinds at the workload's end, so the roads never empty.
func BenchmarkTick(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, grid *roads.Network) {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprint("workers=", workers), func(b *testing.B) {
				sim, start := settled(b, work, grid, workers)
				before, updates, now := sim.Metrics().Traffic.Updates, int64(0), workload.Settled
				b.ReportAllocs()
				for b.Loop() {
					if err := sim.Step(); err != nil {
						b.Fatal(err)
					}
					if now += workload.Step; now == workload.Duration {
						b.StopTimer()
						updates, now = updates+sim.Metrics().Traffic.Updates-before, workload.Settled
						require.NoError(b, sim.Restore(start))
						b.StartTimer()
					}
				}
				updates += sim.Metrics().Traffic.Updates - before
				b.ReportMetric(float64(updates)/b.Elapsed().Seconds(), "updates/s")
			})
		}
	})
}

func BenchmarkSnapshot(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, grid *roads.Network) {
		sim, snapshot := settled(b, work, grid, 1)
		for b.Loop() {
			sim.Snapshot(snapshot)
		}
	})
}

// BenchmarkRestore rolls back by a second.
func BenchmarkRestore(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, grid *roads.Network) {
		sim, snapshot := settled(b, work, grid, 1)
		for b.Loop() {
			b.StopTimer()
			require.NoError(b, workload.Advance(sim, ecs.Second))
			b.StartTimer()
			if err := sim.Restore(snapshot); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkHash(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, grid *roads.Network) {
		sim, _ := settled(b, work, grid, 1)
		for b.Loop() {
			sim.Hash()
		}
	})
}
