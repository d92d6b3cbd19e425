package gen

import (
	"image"
	"maps"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// Marker is a place where something is to be put.
type Marker struct {
	Type       string
	Tags       []string
	Position   geom.Vec2 // of its middle, in cells: see [Centre]
	Size       geom.Vec2 // of its footprint, in cells
	Priority   int       // the highest is handled first
	Group      int       // shared by markers that were placed together; 0 is none
	Properties map[string]string
	Height     float64 // in world units
	// Its turn, in degrees. Yaw goes from the x axis towards the y axis.
	Yaw, Pitch, Roll float64
}

// Cell returns the cell that holds the marker's middle.
func (m *Marker) Cell() image.Point { return CellAt(m.Position) }

// WorldPosition returns where the marker is when the grid lies in a frame. It is derived, so that it cannot
// part from the position on the grid.
func (m *Marker) WorldPosition(frame terrain.Frame) geom.Vec3 {
	return frame.ToWorld(m.Position).At(m.Height)
}

// Footprint returns the part of the grid that the marker takes up, whatever its turn.
func (m *Marker) Footprint() geom.Rect {
	half := m.Size.Scale(0.5)
	return geom.Rect{Min: m.Position.Sub(half), Max: m.Position.Add(half)}
}

// Overlaps reports whether two markers' footprints share more than an edge.
func (m *Marker) Overlaps(other *Marker) bool {
	a, b := m.Footprint(), other.Footprint()
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// Clone returns a copy that shares nothing with the marker.
func (m *Marker) Clone() Marker {
	clone := *m
	clone.Tags, clone.Properties = slices.Clone(m.Tags), maps.Clone(m.Properties)
	return clone
}

// SetProperty gives a property a value.
func (m *Marker) SetProperty(name, value string) {
	if m.Properties == nil {
		m.Properties = map[string]string{}
	}
	m.Properties[name] = value
}
