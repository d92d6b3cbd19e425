package scenarios

import (
	"fmt"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
)

// groundOf returns a part of the terrain as commands take it. owner is the address of what it is part of.
func (s *Scenario) groundOf(spec *format.Area, owner any) (area command.Area, err error) {
	middle := spec.Position
	if middle == nil {
		middle = spec.Center
	}
	switch {
	case count(spec.Position != nil, spec.Center != nil, spec.Rect != nil) > 1:
		return area, s.errorf(owner, "give only one of position, center and rect")
	case middle == nil && spec.Radius != nil:
		return area, s.errorf(spec.Radius, "goes with position or center")
	case middle != nil && spec.Radius == nil:
		return area, s.errorf(owner, "radius is missing")
	case middle != nil:
		return command.Disc(middle.Vec2(), *spec.Radius), nil
	case spec.Rect != nil:
		return spec.Rect.Area(), nil
	}
	return area, nil
}

// buildOf returns the command that stamps a shape.
func (s *Scenario) buildOf(spec *format.Shape) (build command.Build, err error) {
	const triangle = 3
	area, err := s.groundOf(&spec.Area, spec)
	switch {
	case err != nil:
		return build, err
	case (area.Shape == command.WholeMap) == (spec.Polygon == nil):
		return build, s.errorf(spec, "give one of rect, polygon, and position with radius")
	case spec.Polygon != nil && len(spec.Polygon) < triangle:
		return build, s.errorf(&spec.Polygon, "expected at least %d corners", triangle)
	}
	build = command.Build{Area: area, Sides: int32(len(spec.Polygon)), Open: spec.Open}
	for i, corner := range spec.Polygon {
		build.Corners[i] = corner.Vec2()
	}
	return build, nil
}

// shifted returns an area moved by an offset.
func shifted(area command.Area, by geom.Vec2) command.Area {
	switch area.Shape {
	case command.DiscShape:
		return command.Disc(area.Centre.Add(by), area.Radius)
	case command.RectShape:
		return command.Rect(area.Rect.Min.Add(by), area.Rect.Max.Add(by))
	default:
		return area
	}
}

// placeArea records where an area lies, and warns if that is off the map however it is scattered.
func (s *Scenario) placeArea(owner string, address any, area command.Area, within float64) {
	s.warnOffMap(address, area.Bounds().Grow(within))
	where := s.describeArea(area)
	if within > 0 {
		where += fmt.Sprintf(", scattered by up to %g", within)
	}
	s.placed(owner, "%s", where)
}

func (s *Scenario) warnOffMap(address any, bounds geom.Rect) {
	if !s.Bounds().Overlaps(bounds) {
		s.warnf(address, "lies off the map, which spans %s", describeRect(s.Bounds()))
	}
}

func (s *Scenario) describeArea(area command.Area) string {
	switch {
	case area.Shape == command.WholeMap:
		return "the whole map"
	case area.Shape == command.RectShape:
		return describeRect(area.Rect)
	case area.Radius > 0:
		return fmt.Sprintf("within %g of %s", area.Radius, s.describeSpot(area.Centre))
	}
	return s.describeSpot(area.Centre)
}

func (s *Scenario) describeSpot(at geom.Vec2) string {
	cell, ground := s.Ground.CellAt(at), "on open ground"
	if !s.Terrain.Contains(cell.X, cell.Y) {
		ground = "off the map"
	} else if s.Terrain.Solid(cell.X, cell.Y) {
		ground = "in rock"
	}
	return fmt.Sprintf("[%g, %g], %s", at.X, at.Y, ground)
}

func describeRect(r geom.Rect) string {
	return fmt.Sprintf("[%g, %g] to [%g, %g]", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}
