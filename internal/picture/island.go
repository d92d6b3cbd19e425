package picture

import (
	"image"
	"image/draw"
	"math"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/internal/scenery"
	"github.com/aftermath/aftermath/world/gen/island"
	"github.com/aftermath/aftermath/world/geom"
)

// drawIsland draws the sea and the ground. Boxes snap to pixels, so that no seam shows between cells.
func (v *view) drawIsland(city *island.City) {
	v.scenic = true
	v.SetColor(palette.Water)
	v.Clear()
	page, ok := v.Image().(draw.Image)
	if !ok {
		return
	}
	snap := func(point geom.Vec2) image.Point {
		at := v.pixel(point)
		return image.Pt(int(math.Round(at.X)), int(math.Round(at.Y)))
	}
	for patch := range scenery.Island(city, v.shown, v.scale) {
		if patch.Fan == nil {
			box := image.Rectangle{snap(patch.Box.Min), snap(patch.Box.Max)}.Canon()
			draw.Draw(page, box, image.NewUniform(patch.Colour), image.Point{}, draw.Src)
			continue
		}
		// A fan moves with its apex, which is a corner of the boxes that it joins.
		apex := snap(patch.Fan[0])
		shift := geom.Vec2{X: float64(apex.X), Y: float64(apex.Y)}.Sub(v.pixel(patch.Fan[0]))
		for _, point := range patch.Fan {
			at := v.pixel(point).Add(shift)
			v.LineTo(at.X, at.Y)
		}
		v.fill(patch.Colour)
	}
}
