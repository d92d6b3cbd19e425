package scenarios

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/formats/bitmap"
	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// makeTerrain reads or generates the terrain, if there is any, and stamps the shapes on it.
func (s *Scenario) makeTerrain() (err error) {
	world, tuning := &s.Spec.World, &s.Spec.Tuning
	if err := s.makeIsland(context.Background()); err != nil {
		return err
	}
	frame, wanted := world.Frame()
	switch {
	case !wanted && world.Shapes != nil:
		return s.needTerrain(&world.Shapes)
	case !wanted && tuning.Terrain != nil:
		return s.needTerrain(tuning.Terrain)
	case !wanted:
		return nil
	case world.Terrain != nil && world.Generator != format.Generator{}:
		return s.errorf(world, "give only one of terrain, cave and pipeline; null takes away one that comes from a base")
	case tuning.Terrain == nil:
		tuning.Terrain = &format.Carving{}
		tuning.Terrain.SetDefaults()
	}
	s.Ground = tuning.Terrain.Config(frame)
	if err := s.Ground.Validate(); err != nil {
		return s.errorf(tuning.Terrain, "%w", err)
	}
	if world.Terrain != nil {
		s.Terrain, err = s.readTerrain(world.Terrain)
	} else if s.Island != nil {
		err = s.raiseBuildings()
	} else if err = s.generate(); err == nil {
		s.Terrain = s.Generated.Solid()
	}
	for i := 0; i < len(world.Shapes) && err == nil; i++ {
		err = s.stamp(&world.Shapes[i])
	}
	return err
}

// needTerrain refuses the value at an address within Spec if the world has no terrain.
func (s *Scenario) needTerrain(address any) error {
	switch _, ok := s.Spec.World.Frame(); {
	case ok:
		return nil
	case s.Spec.World.Island != nil:
		return s.errorf(address, "needs world.island.terrain: true")
	}
	return s.errorf(address, "needs world.terrain or world.cave")
}

func (s *Scenario) readTerrain(spec *format.Terrain) (*terrain.Grid, error) {
	path := string(spec.File)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case path == "" && spec.Width > 0 && spec.Height > 0:
		return terrain.NewGrid(spec.Width, spec.Height)
	case path == "" || spec.Width > 0 || spec.Height > 0:
		return nil, s.errorf(spec, "give either a file, or a width and a height")
	case extension == ".map":
		return movingai.ReadMap(path)
	case extension == ".png":
		return bitmap.Read(path)
	}
	return nil, s.errorf(&spec.File, "expected a .map or a .png, found %s", filepath.Base(path))
}

func (s *Scenario) stamp(spec *format.Shape) error {
	build, err := s.buildOf(spec)
	if err != nil {
		return err
	}
	shape := build.Shape()
	s.warnOffMap(spec, shape.Bounds())
	if err := s.Terrain.Stamp(s.Ground.Frame, shape, !spec.Open); err != nil {
		return s.errorf(spec, "%w", err)
	}
	return nil
}

// Bounds returns the part of the world that the terrain covers. There must be terrain.
func (s *Scenario) Bounds() geom.Rect { return s.Ground.Area(s.Terrain.Bounds()) }
