package roads

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// connector is a link on its way into a network.
type connector struct {
	*LinkPlan
	To       LaneRef // a sidestep's differs from its plan's
	planned  int32   // index of its plan
	parts    []LanePlan
	allow    Access
	sidestep bool
	lane     LaneID
}

// planConnectors returns the plan's links and the sidesteps that short roads need, in order of the
// lane that they leave.
func (n *Network) planConnectors(plan *Plan) []connector {
	connectors := make([]connector, len(plan.Links))
	drawnAt := make([]int, len(plan.Junctions))
	for i := range plan.Links {
		link := &plan.Links[i]
		from, to := plan.lane(link.From), plan.lane(link.To)
		c := connector{LinkPlan: link, To: link.To, planned: int32(i), parts: link.Parts, allow: from.Allow & to.Allow}
		if len(c.parts) == 0 {
			junction := plan.Roads[link.From.Road].To
			c.parts = []LanePlan{drawConnector(fmt.Sprintf(":%s_%d_0", plan.Junctions[junction].Name, drawnAt[junction]), from, to)}
			drawnAt[junction]++
		}
		for _, part := range link.Parts {
			c.allow &= part.Allow
		}
		connectors[i] = c
	}

	slices.SortStableFunc(connectors, func(a, b connector) int {
		return cmp.Or(cmp.Compare(a.From.Road, b.From.Road), cmp.Compare(a.To.Road, b.To.Road))
	})
	leaves := make([][MaxLanes]Access, len(plan.Roads))
	for _, c := range connectors {
		leaves[c.From.Road][c.From.Index] |= c.allow
	}
	var sidesteps []connector
	for start, end := 0, 0; start < len(connectors); start = end {
		from, to := connectors[start].From.Road, connectors[start].To.Road
		for end < len(connectors) && connectors[end].From.Road == from && connectors[end].To.Road == to {
			end++
		}
		if n.Roads[to].Short() {
			for index := range plan.Roads[to].Lanes {
				sidesteps = appendSidesteps(sidesteps, plan, connectors[start:end], LaneRef{to, index}, leaves[to][index], plan.Roads[from].Roundabout && plan.Roads[to].Roundabout)
			}
		}
	}
	connectors = append(connectors, sidesteps...)
	slices.SortStableFunc(connectors, func(a, b connector) int {
		return cmp.Or(cmp.Compare(a.From.Road, b.From.Road), cmp.Compare(a.From.Index, b.From.Index))
	})
	return connectors
}

// drawConnector returns a curve between two lanes, with the speed limit that its bend allows.
func drawConnector(name string, from, to *LanePlan) LanePlan {
	const sidewaysAccel = 5.5 // m/s²; SUMO's networks are made with the same
	const slowest = 3         // m/s
	start, leaving := from.Shape.At(math.MaxFloat64)
	end, arriving := to.Shape.At(0)
	lane := LanePlan{
		Name: name, Shape: geom.Curve(start, leaving, end, arriving),
		Width: min(from.Width, to.Width), Speed: geom.Mul(from.Speed+to.Speed, 0.5),
	}
	if bend := math.Abs(geom.Atan2(leaving.Cross(arriving), leaving.Dot(arriving))); bend > 0.3 {
		radius := lane.length() / bend
		lane.Speed = min(lane.Speed, max(slowest, geom.Sqrt(sidewaysAccel*radius)))
	}
	return lane
}

// appendSidesteps adds the connectors that let the wanted classes reach one lane of a short road,
// given all the planned connectors from one road into it.
func appendSidesteps(sidesteps []connector, plan *Plan, siblings []connector, to LaneRef, wanted Access, ring bool) []connector {
	for _, c := range siblings {
		if c.To == to && !ring {
			wanted &^= c.allow
		}
	}
	for apart := 1; apart < MaxLanes && wanted != 0; apart++ {
		for _, c := range siblings {
			if max(c.To.Index-to.Index, to.Index-c.To.Index) != apart || !c.allow.Admits(wanted) {
				continue
			}
			shift := plan.lane(to).Shape[0].XY().Sub(plan.lane(c.To).Shape[0].XY())
			c.To, c.allow, c.sidestep, c.parts = to, c.allow&wanted, true, bend(c.parts, shift)
			sidesteps, wanted = append(sidesteps, c), wanted&^c.allow
		}
	}
	return sidesteps
}

// bend returns a connector's parts with their lengths kept, and their shapes drawn gradually aside
// so that the end moves by shift.
func bend(parts []LanePlan, shift geom.Vec2) []LanePlan {
	total, before := 0.0, 0.0
	for i := range parts {
		total += parts[i].length()
	}
	bent := slices.Clone(parts)
	for i := range bent {
		part := &bent[i]
		part.Length = part.length()
		shape := slices.Clone(part.Shape)
		if len(shape) == 1 {
			shape = append(shape, shape[0])
		}
		for j, point := range shape {
			share := geom.MulAdd(part.Length, float64(j)/float64(len(shape)-1), before) / total
			shape[j] = point.XY().Add(shift.Scale(share)).At(point.Z)
		}
		part.Shape, before = shape, before+part.Length
	}
	return bent
}
