package build

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// street is a way while it is being built.
type street struct {
	start, end arm
}

// arm is one end of a street, seen from its junction. Its left and right are those of someone
// looking outwards, so the lanes that leave are on the right.
type arm struct {
	*Way
	line      geom.Polyline // from the junction to the far end
	length    float64
	direction geom.Vec2 // in which it leaves
	in, out   carriageway
	// left and right are how far the asphalt reaches from the line.
	left, right float64
	setback     float64 // along the line, to where the junction ends and the lanes begin
}

// carriageway is one direction of an arm. It has no lanes if the street is one-way the other way.
type carriageway struct {
	road  roads.RoadID
	lanes int
}

func (s *street) init(way Way, line geom.Polyline) {
	way.Allow = cmp.Or(way.Allow, roads.Motor) | roads.Ignoring
	right, left := width(way.Lanes), width(way.BackLanes)
	if way.BackLanes == 0 {
		right = geom.Mul(right, 0.5)
		left = right
	}
	back := slices.Clone(line)
	slices.Reverse(back)
	forward, backward := carriageway{lanes: way.Lanes}, carriageway{lanes: way.BackLanes}
	s.start = arm{Way: &way, line: line, in: backward, out: forward, left: left, right: right}
	s.end = arm{Way: &way, line: back, in: forward, out: backward, left: right, right: left}
	for _, a := range [...]*arm{&s.start, &s.end} {
		// Looking a little way along keeps a kink at the node from deciding what a turn is.
		const sight = 10 // m
		a.length = line.Length()
		ahead, _ := a.line.At(min(sight, a.length/3))
		_, first := a.line.At(0)
		a.direction = cmp.Or(ahead.XY().Sub(a.line[0].XY()).Unit(), first)
	}
}

func width(lanes int) float64 { return geom.Mul(float64(lanes), LaneWidth) }

// draw adds the street's roads to a plan, once both its junctions have been measured.
func (s *street) draw(plan *roads.Plan) {
	// On a short street the junctions give way, in proportion, so that some of it is left.
	const mostTaken = 0.9
	if room, taken := geom.Mul(s.start.length, mostTaken), s.start.setback+s.end.setback; taken > room {
		s.start.setback = geom.Mul(s.start.setback, room/taken)
		s.end.setback = geom.Mul(s.end.setback, room/taken)
	}
	way := s.start.Way
	drawRoad(plan, way.Name, &s.start, &s.end, way.From, way.To)
	if way.BackLanes > 0 {
		drawRoad(plan, way.BackName, &s.end, &s.start, way.To, way.From)
	}
}

// drawRoad adds the road that leaves by one arm and arrives by the other.
func drawRoad(plan *roads.Plan, name string, start, end *arm, from, to int) {
	start.out.road = roads.RoadID(len(plan.Roads))
	end.in.road = start.out.road
	line := distinct(start.line.AppendBetween(nil, start.setback, start.length-end.setback))
	lanes, total := make([]roads.LanePlan, start.out.lanes), 0.0
	for i := range lanes {
		lanes[i] = roads.LanePlan{
			Name: name + "_" + strconv.Itoa(i), Shape: beside(line, start.right-width(i)-LaneWidth/2),
			Width: LaneWidth, Speed: start.Speed, Allow: start.Allow,
		}
		total += lanes[i].Shape.Length()
	}
	for i := range lanes {
		lanes[i].Length = total / float64(len(lanes)) // so that an offset holds across a lane change
	}
	plan.Roads = append(plan.Roads, roads.RoadPlan{
		Name: name, Street: start.Street, From: roads.JunctionID(from), To: roads.JunctionID(to),
		Class: start.Class, Roundabout: start.Roundabout, Lanes: lanes,
	})
}

// distinct removes the points that all but repeat the one before, and so have no direction from it.
func distinct(line geom.Polyline) geom.Polyline {
	const tolerance = 0.001 // m
	kept := line[:1]
	for _, point := range line[1:] {
		if point.XY().Dist(kept[len(kept)-1].XY()) > tolerance {
			kept = append(kept, point)
		}
	}
	return kept
}

// beside returns the line that runs parallel to another, some metres to its right.
func beside(line geom.Polyline, metres float64) geom.Polyline {
	if len(line) < 2 {
		return slices.Clone(line)
	}
	heading := func(segment int) geom.Vec2 {
		s := line.Segment(min(max(segment, 0), len(line)-2))
		return s.B.Sub(s.A).Unit()
	}
	parallel := make(geom.Polyline, 0, len(line))
	for i, point := range line {
		before, after := heading(i-1), heading(i)
		// A mitred corner, cut short beyond a bend of 120° where it would shoot off.
		mitre := before.Add(after).Left().Scale(-metres / max(1+before.Dot(after), 0.5))
		moved := point.XY().Add(mitre)
		// On the inside of a tight bend, points come out in the wrong order. The ends must stay.
		backwards := func() bool { return moved.Sub(parallel[len(parallel)-1].XY()).Dot(before) <= 0 }
		if last := i == len(line)-1; last {
			for len(parallel) > 1 && backwards() {
				parallel = parallel[:len(parallel)-1]
			}
		} else if i > 0 && backwards() {
			continue
		}
		parallel = append(parallel, moved.At(point.Z))
	}
	return parallel
}
