package scenarios

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/gen/island"
)

// settleIsland decides whether an island's buildings are terrain, where the file does not say.
func (s *Scenario) settleIsland(root *document.Node) {
	if spec := s.Spec.World.Island; spec != nil && spec.Terrain == nil {
		spec.Terrain = new(s.needsTerrain() || root.Get("presets") != nil || root.Get("weapons") != nil)
	}
}

// needsTerrain reports whether anything in the scenario touches terrain, or moves on it.
func (s *Scenario) needsTerrain() bool {
	onTerrain := func(e format.Event) bool {
		return e.Carve != nil || e.Build != nil || e.Remove != nil || e.Damage != nil || e.Push != nil
	}
	inArea := func(p format.Probe) bool { return p.Rect != nil || p.Radius != nil }
	spec := s.Spec
	return s.HasBodies() || spec.World.Shapes != nil || spec.Tuning.Terrain != nil ||
		slices.ContainsFunc(spec.Events, onTerrain) || slices.ContainsFunc(spec.Probes, inArea)
}

// makeIsland fills Island, if the world is one.
func (s *Scenario) makeIsland(ctx context.Context) error {
	world := &s.Spec.World
	spec := world.Island
	switch {
	case spec == nil || s.Island != nil:
		return nil
	case world.Roads != nil || world.Grid != nil || world.Terrain != nil || world.Generator != format.Generator{}:
		return s.errorf(world, "an island has its own roads and terrain, so give no others; null takes away what comes from a base")
	case spec.Width == 0 || spec.Height == 0:
		spec.Size = cmp.Or(spec.Size, island.DefaultSide)
	case spec.Size != 0:
		return s.errorf(&spec.Size, "has no effect, since width and height are both given")
	}
	route := island.Route{Start: image.Pt(spec.Route.X, spec.Route.Y), Steps: spec.Route.Steps}
	for route.Heading.String() != spec.Route.Heading {
		route.Heading++
	}
	made, err := island.Generate(ctx, s.Spec.Seed, island.Config{
		Width: cmp.Or(spec.Width, spec.Size), Height: cmp.Or(spec.Height, spec.Size), Recipe: spec.Recipe(), Route: route,
	})
	if err == nil {
		s.Island, err = made.City(spec.Streets(world.LeftHand))
	}
	if err != nil {
		return s.errorf(spec, "%w", err)
	}
	return nil
}

// raiseBuildings makes the island's buildings the terrain.
func (s *Scenario) raiseBuildings() (err error) {
	if s.Terrain, err = s.Island.Terrain(); err != nil {
		return s.errorf(s.Spec.World.Island, "%w", err)
	}
	return nil
}
