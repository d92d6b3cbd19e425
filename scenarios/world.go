package scenarios

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// makeWorld builds or imports the roads, and reads the demand files.
func (s *Scenario) makeWorld() error {
	world := &s.Spec.World
	switch {
	case !s.HasRoads() && s.Terrain == nil:
		return s.errorf(world, "give roads, grid or island, or terrain, cave or dungeon, or start from a base")
	case !s.HasRoads():
		return s.leaveOutRoads()
	case world.Roads != nil && world.Grid != nil:
		return s.errorf(world, "give roads or grid, not both; null takes away one that comes from a base")
	case world.Roads != nil && world.Roads.File != "":
		return s.importWorld(world)
	case s.Spec.SUMO.End != 0:
		return s.errorf(&s.Spec.SUMO.End, "goes with world.roads.file")
	case s.Spec.SUMO.Begin != 0 && s.Spec.Traffic.Demand == nil:
		return s.errorf(&s.Spec.SUMO.Begin, "goes with world.roads.file or traffic.demand")
	}
	if err := s.buildWorld(world); err != nil {
		return err
	}
	wanted, notes, err := sumo.LoadDemand(s.Roads, texts(s.Spec.Traffic.Demand), s.Spec.SUMO.Begin.Seconds())
	s.Demand, s.Notes = wanted, append(s.Notes, notes...)
	return err
}

// leaveOutRoads gives a world of terrain alone an empty network, and refuses what needs more.
func (s *Scenario) leaveOutRoads() (err error) {
	spec := s.Spec
	for _, key := range []any{&spec.Traffic, &spec.SUMO, &spec.World.LeftHand, &spec.World.BusStops} {
		if !reflect.ValueOf(key).Elem().IsZero() {
			return s.needRoads(key)
		}
	}
	if spec.Tuning.Traffic != format.Defaults().Tuning.Traffic {
		return s.needRoads(&spec.Tuning.Traffic)
	}
	s.Demand = &demand.Demand{}
	s.Roads, err = roads.New(roads.Plan{})
	return err
}

// needRoads refuses the value at an address within Spec if the world has no roads.
func (s *Scenario) needRoads(address any) error {
	if !s.HasRoads() {
		return s.errorf(address, "needs world.roads or world.grid")
	}
	return nil
}

func (s *Scenario) importWorld(world *format.World) error {
	switch source := world.Roads; {
	case source.Junctions != nil || source.Ways != nil:
		return s.errorf(source, "give a file, or junctions and ways, not both")
	case world.LeftHand:
		return s.errorf(&world.LeftHand, "a network file says this itself")
	case world.BusStops != nil:
		return s.errorf(&world.BusStops, "a network file takes these from world.roads.additional")
	}
	imported, err := sumo.Load(sumo.Files{
		Net: string(world.Roads.File), Additional: texts(world.Roads.Additional), Routes: texts(s.Spec.Traffic.Demand),
		Begin: s.Spec.SUMO.Begin.Seconds(), End: s.Spec.SUMO.End.Seconds(), Notes: s.Notes,
	})
	if err != nil {
		return err
	}
	s.Roads, s.Demand, s.Notes = imported.Network, imported.Demand, imported.Notes
	return nil
}

func (s *Scenario) buildWorld(world *format.World) error {
	layout, err := s.layoutOf(world)
	if err != nil {
		return err
	}
	generated := len(layout.BusStops)
	for _, stop := range world.BusStops {
		layout.BusStops = append(layout.BusStops, build.BusStop(stop))
	}
	if s.Roads, err = layout.Build(); err == nil {
		return nil
	}
	switch fault, ok := errors.AsType[*build.Error](err); {
	case ok && fault.List == build.BusStops && fault.Index >= generated:
		return s.errorf(&world.BusStops[fault.Index-generated], "%w", err)
	case ok && fault.List == build.Nodes && world.Roads != nil:
		return s.errorf(&world.Roads.Junctions[fault.Index], "%w", err)
	case ok && fault.List == build.Ways && world.Roads != nil:
		return s.errorf(&world.Roads.Ways[fault.Index], "%w", err)
	}
	return s.errorf(world, "%w", err)
}

func (s *Scenario) layoutOf(world *format.World) (build.Layout, error) {
	if s.Island != nil {
		layout, err := s.Island.Layout()
		if err != nil {
			return layout, s.errorf(world.Island, "%w", err)
		}
		return layout, nil
	}
	grid := world.Grid
	if grid == nil {
		return s.inlineLayout(world.Roads, world.LeftHand)
	}
	const usualSize = 8
	if grid.Columns == 0 || grid.Rows == 0 {
		grid.Size = cmp.Or(grid.Size, usualSize)
	} else if grid.Size != 0 {
		return build.Layout{}, s.errorf(&grid.Size, "has no effect, since columns and rows are both given")
	}
	layout, err := build.Grid{
		Columns: cmp.Or(grid.Columns, grid.Size), Rows: cmp.Or(grid.Rows, grid.Size), Block: grid.Block,
		Lanes: grid.Lanes, Speed: grid.Speed, Control: grid.Control.Control, LeftHand: world.LeftHand,
	}.Layout()
	if err != nil {
		return layout, s.errorf(grid, "%w", err)
	}
	return layout, nil
}

func (s *Scenario) inlineLayout(spec *format.Roads, leftHand bool) (build.Layout, error) {
	layout := build.Layout{LeftHand: leftHand}
	if spec.Additional != nil {
		return layout, s.errorf(&spec.Additional, "goes with file")
	}
	nodes := make(map[string]int, len(spec.Junctions))
	for i := range spec.Junctions {
		junction := &spec.Junctions[i]
		if (junction.Green != 0 || junction.Amber != 0) && junction.Control.Control != build.Signals {
			s.warnf(junction, "green and amber count only with control: signals")
		}
		nodes[junction.Name] = i
		layout.Nodes = append(layout.Nodes, build.Node{
			Name: junction.Name, Position: junction.Position.Vec3(), Control: junction.Control.Control,
			Green: junction.Green.Seconds(), Amber: junction.Amber.Seconds(),
		})
	}
	for i := range spec.Ways {
		way := &spec.Ways[i]
		for _, end := range []*string{&way.From, &way.To} {
			if _, ok := nodes[*end]; !ok {
				known := names(spec.Junctions, func(j *format.Junction) string { return j.Name })
				return layout, s.errorf(end, "no junction is named %q%s", *end, input.Suggest(*end, known))
			}
		}
		layout.Ways = append(layout.Ways, wayOf(way, nodes[way.From], nodes[way.To]))
	}
	return layout, nil
}

// wayOf also fills in the default of the lanes back.
func wayOf(spec *format.Way, from, to int) build.Way {
	if spec.Roundabout {
		spec.BackLanes = cmp.Or(spec.BackLanes, new(0))
	}
	spec.BackLanes = cmp.Or(spec.BackLanes, new(spec.Lanes))
	way := build.Way{
		Name: spec.Name, BackName: spec.BackName, Street: spec.Street, From: from, To: to,
		Lanes: spec.Lanes, BackLanes: *spec.BackLanes, Speed: spec.Speed,
		Class:    map[string]roads.RoadClass{"ramp": roads.Ramp, "highway": roads.Highway}[spec.Class],
		Priority: spec.Priority, Roundabout: spec.Roundabout, Allow: format.Access(spec.Allow),
	}
	for _, point := range spec.Via {
		way.Via = append(way.Via, point.Vec3())
	}
	return way
}

func texts(paths []document.Path) []string {
	return names(paths, func(path *document.Path) string { return string(*path) })
}
