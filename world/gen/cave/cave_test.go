package cave_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/cave"
)

func TestCavesKeepTheirPromises(t *testing.T) {
	pipeline := cave.DefaultConfig().Pipeline()
	for _, size := range [][2]int{{480, 270}, {64, 64}, {65, 67}, {64, 900}, {300, 200}} {
		for seed := range uint64(25) {
			world, err := pipeline.Run(t.Context(), gen.Request{Seed: seed, Width: size[0], Height: size[1]})
			require.NoError(t, err)
			rock := world.Solid()
			require.True(t, rock.Sealed())
			require.Len(t, gen.FindRegions(rock, false), 1)
			require.Equal(t, rock.CountOpen(), world.Regions[0].Size)
			masses, open := gen.FindRegions(rock, true), float64(rock.CountOpen())/float64(size[0]*size[1])
			for _, mass := range masses {
				require.GreaterOrEqual(t, mass.Size, 80)
			}
			require.InDelta(t, 0.475, open, 0.175)
			if size[0] == cave.DefaultWidth {
				require.InDelta(t, 0.51, open, 0.06)
				require.InDelta(t, 22.5, len(masses), 7.5)
			}
		}
	}
}

func TestAReusedPipelineEqualsAFreshOne(t *testing.T) {
	config := cave.DefaultConfig()
	pipeline := config.Pipeline()
	for seed := range uint64(8) {
		config.Width = 64 + 30*int(seed)
		fresh, err := cave.Generate(t.Context(), seed, config)
		require.NoError(t, err)
		reused, err := pipeline.Run(t.Context(), gen.Request{Seed: seed, Width: config.Width, Height: config.Height})
		require.NoError(t, err)
		require.Equal(t, fresh, reused)
	}
}

func TestAnImpossibleCaveSaysWhy(t *testing.T) {
	for want, spoil := range map[string]func(*cave.Config){
		"at least 64 cells a side, not 63×270":                               func(c *cave.Config) { c.Width = 63 },
		"each side must be from 1 to 16384":                                  func(c *cave.Config) { c.Height = 1 << 30 },
		"the open fraction must be a range":                                  func(c *cave.Config) { c.MinOpen = math.NaN() },
		"pass caverns/noise: the coarseness":                                 func(c *cave.Config) { c.Coarseness = 0 },
		"the attempts must be from 1 to 1000":                                func(c *cave.Config) { c.Attempts = 0 },
		"in the last of 3 attempts: 0.0% of the cave is open, not 30 to 65%": func(c *cave.Config) { c.Rock, c.Attempts = 1, 3 },
	} {
		config := cave.DefaultConfig()
		spoil(&config)
		_, err := cave.Generate(t.Context(), 1, config)
		require.ErrorContains(t, err, want)
	}
}
