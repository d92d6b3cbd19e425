package picture

import (
	"image"

	"github.com/fogleman/gg"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/terrain"
)

// Terrain draws a whole map at a number of pixels to the cell, with y down: filled rock, and its contours
// except along the perimeter.
func Terrain(ground *terrain.Terrain, scale float64) *image.RGBA {
	grid := ground.Grid()
	pixels := func(cells int) int { return max(int(float64(cells)*scale), 1) }
	page := image.NewRGBA(image.Rect(0, 0, pixels(grid.Width()), pixels(grid.Height())))
	for y := range page.Rect.Dy() {
		for x := range page.Rect.Dx() {
			colour := palette.Void
			if grid.Solid(int(float64(x)/scale), int(float64(y)/scale)) {
				colour = palette.Rock
			}
			page.Set(x, y, colour)
		}
	}
	c := canvas{Context: gg.NewContextForRGBA(page)}
	c.Translate(0.5, 0.5) // lines along the grid then cover one pixel, not half of two
	c.Scale(scale, scale)
	for id := range ground.Chunks() {
		for contour := range ground.Contours(id) {
			for from, to := range contour.Segments() {
				if !from.Perimeter {
					c.DrawLine(float64(from.X), float64(from.Y), float64(to.X), float64(to.Y))
				}
			}
		}
		c.stroke(palette.Outline, min(scale, 1))
	}
	return page
}
