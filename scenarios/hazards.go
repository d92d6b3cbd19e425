package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// action is a wreck, fire, rubble or closure as it was written.
type action struct {
	*format.Hazard
	address any // of the whole action within Spec
	kind    components.HazardKind
	radius  float64
}

func actionOf(event *format.Event) action {
	switch fire, closure := event.Fire, event.Closure; {
	case fire != nil:
		return action{&fire.Hazard, fire, components.Fire, fire.Radius}
	case event.Rubble != nil:
		return action{&event.Rubble.Hazard, event.Rubble, components.Rubble, event.Rubble.Radius}
	case closure != nil:
		return action{&closure.Hazard, closure, components.Closure, closure.Radius}
	}
	return action{&event.Wreck.Hazard, event.Wreck, components.Wreck, 0}
}

func (a action) command(cause rng.Key, place command.Place) command.Command {
	disc := command.Fire{Cause: cause, Place: place, Radius: a.radius, For: a.For.Or(0), Severity: a.Severity}
	switch written := a.address.(type) {
	case *format.Wreck:
		return command.Wreck{Cause: cause, Place: place, For: disc.For, Severity: a.Severity, Burning: written.Burning}
	case *format.Closure:
		return command.Closure{
			Cause: cause, Place: place, Radius: a.radius, For: disc.For, Severity: a.Severity,
			Allow: format.Access(written.Allow), WaveThrough: written.WaveThrough, Announced: written.Announced,
		}
	}
	if a.kind == components.Rubble {
		return command.Rubble(disc)
	}
	return disc
}

// placeHazards gives a cue the commands of a wreck, fire or closure.
func (s *Scenario) placeHazards(event *format.Event, cue *script.Cue) error {
	a, cause := actionOf(event), cue.Key
	if err := s.checkAction(a, event); err != nil {
		return err
	}
	owner := fmt.Sprintf("event %s (%v)", cue.Name, a.kind)
	if event.Within > 0 {
		area, err := s.areaOf(a, event)
		if err != nil {
			return err
		}
		s.placed(owner, "anywhere on %.0f m of lane", area.length())
		cue.Commands = func(draw rng.Key) []command.Command {
			return []command.Command{a.command(cause, area.pick(draw, a.kind))}
		}
		return nil
	}
	places, err := s.placesOf(a, owner)
	commands := make([]command.Command, len(places))
	for i, place := range places {
		commands[i] = a.command(cause, place)
	}
	cue.Commands = func(rng.Key) []command.Command { return commands }
	return err
}

func (a action) reach() float64 { return cmp.Or(a.radius, pointReach) }

func (s *Scenario) checkAction(a action, event *format.Event) error {
	if err := s.checkPlace(&a.Place, a.address); err != nil {
		return err
	}
	switch {
	case a.Offset != nil && len(a.Road) == 0:
		return s.errorf(a.Offset, "goes with a road")
	case len(a.Lanes) > 0 && (a.Position != nil || event.Within > 0):
		return s.errorf(&a.Lanes, "goes with a road or street, and not with within")
	case a.kind == components.Closure && a.radius > 0 && (a.Position == nil || event.Within > 0):
		return s.errorf(&event.Closure.Radius, "goes with a position, and not with within")
	}
	return s.positive(a.For)
}

// placesOf returns where an action's hazards go.
func (s *Scenario) placesOf(a action, owner string) ([]command.Place, error) {
	if a.Position == nil {
		places, err := s.roadPlaces(a)
		s.placed(owner, "%s", strings.Join(names(places, s.describeRoadPlace), "; "))
		return places, err
	}
	// The road at the point gives the level. Only if there is none do those further off count.
	point, lane, err := s.locate(&a.Place, min(a.reach(), pointReach))
	if err == nil && lane == roads.NoLane {
		point, lane, err = s.locate(&a.Place, a.reach())
	}
	switch where := fmt.Sprintf("[%g, %g] at height %.1f", point.X, point.Y, point.Z); {
	case err != nil:
		return nil, err
	case lane != roads.NoLane:
		s.placed(owner, "%s, on or by lane %s", where, s.Roads.LaneName(lane))
	case a.kind == components.Closure:
		return nil, s.offRoad(&a.Place, a.reach())
	default:
		s.placed(owner, "%s, off the road", where)
		s.Warnings = append(s.Warnings, s.offRoad(&a.Place, a.reach()))
	}
	return []command.Place{command.At(point)}, nil
}

// roadPlaces returns a place on each of an action's roads. A whole street can be closed, but a
// wreck or fire goes on its longest stretch.
func (s *Scenario) roadPlaces(a action) ([]command.Place, error) {
	list, err := s.roadsOf(&a.Place)
	if err != nil {
		return nil, err
	}
	if a.Street != "" && a.kind.Physical() {
		longest := slices.MaxFunc(list, func(a, b roads.RoadID) int {
			return cmp.Compare(s.Roads.Roads[a].Length, s.Roads.Roads[b].Length)
		})
		list = slices.DeleteFunc(list, func(r roads.RoadID) bool {
			return r != longest && r != s.Roads.Roads[longest].Opposite
		})
	}
	places := make([]command.Place, len(list))
	for i, id := range list {
		road, offset := &s.Roads.Roads[id], float32(0)
		if a.Offset != nil || a.kind.Physical() {
			if offset, err = s.offsetOn(road, a.Offset); err != nil {
				return nil, err
			}
		}
		for j, lane := range a.Lanes {
			if err := s.checkLane(road, lane, &a.Lanes[j]); err != nil {
				return nil, err
			}
		}
		places[i] = command.OnRoad(id, offset, a.Lanes...)
	}
	return places, nil
}

// offsetOn returns the offset at an address within Spec, or with none the middle of the road.
func (s *Scenario) offsetOn(road *roads.Road, offset *float32) (float32, error) {
	if offset == nil {
		return geom.Mul(road.Length, 0.5), nil
	}
	if *offset > road.Length {
		return 0, s.errorf(offset, "%g is past the end of road %q, which is %.1f m long", *offset, road.Name, road.Length)
	}
	return *offset, nil
}

func (s *Scenario) checkLane(road *roads.Road, index int, address any) error {
	if index >= int(road.LaneCount) {
		return s.errorf(address, "road %q has no lane %d; it has %d, numbered from 0 at the kerb",
			road.Name, index, road.LaneCount)
	}
	if !s.Roads.Lanes[road.Lane(index)].Allow.Admits(roads.Motor) {
		s.warnf(address, "lane %d of road %q carries no motor traffic", index, road.Name)
	}
	return nil
}

func (s *Scenario) describeRoadPlace(place *command.Place) string {
	road, lanes := &s.Roads.Roads[place.Road], ""
	for i := range int(road.LaneCount) {
		if place.Lanes&(1<<i) != 0 {
			lanes += fmt.Sprint(", lane ", i)
		}
	}
	point, _ := s.Roads.PointAt(road.FirstLane, place.Offset)
	return fmt.Sprintf("road %s%s, at %.1f of %.1f m, near [%.0f, %.0f]",
		road.Name, lanes, place.Offset, road.Length, point.X, point.Y)
}
