package format

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// Point is [x, y] or [x, y, z], in metres.
type Point []float64

// Validate refuses the wrong number of coordinates, and any that is out of range.
func (p Point) Validate() error {
	if len(p) != 2 && len(p) != 3 {
		return errors.New("expected [x, y] or [x, y, z]")
	}
	if slices.ContainsFunc(p, func(x float64) bool { return math.Abs(x) > roads.MaxCoordinate }) {
		return fmt.Errorf("a coordinate must be within %.0f of zero", float64(roads.MaxCoordinate))
	}
	return nil
}

// Vec3 returns the point, on the ground if it has no height.
func (p Point) Vec3() geom.Vec3 {
	var xyz [3]float64
	copy(xyz[:], p)
	return geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}

// Population is a number of wanderers or seekers, or Auto.
type Population int

const (
	// Auto is as many as suit the world.
	Auto Population = -1
	// MaxPopulation is the most wanderers, of all kinds together.
	MaxPopulation = 5_000_000
)

// UnmarshalText reads a whole number, or "auto".
func (p *Population) UnmarshalText(text []byte) error {
	count, err := strconv.ParseFloat(string(text), 64)
	switch {
	case string(text) == "auto":
		*p = Auto
	case err == nil && count >= 0 && count <= MaxPopulation && count == math.Floor(count):
		*p = Population(count)
	default:
		return fmt.Errorf("expected auto or a whole number from 0 to %d, found %.80q", MaxPopulation, text)
	}
	return nil
}

// Control is how a junction settles who goes first, written by its name.
type Control struct{ build.Control }

// UnmarshalText reads a name such as "signals".
func (c *Control) UnmarshalText(text []byte) (err error) {
	c.Control, err = build.ParseControl(string(text))
	return err
}

// Class is a class of motor vehicle, written by its name.
type Class roads.Access

// UnmarshalText reads a name such as "bus".
func (c *Class) UnmarshalText(text []byte) error {
	class, _ := roads.ClassNamed(string(text))
	*c = Class(class)
	return document.OneOf(string(text), roads.Motor.Names())
}

// String returns the name.
func (c Class) String() string { return roads.Access(c).String() }

// Access returns the set of some classes.
func Access(classes []Class) roads.Access {
	var set roads.Access
	for _, class := range classes {
		set |= roads.Access(class)
	}
	return set
}

// DepartLane is a word for a rule, or the index of a lane.
type DepartLane string

// Rule returns what it stands for.
func (l DepartLane) Rule() (rule demand.LaneRule, index int, err error) {
	rules := []demand.LaneRule{demand.KerbLane, demand.RandomLane, demand.FreeLane, demand.BestLane}
	if index, err := strconv.Atoi(string(l)); err == nil && index >= 0 {
		return demand.GivenLane, index, nil
	}
	rule, err = wordOr("a lane's number", string(l), "kerb random free best", rules)
	return rule, 0, err
}

// DepartSpeed is a word for a rule, or a speed in m/s.
type DepartSpeed string

// Rule returns what it stands for.
func (s DepartSpeed) Rule() (rule demand.SpeedRule, speed float32, err error) {
	const fastest = 100
	rules := []demand.SpeedRule{demand.RandomSpeed, demand.MaxSpeed, demand.DesiredSpeed, demand.LimitSpeed}
	if speed, err := strconv.ParseFloat(string(s), 32); err == nil && speed >= 0 && speed <= fastest {
		return demand.GivenSpeed, float32(speed), nil
	}
	rule, err = wordOr("a speed from 0 to 100", string(s), "random max desired limit", rules)
	return rule, 0, err
}

// wordOr returns the value that goes with one of some words, where a number was the other choice.
func wordOr[T any](number, word, words string, values []T) (value T, err error) {
	list := strings.Fields(words)
	if i := slices.Index(list, word); i >= 0 {
		return values[i], nil
	}
	return value, fmt.Errorf("expected %s or one of %s, found %.80q%s",
		number, strings.Join(list, ", "), word, input.Suggest(word, list))
}
