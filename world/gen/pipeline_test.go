package gen_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/gen"
)

// mark is a step that leaves a marker with its name and its first draw.
func mark(name string, needs ...string) gen.Step {
	return gen.Step{Name: name, Needs: needs, Pass: gen.PassFunc(func(c *gen.Context) error {
		c.Markers = append(c.Markers, gen.Marker{Type: name, Tags: []string{fmt.Sprint(c.Key)}})
		return nil
	})}
}

func group(name string, steps ...gen.Step) gen.Step {
	return gen.Step{Name: name, Pipeline: &gen.Pipeline{Steps: steps}}
}

func needing(step gen.Step, needs ...string) gen.Step {
	step.Needs = needs
	return step
}

func run(t *testing.T, seed uint64, steps ...gen.Step) (*gen.World, error) {
	return (&gen.Pipeline{Steps: steps}).Run(t.Context(), gen.Request{Seed: seed, Width: 9, Height: 9})
}

func markers(t *testing.T, seed uint64, steps ...gen.Step) []gen.Marker {
	world, err := run(t, seed, steps...)
	require.NoError(t, err)
	return world.Markers
}

func TestStepsRunInOrderUnlessNeededSooner(t *testing.T) {
	for want, steps := range map[string][]gen.Step{
		"a b c":     {mark("a"), group("g", mark("b")), mark("c")},
		"c a b":     {mark("a", "c"), mark("b"), mark("c")},
		"x y a":     {mark("a", "h"), group("h", mark("x"), mark("y"))},
		"a x y b z": {group("g", mark("a"), mark("b", "h/y")), group("h", mark("x"), mark("y"), mark("z", "g/b"))},
		"n x a y":   {mark("a", "h/x"), needing(group("h", mark("x"), mark("y")), "n"), mark("n")},
		"w x a y":   {mark("a", "h/i/x"), group("h", mark("w"), group("i", mark("x"), mark("y")))},
	} {
		var order []string
		for _, marker := range markers(t, 1, steps...) {
			order = append(order, marker.Type)
		}
		require.Equal(t, want, strings.Join(order, " "))
	}
}

func TestABadPipelineIsExplained(t *testing.T) {
	loop := group("loop")
	loop.Pipeline.Steps = []gen.Step{loop}
	for want, steps := range map[string][]gen.Step{
		"a needs b, which needs a":                                          {mark("a", "b"), mark("b", "a")},
		"g contains g/a, which needs g":                                     {group("g", mark("a", "g"))},
		"g/a needs g/a":                                                     {needing(group("g", mark("a")), "g/a")},
		"a needs h/y, which follows h/x, which needs a":                     {mark("a", "h/y"), group("h", mark("x", "a"), mark("y"))},
		`a needs "g/dgi", but there is no such step; did you mean "g/dig"?`: {mark("a", "g/dgi"), group("g", mark("dig"))},
		"two steps are called g/a":                                          {group("g", mark("a"), mark("a"))},
		`it cannot be called "a/b"`:                                         {mark("a/b")},
		"step a must have either a pass or a pipeline":                      {{Name: "a"}},
		"pipeline loop/loop contains itself":                                {loop},
	} {
		_, err := run(t, 1, steps...)
		require.ErrorContains(t, err, want)
	}
}

func TestEachPassHasItsOwnStream(t *testing.T) {
	plain := markers(t, 1, mark("a"), group("g", mark("a")))
	require.NotEqual(t, plain[0], plain[1])
	require.Equal(t, plain, markers(t, 1, mark("new"), mark("a"), group("g", mark("a")))[1:])
	require.NotEqual(t, plain[0], markers(t, 2, mark("a"))[0])
}

func TestAMissedPromiseReseedsOnlyItsOwnPipeline(t *testing.T) {
	var seen [][]gen.Marker
	recipe := group("recipe", mark("inner"), gen.Step{Name: "third_time", Pass: gen.Promise(func(w *gen.World) error {
		if seen = append(seen, w.Markers); len(seen) < 3 {
			return gen.Missed("try %d", len(seen))
		}
		return nil
	})})
	recipe.Pipeline.Attempts = 3
	require.Len(t, markers(t, 1, mark("outer"), recipe), 2)
	require.Equal(t, seen[0][0], seen[2][0])
	require.NotEqual(t, seen[0][1], seen[2][1])

	seen, recipe.Pipeline.Attempts = nil, 2
	_, err := run(t, 1, recipe)
	require.EqualError(t, err, "pass recipe/third_time: promise missed, in the last of 2 attempts: try 2")
}

func TestAFailureNamesItsPassAndIsNotRetried(t *testing.T) {
	cause, calls := errors.New("no room"), 0
	recipe := group("g", gen.Step{Name: "dig", Pass: gen.PassFunc(func(*gen.Context) error { calls++; return cause })})
	recipe.Pipeline.Attempts = 5
	_, err := run(t, 1, recipe)
	require.EqualError(t, err, "pass g/dig: no room")
	require.ErrorIs(t, err, cause)
	require.Equal(t, 1, calls)
}

func TestProgressIsReportedAndARunCanBeCancelled(t *testing.T) {
	pipeline := gen.Pipeline{Steps: []gen.Step{mark("a"), {Name: "long", Pass: gen.PassFunc(func(c *gen.Context) error {
		return c.Progress(1, 2)
	})}}}
	var fractions []float64
	request := gen.Request{Width: 9, Height: 9, Progress: func(p gen.Progress) { fractions = append(fractions, p.Fraction) }}
	_, err := pipeline.Run(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, []float64{0, 0.5, 0.75, 1}, slices.Compact(fractions))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request.Progress = func(p gen.Progress) {
		if p.Fraction > 0.5 {
			cancel()
		}
	}
	_, err = pipeline.Run(ctx, request)
	require.ErrorIs(t, err, context.Canceled)
	require.ErrorContains(t, err, "pass long")
}

func TestLayersCoverTheWorldAndAreFoundByName(t *testing.T) {
	world := gen.World{Width: 10, Height: 9}
	added, err := world.AddLayer("coarse", 3)
	require.NoError(t, err)
	require.Equal(t, [2]int{4, 3}, [2]int{added.Cells.Width(), added.Cells.Height()})
	_, err = world.Layer("corse")
	require.EqualError(t, err, `there is no layer "corse"; did you mean "coarse"?`)
	require.Nil(t, world.Solid())
}
