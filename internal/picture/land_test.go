package picture_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/internal/picture"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/terrain"
)

func TestLandIsDrawnWithYDown(t *testing.T) {
	before, err := terrain.NewGrid(100, 100)
	require.NoError(t, err)
	before.Fill(image.Rect(10, 10, 90, 30), true)
	ground, err := terrain.New(before, terrain.DefaultConfig(1))
	require.NoError(t, err)
	_, err = ground.Carve(geom.Vec2{X: 50, Y: 20}, 5, 1)
	require.NoError(t, err)
	ground.Rebuild()
	none, err := roads.New(roads.Plan{})
	require.NoError(t, err)
	body := func(x, y float64, hunting bool) picture.Body {
		return picture.Body{Position: geom.Vec2{X: x, Y: y}, Facing: geom.Vec2{X: 1}, Length: 4, Width: 2, Hunting: hunting}
	}
	drawn, err := picture.Draw(&picture.Scene{Roads: none, Land: &picture.Land{
		Terrain: ground, Before: before, Seekers: []picture.Body{body(20, 80, true), body(20, 5, false)}, Player: new(body(70, 70, false)),
	}})
	require.NoError(t, err)

	page, ok := drawn.(*image.RGBA)
	require.True(t, ok)
	side, theme := page.Rect.Dy(), palette.Cave()
	top, bottom := page.SubImage(image.Rect(0, 0, side, side/2)), page.SubImage(image.Rect(0, side/2, side, side))
	for _, colour := range []palette.Colour{theme.Rock, theme.Carved, theme.Idle, palette.Glow(1)} {
		assert.Positive(t, count(top, colour), "%06x", colour)
	}
	for _, colour := range []palette.Colour{theme.Hunter, theme.Player} {
		assert.Positive(t, count(bottom, colour), "%06x", colour)
		assert.Zero(t, count(top, colour), "%06x", colour)
	}
	assert.Zero(t, count(bottom, theme.Carved))
}
