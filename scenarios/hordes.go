package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// cellsPerSeeker is the open ground for each seeker of a horde that suits its map.
const cellsPerSeeker = 100

func (s *Scenario) makePlayer() error {
	spec := s.Spec.Player
	if spec == nil {
		return nil
	}
	if err := s.needTerrain(spec); err != nil {
		return err
	}
	if _, err := lookUp(s, "weapon", &spec.Weapon, s.Spec.Weapons); err != nil {
		return err
	}
	at := spec.Position.Vec2()
	if spec.Position == nil {
		region, err := s.largestRegion()
		if err != nil {
			return s.errorf(spec, "%w", err)
		}
		at = s.Ground.Centre(nearestCell(region, s.Terrain.Bounds().Max.Div(2)))
	} else if !s.Bounds().Overlaps(geom.Rect{Min: at, Max: at}) {
		return s.errorf(&spec.Position, "lies off the map, which spans %s", describeRect(s.Bounds()))
	}
	s.Player = &horde.Player{Position: &at, Preset: spec.Preset, Weapon: spec.Weapon}
	s.placed("player", "%s", s.describeSpot(at))
	return nil
}

// largestRegion returns the largest connected part of the open ground.
func (s *Scenario) largestRegion() (gen.Region, error) {
	regions := gen.FindRegions(s.Terrain, false)
	if regions == nil {
		return gen.Region{}, errors.New("the map has no open ground")
	}
	return slices.MaxFunc(regions, func(a, b gen.Region) int { return cmp.Compare(a.Size, b.Size) }), nil
}

func nearestCell(region gen.Region, to image.Point) (nearest image.Point) {
	least := math.MaxInt
	for _, run := range region.Runs {
		cells := run.Cells()
		cell := image.Pt(min(max(to.X, cells.Min.X), cells.Max.X-1), cells.Min.Y)
		apart := cell.Sub(to)
		if squared := apart.X*apart.X + apart.Y*apart.Y; squared < least {
			nearest, least = cell, squared
		}
	}
	return nearest
}

func (s *Scenario) makeHordes() error {
	taken := map[string]bool{}
	for i := range s.Spec.Hordes {
		spec := &s.Spec.Hordes[i]
		name := cmp.Or(spec.Name, fmt.Sprint("#", i))
		if taken[name] {
			return s.errorf(&spec.Name, "another horde has this name")
		}
		taken[name] = true
		if err := s.needTerrain(spec); err != nil {
			return err
		}
		spawn, err := s.spawnOf(&spec.Spawn, spec, rng.Name("horde").For(name))
		if err != nil {
			return err
		}
		s.Hordes = append(s.Hordes, spawn)
		s.placeArea("horde "+name, spec, spawn.Area, 0)
	}
	return nil
}

// spawnOf returns the command of a horde or a spawn event, and fills in its preset and automatic count.
// owner is the address of the whole.
func (s *Scenario) spawnOf(spec *format.Spawn, owner any, cause rng.Key) (spawn command.Spawn, err error) {
	spec.Preset = cmp.Or(spec.Preset, s.usualPreset())
	spawn = command.Spawn{
		Cause: cause, Packs: spec.Packs, MinDistance: spec.MinDistance, Reachable: spec.Reachable, Aggro: spec.Aggro,
		Target: command.Target{Fixed: spec.Target != nil, Point: spec.Target.Vec2()},
	}
	if spawn.Preset, err = lookUp(s, "preset", &spec.Preset, s.Spec.Presets); err != nil {
		return spawn, err
	}
	if spawn.Count, err = s.settleCount(spec); err != nil {
		return spawn, err
	}
	if spawn.Count == 1 && (spec.Position != nil || spec.Center != nil) {
		spec.Radius = cmp.Or(spec.Radius, new(0.0))
	}
	if p := s.Spec.Presets[spec.Preset]; p.Force < p.Speed*p.Damping {
		s.warnf(owner, "%s seekers never reach their speed of %g, since their force ÷ damping is %.3g", spec.Preset, p.Speed, p.Force/p.Damping)
	}
	switch alone := s.Spec.Player == nil; {
	case alone && spec.MinDistance > 0:
		s.warnf(&spec.MinDistance, "counts only with a player")
	case alone && spec.Target == nil && (spec.Aggro || spec.Reachable):
		s.warnf(owner, "aggro and reachable count only with a player or a target")
	}
	spawn.Area, err = s.groundOf(&spec.Area, owner)
	return spawn, err
}

// settleCount returns the number of seekers, or zero if they come in packs.
func (s *Scenario) settleCount(spec *format.Spawn) (int, error) {
	switch {
	case spec.Count == nil:
		return 0, nil
	case spec.Packs > 0:
		return 0, s.errorf(&spec.Packs, "give count or packs, not both")
	case *spec.Count == 0:
		return 0, s.errorf(spec.Count, "must be at least 1")
	case *spec.Count == format.Auto:
		region, err := s.largestRegion()
		if err != nil {
			return 0, s.errorf(spec.Count, "%w", err)
		}
		*spec.Count = format.Population(max(region.Size/cellsPerSeeker, 1))
	}
	return int(*spec.Count), nil
}
