package bench_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// BenchmarkCarve is a small carve with its rebuild, which should cost the same on any map.
func BenchmarkCarve(b *testing.B) {
	for _, side := range workload.CaveSides() {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			work, err := workload.NewCarving(side, seed)
			require.NoError(b, err)
			b.ReportAllocs()
			var places []geom.Vec2
			for b.Loop() {
				if len(places) == 0 {
					b.StopTimer()
					places, err = work.Round()
					require.NoError(b, err)
					b.StartTimer()
				}
				if err := work.Bite(places[0]); err != nil {
					b.Fatal(err)
				}
				places = places[1:]
			}
		})
	}
}

// BenchmarkContours is the first build of a 1,024² cave: its contours and fill runs.
func BenchmarkContours(b *testing.B) {
	rock, err := workload.Cave(1024, seed)
	require.NoError(b, err)
	for b.Loop() {
		_, err := terrain.New(rock, terrain.DefaultConfig(1))
		require.NoError(b, err)
	}
}
