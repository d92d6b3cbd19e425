// Package picture draws the end of a run as one image: the map, a close view and a legend. It
// needs no display.
package picture

import (
	"image"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/internal/palette"
	"github.com/aftermath/aftermath/internal/scenery"
	"github.com/aftermath/aftermath/world/gen/island"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Scene is what a picture shows.
type Scene struct {
	Title, Subtitle string
	Facts           []Fact
	Roads           *roads.Network // may be empty if there is Land
	Island          *island.City   // may be nil
	Land            *Land          // may be nil
	Waits           []float64      // by road: the seconds that its vehicles stood on it, on average
	Now             Moment
	// Flashback is a hazard at its worst, for the close view to show if none remains. It may be empty.
	Flashback Moment
}

// Moment is what is on the roads at one time.
type Moment struct {
	Vehicles []Vehicle
	Hazards  []Hazard // in the order in which they began
}

// Fact is a headline figure.
type Fact struct{ Label, Value string }

// Vehicle is a vehicle where it is.
type Vehicle struct {
	Front, Rear geom.Vec3
	Lane        roads.LaneID
	Width       float64
	Class       roads.Access
	Standing    bool
}

// Hazard is a hazard, present or past.
type Hazard struct {
	components.Hazard
	Label string
	Ended bool
}

// The layout, in pixels.
const (
	height                   = 1080
	minMapWidth, maxMapWidth = 720, 1520
	mapMargin                = 56
	panelWidth               = 440
	panelMargin              = 28
	closeWidth               = panelWidth - 2*panelMargin
	closeHeight              = 490
)

// closeSpan is the width of the close view in metres, unless a hazard needs more.
const closeSpan = 120

// Draw returns the picture of a scene.
func Draw(scene *Scene) (image.Image, error) {
	fonts, err := loadFonts()
	if err != nil {
		return nil, err
	}
	look, unit := style{fonts, palette.City(), 1}, "m"
	if !scene.hasRoads() {
		look, unit = style{fonts, palette.Cave(), -1}, "units"
	}
	decks, area := scene.decks(), scene.bounds()
	size := area.Size()
	mapWidth := int(geom.Clamp((height-2*mapMargin)*size.X/size.Y+2*mapMargin, minMapWidth, maxMapWidth))

	moment, closeArea, caption := scene.focus()
	near := look.view(closeWidth, closeHeight, closeArea, 0)
	near.drawScene(scene, moment, decks)
	near.drawPins(moment.Hazards, false)
	near.drawScale(unit)

	whole := look.view(mapWidth, height, area, mapMargin)
	whole.drawScene(scene, &scene.Now, decks)
	whole.drawFrame(near.shown)
	whole.drawPins(scene.Now.Hazards, true)
	whole.drawScale(unit)

	page := look.canvas(mapWidth+panelWidth, height, look.theme.Paper)
	page.paste(whole.Image(), 0, 0)
	side := panel{canvas: page, left: float64(mapWidth + panelMargin), y: panelMargin}
	side.draw(scene, near.Image(), caption)
	return page.Image(), nil
}

func (s *Scene) hasRoads() bool { return len(s.Roads.Roads) > 0 }

func (s *Scene) decks() []scenery.Deck {
	if s.Island != nil {
		return scenery.IslandDecks(s.Roads)
	}
	return scenery.Of(s.Roads)
}

func (s *Scene) bounds() geom.Rect {
	if s.Island != nil {
		return s.Island.Area()
	}
	if !s.hasRoads() {
		return s.Land.Terrain.Bounds()
	}
	area := scenery.Bounds(s.Roads).Grow(10)
	if s.Land != nil {
		ground := s.Land.Terrain.Bounds()
		area = area.With(ground.Min).With(ground.Max)
	}
	return area
}

// drawScene draws any rock, the roads over it, and any bodies on top.
func (v *view) drawScene(scene *Scene, moment *Moment, decks []scenery.Deck) {
	if scene.Island != nil {
		v.drawIsland(scene.Island)
	}
	if scene.Land != nil {
		v.drawRock(scene.Land.Terrain, scene.Land.Before)
		defer v.drawBodies(scene.Land)
	}
	v.drawWorld(scene, moment, decks)
}

// focus returns the moment and the area that most deserve a close view, and what is there: the
// latest hazard that remains, or else the flashback, or else the bodies, or else the thickest traffic.
func (s *Scene) focus() (moment *Moment, area geom.Rect, caption string) {
	around := func(centre geom.Vec2, reach float64) geom.Rect {
		return geom.Rect{Min: centre, Max: centre}.Grow(max(reach, closeSpan/2))
	}
	for _, moment := range []*Moment{&s.Now, &s.Flashback} {
		for _, hazard := range slices.Backward(moment.Hazards) {
			if !hazard.Ended {
				return moment, around(hazard.Footprint.Box.Centre, 1.5*hazard.Footprint.Radius), hazard.Label
			}
		}
	}
	if s.Land != nil && (!s.hasRoads() || s.Land.Player != nil) {
		area, caption = s.Land.focus()
		return &s.Now, area, caption
	}
	crowd := make([]int, len(s.Roads.Junctions))
	busiest := roads.JunctionID(0)
	for _, vehicle := range s.Now.Vehicles {
		lane := vehicle.Lane
		if s.Roads.Lanes[lane].Connector() {
			lane = s.Roads.Links[lane].From
		}
		junction := s.Roads.Roads[s.Roads.Lanes[lane].Road].To
		if s.Roads.Junctions[junction].Position.XY().Dist(vehicle.Front.XY()) > closeSpan/2 {
			continue
		}
		if crowd[junction]++; crowd[junction] > crowd[busiest] {
			busiest = junction
		}
	}
	return &s.Now, around(s.Roads.Junctions[busiest].Position.XY(), 0), "the busiest junction"
}
