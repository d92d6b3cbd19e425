package demand

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/aftermath/aftermath/world/roads"
)

const (
	// MaxTypes is the most vehicle types that a Demand may have.
	MaxTypes = math.MaxUint16
	// MaxFlows is the most flows, single vehicles included, that a Demand may have.
	MaxFlows = 5_000_000
	// MaxTime bounds every time and duration, in seconds: about 30 years.
	MaxTime = 1e9
	// MinPeriod is the least time between a flow's departures, in seconds.
	MinPeriod = 0.001

	maxSpeed       = 1000 // m/s
	minSpeedFactor = 0.01
	maxSpeedFactor = 100
	maxWeight      = 1e12
)

// FlowError is a fault in one of a Demand's flows.
type FlowError struct {
	Index int // into Demand.Flows
	Name  string
	Cause error
}

func (e *FlowError) Error() string { return fmt.Sprintf("vehicle %q: %v", e.Name, e.Cause) }

// Unwrap returns the cause.
func (e *FlowError) Unwrap() error { return e.Cause }

// Validate reports the first parameter that makes no sense.
func (t VehicleType) Validate() error {
	if bits.OnesCount32(uint32(t.Class)) != 1 || !roads.Everyone.Admits(t.Class) {
		return fmt.Errorf("vehicle type %q must be of exactly one class", t.Name)
	}
	factor := t.SpeedFactor
	err := cmp.Or(
		within("length", t.Length, 0.1, 1000),
		within("width", t.Width, 0.1, 100),
		within("minGap", t.MinGap, 0, 1000),
		within("maxSpeed", t.MaxSpeed, 0.01, maxSpeed),
		within("accel", t.Accel, 0.01, 1000),
		within("decel", t.Decel, 0.01, 1000),
		within("tau", t.Tau, 0.001, 1000),
		within("sigma", t.Sigma, 0, 1),
		within("speedFactor", factor.Mean, minSpeedFactor, maxSpeedFactor),
		within("speedDev", factor.Deviation, 0, maxSpeedFactor),
		within("the least speedFactor", factor.Min, minSpeedFactor, factor.Mean),
		within("the greatest speedFactor", factor.Max, factor.Mean, maxSpeedFactor),
	)
	if err != nil {
		return fmt.Errorf("vehicle type %q: %w", t.Name, err)
	}
	return nil
}

// Validate reports the first thing that keeps the demand from running on a network; a fault in a
// flow is a [*FlowError]. Waypoints with no way between them are no fault: such a trip is counted
// as unroutable when it is due.
func (d *Demand) Validate(n *roads.Network) error {
	if len(d.Types) > MaxTypes || len(d.Flows) > MaxFlows {
		return fmt.Errorf("more than the limit of %d vehicle types or %d flows", MaxTypes, MaxFlows)
	}
	for _, t := range d.Types {
		if err := t.Validate(); err != nil {
			return err
		}
	}
	v := validator{network: n, types: d.Types, names: make(map[string]bool, len(d.Flows)), drivable: map[roadList]roads.Access{}}
	for i := range d.Flows {
		if err := v.flow(&d.Flows[i]); err != nil {
			return &FlowError{Index: i, Name: d.Flows[i].Name, Cause: err}
		}
	}
	return nil
}

type validator struct {
	network *roads.Network
	types   []VehicleType
	names   map[string]bool
	// drivable holds the classes for which a long route has passed, as many flows may share it.
	drivable map[roadList]roads.Access
}

// roadList identifies a slice of roads.
type roadList struct {
	first *roads.RoadID
	count int
}

func (v *validator) flow(f *Flow) error {
	if v.names[f.Name] {
		return errors.New("another vehicle or flow has the same id")
	}
	v.names[f.Name] = true
	classes, err := v.classes(f)
	if err := cmp.Or(err, validateTimes(f), validateEnds(f), validateWeights("routes", f.Routes)); err != nil {
		return err
	}
	if len(f.Routes) == 0 && len(f.Stops) > 0 {
		return errors.New("has stops but no route")
	}
	for i := range f.Routes {
		if err := v.route(f, &f.Routes[i].Value, classes); err != nil {
			return err
		}
	}
	return nil
}

// classes checks a flow's types, and returns the classes that they are of.
func (v *validator) classes(f *Flow) (roads.Access, error) {
	if len(f.Types) == 0 {
		return 0, errors.New("has no vehicle type")
	}
	var classes roads.Access
	for _, choice := range f.Types {
		if int(choice.Value) >= len(v.types) {
			return 0, fmt.Errorf("there is no vehicle type %d", choice.Value)
		}
		t := &v.types[choice.Value]
		const rounding = 0.01 // files give speeds to two places
		if f.Depart.Pace == GivenSpeed && f.Depart.Speed > t.MaxSpeed+rounding {
			return 0, fmt.Errorf("departs at %g m/s, but type %q does at most %g", f.Depart.Speed, t.Name, t.MaxSpeed)
		}
		classes |= t.Class
	}
	return classes, validateWeights("types", f.Types)
}

func validateTimes(f *Flow) error {
	err := within("the first departure", f.Begin, 0, MaxTime)
	switch {
	case err != nil || f.Spacing == Once:
		return err
	case f.Spacing > Bernoulli:
		return fmt.Errorf("there is no spacing %d", f.Spacing)
	case f.Count < 0:
		return fmt.Errorf("the number of vehicles is %d, which is negative", f.Count)
	case f.Spacing == Bernoulli && f.Period < 1:
		return fmt.Errorf("a period of %g s needs a probability above 1", f.Period)
	}
	return cmp.Or(within("the end", f.End, f.Begin, math.Inf(1)), within("the period", f.Period, MinPeriod, MaxTime))
}

func validateEnds(f *Flow) error {
	from, to := f.Depart, f.Arrive
	if max(from.Lane, to.Lane) > BestLane || max(from.Place, to.Place) > StopPlace || max(from.Pace, to.Pace) > LimitSpeed {
		return errors.New("has an unknown rule for departing or arriving")
	}
	return cmp.Or(
		within("the departure lane", from.LaneIndex, 0, roads.MaxLanes-1),
		within("the departure position", from.Offset, -roads.MaxLength, roads.MaxLength),
		within("the departure speed", from.Speed, 0, maxSpeed),
		within("the arrival lane", to.LaneIndex, 0, roads.MaxLanes-1),
		within("the arrival position", to.Offset, -roads.MaxLength, roads.MaxLength),
		within("the arrival speed", to.Speed, 0, maxSpeed),
		within("speedFactor", cmp.Or(f.SpeedFactor, 1), minSpeedFactor, maxSpeedFactor),
	)
}

func validateWeights[T any](what string, choices []Choice[T]) error {
	total := 0.0
	for _, choice := range choices {
		if err := within("a probability", choice.Weight, 0, maxWeight); err != nil {
			return err
		}
		total += choice.Weight
	}
	if len(choices) > 0 && total == 0 {
		return fmt.Errorf("none of its %s has a probability above zero", what)
	}
	return nil
}

func (v *validator) route(f *Flow, route *Route, classes roads.Access) error {
	if len(route.Roads) == 0 {
		return errors.New("its route has no roads")
	}
	if route.Waypoints {
		classes = 0 // whether they can get through is found out when the trip is due
	}
	if err := v.roads(route.Roads, classes); err != nil {
		return err
	}
	return cmp.Or(
		v.endLane("departure", f.Depart.Lane, f.Depart.LaneIndex, route.Roads[0], classes),
		v.endLane("arrival", f.Arrive.Lane, f.Arrive.LaneIndex, route.Roads[len(route.Roads)-1], classes),
		v.stops(slices.Concat(route.Stops, f.Stops), route.Roads, classes),
	)
}

// roads checks that the roads exist, and that each of the classes can drive from one to the next.
func (v *validator) roads(list []roads.RoadID, classes roads.Access) error {
	const long = 100 // roads; a shorter route is as quick to check as to look up
	n, key := v.network, roadList{&list[0], len(list)}
	if len(list) > long {
		passed, seen := v.drivable[key]
		if seen && classes&^passed == 0 {
			return nil
		}
		v.drivable[key] = passed | classes
	}
	for _, road := range list {
		if road < 0 || int(road) >= len(n.Roads) {
			return fmt.Errorf("there is no road %d", road)
		}
	}
	for rest := classes; rest != 0; rest &= rest - 1 {
		class := rest & -rest
		if first := &n.Roads[list[0]]; !first.Allow.Admits(class) {
			return fmt.Errorf("its first road %q does not admit class %v", first.Name, class)
		}
		for i, to := range list[1:] {
			if !n.Leads(list[i], to, class) {
				return fmt.Errorf("road %q does not lead to %q for class %v", n.Roads[list[i]].Name, n.Roads[to].Name, class)
			}
		}
	}
	return nil
}

func (v *validator) endLane(end string, rule LaneRule, index int, id roads.RoadID, classes roads.Access) error {
	road := &v.network.Roads[id]
	switch {
	case rule != GivenLane:
		return nil
	case index >= int(road.LaneCount):
		return fmt.Errorf("its %s lane is %d, but road %q has only lanes 0 to %d", end, index, road.Name, road.LaneCount-1)
	}
	return v.admits(end, road.Lane(index), classes)
}

func (v *validator) admits(purpose string, lane roads.LaneID, classes roads.Access) error {
	if barred := classes &^ v.network.Lanes[lane].Allow; barred != 0 {
		return fmt.Errorf("its %s lane %q does not admit class %v", purpose, v.network.LaneName(lane), barred)
	}
	return nil
}

// stops checks that the stops lie along the roads ahead, in order.
func (v *validator) stops(stops []Stop, ahead []roads.RoadID, classes roads.Access) error {
	n := v.network
	for _, stop := range stops {
		if stop.Lane < 0 || int(stop.Lane) >= len(n.Lanes) {
			return fmt.Errorf("there is no lane %d to stop on", stop.Lane)
		}
		lane := &n.Lanes[stop.Lane]
		at := slices.Index(ahead, lane.Road)
		if at < 0 {
			return fmt.Errorf("its stop on lane %q is not on its route, or is out of order", n.LaneName(stop.Lane))
		}
		ahead = ahead[at:]
		if err := cmp.Or(
			v.admits("stopping", stop.Lane, classes),
			within("a stop's end", stop.To, 0, lane.Length),
			within("a stop's start", stop.From, 0, stop.To),
			within("a stop's duration", stop.Duration, 0, MaxTime),
			within("a stop's until", stop.Until, 0, MaxTime),
		); err != nil {
			return err
		}
	}
	return nil
}

// within refuses a value outside [low, high], and NaN.
func within[N int | float32 | float64](what string, value, low, high N) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v, but must be from %v to %v", what, value, low, high)
}
