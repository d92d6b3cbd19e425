package command

import (
	"fmt"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// MaxCoordinate bounds every position, radius and distance in a command, in world units.
const MaxCoordinate = 1e12

// Area is a part of the ground. Make one with [Disc] or [Rect]; the zero Area is the whole map.
type Area struct {
	Shape  Shape
	Centre geom.Vec2 // of a disc
	Radius float64
	Rect   geom.Rect
}

// Shape is the kind of an [Area].
type Shape uint8

// The shapes.
const (
	WholeMap Shape = iota
	DiscShape
	RectShape
)

// Disc returns the area within a radius of a centre.
func Disc(centre geom.Vec2, radius float64) Area {
	return Area{Shape: DiscShape, Centre: centre, Radius: radius}
}

// Rect returns the area between two opposite corners.
func Rect(a, b geom.Vec2) Area {
	return Area{Shape: RectShape, Rect: geom.Segment{A: a, B: b}.Bounds()}
}

// Contains reports whether a point lies in the area or on its edge.
func (a *Area) Contains(p geom.Vec2) bool {
	if a.Shape == DiscShape {
		apart := p.Sub(a.Centre)
		return apart.Dot(apart) <= a.Radius*a.Radius
	}
	return a.Bounds().Overlaps(geom.Rect{Min: p, Max: p})
}

// Bounds returns a rectangle round the area.
func (a *Area) Bounds() geom.Rect {
	switch a.Shape {
	case DiscShape:
		return geom.Rect{Min: a.Centre, Max: a.Centre}.Grow(a.Radius)
	case RectShape:
		return a.Rect
	default:
		return geom.Rect{}.Grow(MaxCoordinate)
	}
}

// Middle returns the centre of the area.
func (a *Area) Middle() geom.Vec2 {
	if a.Shape == DiscShape {
		return a.Centre
	}
	return geom.Segment{A: a.Rect.Min, B: a.Rect.Max}.At(0.5)
}

// Validate says why an area makes no sense.
func (a *Area) Validate() error {
	if a.Shape > RectShape {
		return fmt.Errorf("an area cannot have shape %d", a.Shape)
	}
	if err := CheckPoints(a.Centre, a.Rect.Min, a.Rect.Max); err != nil {
		return err
	}
	return CheckAmount("radius", a.Radius)
}

// CheckPoints reports the first point that is NaN, infinite or beyond [MaxCoordinate].
func CheckPoints(points ...geom.Vec2) error {
	for _, p := range points {
		if !(max(math.Abs(p.X), math.Abs(p.Y)) <= MaxCoordinate) {
			return fmt.Errorf("(%v, %v) is no position: each coordinate must be a number within ±%g", p.X, p.Y, MaxCoordinate)
		}
	}
	return nil
}

// CheckAmount reports a quantity that is NaN, negative or beyond [MaxCoordinate].
func CheckAmount(name string, amount float64) error {
	if !(amount >= 0 && amount <= MaxCoordinate) {
		return fmt.Errorf("the %s must be from 0 to %g, not %v", name, MaxCoordinate, amount)
	}
	return nil
}
