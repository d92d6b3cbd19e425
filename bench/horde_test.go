package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
)

const million = 1_000_000

func loose(seekers int) workload.Horde {
	return workload.Horde{Seekers: seekers, Density: workload.Loose}
}

// startHorde uses Berlin if $AFTERMATH_DATA is set, and else a cave.
func startHorde(b *testing.B, work workload.Horde, workers int) *systems.Sim {
	folder := os.Getenv("AFTERMATH_DATA")
	if folder != "" {
		folder = filepath.Join(folder, "movingai")
	}
	grid, err := workload.HordeMap(folder, seed)
	require.NoError(b, err)
	switch {
	case work.Seekers < million:
	case folder == "": // tiled caves would be sealed from each other
		grid, err = workload.Cave(3*grid.Width(), seed)
	default:
		grid, err = workload.Tiled(grid, 3)
	}
	require.NoError(b, err)
	work.Grid = grid
	sim, err := work.Start(seed, workers)
	require.NoError(b, err)
	b.Cleanup(sim.Close)
	return sim
}

// timeHorde times the workload's ticks, and rewinds at their end.
func timeHorde(b *testing.B, sim *systems.Sim) {
	var start ecs.Snapshot
	sim.Snapshot(&start)
	b.ReportAllocs()
	for b.Loop() {
		if err := sim.Step(); err != nil {
			b.Fatal(err)
		}
		if sim.Clock().Tick == start.Tick()+workload.HordeTicks {
			b.StopTimer()
			require.NoError(b, sim.Restore(&start))
			b.StartTimer()
		}
	}
	b.ReportMetric(float64(b.N*sim.Horde().Seekers.Count())/b.Elapsed().Seconds(), "updates/s")
}

func BenchmarkHorde(b *testing.B) {
	for _, seekers := range []int{10_000, 100_000} {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("seekers=%d/workers=%d", seekers, workers), func(b *testing.B) {
				timeHorde(b, startHorde(b, loose(seekers), workers))
			})
		}
	}
}

func BenchmarkHordeMillion(b *testing.B) {
	if testing.Short() {
		b.Skip("its warm-up alone takes ten seconds")
	}
	timeHorde(b, startHorde(b, loose(million), 1))
}

func BenchmarkHordeChasing(b *testing.B) {
	sim := startHorde(b, loose(10_000), 1)
	require.NoError(b, workload.Flee(sim))
	timeHorde(b, sim)
}

func BenchmarkHordeCrushed(b *testing.B) {
	timeHorde(b, startHorde(b, workload.Horde{Seekers: 10_000, Density: workload.Crushed}, 1))
}

func BenchmarkHordeSettled(b *testing.B) {
	timeHorde(b, startHorde(b, workload.Horde{Seekers: 10_000, Density: workload.Loose, Settled: true}, 1))
}

func BenchmarkHordeSnapshot(b *testing.B) {
	sim := startHorde(b, loose(10_000), 1)
	var snapshot ecs.Snapshot
	for b.Loop() {
		sim.Snapshot(&snapshot)
	}
}

// BenchmarkHordeRestore rolls back by a second of a chase.
func BenchmarkHordeRestore(b *testing.B) {
	sim := startHorde(b, loose(10_000), 1)
	require.NoError(b, workload.Flee(sim))
	var snapshot ecs.Snapshot
	sim.Snapshot(&snapshot)
	for b.Loop() {
		b.StopTimer()
		require.NoError(b, workload.Tick(sim, 60))
		b.StartTimer()
		require.NoError(b, sim.Restore(&snapshot))
	}
}
