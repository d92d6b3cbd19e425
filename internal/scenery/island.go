package scenery

import (
	"image"
	"iter"
	"math"

	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/world/gen/island"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Patch is a piece of ground in one colour: a box, or if Fan is set a polygon.
type Patch struct {
	Box geom.Rect
	// Fan is an outline whose triangles all share its first point. It is good until the next patch.
	Fan    []geom.Vec2
	Colour palette.Colour
}

// The sizes of an island's details, in cells.
const (
	buildingInset = 1.0 / 16 // 2 px of a 32 px cell
	cornerRadius  = 0.2
	stripeMargin  = 0.1 // between a dash and the edge of its cell
	stripeWidth   = 0.06
)

// The pixels along the side of a cell from which details are drawn.
const stripesFrom, insetsFrom, pavementsFrom = 5, 8, 40

// Island yields the ground of the cells that touch an area, in the order in which to draw it, with as
// much detail as shows at a scale in pixels to the metre. Beyond the island is [palette.Water].
func Island(city *island.City, area geom.Rect, scale float64) iter.Seq[Patch] {
	return func(yield func(Patch) bool) {
		a, b := city.CellAt(area.Min), city.CellAt(area.Max)
		cells := image.Rect(a.X, b.Y, b.X+1, a.Y+1).Intersect(city.Bounds())
		p := painter{City: city, pixels: scale * city.Cell, yield: yield}
		for p.cell.Y = cells.Min.Y; p.cell.Y < cells.Max.Y && !p.stopped; p.cell.Y++ {
			for p.cell.X = cells.Min.X; p.cell.X < cells.Max.X; p.cell.X++ {
				p.paint()
			}
		}
	}
}

// IslandDecks returns the decks to draw over [Island], which has drawn the streets themselves.
func IslandDecks(network *roads.Network) []Deck {
	b := builder{network: network, paved: true}
	return b.build()
}

// painter draws one cell at a time. Its points are measured in cells from the middle of that one, with y
// to the south.
type painter struct {
	*island.City
	pixels  float64 // along the side of a cell
	cell    image.Point
	fan     []geom.Vec2
	yield   func(Patch) bool
	stopped bool
}

func (p *painter) paint() {
	p.square(0.5, p.colourAt(p.cell))
	switch ground := p.At(p.cell); {
	case ground == island.Building && p.pixels >= insetsFrom:
		p.square(0.5-max(buildingInset, 1/p.pixels), palette.Building(p.cell.X, p.cell.Y))
	case ground == island.Beach && p.pixels >= insetsFrom:
		p.paintBeach()
	case ground == island.Road && p.pixels >= stripesFrom:
		p.paintRoad(p.Graph.Exits(p.cell))
	}
}

// colourAt returns the colour at the edge of a cell.
func (p *painter) colourAt(cell image.Point) palette.Colour {
	ground := p.At(cell)
	if ground != island.Building {
		return [...]palette.Colour{island.Water: palette.Water, island.Beach: palette.Beach, island.Road: palette.Asphalt}[ground]
	}
	if p.pixels < insetsFrom {
		return palette.Building(cell.X, cell.Y)
	}
	return palette.Building(cell.X, cell.Y).Darker()
}

// paintBeach rounds off the island's four corners.
func (p *painter) paintBeach() {
	for h := range island.Headings {
		if next := h.Turn(island.Right); p.At(p.cell.Add(h.Step())) == island.Water && p.At(p.cell.Add(next.Step())) == island.Water {
			p.fillet(h, 0.5, 1, palette.Water)
		}
	}
}

func (p *painter) paintRoad(exits island.Exits) {
	if p.pixels >= pavementsFrom {
		p.paintPavements(exits)
	}
	for h := range island.Headings {
		if next := h.Turn(island.Right); !exits.Has(h) && !exits.Has(next) {
			p.fillet(h, 0.5, cornerRadius, p.colourAt(p.cell.Add(h.Step()).Add(next.Step())))
		}
	}
	if exits.Shape() == island.Straight {
		half := geom.Vec2{X: 0.5 - stripeMargin, Y: max(min(stripeWidth, 0.4/p.Cell), 1/p.pixels) / 2}
		if exits.Has(island.North) {
			half.X, half.Y = half.Y, half.X
		}
		p.box(half.Scale(-1), half, palette.Stripe)
	}
}

// paintPavements lays them along the closed sides of a road cell, and round its corners.
func (p *painter) paintPavements(exits island.Exits) {
	kerb := p.Carriageway() / p.Cell / 2
	for h := range island.Headings {
		out, side, next := vector(h), vector(h.Turn(island.Right)), h.Turn(island.Right)
		if !exits.Has(h) {
			p.box(out.Scale(kerb).Sub(side.Scale(0.5)), out.Add(side).Scale(0.5), palette.Pavement)
		}
		switch corner := out.Add(side).Scale(0.5); {
		case exits.Has(h) && exits.Has(next):
			p.sector(corner, corner, h.Turn(island.Back), 0.5-kerb, palette.Pavement)
		case !exits.Has(h) && !exits.Has(next):
			p.fillet(h, kerb, kerb, palette.Pavement)
		}
	}
}

// fillet rounds off the corner that lies a distance out, between a heading and the next one clockwise.
func (p *painter) fillet(h island.Heading, distance, radius float64, colour palette.Colour) {
	diagonal := vector(h).Add(vector(h.Turn(island.Right)))
	p.sector(diagonal.Scale(distance), diagonal.Scale(distance-radius), h, radius, colour)
}

// sector fills between an apex and the quarter circle that runs clockwise from a heading.
func (p *painter) sector(apex, centre geom.Vec2, from island.Heading, radius float64, colour palette.Colour) {
	const pieces = 8
	p.fan = append(p.fan[:0], p.world(apex))
	for i := range pieces + 1 {
		sin, cos := math.Sincos(float64(i) / pieces * math.Pi / 2)
		p.fan = append(p.fan, p.world(centre.Add(vector(from).Scale(radius*cos)).Add(vector(from.Turn(island.Right)).Scale(radius*sin))))
	}
	p.emit(Patch{Fan: p.fan, Colour: colour})
}

func (p *painter) square(half float64, colour palette.Colour) {
	p.box(geom.Vec2{X: -half, Y: -half}, geom.Vec2{X: half, Y: half}, colour)
}

func (p *painter) box(a, b geom.Vec2, colour palette.Colour) {
	p.emit(Patch{Box: geom.Segment{A: p.world(a), B: p.world(b)}.Bounds(), Colour: colour})
}

func (p *painter) emit(patch Patch) { p.stopped = p.stopped || !p.yield(patch) }

func (p *painter) world(point geom.Vec2) geom.Vec2 {
	return p.Position(point.Add(geom.Vec2{X: float64(p.cell.X) + 0.5, Y: float64(p.cell.Y) + 0.5}))
}

func vector(h island.Heading) geom.Vec2 {
	return geom.Vec2{X: float64(h.Step().X), Y: float64(h.Step().Y)}
}
