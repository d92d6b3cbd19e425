package picture_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/internal/picture"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

func TestDeckHidesWhatIsUnderIt(t *testing.T) {
	overpass, err := scenarios.Load("overpass")
	require.NoError(t, err)
	busPixels := func(vehicles ...picture.Vehicle) int {
		drawn, err := picture.Draw(&picture.Scene{Roads: overpass.Roads, Now: picture.Moment{Vehicles: vehicles}})
		require.NoError(t, err)
		return count(drawn, palette.Bus)
	}
	bus := func(z float64) picture.Vehicle {
		return picture.Vehicle{Front: geom.Vec3{Y: 4, Z: z}, Rear: geom.Vec3{Y: -4, Z: z}, Width: 2.5, Class: roads.Bus}
	}
	legend := busPixels()
	assert.Equal(t, legend, busPixels(bus(0)))
	assert.Greater(t, busPixels(bus(7)), legend+20)
}

func count(drawn image.Image, colour color.Color) (pixels int) {
	want := color.RGBAModel.Convert(colour)
	for y := range drawn.Bounds().Dy() {
		for x := range drawn.Bounds().Dx() {
			if at := drawn.Bounds().Min; drawn.At(at.X+x, at.Y+y) == want {
				pixels++
			}
		}
	}
	return pixels
}
