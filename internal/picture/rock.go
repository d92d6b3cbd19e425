package picture

import (
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// drawRock fills the rock, and tints the cells that differ from an earlier grid.
func (v *view) drawRock(ground *terrain.Terrain, before *terrain.Grid) {
	grid := ground.Grid()
	for y := range v.Height() {
		for x := range v.Width() {
			cell := ground.CellAt(v.point(geom.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}))
			switch is, was := grid.Solid(cell.X, cell.Y), before.Solid(cell.X, cell.Y); {
			case v.scenic && is == was:
			case !grid.Contains(cell.X, cell.Y):
				v.dot(x, y, v.theme.Outside, 1)
			case is && was:
				v.dot(x, y, v.theme.Rock, 1)
			case is:
				v.dot(x, y, v.theme.Built, 1)
			case was:
				v.dot(x, y, v.theme.Carved, 1)
			}
		}
	}
}

// point returns where in the world a place on the canvas is.
func (v *view) point(pixel geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: v.centre.X + (pixel.X-float64(v.Width())/2)/v.scale,
		Y: v.centre.Y - (pixel.Y-float64(v.Height())/2)/v.scale*v.up,
	}
}

// dot blends a colour into one pixel, at a small part of the cost of a path.
func (c canvas) dot(x, y int, colour palette.Colour, opacity float64) {
	page, ok := c.Image().(*image.RGBA)
	if !ok {
		return
	}
	under, over := page.RGBAAt(x, y), colour.Alpha(1)
	mix := func(under, over uint8) uint8 { return uint8(geom.Lerp(float64(under), float64(over), opacity)) }
	page.SetRGBA(x, y, color.RGBA{mix(under.R, over.R), mix(under.G, over.G), mix(under.B, over.B), math.MaxUint8})
}

// drawContours outlines the rock, except along the perimeter. Fresh cuts glow.
func (v *view) drawContours(ground *terrain.Terrain) {
	width := min(ground.Cell*v.scale*0.7, 1) // px; thinner where outlines would hide the cells
	inView := image.Rectangle{ground.CellAt(v.shown.Min), ground.CellAt(v.shown.Max)}.Inset(-1)
	for id := range ground.ChunksOver(inView) {
		for segment := range segmentsOf(ground, id) {
			v.traceSegment(ground, segment)
		}
		v.stroke(v.theme.Outline, width)
		if !ground.Glowing(id) {
			continue
		}
		for segment := range segmentsOf(ground, id) {
			if heat := heatBeside(ground, segment); heat > 0 {
				v.traceSegment(ground, segment)
				v.stroke(palette.Glow(heat), width*(1+1.5*heat))
			}
		}
	}
}

// segmentsOf yields the segments of a chunk's contours that are off the perimeter, in cells.
func segmentsOf(ground *terrain.Terrain, id terrain.ChunkID) iter.Seq[geom.Segment] {
	point := func(c terrain.Corner) geom.Vec2 { return geom.Vec2{X: float64(c.X), Y: float64(c.Y)} }
	return func(yield func(geom.Segment) bool) {
		for contour := range ground.Contours(id) {
			for from, to := range contour.Segments() {
				if !from.Perimeter && !yield(geom.Segment{A: point(from.Corner), B: point(to)}) {
					return
				}
			}
		}
	}
}

func (v *view) traceSegment(ground *terrain.Terrain, cells geom.Segment) {
	from, to := v.pixel(ground.ToWorld(cells.A)), v.pixel(ground.ToWorld(cells.B))
	v.DrawLine(from.X, from.Y, to.X, to.Y)
}

// heatBeside returns the most heat of the four cells round the middle of a segment.
func heatBeside(ground *terrain.Terrain, cells geom.Segment) float64 {
	middle := cells.At(0.5)
	x, y := int(math.Round(middle.X)), int(math.Round(middle.Y))
	return max(ground.Heat(x-1, y-1), ground.Heat(x, y-1), ground.Heat(x-1, y), ground.Heat(x, y))
}
