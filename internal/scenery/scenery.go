// Package scenery turns a road network into shapes to draw, in world coordinates and in the order
// of their height. It knows nothing of pixels, so that any renderer can use it.
package scenery

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Deck is what lies in one band of heights. Drawing the decks in order, each with what stands on it,
// puts bridges over the roads beneath them.
type Deck struct {
	Level     int
	Footways  []Strip         // lanes with no motor traffic
	Lanes     []Strip         // of roads
	Links     []Strip         // across junctions
	Corners   []geom.Polyline // outlines of junctions that have footways, to lie under their asphalt
	Junctions []geom.Polyline // outlines of their asphalt
	Dividers  []geom.Polyline // between lanes of one direction
	Centres   []geom.Polyline // between the two directions
	StopLines []geom.Polyline // at signals
}

// Strip is a path with a width.
type Strip struct {
	Path  geom.Polyline
	Width float64
	Minor bool // closed to private cars
}

// Level returns the number of the deck that a height is in. The ground is 0.
func Level(z float64) int { return int(math.Round(z / roads.Headroom)) }

// Of returns a network's decks, from the lowest.
func Of(network *roads.Network) []Deck {
	b := builder{network: network}
	return b.build()
}

func (b *builder) build() []Deck {
	network := b.network
	for id := range roads.LaneID(len(network.Lanes)) {
		lane := &network.Lanes[id]
		b.addLane(id)
		if !lane.Connector() && carriesTraffic(lane) {
			b.addMarkings(id)
		}
	}
	b.addJunctions()
	return b.decks
}

// Bounds returns the area of a network's motor traffic. Railways and paths may run far beyond it.
func Bounds(network *roads.Network) geom.Rect {
	bounds := geom.EmptyRect()
	for id := range roads.LaneID(len(network.Lanes)) {
		if carriesTraffic(&network.Lanes[id]) {
			box := network.Shape(id).Bounds()
			bounds = bounds.With(box.Min).With(box.Max)
		}
	}
	if bounds == geom.EmptyRect() {
		return network.Bounds
	}
	return bounds
}

func carriesTraffic(lane *roads.Lane) bool { return lane.Allow.Admits(roads.Motor &^ roads.Ignoring) }

type builder struct {
	network *roads.Network
	decks   []Deck // sorted by level
	paved   bool   // streets have their surface and centre line already
}

func (b *builder) deck(level int) *Deck {
	i, found := slices.BinarySearchFunc(b.decks, level, func(d Deck, level int) int { return cmp.Compare(d.Level, level) })
	if !found {
		b.decks = slices.Insert(b.decks, i, Deck{Level: level})
	}
	return &b.decks[i]
}

func (b *builder) addLane(id roads.LaneID) {
	lane := &b.network.Lanes[id]
	if lane.Connector() && (!carriesTraffic(lane) || b.network.Links[id].Sidestep) || b.paved && b.onStreet(id) {
		return
	}
	for level, path := range ByLevel(b.network.Shape(id)) {
		switch deck, strip := b.deck(level), (Strip{path, float64(b.network.Width(id)), !lane.Allow.Admits(roads.Passenger)}); {
		case lane.Connector():
			deck.Links = append(deck.Links, strip)
		case carriesTraffic(lane):
			deck.Lanes = append(deck.Lanes, strip)
		default:
			deck.Footways = append(deck.Footways, strip)
		}
	}
}

// onStreet reports whether a lane belongs to an ordinary street, or crosses a junction from one to another.
func (b *builder) onStreet(id roads.LaneID) bool {
	network := b.network
	street := func(road roads.RoadID) bool { return network.Roads[road].Class == roads.Street }
	if lane := &network.Lanes[id]; !lane.Connector() {
		return street(lane.Road)
	}
	return b.onStreet(network.Links[id].From) && street(network.Links[id].ToRoad)
}

// addMarkings paints a lane's inner edge and its stop line.
func (b *builder) addMarkings(id roads.LaneID) {
	network := b.network
	lane, road := &network.Lanes[id], &network.Roads[network.Lanes[id].Road]
	halfWidth := float64(network.Width(id)) / 2
	for level, path := range ByLevel(Beside(network.Shape(id), -KerbSide(network)*halfWidth)) {
		if deck := b.deck(level); lane.Index+1 < lane.LaneCount {
			deck.Dividers = append(deck.Dividers, path)
		} else if road.Opposite > lane.Road && !b.paved {
			deck.Centres = append(deck.Centres, path)
		}
	}
	if lane.NextCount > 0 && network.Links[lane.Next].Signal != roads.NoSignal {
		line := across(network, id, lane.Length)
		deck := b.deck(Level(line[0].Z))
		deck.StopLines = append(deck.StopLines, line)
	}
}

// across returns the line from one edge of a lane to the other.
func across(network *roads.Network, lane roads.LaneID, offset float32) geom.Polyline {
	point, direction := network.PointAt(lane, offset)
	half := direction.Left().Scale(float64(network.Width(lane)) / 2)
	return geom.Polyline{point.XY().Add(half).At(point.Z), point.XY().Sub(half).At(point.Z)}
}

// KerbSide returns 1 if the kerb is to the left of the traffic, and -1 if it is to the right.
func KerbSide(network *roads.Network) float64 {
	if network.LeftHand {
		return 1
	}
	return -1
}
