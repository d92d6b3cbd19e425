package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// piece is the part of a vehicle's body that is on one lane. A body bends with its lanes.
type piece struct {
	entity    ecs.Entity
	lane      roads.LaneID
	from, to  float32
	halfWidth float64
	// Its outline is Auditor.boxes[first:end], once it has been drawn.
	first, end int
	low, high  float64 // heights
}

// checkBodies verifies that no vehicle overlaps another, along a lane or across a junction, or a hazard.
func (a *Auditor) checkBodies() error {
	a.collectPieces()
	for i := range a.pieces {
		p := &a.pieces[i]
		lane := &a.network.Lanes[p.lane]
		for j := i + 1; j < len(a.pieces); j++ {
			q := &a.pieces[j]
			other := &a.network.Lanes[q.lane]
			if q.lane != p.lane && (!lane.Connector() || other.Crossing != lane.Crossing) || q.lane == p.lane && !lane.Connector() && q.from >= p.to {
				break
			}
			if q.entity != p.entity && a.overlap(p, q) {
				return fmt.Errorf("%q, %s, overlaps %q, %s", a.name(p.entity), a.place(p.lane, p.to), a.name(q.entity), a.place(q.lane, q.to))
			}
		}
	}
	for _, hazard := range a.hazards.All() {
		if hazard.Kind.Physical() {
			if err := a.checkHazard(hazard); err != nil {
				return err
			}
		}
	}
	return nil
}

// collectPieces cuts every vehicle into pieces, in order of lane and offset.
func (a *Auditor) collectPieces() {
	a.pieces, a.boxes = a.pieces[:0], a.boxes[:0]
	for identity, motion := range a.traffic.Motions.All() {
		e := identity.Entity
		kind, trail := a.traffic.Type(*a.traffic.Identities.Get(e)), a.traffic.Trails.Get(e)
		lane, front, behind := motion.Lane, motion.Offset, trail.Lanes[:]
		for rest := kind.Length; !trail.Parked; {
			halfWidth := geom.Mul(float64(min(kind.Width, a.network.Width(lane))), 0.5) - slack
			a.pieces = append(a.pieces, piece{entity: e, lane: lane, from: max(front-rest, 0), to: front, halfWidth: halfWidth})
			if rest -= front; rest <= 0 || len(behind) == 0 || behind[0] == roads.NoLane {
				break
			}
			lane, front, behind = behind[0], a.network.Lanes[behind[0]].Length, behind[1:]
		}
	}
	slices.SortFunc(a.pieces, func(p, q piece) int { return cmp.Or(cmp.Compare(p.lane, q.lane), cmp.Compare(p.from, q.from)) })
}

func (a *Auditor) overlap(p, q *piece) bool {
	if p.lane == q.lane {
		return min(p.to, q.to)-max(p.from, q.from) > slack
	}
	a.draw(p)
	a.draw(q)
	for _, box := range a.boxes[p.first:p.end] {
		if slices.ContainsFunc(a.boxes[q.first:q.end], box.Overlaps) {
			return true
		}
	}
	return false
}

// draw works out a piece's outline: a box for each straight stretch under it.
func (a *Auditor) draw(p *piece) {
	if p.end > 0 || p.to-p.from <= 2*slack {
		return
	}
	from, to := a.network.DistanceAt(p.lane, p.from+slack), a.network.DistanceAt(p.lane, p.to-slack)
	a.shape = a.network.Shape(p.lane).AppendBetween(a.shape[:0], from, to)
	p.first, p.low, p.high = len(a.boxes), a.shape[0].Z, a.shape[0].Z
	for i := range len(a.shape) - 1 {
		if segment := a.shape.Segment(i); segment.A != segment.B {
			a.boxes = append(a.boxes, geom.BoxAround(segment, p.halfWidth))
		}
		p.low, p.high = min(p.low, a.shape[i+1].Z), max(p.high, a.shape[i+1].Z)
	}
	p.end = len(a.boxes)
}

func (a *Auditor) checkHazard(hazard *components.Hazard) error {
	footprint := &hazard.Footprint
	for _, lane := range a.network.AppendNear(nil, footprint.Box.Bounds().Grow(footprint.Radius)) {
		first, _ := slices.BinarySearchFunc(a.pieces, lane, func(p piece, lane roads.LaneID) int { return cmp.Compare(p.lane, lane) })
		for i := first; i < len(a.pieces) && a.pieces[i].lane == lane; i++ {
			p := &a.pieces[i]
			a.draw(p)
			level := max(p.high-footprint.Z, footprint.Z-p.low) < roads.Headroom
			if level && slices.ContainsFunc(a.boxes[p.first:p.end], func(box geom.Box) bool { return touches(box, footprint) }) {
				return fmt.Errorf("%q, %s, is in a %v", a.name(p.entity), a.place(p.lane, p.to), hazard.Kind)
			}
		}
	}
	return nil
}

func touches(box geom.Box, footprint *components.Footprint) bool {
	if footprint.Radius == 0 {
		return box.Overlaps(footprint.Box)
	}
	toCentre := footprint.Box.Centre.Sub(box.Centre)
	outside := geom.Vec2{
		X: max(math.Abs(toCentre.Dot(box.Axis))-box.HalfLength, 0),
		Y: max(math.Abs(toCentre.Cross(box.Axis))-box.HalfWidth, 0),
	}
	return outside.Len() < footprint.Radius
}
