package bitmap_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/bitmap"
	"github.com/aftermath/aftermath/world/terrain"
)

func encoded(t *testing.T, picture image.Image) []byte {
	var content bytes.Buffer
	require.NoError(t, png.Encode(&content, picture))
	return content.Bytes()
}

func read(t *testing.T, content []byte) (*terrain.Grid, error) {
	path := filepath.Join(t.TempDir(), "level.png")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return bitmap.Read(path)
}

func TestDarkPixelsAreSolid(t *testing.T) {
	colours := color.Palette{
		color.Black, color.White, color.Gray{Y: 127}, color.Gray{Y: 128}, color.Transparent,
		color.NRGBA{B: 255, A: 255}, color.NRGBA{R: 255, G: 255, A: 255}, color.NRGBA{A: 200}, color.NRGBA{A: 50},
	}
	picture := image.NewPaletted(image.Rect(0, 0, len(colours), 2), colours)
	for x, colour := range colours {
		picture.Set(x, 1, colour)
	}
	grid, err := read(t, encoded(t, picture))
	require.NoError(t, err)
	require.Equal(t, []string{"@@@@@@@@@", "@.@..@.@."}, []string{grid.RowText(0), grid.RowText(1)})
}

func TestABadPictureNamesTheFileAndCause(t *testing.T) {
	const headerLength = 33
	wide := encoded(t, image.NewGray(image.Rect(0, 0, terrain.MaxSide+1, 1)))
	small := encoded(t, image.NewGray(image.Rect(0, 0, 9, 9)))
	for want, content := range map[string][]byte{
		"level.png: a map of 16385×1 cells is not possible": wide[:headerLength],
		"level.png: the picture is cut short":               small[:len(small)-6],
		"level.png: png: invalid format: not a PNG file":    []byte("type octile\n"),
	} {
		_, err := read(t, content)
		require.ErrorContains(t, err, want)
	}
}
