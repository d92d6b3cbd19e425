package picture

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/aftermath/aftermath/internal/palette"
)

// fonts is the faces of one picture. A face is not safe to share between goroutines.
type fonts struct{ title, figure, label, body, small font.Face }

func loadFonts() (*fonts, error) {
	var f fonts
	for _, want := range []struct {
		face *font.Face
		file []byte
		size float64 // px
	}{
		{&f.title, gobold.TTF, 30}, {&f.figure, gobold.TTF, 24}, {&f.label, gobold.TTF, 15},
		{&f.body, goregular.TTF, 16}, {&f.small, goregular.TTF, 14},
	} {
		parsed, err := opentype.Parse(want.file)
		if err != nil {
			return nil, err
		}
		if *want.face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: want.size, DPI: 72}); err != nil {
			return nil, err
		}
	}
	return &f, nil
}

// canvas draws in pixels.
type canvas struct {
	*gg.Context
	fonts *fonts
	theme palette.Theme
}

// fill fills the current path.
func (c canvas) fill(colour color.Color) {
	c.SetColor(colour)
	c.Fill()
}

// stroke draws along the current path.
func (c canvas) stroke(colour color.Color, width float64) {
	c.SetColor(colour)
	c.SetLineWidth(width)
	c.Stroke()
}

// text writes a line from x along a baseline, cut short to fit a width.
func (c canvas) text(face font.Face, colour color.Color, line string, x, baseline, width float64) {
	const longest = 200 // runes, which is more than any width holds
	runes := []rune(line)
	for runes = runes[:min(len(runes), longest)]; textWidth(face, line) > width && len(runes) > 0; {
		runes = runes[:len(runes)-1]
		line = string(runes) + "…"
	}
	c.SetFontFace(face)
	c.SetColor(colour)
	c.DrawString(line, x, baseline)
}

func textWidth(face font.Face, line string) float64 {
	return float64(font.MeasureString(face, line).Ceil())
}

// paste copies an image, which gg itself would resample.
func (c canvas) paste(source image.Image, x, y int) {
	if page, ok := c.Image().(draw.Image); ok {
		draw.Draw(page, source.Bounds().Add(image.Pt(x, y)), source, image.Point{}, draw.Src)
	}
}
