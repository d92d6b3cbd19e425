package scenarios_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/cave"
)

func TestACaveInAFileIsTheDefaultRecipe(t *testing.T) {
	want, err := cave.Generate(t.Context(), 5, cave.DefaultConfig())
	require.NoError(t, err)
	got, err := scenarios.Generate(t.Context(), "cave", scenarios.Set("seed", "5"))
	require.NoError(t, err)
	require.True(t, want.Solid().Equal(got.Solid()))
}

func TestThePipelineInTheManualJoinsItsPockets(t *testing.T) {
	manual, err := os.ReadFile("../docs/generation.md")
	require.NoError(t, err)
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1]
	world, err := scenarios.Generate(t.Context(), write(t, "warrens.yaml", string(example)))
	require.NoError(t, err)
	require.True(t, world.Solid().Sealed())
	require.Len(t, gen.FindRegions(world.Solid(), false), 1)
}

func TestABadPipelineNamesItsLineAndCause(t *testing.T) {
	for passes, want := range map[string]string{
		"{name: a}":                                                ":5: world.pipeline.passes.a: give one of cave, noise",
		"{name: a, seal: {}, cave: {}}":                            ":5: world.pipeline.passes.a: give one of cave, noise",
		"{name: a, seal: {}}":                                      `:2: world.pipeline: pass a: there is no layer "solid"`,
		"{name: a, noise: {rock: 1, layer: b}}":                    `:2: world.pipeline: no pass adds the layer "solid"`,
		"{name: a, noise: {rock: 1, coarseness: 2}}":               `:2: world.pipeline: the layer "solid" is left coarse`,
		"{name: a, cave: {}}, {name: b, seal: {}, needs: a/smoth}": `did you mean "a/smooth"?`,
	} {
		file := write(t, "bad.yaml", "world:\n  pipeline:\n    width: 64\n    height: 64\n    passes: ["+passes+"]\n")
		_, err := scenarios.Generate(t.Context(), file)
		require.ErrorContains(t, err, want)
	}
}
