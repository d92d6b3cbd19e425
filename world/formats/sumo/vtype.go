package sumo

import (
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// typeChoices is what a type's id stands for: one vType with its probability, or a distribution.
type typeChoices = []demand.Choice[demand.TypeID]

// typeNamed returns a type that is defined, or one of SUMO's built-in ones. Those come into being
// at their first use, since until then a file may define them itself.
func (r *demandReader) typeNamed(e *element, name string) typeChoices {
	if _, defined := r.types[name]; !defined {
		if class := builtInClass(name); class != 0 {
			t := demand.DefaultType(class)
			t.Name = strings.Clone(name)
			r.types[t.Name] = demand.Only(r.addType(e, t))
		}
	}
	choices, _ := find(e, "vehicle type", name, r.types)
	return choices
}

func builtInClass(typeName string) roads.Access {
	switch typeName {
	case "DEFAULT_VEHTYPE":
		return roads.Passenger
	case "DEFAULT_TAXITYPE":
		return roads.Taxi
	case "DEFAULT_BIKETYPE":
		return roads.Bicycle
	case "DEFAULT_PEDTYPE":
		return roads.Pedestrian
	case "DEFAULT_RAILTYPE":
		return roads.Rail
	}
	return 0
}

func (r *demandReader) addType(e *element, t demand.VehicleType) demand.TypeID {
	if len(r.demand.Types) == demand.MaxTypes {
		e.fail("there are more vehicle types than the limit of %d", demand.MaxTypes)
	}
	if err := t.Validate(); err != nil {
		e.document.fail(e.line, "%w", err)
	}
	r.demand.Types = append(r.demand.Types, t)
	return demand.TypeID(len(r.demand.Types) - 1)
}

func (r *demandReader) readType(e *element) typeChoices {
	class := roads.Passenger
	if name := e.text("vClass"); name != "" {
		var exact bool
		if class, exact = e.class(name); !exact {
			e.note("vehicle class " + name + " is simulated as " + class.String())
		}
	} else if builtIn := builtInClass(e.text("id")); builtIn != 0 {
		class = builtIn
	}
	t := demand.DefaultType(class)
	t.Name = e.id()
	readParameters(e, &t)
	for child := range e.all {
		if child.name == "carFollowing-Krauss" {
			readParameters(child, &t)
		} else {
			child.skip()
		}
	}
	if model := e.text("carFollowModel"); model != "" && model != "Krauss" {
		e.note("car-following model " + model + " is replaced by the safe-speed model")
	}
	choices := typeChoices{{Value: r.addType(e, t), Weight: e.numberOr("probability", amounts(), 1)}}
	define(e, r.types, choices)
	return choices
}

func readParameters(e *element, t *demand.VehicleType) {
	read := func(name string, value *float32) { *value = float32(e.numberOr(name, amounts(), float64(*value))) }
	read("length", &t.Length)
	read("width", &t.Width)
	read("minGap", &t.MinGap)
	read("accel", &t.Accel)
	read("decel", &t.Decel)
	read("tau", &t.Tau)
	read("sigma", &t.Sigma)
	read("maxSpeed", &t.MaxSpeed)
	if able := t.MaxSpeed; e.has("desiredMaxSpeed") {
		// A bicycle's default is itself a desired speed, which a file may raise.
		if read("desiredMaxSpeed", &t.MaxSpeed); e.has("maxSpeed") || roads.Motor.Admits(t.Class) {
			t.MaxSpeed = min(t.MaxSpeed, able)
		}
	}
	if e.has("speedFactor") {
		t.SpeedFactor = readSpeedFactor(e, t.SpeedFactor)
	}
	read("speedDev", &t.SpeedFactor.Deviation)
}

// readSpeedFactor reads a mean, norm(mean,deviation) or normc(mean,deviation,min,max).
func readSpeedFactor(e *element, factor demand.Normal) demand.Normal {
	const slowest, fastest = 0.01, 100
	text := e.text("speedFactor")
	function, arguments, isCall := call(text)
	switch {
	case !isCall:
		arguments = []string{text}
	case function != "norm" && function != "normc" || len(arguments) != 2 && len(arguments) != 4:
		e.fail("speedFactor is %.40q, but must be a number, norm(mean,dev) or normc(mean,dev,min,max)", text)
		return factor
	}
	for i, field := range []*float32{&factor.Mean, &factor.Deviation, &factor.Min, &factor.Max}[:len(arguments)] {
		*field = float32(e.parse("speedFactor", arguments[i], amounts()))
	}
	if len(arguments) < 4 { // the class's bounds make room for the mean
		factor.Min = min(factor.Min, factor.Mean)
		factor.Max = max(factor.Max, geom.MulAdd(4, factor.Deviation, factor.Mean))
	}
	factor.Min, factor.Max = max(factor.Min, slowest), min(factor.Max, fastest)
	return factor
}

func (r *demandReader) readTypeDistribution(e *element) {
	choices := listedChoices(e, "vTypes", func(name string) typeChoices { return r.typeNamed(e, name) })
	for child := range e.all {
		switch {
		case child.name != "vType":
			child.skip()
		case child.has("refId"):
			choices = addChoices(child, choices, r.typeNamed(child, child.text("refId")), child.text("probability"))
		default:
			choices = append(choices, r.readType(child)...)
		}
	}
	if len(choices) == 0 {
		e.fail("has no vehicle types")
	}
	define(e, r.types, choices)
}
