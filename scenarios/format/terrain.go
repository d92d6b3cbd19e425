package format

import (
	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/world/terrain"
)

// Terrain is a map from a file, or an open field of a size.
type Terrain struct {
	// A Moving AI .map, or a .png in which dark pixels are rock.
	File document.Path `json:"file"`
	// Cells across an open field, instead of a file.
	Width int `json:"width,omitzero" min:"1" max:"16384"`
	// Cells down an open field.
	Height int `json:"height,omitzero" min:"1" max:"16384"`
	// The side of a cell.
	Cell float64 `json:"cell" default:"1" min:"0.001" max:"10000"`
	// [x, y] of the corner of cell (0, 0); by default, [0, 0].
	Origin Spot `json:"origin"`
}

// Frame returns where the world's terrain lies, if it has any.
func (w *World) Frame() (frame terrain.Frame, ok bool) {
	switch {
	case w.Terrain != nil:
		return terrain.Frame{Origin: w.Terrain.Origin.Vec2(), Cell: w.Terrain.Cell}, true
	case w.Island != nil:
		return w.Island.Streets(w.LeftHand).Frame(), w.Island.Terrain != nil && *w.Island.Terrain
	case w.Cave != nil:
		return terrain.Frame{Cell: w.Cave.Cell}, true
	case w.Pipeline != nil:
		return terrain.Frame{Cell: w.Pipeline.Cell}, true
	}
	return frame, false
}

// Carving is how rock breaks.
type Carving struct {
	// How far, in cells, the edge of a bite strays from its radius. 0 cuts clean discs.
	Jitter float64 `json:"jitter" min:"0"`
	// Rock that a bite cuts loose dissolves if it has fewer cells than this.
	SpeckSize int `json:"speck_size" min:"0"`
	// Seconds for which a cut glows.
	Cooling float64 `json:"cooling" min:"0"`
}

// SetDefaults takes on the usual tuning.
func (c *Carving) SetDefaults() {
	usual := terrain.DefaultConfig(1)
	*c = Carving{usual.Jitter, usual.SpeckSize, usual.Cooling}
}

// Config returns the tuning of a terrain in a frame.
func (c *Carving) Config(frame terrain.Frame) terrain.Config {
	return terrain.Config{Frame: frame, Jitter: c.Jitter, SpeckSize: c.SpeckSize, Cooling: c.Cooling}
}

// Area is a disc or a rectangle. With neither, it is the whole map.
type Area struct {
	// [x, y]: the middle of a disc.
	Position Spot `json:"position"`
	// The same as position.
	Center Spot `json:"center"`
	// The radius of the disc.
	Radius *float64 `json:"radius" min:"0" max:"1e12"`
	// [[x, y], [x, y]]: opposite corners of a rectangle, instead of a disc.
	Rect Rect `json:"rect"`
}

// Shape is rock, or the lack of it, in the cells whose centres an area or a polygon covers.
type Shape struct {
	Area
	// [[x, y], ...]: the corners of a triangle or another polygon, instead of a disc or rect.
	Polygon []Spot `json:"polygon" most:"16"`
	// It clears the cells instead, with clean edges.
	Open bool `json:"open,omitzero"`
}

// Carve is a bite.
type Carve struct {
	// [x, y] of its middle.
	Position Spot `json:"position" required:""`
	// Its size.
	Radius float64 `json:"radius" required:"" above:"0" max:"1e12"`
}
