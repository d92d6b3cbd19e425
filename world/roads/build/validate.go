package build

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	minWayLength = 0.1   // m
	maxSpeed     = 1000  // m/s
	maxStage     = 86400 // s of green or amber
)

// List is one of a Layout's lists.
type List uint8

// The lists.
const (
	Nodes List = iota
	Ways
	BusStops
)

// Error says which entry of a layout is at fault, so that a reader of files can name its line.
type Error struct {
	List  List
	Index int
	Cause error
}

// Error returns the cause, which names the entry.
func (e *Error) Error() string { return e.Cause.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }

func (l Layout) validate() error {
	if len(l.Ways) == 0 {
		return errors.New("there are no roads")
	}
	names := make(map[string]bool, len(l.Nodes))
	for i, node := range l.Nodes {
		if err := cmp.Or(claim(names, node.Name), node.validate()); err != nil {
			return &Error{Nodes, i, fmt.Errorf("junction %q: %w", node.Name, err)}
		}
	}
	clear(names)
	arms := make([]int, len(l.Nodes))
	for i := range l.Ways {
		way := &l.Ways[i]
		if min(way.From, way.To) < 0 || max(way.From, way.To) >= len(l.Nodes) {
			return &Error{Ways, i, fmt.Errorf("way %d joins a node that does not exist", i)}
		}
		forward, back := l.names(way)
		err := cmp.Or(claim(names, forward), l.validateWay(way))
		if err == nil && way.BackLanes > 0 {
			err = claim(names, back)
		}
		if err != nil {
			return &Error{Ways, i, fmt.Errorf("road %q: %w", forward, err)}
		}
		for _, end := range [...]int{way.From, way.To} {
			if arms[end]++; arms[end] > MaxArms {
				return &Error{Nodes, end, fmt.Errorf("junction %q: more than %d streets meet there", l.Nodes[end].Name, MaxArms)}
			}
		}
	}
	return nil
}

func claim(taken map[string]bool, name string) error {
	if taken[name] {
		return fmt.Errorf("the name %q is already taken", name)
	}
	taken[name] = true
	return nil
}

func (n *Node) validate() error {
	switch {
	case n.Name == "":
		return errors.New("it needs a name")
	case n.Control > Equal:
		return fmt.Errorf("there is no %v", n.Control)
	case !between(n.Green, 0, maxStage) || !between(n.Amber, 0, maxStage):
		return fmt.Errorf("green and amber must last from 0 to %d s", maxStage)
	}
	return validatePoints(n.Position)
}

func (l Layout) validateWay(way *Way) error {
	switch {
	case way.Lanes < 1 || way.Lanes > roads.MaxLanes:
		return fmt.Errorf("it has %d lanes, and must have 1 to %d", way.Lanes, roads.MaxLanes)
	case way.BackLanes < 0 || way.BackLanes > roads.MaxLanes:
		return fmt.Errorf("it has %d lanes back, and must have 0 to %d", way.BackLanes, roads.MaxLanes)
	case way.Roundabout && way.BackLanes > 0:
		return errors.New("a roundabout must be one-way")
	case way.Class > roads.Highway:
		return fmt.Errorf("there is no road class %d", way.Class)
	}
	if err := cmp.Or(validateSpeed(way.Speed), validatePoints(way.Via...)); err != nil {
		return err
	}
	if length := l.centreLine(way).Length(); !between(length, minWayLength, roads.MaxLength) {
		return fmt.Errorf("it is %g m long, and must be %g to %d m", length, minWayLength, roads.MaxLength)
	}
	return nil
}

func validateSpeed(speed float64) error {
	if speed == 0 || !between(speed, 0, maxSpeed) {
		return fmt.Errorf("the speed limit is %g, and must be above 0 and at most %d m/s", speed, maxSpeed)
	}
	return nil
}

func validatePoints(points ...geom.Vec3) error {
	for _, p := range points {
		if !between(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)), 0, roads.MaxCoordinate) {
			return fmt.Errorf("the point %v is not within %g m of the origin", p, roads.MaxCoordinate)
		}
	}
	return nil
}

// between is false for NaN.
func between(value, low, high float64) bool { return value >= low && value <= high }

// planBusStops comes after the roads are drawn, since only then are their lengths known.
func (l Layout) planBusStops(plan *roads.Plan) error {
	ids, names := make(map[string]roads.RoadID, len(plan.Roads)), map[string]bool{}
	for i, road := range plan.Roads {
		ids[road.Name] = roads.RoadID(i)
	}
	for i, stop := range l.BusStops {
		err := claim(names, stop.Name)
		road, found := ids[stop.Road]
		if length := plan.Roads[road].Lanes[0].Length; !found {
			err = fmt.Errorf("unknown road %q%s", stop.Road, input.Suggest(stop.Road, slices.Sorted(maps.Keys(ids))))
		} else if !between(stop.From, 0, stop.To) || stop.To > length {
			err = fmt.Errorf("%g to %g m is no stretch of road %q, which is %.1f m long", stop.From, stop.To, stop.Road, length)
		}
		if err != nil {
			return &Error{BusStops, i, fmt.Errorf("bus stop %q: %w", stop.Name, err)}
		}
		plan.BusStops = append(plan.BusStops, roads.BusStopPlan{
			Name: stop.Name, Lane: roads.LaneRef{Road: road}, From: stop.From, To: stop.To,
		})
	}
	return nil
}
