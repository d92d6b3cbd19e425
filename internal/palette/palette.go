// Package palette holds the colours that pictures and viewers share.
package palette

import (
	"image/color"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/roads"
)

// Colour is an opaque colour, as 0xRRGGBB.
type Colour uint32

// The ground.
const (
	Water   Colour = 0x6BC4E8
	Beach   Colour = 0xF2E2B6
	Land    Colour = 0xF7F0DC
	Shadow  Colour = 0xE0D7BE
	Asphalt Colour = 0x2A2D34
	Footway Colour = 0xD9D0B8 // and whatever else carries no motor traffic
	Kerb    Colour = 0xBDB49C
	Stripe  Colour = 0xFFD23F // between the two directions
	Paint   Colour = 0xA9ADB6 // between lanes, and at stop lines
)

// Caves.
const (
	Void    Colour = 0x000000
	Rock    Colour = 0x222222
	Outline Colour = 0xFFFFFF
)

// Vehicles.
const (
	Car      Colour = 0xF4F7FB
	Standing Colour = 0xFF6B6B
	Bus             = Water
	Taxi            = Stripe
	Truck    Colour = 0x9BE0A8
)

// Text and panels.
const (
	Paper Colour = 0xFFFFFF
	Ink          = Asphalt
	Faint Colour = 0x767B86
)

// RGBA implements [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) { return c.Alpha(1).RGBA() }

// Alpha returns the colour with an opacity from 0 to 1.
func (c Colour) Alpha(opacity float64) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(opacity * 255)}
}

// Vehicle returns the colour of a vehicle. Only a plain car shows that it stands.
func Vehicle(class roads.Access, standing bool) Colour {
	switch {
	case class.Admits(roads.Bus | roads.Coach):
		return Bus
	case class.Admits(roads.Truck | roads.Trailer):
		return Truck
	case class.Admits(roads.Taxi):
		return Taxi
	case standing:
		return Standing
	}
	return Car
}

// Hazard returns the colour of a kind of hazard.
func Hazard(kind components.HazardKind) Colour {
	return [...]Colour{
		components.Wreck: 0xA653F0, components.Fire: 0xFF5A0A, components.Closure: 0x1E6FE0,
		components.Rubble: 0xB08968, components.Queue: 0xE0457B, components.Crowd: 0x3FB950,
		components.Casualty: 0xE5383B,
	}[kind]
}

// Jam is a degree of congestion.
type Jam struct {
	Wait   float64 // s that a road's vehicles stood on it, on average, at least
	Colour Colour
}

// Jams returns the degrees of congestion, from the mildest.
func Jams() []Jam { return []Jam{{20, 0xFFC98A}, {45, 0xF58B66}, {90, 0xD12F4B}} }
