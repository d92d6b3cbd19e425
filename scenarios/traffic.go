package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// metresPerCar is the length of lane for each wanderer of a population that suits its network.
const metresPerCar = 250

// makeTraffic adds what the scenario itself says to the demand that was read from files.
func (s *Scenario) makeTraffic() error {
	spec, imported := &s.Spec.Traffic, len(s.Demand.Flows)
	if spec.Cars == format.Auto {
		spec.Cars = suitablePopulation(s.Roads)
	}
	if spec.Avoidance == nil && s.HasRoads() {
		spec.Avoidance = new(true)
	}
	wanderers := int(spec.Cars) + spec.Buses + spec.Taxis
	if wanderers > format.MaxPopulation {
		return s.errorf(spec, "%d cars, buses and taxis are more than the limit of %d", wanderers, format.MaxPopulation)
	}
	for i := range spec.Types {
		if err := s.addType(&spec.Types[i]); err != nil {
			return err
		}
	}
	taken := make(map[string]bool, len(spec.Flows))
	for i := 0; i < imported && (spec.Flows != nil || spec.Trips != nil); i++ {
		taken[s.Demand.Flows[i].Name] = true
	}
	if err := s.addTrips(taken); err != nil {
		return err
	}
	for i := range spec.Flows {
		flow := &spec.Flows[i]
		if flow.Name = cmp.Or(flow.Name, fmt.Sprint("flow", i)); taken[flow.Name] {
			return s.errorf(&flow.Name, "another flow or vehicle is named %q", flow.Name)
		}
		taken[flow.Name] = true
		if err := s.addFlow(flow); err != nil {
			return err
		}
	}
	s.Synthetic = len(s.Demand.Flows) > imported || wanderers > 0
	if !s.Synthetic && imported == 0 && s.Terrain == nil {
		s.warnf(spec, "there is none; add cars, trips, flows or demand")
	}
	if len(s.Demand.Flows) == imported {
		return nil // the importer has checked its own
	}
	return s.blameFlow(s.Demand.Validate(s.Roads))
}

// blameFlow places a fault in the demand at the flow that has it.
func (s *Scenario) blameFlow(err error) error {
	if err == nil {
		return nil
	}
	spec := &s.Spec.Traffic
	if fault, ok := errors.AsType[*demand.FlowError](err); ok {
		if i := slices.IndexFunc(spec.Flows, func(f format.Flow) bool { return f.Name == fault.Name }); i >= 0 {
			return s.errorf(&spec.Flows[i], "%w", fault.Cause)
		}
	}
	return s.errorf(spec, "%w", err)
}

func suitablePopulation(network *roads.Network) format.Population {
	metres := 0.0
	for i := range network.Lanes {
		if lane := &network.Lanes[i]; !lane.Connector() && lane.Allow.Admits(roads.Passenger) {
			metres += float64(lane.Length)
		}
	}
	return format.Population(min(math.Ceil(metres/metresPerCar), format.MaxPopulation))
}

func (s *Scenario) findType(name string) int {
	return slices.IndexFunc(s.Demand.Types, func(t demand.VehicleType) bool { return t.Name == name })
}

// addType also fills in the defaults of the type's class.
func (s *Scenario) addType(spec *format.VehicleType) error {
	if s.findType(spec.Name) >= 0 {
		return s.errorf(&spec.Name, "another vehicle type has this name")
	}
	t := demand.DefaultType(roads.Access(spec.Class))
	t.Name = spec.Name
	for _, field := range []struct {
		given **float32
		value *float32
	}{
		{&spec.Length, &t.Length}, {&spec.Width, &t.Width}, {&spec.MinGap, &t.MinGap},
		{&spec.MaxSpeed, &t.MaxSpeed}, {&spec.Accel, &t.Accel}, {&spec.Decel, &t.Decel},
		{&spec.Tau, &t.Tau}, {&spec.Sigma, &t.Sigma},
		{&spec.SpeedFactor, &t.SpeedFactor.Mean}, {&spec.SpeedDeviation, &t.SpeedFactor.Deviation},
	} {
		*field.given = cmp.Or(*field.given, new(*field.value))
		*field.value = **field.given
	}
	s.Demand.Types = append(s.Demand.Types, t)
	return nil
}

// typeNamed returns the type with the name at an address, or else the default of that class.
func (s *Scenario) typeNamed(name *string) (demand.TypeID, error) {
	if i := s.findType(*name); i >= 0 {
		return demand.TypeID(i), nil
	}
	if class, ok := roads.ClassNamed(*name); ok && roads.Motor.Admits(class) {
		s.Demand.Types = append(s.Demand.Types, demand.DefaultType(class))
		return demand.TypeID(len(s.Demand.Types) - 1), nil
	}
	known := append(names(s.Demand.Types, func(t *demand.VehicleType) string { return t.Name }), roads.Motor.Names()...)
	return 0, s.errorf(name, "no vehicle type or class is named %q%s", *name, input.Suggest(*name, known))
}

func (s *Scenario) addTrips(taken map[string]bool) error {
	spec := s.Spec.Traffic.Trips
	if spec == nil {
		return nil
	}
	flow := demand.Flow{
		Name: "trip", Spacing: demand.Poisson,
		Depart: demand.Departure{Lane: demand.BestLane, Pace: demand.MaxSpeed},
	}
	for taken[flow.Name] {
		flow.Name += "_"
	}
	taken[flow.Name] = true
	car, err := s.typeNamed(new(roads.Passenger.String()))
	if err != nil {
		return err
	}
	flow.Types = demand.Only(car)
	return s.addSeries(flow, spec.PerHour, &spec.Window)
}

// addSeries adds a flow at a rate within a window. A rate of zero is allowed, and is nobody.
func (s *Scenario) addSeries(flow demand.Flow, perHour float64, window *format.Window) error {
	flow.Begin, flow.End, flow.Period = window.Begin.Seconds(), math.Inf(1), ecs.Hour.Seconds()/perHour
	if window.End != nil {
		if flow.End = window.End.Seconds(); flow.End <= flow.Begin {
			return s.errorf(window.End, "must be after begin, which is %v", window.Begin)
		}
	}
	if geom.Finite(flow.Period) {
		s.Demand.Flows = append(s.Demand.Flows, flow)
	}
	return nil
}
