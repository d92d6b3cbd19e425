package bench_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/roads"
)

func BenchmarkBuildGrid(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, _ *roads.Network) {
		for b.Loop() {
			_, err := work.Network()
			require.NoError(b, err)
		}
	})
}

func BenchmarkImportRoutes(b *testing.B) {
	forEachSize(b, func(b *testing.B, work workload.Traffic, grid *roads.Network) {
		path := filepath.Join(b.TempDir(), "grid.rou.xml")
		require.NoError(b, work.WriteRoutes(path, grid, seed))
		file, err := os.Stat(path)
		require.NoError(b, err)
		b.SetBytes(file.Size())
		for b.Loop() {
			_, _, err := sumo.LoadDemand(grid, []string{path}, 0)
			require.NoError(b, err)
		}
	})
}
