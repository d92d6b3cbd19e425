// Package bitmap reads terrain from PNG pictures: one pixel is one cell, and dark pixels are solid.
package bitmap

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"

	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/terrain"
)

// Read reads a PNG file as by [GridOf]. A picture that is too large is refused before it is decoded.
// Every error is an [*input.Error].
func Read(path string) (*terrain.Grid, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	grid, err := decode(file)
	if _, named := errors.AsType[*input.Error](err); err == nil || named {
		return grid, err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, input.Errorf(path, 0, "the picture is cut short")
	}
	return nil, &input.Error{File: path, Cause: err}
}

func decode(file io.Reader) (*terrain.Grid, error) {
	var header bytes.Buffer
	size, err := png.DecodeConfig(io.TeeReader(file, &header))
	if err != nil {
		return nil, err
	}
	if err := terrain.CheckSize(size.Width, size.Height); err != nil {
		return nil, err
	}
	picture, err := png.Decode(io.MultiReader(&header, file))
	if err != nil {
		return nil, err
	}
	return GridOf(picture)
}

// GridOf returns a cell for each pixel. It is solid if the pixel, laid on white, is darker than mid-grey,
// so transparent pixels are open.
func GridOf(picture image.Image) (*terrain.Grid, error) {
	bounds := picture.Bounds()
	grid, err := terrain.NewGrid(bounds.Dx(), bounds.Dy())
	if err != nil {
		return nil, err
	}
	const white = 0xffff
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			r, g, b, opacity := picture.At(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
			luma := (299*r+587*g+114*b)/1000 + white - opacity // ITU-R BT.601
			grid.Set(x, y, luma <= white/2)
		}
	}
	return grid, nil
}
