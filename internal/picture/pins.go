package picture

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/geom"
)

const (
	badgeRadius = 14 // px
	pinHeight   = 40 // px from its point to the centre of its badge
	mostPins    = 300
	mostLabels  = 6
)

// drawPins marks hazards with pins that stay readable at any scale, and that no deck hides.
// Hazards of a kind that would share a spot share a pin, and those that remain come first. A casualty
// has a pin only where there is no other.
func (v *view) drawPins(hazards []Hazard, labelled bool) {
	type pin struct {
		*Hazard
		at geom.Vec2
	}
	var pins []pin
	for rank := range 4 {
		for i := 0; i < len(hazards) && len(pins) < mostPins; i++ {
			next := pin{&hazards[i], v.pixel(hazards[i].Footprint.Box.Centre)}
			casualty := next.Kind == components.Casualty
			if next.Ended != (rank >= 2) || casualty != (rank%2 == 1) || !v.visible.Overlaps(next.Footprint.Box.Bounds()) {
				continue
			}
			if !slices.ContainsFunc(pins, func(p pin) bool { return (casualty || p.Kind == next.Kind) && p.at.Dist(next.at) < 2*badgeRadius }) {
				pins = append(pins, next)
			}
		}
	}
	var taken []geom.Rect
	for _, p := range slices.Backward(pins) {
		head := p.at.Sub(geom.Vec2{Y: pinHeight})
		v.MoveTo(p.at.X, p.at.Y-3)
		v.LineTo(head.X-5, head.Y+8)
		v.LineTo(head.X+5, head.Y+8)
		v.fill(palette.Hazard(p.Kind))
		v.drawBadge(p.Kind, p.Ended, head)
		taken = append(taken, geom.Rect{Min: head, Max: head}.Grow(badgeRadius))
	}
	for i := 0; labelled && i < min(len(pins), mostLabels); i++ {
		taken = v.drawLabel(pins[i].Label, pins[i].at.Sub(geom.Vec2{Y: pinHeight}), taken)
	}
}

// drawLabel writes a label on whichever side of a badge is free, if any is.
func (v *view) drawLabel(label string, badge geom.Vec2, taken []geom.Rect) []geom.Rect {
	const widest, padding, halfHeight, gap = 320, 8, 12, badgeRadius + 5
	width := min(textWidth(v.fonts.label, label), widest) + 2*padding
	for _, left := range []float64{badge.X + gap, badge.X - gap - width} {
		box := geom.Rect{Min: geom.Vec2{X: left, Y: badge.Y - halfHeight}, Max: geom.Vec2{X: left + width, Y: badge.Y + halfHeight}}
		if left < 0 || box.Max.X > float64(v.Width()) || slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		v.DrawRoundedRectangle(left, box.Min.Y, width, 2*halfHeight, 6)
		v.SetColor(palette.Paper.Alpha(0.95))
		v.FillPreserve()
		v.stroke(palette.Kerb, 1)
		v.text(v.fonts.label, palette.Ink, label, left+padding, badge.Y+5, widest)
		return append(taken, box)
	}
	return taken
}

// drawBadge draws a hazard's sign: solid while it lasts, hollow once it has ended.
func (c canvas) drawBadge(kind components.HazardKind, ended bool, centre geom.Vec2) {
	ground, sign := palette.Hazard(kind), palette.Paper
	if ended {
		ground, sign = sign, ground
	}
	c.Push()
	defer c.Pop()
	c.Translate(centre.X, centre.Y)
	c.DrawCircle(0, 0, badgeRadius)
	c.SetColor(ground)
	c.FillPreserve()
	c.stroke(sign, 2)
	switch kind {
	case components.Wreck: // a burst
		const points = 8
		for i := range 2 * points {
			sin, cos := math.Sincos(float64(i) * math.Pi / points)
			radius := [...]float64{10.5, 4.5, 8, 4.5}[i%4]
			c.LineTo(radius*cos, radius*sin)
		}
	case components.Fire: // a flame
		c.MoveTo(1, -10)
		c.CubicTo(2, -4, 7, -3, 7, 3)
		c.CubicTo(7, 11, -7, 11, -7, 3)
		c.CubicTo(-7, 0, -5.5, -2, -4.5, -3.5)
		c.LineTo(-2.5, 0)
		c.CubicTo(-3, -5, -2, -7, 1, -10)
	case components.Closure: // no entry
		c.DrawRectangle(-8.5, -2.75, 17, 5.5)
	case components.Rubble: // a heap
		c.DrawRegularPolygon(3, -3, 2, 8, 0)
		c.DrawRegularPolygon(3, 4, 3, 6, 0)
	case components.Casualty: // a cross
		c.DrawRectangle(-8, -2.5, 16, 5)
		c.DrawRectangle(-2.5, -8, 5, 16)
	}
	c.fill(sign)
}
