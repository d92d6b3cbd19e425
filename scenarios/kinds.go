package scenarios

import (
	"context"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/island"
)

// Kinds returns the kinds of world that [Generate] makes without a scenario.
func Kinds() []string { return []string{"island", "cave"} }

// Map is a world of cells. It has a solid layer.
type Map struct {
	*gen.World
	Island *island.City // nil unless it is one
}

// Generate makes a scenario's island, or its terrain with its shapes, and nothing else of it. The name
// may also be one of [Kinds], whose settings may then leave out "world.KIND.".
func Generate(ctx context.Context, name string, settings ...Setting) (*Map, error) {
	open := read
	if slices.Contains(Kinds(), name) {
		open = readKind
	}
	s, err := open(name, settings)
	if err != nil {
		return nil, err
	}
	switch err := s.makeIsland(ctx); {
	case err != nil:
		return nil, err
	case s.Island != nil:
		return &Map{s.Island.World, s.Island}, nil
	}
	if err := s.generateUntil(ctx); err != nil {
		return nil, err
	}
	switch err := s.makeTerrain(); {
	case err != nil:
		return nil, err
	case s.Terrain == nil:
		return nil, s.errorf(&s.Spec.World, "has no island, cave, dungeon, pipeline or terrain")
	case s.Generated != nil:
		return &Map{World: s.Generated}, nil
	}
	solid := &gen.Layer{Name: gen.SolidLayer, Coarseness: 1, Cells: s.Terrain}
	return &Map{World: &gen.World{Width: s.Terrain.Width(), Height: s.Terrain.Height(), Layers: []*gen.Layer{solid}}}, nil
}

// readKind returns a scenario whose Spec has only a kind of world, with its defaults and some settings.
func readKind(kind string, settings []Setting) (s *Scenario, err error) {
	origin, key := document.Origin{File: kind}, "world."+kind
	root := origin.Under(key, &document.Node{Origin: origin, Kind: document.Mapping})
	for _, setting := range settings {
		if first, _, _ := strings.Cut(setting.Key, "."); first != "world" && first != "seed" {
			setting.Key = key + "." + setting.Key
		}
		if root, err = setting.apply(root); err != nil {
			return nil, err
		}
	}
	s = &Scenario{Spec: format.Defaults()}
	s.sources, err = document.Decode(root, s.Spec)
	return s, err
}
