package export_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/internal/export"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/geom"
)

// written returns a world of 4×2 cells, whose right half is rock, as a file of a name would hold it.
func written(t *testing.T, name string) *bytes.Buffer {
	world := &gen.World{
		Width: 4, Height: 2, Graph: []gen.Link{{From: 0, To: 1, Door: &image.Point{X: 2, Y: 1}}},
		Markers: []gen.Marker{{Type: "chest", Position: geom.Vec2{X: 0.5, Y: 1.5}}},
	}
	layer, err := world.AddLayer(gen.SolidLayer, 1)
	require.NoError(t, err)
	layer.Cells.Fill(image.Rect(2, 0, 4, 2), true)
	world.Regions = gen.FindRegions(layer.Cells, false)
	write, err := export.FormatOf(name)
	require.NoError(t, err)
	var out bytes.Buffer
	require.NoError(t, write(&out, world))
	return &out
}

func TestJSONHoldsTheWholeWorld(t *testing.T) {
	require.JSONEq(t, `{
		"width": 4, "height": 2,
		"layers": [{"name": "solid", "coarseness": 1, "rows": ["..@@", "..@@"]}],
		"regions": [{"kind": "", "size": 4, "runs": [[0, 0, 2], [0, 1, 2]]}],
		"graph": [{"from": 0, "to": 1, "door": [2, 1]}],
		"markers": [{"type": "chest", "tags": [], "position": [0.5, 1.5]}],
		"contours": [{"chunk": 0, "closed": true, "points": [[0, 2], [2, 2], [2, 0], [0, 0]], "perimeter": [0, 2, 3]}]
	}`, written(t, "world.json").String())
}

func TestAPictureOutlinesRockButNotThePerimeter(t *testing.T) {
	picture, err := png.Decode(written(t, "WORLD.PNG"))
	require.NoError(t, err)
	require.Equal(t, image.Pt(48, 24), picture.Bounds().Size())
	for x, grey := range map[int]uint8{0: 0, 23: 0, 24: 255, 25: 34} {
		require.Equal(t, color.Gray{Y: grey}, color.GrayModel.Convert(picture.At(x, 12)), "at x = %d", x)
	}
}
