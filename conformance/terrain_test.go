//go:build conformance

package conformance_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestRealMapsAreWrittenAsTheyWereRead(t *testing.T) {
	forEachMovingAIMap(t, func(t *testing.T, folder, name string) {
		path := filepath.Join(folder, name+".map")
		original, err := os.ReadFile(path)
		require.NoError(t, err)
		grid, err := movingai.ReadMap(path)
		require.NoError(t, err)
		var written strings.Builder
		require.NoError(t, movingai.WriteMap(&written, grid))
		plain := strings.NewReplacer("T", "@", "W", "@", "S", ".").Replace(string(original))
		require.True(t, slices.Equal(strings.Fields(plain), strings.Fields(written.String())))
	})
}

func TestCarvedRealMapsEqualAFreshBuildAndHaveNoLooseEnds(t *testing.T) {
	forEachMovingAIMap(t, func(t *testing.T, folder, name string) {
		grid, err := movingai.ReadMap(filepath.Join(folder, name+".map"))
		require.NoError(t, err)
		ground, err := terrain.New(grid, terrain.DefaultConfig(1))
		require.NoError(t, err)
		size := ground.Bounds().Size()
		for bite := range uint64(2000) {
			key := rng.Seed(bite)
			_, err := ground.Carve(geom.Vec2{X: key.With(0).Between(0, size.X), Y: key.With(1).Between(0, size.Y)}, key.With(2).Between(0, 6), key)
			require.NoError(t, err)
			ground.Rebuild()
		}
		fresh, err := terrain.New(ground.Grid(), ground.Config())
		require.NoError(t, err)
		loose := map[terrain.Corner]int{} // segments that leave a corner, less those that arrive
		for id := range ground.Chunks() {
			require.Equal(t, slices.Collect(fresh.Contours(id)), slices.Collect(ground.Contours(id)))
			require.True(t, slices.Equal(fresh.Runs(id), ground.Runs(id)))
			for contour := range ground.Contours(id) {
				for from, to := range contour.Segments() {
					loose[from.Corner]++
					loose[to]--
				}
			}
		}
		for corner, count := range loose {
			require.Zero(t, count, "at %v", corner)
		}
	})
}
