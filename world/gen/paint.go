package gen

import (
	"errors"
	"image/color"
)

// Paint is a pass that says how pictures show a layer, or the markers of a type. It changes nothing else.
type Paint struct {
	Layer  string // its values from 0 to Full are how much of the colour is laid on
	Marker string // instead of a layer
	Color  color.RGBA
	Full   float32 // the value that hides what is below; zero stands for 1
	OnRock bool    // it colours solid cells, instead of open ones
}

// Apply implements [Pass].
func (p Paint) Apply(c *Context) (err error) {
	switch {
	case (p.Layer == "") == (p.Marker == ""):
		err = errors.New("paint either a layer or a type of marker")
	case p.Layer != "":
		_, err = c.Raster(p.Layer)
	}
	c.Paints = append(c.Paints, p)
	return err
}
