package search_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/search"
	"github.com/aftermath/aftermath/world/rng"
)

// relax returns the distances from some sources, by improving them until none changes.
func relax(bounds image.Rectangle, cost search.Cost, sources []image.Point) map[image.Point]int {
	distances := map[image.Point]int{}
	for _, source := range sources {
		distances[source] = 0
	}
	for changed := true; changed; {
		changed = false
		for cell := range gen.Points(bounds) {
			for _, side := range search.Sides {
				before, reached := distances[cell.Add(side)]
				if now, known := distances[cell]; reached && cost(cell) >= 0 && (!known || before+cost(cell) < now) {
					distances[cell], changed = before+cost(cell), true
				}
			}
		}
	}
	return distances
}

func TestDistancesAndPathsAreCheapestThoughSourcesComeLate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 12).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height")
		key := rng.Seed(rapid.Uint64().Draw(t, "seed"))
		cost := func(cell image.Point) int { return key.With(uint64(cell.Y*width+cell.X)).Below(6) - 1 }
		s := search.New(width, height, cost)
		s.Add(image.Point{})
		for range s.Nearest() {
			break
		}
		s.Reset()

		var sources []image.Point
		found := map[image.Point]int{}
		for _, patience := range []int{3, 20, width * height * 3} {
			source := image.Pt(rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, height-1).Draw(t, "y"))
			sources = append(sources, source)
			s.Add(source)
			for cell, distance := range s.Nearest() {
				found[cell] = distance
				if patience--; patience == 0 {
					break
				}
			}
		}
		require.Equal(t, relax(image.Rect(0, 0, width, height), cost, sources), found)
		for cell := range gen.Points(image.Rect(0, 0, width, height)) {
			path, sum := s.Path(cell), 0
			for i := 1; i < len(path); i++ {
				require.Contains(t, search.Sides, path[i].Sub(path[i-1]))
				sum += cost(path[i-1])
			}
			require.Equal(t, found[cell], sum)
		}
	})
}
