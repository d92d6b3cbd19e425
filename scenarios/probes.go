package scenarios

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/figures"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/world/roads"
)

func (s *Scenario) makeProbes() error {
	var taken []string
	for i := range s.Spec.Probes {
		spec := &s.Spec.Probes[i]
		if spec.Name == "" || slices.Contains(taken, spec.Name) {
			return s.errorf(&spec.Name, "each probe needs a name of its own")
		}
		taken = append(taken, spec.Name)
		probe := measure.Probe{Name: spec.Name, From: spec.From.Time(), To: spec.To.Or(ecs.Never)}
		if probe.To <= probe.From {
			return s.errorf(spec.To, "must be after from, which is %v", spec.From)
		}
		if err := s.placeProbe(spec, &probe); err != nil {
			return err
		}
		s.Probes = append(s.Probes, probe)
	}
	s.metrics = figures.Names(taken)
	return nil
}

// placeProbe gives a probe its roads, or its area.
func (s *Scenario) placeProbe(spec *format.Probe, probe *measure.Probe) (err error) {
	owner := "probe " + spec.Name
	if s.HasRoads() && spec.Radius == nil && spec.Rect == nil {
		probe.Roads, err = s.probeRoads(spec)
		s.placed(owner, "%s", s.describeRoads(probe.Roads))
		return err
	}
	switch disc := len(spec.Position) == 2 && spec.Radius != nil; {
	case s.Terrain == nil:
		return s.errorf(spec, "radius and rect count seekers, and need world.terrain or world.cave")
	case count(spec.Road != nil, spec.Street != "", spec.Z != nil, spec.Position != nil, spec.Rect != nil) != 1,
		disc == (spec.Rect != nil), !disc && spec.Radius != nil:
		return s.errorf(spec, "to count seekers, give rect, or a position of [x, y] and a radius")
	case disc:
		probe.Area = new(command.Disc(spec.Position.Vec3().XY(), *spec.Radius))
	default:
		probe.Area = new(spec.Rect.Area())
	}
	s.placeArea(owner, spec, *probe.Area, 0)
	return nil
}

func (s *Scenario) probeRoads(probe *format.Probe) ([]roads.RoadID, error) {
	if err := s.checkPlace(&probe.Place, probe); err != nil {
		return nil, err
	}
	if probe.Position == nil {
		return s.roadsOf(&probe.Place)
	}
	_, lane, err := s.locate(&probe.Place, pointReach)
	switch {
	case err != nil:
		return nil, err
	case lane == roads.NoLane:
		return nil, s.offRoad(&probe.Place, pointReach)
	case s.Roads.Lanes[lane].Connector():
		return nil, s.errorf(&probe.Position, "lies in a junction, and a probe counts on roads")
	}
	return []roads.RoadID{s.Roads.Lanes[lane].Road}, nil
}

func (s *Scenario) describeRoads(list []roads.RoadID) string {
	ids := names(list, func(road *roads.RoadID) string { return s.Roads.Roads[*road].Name })
	if len(ids) == 1 {
		return "road " + ids[0]
	}
	return "roads " + strings.Join(ids, " ")
}
