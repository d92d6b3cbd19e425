package picture

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/internal/scenery"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// The scales, in pixels to the metre, from which finer things are drawn.
const (
	vehiclesFrom = 0.08
	minorFrom    = 0.3 // under this, roads that cars may not use recede
	centresFrom  = 0.7
	dividersFrom = 1.5
)

// drawWorld draws the congestion on the ground, then each deck with what is on it.
func (v *view) drawWorld(scene *Scene, moment *Moment, decks []scenery.Deck) {
	v.drawShadows(decks)
	v.drawJams(scene)
	below := math.MinInt
	for i := range decks {
		deck, top := &decks[i], decks[i].Level
		if i == len(decks)-1 {
			top = math.MaxInt
		}
		onDeck := func(z float64) bool { return scenery.Level(z) > below && scenery.Level(z) <= top }
		v.drawSurfaces(deck)
		v.drawMarkings(deck)
		for j := range moment.Hazards {
			if hazard := &moment.Hazards[j]; onDeck(hazard.Footprint.Z) {
				v.drawFootprint(scene.Roads, hazard)
			}
		}
		for j := range moment.Vehicles {
			if vehicle := &moment.Vehicles[j]; v.scale >= vehiclesFrom && onDeck(max(vehicle.Front.Z, vehicle.Rear.Z)) {
				v.drawVehicle(vehicle)
			}
		}
		below = top
	}
}

// drawShadows sets raised roads off from the ground.
func (v *view) drawShadows(decks []scenery.Deck) {
	const lean, longest = 0.5, 3.5 // m of shadow for each of height, and at most
	raised := func(point geom.Vec3) bool { return point.Z > 0 }
	for i := 0; i < len(decks) && v.scale >= centresFrom; i++ {
		for _, strip := range slices.Concat(decks[i].Lanes, decks[i].Links) {
			if !slices.ContainsFunc(strip.Path, raised) {
				continue
			}
			fallen := slices.Clone(strip.Path)
			for j, point := range fallen {
				length := geom.Clamp(point.Z*lean, 0, longest)
				fallen[j].X, fallen[j].Y = point.X+length, point.Y-length
			}
			v.line(fallen, palette.Shadow, strip.Width*v.scale+1)
		}
	}
}

// drawJams draws a band along the kerb of each congested road, the worst last.
func (v *view) drawJams(scene *Scene) {
	width := geom.Clamp(7*v.scale, 6, 11) // px
	for _, jam := range palette.Jams() {
		for id, wait := range scene.Waits {
			if wait < jam.Wait {
				continue
			}
			kerb := scene.Roads.Roads[id].FirstLane
			aside := float64(scene.Roads.Width(kerb))/2 + width/2/v.scale
			v.line(scenery.Beside(scene.Roads.Shape(kerb), scenery.KerbSide(scene.Roads)*aside), jam.Colour, width)
		}
	}
}

func (v *view) drawSurfaces(deck *scenery.Deck) {
	// Strips are drawn a little wide, so that no seam shows between neighbours.
	const seam = 0.8 // px
	width := func(strip scenery.Strip) float64 {
		thinnest := 1.0 // px
		if !strip.Minor && v.scale >= vehiclesFrom {
			thinnest = 2.6 // enough to frame a vehicle
		}
		return max(strip.Width*v.scale+seam, thinnest)
	}
	strips := func(strips []scenery.Strip, colour palette.Colour, extra float64) {
		for _, strip := range strips {
			v.line(strip.Path, colour, width(strip)+extra)
		}
	}
	areas := func(outlines []geom.Polyline, colour palette.Colour) {
		for _, outline := range outlines {
			if v.trace(outline) {
				v.ClosePath()
				v.SetColor(colour)
				v.FillPreserve()
				v.stroke(colour, seam)
			}
		}
	}
	// The kerb is what sets a deck off from a road beneath it.
	if kerb := min(1.6*v.scale, 4); kerb > 1 {
		strips(deck.Lanes, palette.Kerb, kerb)
	}
	strips(deck.Footways, palette.Footway, 0)
	areas(deck.Corners, palette.Footway)
	areas(deck.Junctions, palette.Asphalt)
	for _, list := range [][]scenery.Strip{deck.Links, deck.Lanes} {
		for _, strip := range list {
			colour := palette.Asphalt
			if strip.Minor && v.scale < minorFrom {
				colour = palette.Kerb
			}
			v.line(v.lengthen(strip.Path, seam), colour, width(strip))
		}
	}
}

// lengthen returns a path that reaches some pixels further at each end.
func (v *view) lengthen(path geom.Polyline, pixels float64) geom.Polyline {
	first, leaving := path.At(0)
	last, arriving := path.At(math.Inf(1))
	longer := append(geom.Polyline{first.XY().Sub(leaving.Scale(pixels / v.scale)).At(first.Z)}, path[1:]...)
	longer[len(longer)-1] = last.XY().Add(arriving.Scale(pixels / v.scale)).At(last.Z)
	return longer
}

func (v *view) drawMarkings(deck *scenery.Deck) {
	lines := func(paths []geom.Polyline, colour palette.Colour, metres float64) {
		for _, path := range paths {
			v.line(path, colour, metres*v.scale)
		}
	}
	if v.scale >= centresFrom {
		lines(deck.Centres, palette.Stripe, 0.35)
		lines(deck.StopLines, palette.Paint, 0.7)
	}
	if v.scale >= dividersFrom {
		v.SetDash(3*v.scale, 4*v.scale)
		lines(deck.Dividers, palette.Paint, 0.22)
		v.SetDash()
	}
}

// drawVehicle draws a vehicle at its true size, or as large as it must be to be seen.
func (v *view) drawVehicle(vehicle *Vehicle) {
	const shortest, narrowest, windscreenFrom = 2, 1.4, 10 // px
	if !v.visible.Overlaps(geom.Segment{A: vehicle.Front.XY(), B: vehicle.Rear.XY()}.Bounds()) {
		return
	}
	front, rear := v.pixel(vehicle.Front.XY()), v.pixel(vehicle.Rear.XY())
	length, width := max(front.Dist(rear), shortest), max(vehicle.Width*v.scale, narrowest)
	forward := front.Sub(rear).Unit()
	stretch := func(from, to float64) {
		for _, back := range []float64{from, to} {
			at := front.Sub(forward.Scale(back))
			v.LineTo(at.X, at.Y)
		}
	}
	stretch(0, length)
	v.stroke(palette.Vehicle(vehicle.Class, vehicle.Standing), width)
	if length >= windscreenFrom {
		stretch(1.1*v.scale, 1.9*v.scale)
		v.stroke(palette.Asphalt.Alpha(0.6), 0.8*width)
	}
}

func (v *view) drawFootprint(network *roads.Network, hazard *Hazard) {
	footprint, colour, opacity := hazard.Footprint, palette.Hazard(hazard.Kind), 0.85
	if hazard.Ended {
		opacity = 0.35
	}
	switch box := footprint.Box; {
	case !box.Bounds().Grow(footprint.Radius).Overlaps(v.visible) && footprint.Lane == roads.NoLane:
	case footprint.Radius > 0:
		centre, radius := v.pixel(box.Centre), min(footprint.Radius*v.scale, 4*height)
		v.DrawCircle(centre.X, centre.Y, radius)
		v.fill(colour.Alpha(opacity))
		if hazard.Kind == components.Fire && !hazard.Ended {
			v.DrawCircle(centre.X, centre.Y, radius*0.55)
			v.fill(palette.Stripe.Alpha(opacity))
		}
	case footprint.Lane != roads.NoLane:
		lane := footprint.Lane
		path := network.Shape(lane).AppendBetween(nil,
			network.DistanceAt(lane, footprint.From), network.DistanceAt(lane, footprint.To))
		v.line(path, colour.Alpha(opacity), max(float64(network.Width(lane))*v.scale, 2))
	default:
		half := box.Axis.Scale(box.HalfLength)
		path := geom.Polyline{box.Centre.Sub(half).At(0), box.Centre.Add(half).At(0)}
		v.line(path, colour.Alpha(min(2*opacity, 1)), max(2*box.HalfWidth*v.scale, 2))
	}
}
