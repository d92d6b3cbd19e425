package command

import (
	"cmp"
	"fmt"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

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

// Validate says why a build makes no sense.
func (b *Build) Validate() error {
	if b.Sides != 0 && (b.Sides < 3 || b.Sides > MaxCorners) {
		return fmt.Errorf("a polygon must have from 3 to %d corners, not %d", MaxCorners, b.Sides)
	}
	return cmp.Or(b.Area.Validate(), CheckPoints(b.Corners[:]...))
}

// Shape returns what a valid build stamps.
func (b *Build) Shape() terrain.Shape {
	switch {
	case b.Sides > 0:
		return terrain.Polygon(b.Corners[:b.Sides])
	case b.Area.Shape == DiscShape:
		return terrain.Disc{Centre: b.Area.Centre, Radius: b.Area.Radius}
	}
	return terrain.Rect(b.Area.Bounds())
}

func (Carve) isCommand() {}
func (Build) isCommand() {}
