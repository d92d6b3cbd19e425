package obstacle

import (
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Stretch is an interval of a lane.
type Stretch struct {
	Lane     roads.LaneID
	From, To float32
}

// MarkBody marks as occupied each stretch on which a vehicle would touch a body.
func (m *Map) MarkBody(body components.Obstacle) {
	at, near := body.Position.XY(), false
	for cell := range m.pieces.cells(geom.Rect{Min: at, Max: at}.Grow(max(body.Radius-usualRadius, 0))) {
		near = true
		for _, p := range cell {
			toBody := at.Sub(p.A)
			along := toBody.Dot(p.direction)
			if math.Abs(toBody.Cross(p.direction)) < p.halfSweep+body.Radius && along > -body.Radius && along < p.length+body.Radius &&
				p.level(along, body.Position.Z) {
				m.Mark(Occupied, p.lane, p.offset(along-body.Radius), p.offset(along+body.Radius))
			}
		}
	}
	if near {
		m.bodies = append(m.bodies, body)
	}
}

// AppendUnder appends the stretches on which a vehicle would touch a box at a height. Those of one lane
// may overlap.
func (m *Map) AppendUnder(stretches []Stretch, box geom.Box, z float64) []Stretch {
	m.pieces.visit++
	for cell := range m.pieces.cells(box.Bounds()) {
		for _, p := range cell {
			if p.visit == m.pieces.visit {
				continue
			}
			p.visit = m.pieces.visit
			from, to, ok := box.Swept(p.Segment, p.halfSweep)
			if from, to = geom.Mul(from, p.length), geom.Mul(to, p.length); ok && p.level(from, z) {
				stretches = append(stretches, Stretch{p.lane, p.offset(from), p.offset(to)})
			}
		}
	}
	return stretches
}

// MarkAll takes some stretches in one way.
func (m *Map) MarkAll(hold Hold, stretches []Stretch) {
	for _, s := range stretches {
		m.Mark(hold, s.Lane, s.From, s.To)
	}
}

// HoldsAny reports whether any part of some stretches is marked.
func (m *Map) HoldsAny(holds Hold, stretches []Stretch) bool {
	for _, s := range stretches {
		if m.Holds(holds, s.Lane, s.From, s.To) {
			return true
		}
	}
	return false
}

// BodyIn reports whether a body on or beside the lanes reaches into a box at a height.
func (m *Map) BodyIn(box geom.Box, z float64) bool {
	for i := range m.bodies {
		if body := &m.bodies[i]; box.Reaches(body.Position.XY(), body.Radius) && math.Abs(body.Position.Z-z) < roads.Headroom {
			return true
		}
	}
	return false
}
