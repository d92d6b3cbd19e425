package scenarios

import (
	"cmp"
	"context"
	"slices"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/automaton"
	"github.com/aftermath/aftermath/world/gen/cave"
	"github.com/aftermath/aftermath/world/gen/mask"
)

// generate fills Generated, if the world has a generator that has not yet run.
func (s *Scenario) generate() error { return s.generateUntil(context.Background()) }

func (s *Scenario) generateUntil(ctx context.Context) error {
	switch spec := &s.Spec.World; {
	case s.Generated != nil:
	case spec.Cave != nil && spec.Pipeline != nil:
		return s.errorf(spec, "give cave or pipeline, not both; null takes away one that comes from a base")
	case spec.Cave != nil:
		return s.runPipeline(ctx, spec.Cave, recipeOf(&spec.Cave.CaveRecipe).Pipeline(), spec.Cave.Width, spec.Cave.Height)
	case spec.Pipeline != nil:
		pipeline, err := s.pipelineOf(spec.Pipeline.Passes)
		if err != nil {
			return err
		}
		return s.runPipeline(ctx, spec.Pipeline, pipeline, spec.Pipeline.Width, spec.Pipeline.Height)
	}
	return nil
}

// runPipeline fills Generated. Its faults are placed at an address within Spec.
func (s *Scenario) runPipeline(ctx context.Context, address any, pipeline *gen.Pipeline, width, height int) error {
	world, err := pipeline.Run(ctx, gen.Request{Seed: s.Spec.Seed, Width: width, Height: height})
	if err != nil {
		return s.errorf(address, "%w", err)
	}
	switch layer, err := world.Layer(gen.SolidLayer); {
	case err != nil:
		return s.errorf(address, "no pass adds the layer %q, which becomes the terrain", gen.SolidLayer)
	case layer.Coarseness != 1:
		return s.errorf(address, "the layer %q is left coarse; add an upscale pass", gen.SolidLayer)
	}
	s.Generated = world
	return nil
}

func (s *Scenario) pipelineOf(passes []format.Pass) (*gen.Pipeline, error) {
	var pipeline gen.Pipeline
	for i := range passes {
		steps := stepsOf(&passes[i])
		if len(steps) != 1 {
			return nil, s.errorf(&passes[i],
				"give one of cave, noise, automaton, upscale, seal, tunnel, remove_islands and keep_largest")
		}
		steps[0].Name, steps[0].Needs = passes[i].Name, passes[i].Needs
		pipeline.Steps = append(pipeline.Steps, steps[0])
	}
	return &pipeline, nil
}

// stepsOf returns a step for each thing that an entry of a pipeline asks for.
func stepsOf(spec *format.Pass) (steps []gen.Step) {
	if spec.Cave != nil {
		steps = append(steps, gen.Step{Pipeline: recipeOf(spec.Cave).Pipeline()})
	}
	if spec.Automaton != nil {
		preset := presetOf(&spec.Automaton.Automaton)
		steps = append(steps, gen.Step{Pass: preset.Pass(spec.Automaton.Layer)})
	}
	return slices.Concat(steps,
		stepIf((*mask.Noise)(spec.Noise)), stepIf((*mask.Upscale)(spec.Upscale)), stepIf((*mask.Seal)(spec.Seal)),
		stepIf((*mask.Tunnel)(spec.Tunnel)), stepIf((*mask.RemoveIslands)(spec.RemoveIslands)),
		stepIf((*mask.KeepLargest)(spec.KeepLargest)))
}

func stepIf[P gen.Pass](pass *P) []gen.Step {
	if pass == nil {
		return nil
	}
	return []gen.Step{{Pass: *pass}}
}

func recipeOf(spec *format.CaveRecipe) cave.Recipe {
	preset := presetOf(&spec.Automaton)
	preset.Rock = *cmp.Or(spec.Rock, &preset.Rock)
	return cave.Recipe{
		Preset: preset, Coarseness: spec.Coarseness, Smoothing: spec.Smoothing, MinIsland: spec.MinIsland,
		TunnelWidth: spec.TunnelWidth, MinOpen: spec.MinOpen, MaxOpen: spec.MaxOpen, Attempts: spec.Attempts,
	}
}

func presetOf(spec *format.Automaton) automaton.Preset {
	p := automaton.Caverns()
	if spec.Preset == "warrens" {
		p = automaton.Warrens()
	}
	p.Rule.Birth, p.Rule.Survival = *cmp.Or(spec.Birth, &p.Rule.Birth), *cmp.Or(spec.Survival, &p.Rule.Survival)
	p.Steps, p.Margin = *cmp.Or(spec.Steps, &p.Steps), *cmp.Or(spec.Margin, &p.Margin)
	return p
}
