package terrain

import (
	"image"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

type (
	outline struct{}
	tracer  struct{}
	span    struct{}
)

func (tracer) trace(*Grid, image.Rectangle, *outline)        {}
func appendRuns(runs []Run, _ *Grid, _ image.Rectangle) []Run { return runs }
func (t *Terrain) indexGlows()                                {}

// Run is a horizontal stretch of solid cells.
type Run struct{ X, Y, Length int16 }

// Glow is the heat of one chunk.
type Glow struct{ Chunk ChunkID }

// Shape is a [Disc], a [Rect] or a [Polygon].
type Shape any

// Disc is a round shape.
type Disc struct {
	Centre geom.Vec2
	Radius float64
}

// Rect is an axis-aligned shape.
type Rect geom.Rect

// Polygon is a shape with three or more corners.
type Polygon []geom.Vec2

// Hit is where a ray first meets a solid cell.
type Hit struct {
	Cell     image.Point
	Point    geom.Vec2
	Normal   geom.Vec2
	Distance float64
}

// Stamp sets the cells whose centres a shape covers, and returns how many changed.
func (t *Terrain) Stamp(shape Shape, solid bool) (int, error) { return 0, nil }

// Stamp sets the cells whose centres a shape covers.
func (g *Grid) Stamp(frame Frame, shape Shape, solid bool) error { return nil }

// Carve bites a disc out of the rock, and returns the number of cells cleared.
func (t *Terrain) Carve(centre geom.Vec2, radius float64, key rng.Key) (int, error) { return 0, nil }

// Cool sets the time in seconds.
func (t *Terrain) Cool(now float64) {}

// Heat returns how fresh a cut is, from 1 to 0.
func (t *Terrain) Heat(x, y int) float64 { return 0 }

// Cast returns the first solid cell on the way between two world positions.
func (t *Terrain) Cast(from, to geom.Vec2) (Hit, bool) { return Hit{}, false }

// Visible reports whether no solid cell lies between two world positions.
func (t *Terrain) Visible(from, to geom.Vec2) bool { return true }

// Cast returns the first solid cell on the way between two points in grid coordinates.
func (g *Grid) Cast(from, to geom.Vec2) (Hit, bool) { return Hit{}, false }

// Visible reports whether no solid cell lies between two points in grid coordinates.
func (g *Grid) Visible(from, to geom.Vec2) bool { return true }
