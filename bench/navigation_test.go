package bench_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
)

func loadNavigation(b *testing.B, name string) *workload.Navigation {
	folder := os.Getenv("AFTERMATH_DATA")
	if folder == "" {
		b.Skip("AFTERMATH_DATA must name a folder that holds movingai/" + name + ".map")
	}
	work, err := workload.LoadNavigation(filepath.Join(folder, "movingai"), name, seed)
	require.NoError(b, err)
	return work
}

// BenchmarkPaths answers all of a map's problems in an operation.
func BenchmarkPaths(b *testing.B) {
	for _, name := range workload.PathMaps() {
		b.Run(name, func(b *testing.B) {
			work := loadNavigation(b, name)
			finder, expanded := work.Map.NewFinder(), 0
			for b.Loop() {
				for _, problem := range work.Problems {
					expanded += finder.Find(problem.Start, problem.Goal, 0).Expanded
				}
			}
			paths := float64(b.N * len(work.Problems))
			b.ReportMetric(float64(b.Elapsed().Microseconds())/paths, "µs/path")
			b.ReportMetric(float64(expanded)/paths, "corners/path")
		})
	}
}

// BenchmarkPathAfterCarve mends one bite, carves another and finds a path in an operation.
func BenchmarkPathAfterCarve(b *testing.B) {
	for _, name := range workload.PathMaps() {
		b.Run(name, func(b *testing.B) {
			work := loadNavigation(b, name)
			finder, key := work.Map.NewFinder(), rng.Seed(seed)
			for b.Loop() {
				require.NoError(b, work.MoveBite())
				key = key.With(1)
				problem := work.Problems[key.Below(len(work.Problems))]
				finder.Find(problem.Start, problem.Goal, 0)
			}
		})
	}
}

func forEachBlockSize(b *testing.B, run func(*testing.B, *workload.Navigation, *nav.Field)) {
	for _, block := range []int{1, 3} {
		b.Run(fmt.Sprint("block=", block), func(b *testing.B) {
			work, config := loadNavigation(b, workload.FieldMap), nav.DefaultFieldConfig()
			config.Block = block
			field, err := work.Map.NewField(config)
			require.NoError(b, err)
			field.Update(work.Map.Centre(work.Target()), math.Inf(1))
			run(b, work, field)
		})
	}
}

func BenchmarkFieldFlood(b *testing.B) {
	forEachBlockSize(b, func(b *testing.B, work *workload.Navigation, field *nav.Field) {
		for b.Loop() {
			field.Update(geom.Vec2{}, -1)
			field.Update(work.Map.Centre(work.Target()), math.Inf(1))
		}
	})
}

// BenchmarkFieldRepair mends one bite and carves another in an operation, and repairs the field.
func BenchmarkFieldRepair(b *testing.B) {
	forEachBlockSize(b, func(b *testing.B, work *workload.Navigation, field *nav.Field) {
		for b.Loop() {
			require.NoError(b, work.MoveBite())
			field.Update(work.Map.Centre(work.Target()), math.Inf(1))
		}
	})
}

// BenchmarkFieldGuide asks about a crowd's worth of places in an operation: again and again, or each
// time on a field that has just been flooded.
func BenchmarkFieldGuide(b *testing.B) {
	const crowd, spread = 10_000, 120
	for _, first := range []bool{false, true} {
		b.Run(fmt.Sprint("first=", first), func(b *testing.B) {
			forEachBlockSize(b, func(b *testing.B, work *workload.Navigation, field *nav.Field) {
				target, places := work.Map.Centre(work.Target()), make([]geom.Vec2, crowd)
				for i := range places {
					key := rng.Seed(seed).With(uint64(i))
					places[i], _ = work.Map.Nearest(target.Add(geom.Vec2{X: key.Between(-spread, spread), Y: key.With(1).Between(-spread, spread)}))
				}
				for b.Loop() {
					if first {
						b.StopTimer()
						field.Update(target, -1)
						field.Update(target, 3*spread)
						b.StartTimer()
					}
					for _, place := range places {
						field.Guide(place)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*crowd), "ns/guide")
			})
		})
	}
}
