package scenarios

import (
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// area is the stretches of lane that an event is scattered over.
type area []stretch

type stretch struct {
	road     roads.RoadID
	lane     int     // from the kerb
	from, to float32 // m along it
}

// areaOf returns the lanes within an event's reach of its place: at every level, unless the place
// has a height.
func (s *Scenario) areaOf(a action, event *format.Event) (area, error) {
	centres := []geom.Vec2{a.Position.Vec3().XY()}
	if a.Position == nil {
		places, err := s.roadPlaces(a)
		if err != nil {
			return nil, err
		}
		centres = nil
		for _, place := range places {
			point, _ := s.Roads.PointAt(s.Roads.Roads[place.Road].FirstLane, place.Offset)
			centres = append(centres, point.XY())
		}
	}
	z, given := givenHeight(&a.Place)
	atLevel := func(height float64) bool { return !given || math.Abs(height-z) < roads.Headroom }
	var found area
	for _, centre := range centres {
		for _, lane := range s.Roads.AppendNear(nil, geom.Rect{Min: centre, Max: centre}.Grow(event.Within)) {
			found = found.add(s.Roads, lane, centre, event.Within, atLevel)
		}
	}
	if found == nil {
		return nil, s.errorf(&event.Within, "no road passes within %g m of the place", event.Within)
	}
	return found, nil
}

// add returns the area with the parts of a lane that lie in a disc.
func (a area) add(network *roads.Network, id roads.LaneID, centre geom.Vec2, radius float64,
	atLevel func(z float64) bool,
) area {
	lane := &network.Lanes[id]
	if lane.Connector() || !lane.Allow.Admits(roads.Motor&^roads.Ignoring) {
		return a
	}
	shape, travelled := network.Shape(id), 0.0
	for i := range len(shape) - 1 {
		segment := shape.Segment(i)
		length := segment.A.Dist(segment.B)
		offset := func(fraction float64) float32 {
			return min(network.OffsetAt(id, geom.MulAdd(fraction, length, travelled)), network.Roads[lane.Road].Length)
		}
		from, to, ok := segment.InDisc(centre, radius)
		if ok && offset(from) < offset(to) && atLevel(shape[i].Lerp(shape[i+1], from).Z) &&
			atLevel(shape[i].Lerp(shape[i+1], to).Z) {
			a = append(a, stretch{lane.Road, int(lane.Index), offset(from), offset(to)})
		}
		travelled += length
	}
	return a
}

func (a area) length() (metres float64) {
	for _, s := range a {
		metres += float64(s.to - s.from)
	}
	return metres
}

// pick returns a spot of the area, every metre of lane being as likely. A wreck or fire is centred
// on one lane there, and a closure takes the whole road.
func (a area) pick(draw rng.Key, kind components.HazardKind) command.Place {
	s := a[draw.Pick(len(a), func(i int) float64 { return float64(a[i].to - a[i].from) })]
	if !kind.Physical() {
		return command.OnRoad(s.road, 0)
	}
	return command.OnRoad(s.road, min(geom.Lerp(s.from, s.to, draw.With(0).Float32()), s.to), s.lane)
}
