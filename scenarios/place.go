package scenarios

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

// pointReach is how far from a position, in metres, lanes are looked for when no radius is given.
const pointReach = 4

// road returns the road with the id at an address within Spec.
func (s *Scenario) road(id *string) (roads.RoadID, error) {
	if road, ok := s.Roads.RoadNamed(*id); ok {
		return road, nil
	}
	ids := names(s.Roads.Roads, func(r *roads.Road) string { return r.Name })
	return roads.NoRoad, s.errorf(id, "no road is named %q%s", *id, input.Suggest(*id, ids))
}

func (s *Scenario) roadList(ids []string) ([]roads.RoadID, error) {
	list := make([]roads.RoadID, len(ids))
	for i := range ids {
		var err error
		if list[i], err = s.road(&ids[i]); err != nil {
			return nil, err
		}
	}
	return list, nil
}

// checkPlace refuses a place that is not exactly one of a road, a street and a position. owner is
// the address of what it is part of.
func (s *Scenario) checkPlace(place *format.Place, owner any) error {
	switch {
	case !s.HasRoads():
		return s.needRoads(owner)
	case count(len(place.Road) > 0, place.Street != "", place.Position != nil) != 1:
		return s.errorf(owner, "give one of road, street and position")
	case place.Z != nil && len(place.Position) != 2:
		return s.errorf(place.Z, "goes with a position of [x, y]")
	}
	return nil
}

// roadsOf returns the roads of a place that is not a position, each once.
func (s *Scenario) roadsOf(place *format.Place) ([]roads.RoadID, error) {
	if place.Street == "" {
		list, err := s.roadList(place.Road)
		slices.Sort(list)
		return slices.Compact(list), err
	}
	var list []roads.RoadID
	for i := range s.Roads.Roads {
		if road := &s.Roads.Roads[i]; strings.EqualFold(road.Street, place.Street) && road.Allow.Admits(roads.Motor) {
			list = append(list, roads.RoadID(i))
		}
	}
	if list == nil {
		streets := names(s.Roads.Roads, func(r *roads.Road) string { return r.Street })
		return nil, s.errorf(&place.Street, "no street is named %q%s", place.Street, input.Suggest(place.Street, streets))
	}
	return list, nil
}

// givenHeight returns the height that a position was given, if it was.
func givenHeight(place *format.Place) (z float64, given bool) {
	if place.Z != nil {
		return *place.Z, true
	}
	return place.Position.Vec3().Z, len(place.Position) == 3
}

// locate returns a place's position with its height, and the nearest lane within reach at that
// level, or NoLane.
func (s *Scenario) locate(place *format.Place, reach float64) (geom.Vec3, roads.LaneID, error) {
	ground := place.Position.Vec3().XY()
	levels := s.Roads.Levels(ground, reach)
	z, given := givenHeight(place)
	if given {
		levels = slices.DeleteFunc(levels, func(l roads.Level) bool { return math.Abs(l.Z-z) >= roads.Headroom })
	}
	switch {
	case len(levels) == 0:
		return ground.At(z), roads.NoLane, nil
	case given:
		return ground.At(z), levels[0].Lane, nil
	case len(levels) == 1:
		return ground.At(levels[0].Z), levels[0].Lane, nil
	}
	candidates := names(levels, func(l *roads.Level) string {
		return fmt.Sprintf("z: %.1f for lane %s", l.Z, s.Roads.LaneName(l.Lane))
	})
	return geom.Vec3{}, roads.NoLane, s.errorf(&place.Position, "roads pass here at %d levels; add %s",
		len(levels), strings.Join(candidates, ", or "))
}

// offRoad words the fault of a position that no lane is near.
func (s *Scenario) offRoad(place *format.Place, reach float64) error {
	level, bounds := "", s.Roads.Bounds
	if z, given := givenHeight(place); given {
		level = fmt.Sprintf(" at height %g", z)
	}
	return s.errorf(&place.Position, "no road passes within %g m%s; the network spans [%.0f, %.0f] to [%.0f, %.0f]",
		reach, level, bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y)
}

// names returns the name of each item that has one.
func names[T any](items []T, name func(*T) string) []string {
	var list []string
	for i := range items {
		if text := name(&items[i]); text != "" {
			list = append(list, text)
		}
	}
	return list
}

// count returns how many of its arguments are true.
func count(conditions ...bool) (n int) {
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
