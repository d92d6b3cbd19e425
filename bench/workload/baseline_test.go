package workload_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestBaselineAndFinderAgree(t *testing.T) {
	const side = 128
	cell := func(key rng.Key) image.Point { return image.Pt(key.Below(side), key.With(1).Below(side)) }
	grid, err := terrain.NewGrid(side, side)
	require.NoError(t, err)
	for i := range uint64(side * side / 3) {
		rock := cell(rng.Seed(1).With(i))
		grid.Set(rock.X, rock.Y, true)
	}
	m, err := nav.NewMap(grid, terrain.Frame{Cell: 1}, 0)
	require.NoError(t, err)
	baseline, finder := workload.NewBaseline(grid), m.NewFinder()
	for i := range uint64(200) {
		from, to := cell(rng.Seed(2).With(i)), cell(rng.Seed(3).With(i))
		length, path := baseline.Path(from, to), finder.Find(from, to, 0)
		require.Equal(t, math.IsInf(length, 1), path.Outcome == nav.NoRoute)
		if path.Outcome == nav.Found {
			require.InDelta(t, length, path.Length, 1e-6)
		}
	}
}
