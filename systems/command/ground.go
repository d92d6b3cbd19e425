package command

import "github.com/aftermath/aftermath/world/geom"

// Carve bites a ragged disc out of the terrain, at the end of the tick.
type Carve struct {
	Centre geom.Vec2
	Radius float64
}

// MaxCorners is the most that a built polygon may have.
const MaxCorners = 16

// Build fills the cells whose centres a shape covers with rock, at the end of the tick. Bodies that it
// buries move to the nearest open ground. The shape is a polygon if Sides is set, and else Area.
type Build struct {
	Area    Area
	Corners [MaxCorners]geom.Vec2
	Sides   int32
	Open    bool // clear the cells instead, with clean edges
}

// BuildPolygon returns the command that fills a triangle or any other polygon.
func BuildPolygon(corners ...geom.Vec2) Build {
	build := Build{Sides: int32(len(corners))}
	copy(build.Corners[:], corners)
	return build
}

func (Carve) isCommand() {}
func (Build) isCommand() {}
