package format

import (
	"errors"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
)

// Spot is [x, y] on the terrain, in world units.
type Spot []float64

// Validate refuses the wrong number of coordinates, and any that is out of range.
func (s Spot) Validate() error {
	if len(s) != 2 {
		return errors.New("expected [x, y]")
	}
	return command.CheckPoints(s.Vec2())
}

// Vec2 returns the point, or zero if there is none.
func (s Spot) Vec2() geom.Vec2 { return Point(s).Vec3().XY() }

// Rect is two opposite corners.
type Rect []Spot

// Validate refuses the wrong number of corners, and corners that enclose nothing.
func (r Rect) Validate() error {
	if len(r) != 2 || r[0][0] == r[1][0] || r[0][1] == r[1][1] {
		return errors.New("expected two opposite corners, as in [[0, 0], [40, 30]]")
	}
	return nil
}

// Area returns the rectangle as commands take it.
func (r Rect) Area() command.Area { return command.Rect(r[0].Vec2(), r[1].Vec2()) }
