package automaton_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/automaton"
	"github.com/aftermath/aftermath/world/terrain"
)

func generate(t require.TestingT, preset automaton.Preset, request gen.Request) *terrain.Grid {
	world, err := preset.Pipeline(gen.SolidLayer, 1).Run(context.Background(), request)
	require.NoError(t, err)
	return world.Solid()
}

// requirePlainResult compares a preset with a two-buffer automaton that takes one cell at a time.
func requirePlainResult(t require.TestingT, preset automaton.Preset, request gen.Request, rule func(rock bool, neighbours int) bool) {
	start := preset
	start.Steps = 0
	now := generate(t, start, request)
	for range preset.Steps {
		next := now.Clone()
		for y := preset.Margin; y < now.Height()-preset.Margin; y++ {
			for x := preset.Margin; x < now.Width()-preset.Margin; x++ {
				neighbours := 0
				for i := range 9 {
					if i != 4 && now.Solid(x+i%3-1, y+i/3-1) {
						neighbours++
					}
				}
				next.Set(x, y, rule(now.Solid(x, y), neighbours))
			}
		}
		now = next
	}
	require.True(t, now.Equal(generate(t, preset, request)))
}

func TestEveryRuleEqualsThePlainVersion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := automaton.Rule{Birth: rapid.IntRange(0, 9).Draw(t, "birth"), Survival: rapid.IntRange(0, 9).Draw(t, "survival")}
		preset := automaton.Preset{Rock: 0.5, Rule: rule, Steps: rapid.IntRange(1, 3).Draw(t, "steps"), Margin: rapid.IntRange(0, 3).Draw(t, "margin")}
		width := rapid.OneOf(rapid.IntRange(1, 200), rapid.SampledFrom([]int{63, 64, 65, 128, 129})).Draw(t, "width")
		request := gen.Request{Seed: rapid.Uint64().Draw(t, "seed"), Width: width, Height: rapid.IntRange(1, 20).Draw(t, "height")}
		requirePlainResult(t, preset, request, func(rock bool, neighbours int) bool {
			return rock && neighbours >= rule.Survival || !rock && neighbours >= rule.Birth
		})
	})
}

func TestThePresetsFollowTheirOwnRules(t *testing.T) {
	request := gen.Request{Seed: 1, Width: 131, Height: 47}
	requirePlainResult(t, automaton.Caverns(), request, func(rock bool, neighbours int) bool {
		return neighbours >= 5 || rock && neighbours >= 4
	})
	requirePlainResult(t, automaton.Warrens(), request, func(rock bool, neighbours int) bool {
		open := 8 - neighbours
		return open < 6 && (rock || open < 4)
	})
}

func TestBadSettingsAreRefused(t *testing.T) {
	for want, preset := range map[string]automaton.Preset{
		"pass noise: the chance of rock":           {Rock: 47},
		"pass automaton: birth and survival":       {Rule: automaton.Rule{Birth: 10}},
		"pass automaton: the steps and the margin": {Steps: -1},
	} {
		_, err := preset.Pipeline("layer", 1).Run(t.Context(), gen.Request{Width: 9, Height: 9})
		require.ErrorContains(t, err, want)
	}
}
