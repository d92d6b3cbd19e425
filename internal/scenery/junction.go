package scenery

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// addJunctions paves each junction. The outline of one with footways takes them in, so there the
// asphalt reaches only from mouth to mouth of the lanes that carry traffic.
func (b *builder) addJunctions() {
	network := b.network
	mouths, walked := make([]geom.Polyline, len(network.Junctions)), make([]bool, len(network.Junctions))
	for id := range roads.LaneID(len(network.Lanes)) {
		lane := &network.Lanes[id]
		if lane.Connector() {
			continue
		}
		if road := &network.Roads[lane.Road]; carriesTraffic(lane) {
			mouths[road.From] = append(mouths[road.From], across(network, id, 0)...)
			mouths[road.To] = append(mouths[road.To], across(network, id, lane.Length)...)
		} else {
			walked[road.From], walked[road.To] = true, true
		}
	}
	for i, junction := range network.Junctions {
		if len(junction.Outline) < 3 || b.paved && junction.Position.Z == 0 {
			continue
		}
		deck, asphalt := b.deck(Level(junction.Position.Z)), junction.Outline
		if walked[i] {
			deck.Corners, asphalt = append(deck.Corners, junction.Outline), ring(mouths[i])
		}
		deck.Junctions = append(deck.Junctions, asphalt)
	}
}

// ring puts points in order round their middle.
func ring(points geom.Polyline) geom.Polyline {
	var middle geom.Vec2
	for _, point := range points {
		middle = middle.Add(point.XY().Scale(1 / float64(len(points))))
	}
	slices.SortFunc(points, func(a, b geom.Vec3) int {
		return cmp.Compare(a.XY().Sub(middle).Bearing(), b.XY().Sub(middle).Bearing())
	})
	return points
}
