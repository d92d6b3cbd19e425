package picture

import (
	"fmt"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/geom"
)

// view is a canvas that shows a part of the world.
type view struct {
	canvas
	centre  geom.Vec2
	scale   float64 // pixels to the metre
	up      float64 // 1 where y points up the page, as on roads, and -1 where it points down
	scenic  bool    // the ground is drawn, buildings and all, so terrain shows only where it has changed
	shown   geom.Rect
	visible geom.Rect // the same, with room for the width of what is drawn along a path
}

// style is what the views of one picture have in common.
type style struct {
	fonts *fonts
	theme palette.Theme
	up    float64
}

func (s style) canvas(width, height int, background palette.Colour) canvas {
	c := canvas{gg.NewContext(width, height), s.fonts, s.theme}
	c.SetColor(background)
	c.Clear()
	return c
}

func (s style) view(width, height int, area geom.Rect, margin float64) *view {
	size, pixels := area.Size(), geom.Vec2{X: float64(width), Y: float64(height)}
	v := &view{
		canvas: s.canvas(width, height, s.theme.Ground),
		up:     s.up,
		centre: area.Min.Add(size.Scale(0.5)),
		scale:  min((pixels.X-2*margin)/size.X, (pixels.Y-2*margin)/size.Y),
	}
	reach := pixels.Scale(0.5 / v.scale)
	v.shown = geom.Rect{Min: v.centre.Sub(reach), Max: v.centre.Add(reach)}
	v.visible = v.shown.Grow(10)
	v.SetLineCapButt()
	return v
}

// pixel returns where a point of the world is on the canvas.
func (v *view) pixel(point geom.Vec2) geom.Vec2 {
	return geom.Vec2{
		X: float64(v.Width())/2 + (point.X-v.centre.X)*v.scale,
		Y: float64(v.Height())/2 - (point.Y-v.centre.Y)*v.scale*v.up,
	}
}

// trace makes a polyline the current path, unless it is out of sight.
func (v *view) trace(path geom.Polyline) bool {
	if len(path) < 2 || !path.Bounds().Overlaps(v.visible) {
		return false
	}
	for _, point := range path {
		at := v.pixel(point.XY())
		v.LineTo(at.X, at.Y)
	}
	return true
}

// line draws along a polyline, with a width in pixels.
func (v *view) line(path geom.Polyline, colour color.Color, width float64) {
	if v.trace(path) {
		v.stroke(colour, width)
	}
}

// drawFrame outlines the area that the close view shows.
func (v *view) drawFrame(area geom.Rect) {
	corner, size := v.pixel(area.Min), area.Size().Scale(v.scale)
	v.SetDash(5, 4)
	v.DrawRectangle(corner.X, corner.Y, size.X, -size.Y*v.up)
	v.stroke(v.theme.Faint, 1.5)
	v.SetDash()
}

// drawScale draws a bar of a round length in the bottom left corner.
func (v *view) drawScale(unit string) {
	const left, rise = 20, 18
	most := float64(v.Width()) / 5 / v.scale
	metres := math.Pow(10, math.Floor(math.Log10(most)))
	for _, factor := range []float64{5, 2} {
		if metres*factor <= most {
			metres *= factor
			break
		}
	}
	label := fmt.Sprintf("%g %s", metres, unit)
	if unit == "m" && metres >= 1000 {
		label = fmt.Sprintf("%g km", metres/1000)
	}
	right, y, labelWidth := left+metres*v.scale, float64(v.Height()-rise), textWidth(v.fonts.small, label)
	v.DrawRoundedRectangle(left-8, y-15, right-left+labelWidth+24, 24, 5)
	v.fill(v.theme.Paper.Alpha(0.85))
	v.MoveTo(left, y-7)
	v.LineTo(left, y)
	v.LineTo(right, y)
	v.LineTo(right, y-7)
	v.stroke(v.theme.Ink, 2)
	v.text(v.fonts.small, v.theme.Ink, label, right+8, y+2, labelWidth)
}
