package rng_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aftermath/aftermath/world/rng"
)

const draws = 100_000

func TestDistributions(t *testing.T) {
	for name, c := range map[string]struct {
		draw           func(rng.Key) float64
		mean, variance float64
	}{
		"Float":       {rng.Key.Float, 0.5, 1.0 / 12},
		"Float32":     {func(k rng.Key) float64 { return float64(k.Float32()) }, 0.5, 1.0 / 12},
		"Below":       {func(k rng.Key) float64 { return float64(k.Below(3)) }, 1, 2.0 / 3},
		"Exponential": {rng.Key.Exponential, 1, 1},
		"Normal":      {rng.Key.Normal, 0, 1},
	} {
		var sum, squares, neighbours float64
		key := rng.Seed(1).For(name)
		for i := range uint64(draws) {
			x := c.draw(key.With(i)) - c.mean
			sum, squares, neighbours = sum+x, squares+x*x, neighbours+x*(c.draw(key.With(i+1))-c.mean)
		}
		assert.InDelta(t, 0, sum/draws, 0.01, name)
		assert.InEpsilon(t, c.variance, squares/draws, 0.03, name)
		assert.InDelta(t, 0, neighbours/squares, 0.01, "%s: one draw says nothing of the next", name)
	}
}

func TestKeysDependOnEveryPartAndItsOrder(t *testing.T) {
	seen := map[rng.Key]bool{}
	for seed := range uint64(20) {
		for _, purpose := range []string{"turn", "fare"} {
			for a := range uint64(20) {
				for b := range uint64(20) {
					seen[rng.Seed(seed).For(purpose).With(a).With(b)] = true
				}
			}
		}
	}
	assert.Len(t, seen, 20*2*20*20)
}

func TestPickFollowsTheWeights(t *testing.T) {
	weights := []float64{1, 0, 3, -2}
	counts := make([]float64, len(weights))
	for i := range uint64(draws) {
		counts[rng.Seed(i).Pick(len(weights), func(i int) float64 { return weights[i] })] += 1.0 / draws
	}
	assert.InDeltaSlice(t, []float64{0.25, 0, 0.75, 0}, counts, 0.005)
	assert.Zero(t, counts[1]+counts[3])
	assert.Equal(t, -1, rng.Seed(1).Pick(3, func(int) float64 { return 0 }))
}
