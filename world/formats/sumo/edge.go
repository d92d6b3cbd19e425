package sumo

import (
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/world/roads"
)

func (r *networkReader) readEdge(e *element) {
	read := &edge{kind: kindOf(e), line: e.line}
	name := define(e, r.edges, read)
	plans := make([]roads.LanePlan, 0, len(e.children))
	read.lanes = make([]lane, 0, len(e.children))
	for child := range e.all {
		switch child.name {
		case "lane":
			if child.has("index") && child.integer("index", 0, roads.MaxLinks) != len(plans) {
				child.fail("lanes must be listed in the order of their indexes, from 0")
			}
			plans = append(plans, r.readLane(child, read.kind))
			read.lanes = append(read.lanes, lane{LanePlan: &plans[len(plans)-1], kind: read.kind})
			plans[len(plans)-1].Name = define(child, r.lanes, &read.lanes[len(plans)-1])
		case "param":
		default:
			child.skip()
		}
	}
	if read.kind != roadEdge {
		return
	}
	for i := range plans {
		if sidewalk := plans[i].Allow == roads.Pedestrian && len(plans) > 1; !sidewalk {
			plans[i].Allow |= roads.Ignoring
		}
	}
	if e.has("bidi") {
		e.note("edges that share their track with the other direction are simulated as separate roads")
	}
	read.road = roads.RoadID(len(r.plan.Roads))
	r.roadEdges = append(r.roadEdges, read)
	r.plan.Roads = append(r.plan.Roads, roads.RoadPlan{
		Name: name, Street: strings.Clone(e.text("name")), Class: roadClass(e.text("type")), Lanes: plans,
		From: r.junctionNamed(e.required("from")), To: r.junctionNamed(e.required("to")),
	})
}

func kindOf(e *element) edgeKind {
	switch function := e.text("function"); function {
	case "", "normal", "connector", "source", "sink":
	case "internal":
		return internalEdge
	case "crossing":
		e.note("pedestrian crossings are dropped")
		return footEdge
	case "walkingarea":
		e.note("walking areas are dropped")
		return footEdge
	default:
		e.failUnknown("function", function, []string{"normal", "connector", "internal", "crossing", "walkingarea"})
	}
	return roadEdge
}

func (r *networkReader) readLane(e *element, kind edgeKind) roads.LanePlan {
	if kind == footEdge {
		return roads.LanePlan{}
	}
	e.required("shape")
	plan := roads.LanePlan{
		Shape:  e.shape(),
		Length: max(e.number("length", span{0, roads.MaxLength}), minLaneLength),
		Speed:  max(e.number("speed", amounts()), minLaneSpeed),
		Width:  defaultLaneWidth,
		Allow:  r.classes.allowed(e),

		KeepFromKerb:   r.classes.kept(e, "changeRight"),
		KeepFromCentre: r.classes.kept(e, "changeLeft"),
	}
	const unspecified = -1
	if width := e.numberOr("width", span{unspecified, 1000}, unspecified); width != unspecified {
		plan.Width = width
	}
	if r.plan.LeftHand {
		plan.KeepFromKerb, plan.KeepFromCentre = plan.KeepFromCentre, plan.KeepFromKerb
	}
	if kind == internalEdge {
		plan.Allow |= roads.Ignoring
	}
	for child := range e.all {
		switch child.name {
		case "param":
		case "neigh":
			child.note("overtaking in the oncoming lane is not simulated")
		default:
			child.skip()
		}
	}
	return plan
}

// roadClass reads an edge type such as "highway.motorway_link" or "highway.trunk|railway.tram".
func roadClass(edgeType string) roads.RoadClass {
	switch {
	case !strings.Contains(edgeType, "motorway") && !strings.Contains(edgeType, "trunk"):
		return roads.Street
	case strings.Contains(edgeType, "_link"):
		return roads.Ramp
	}
	return roads.Highway
}

// splitLaneName returns the road and index in a lane's id. The index is -1 if it has none.
func splitLaneName(name string) (road string, index int) {
	cut := strings.LastIndexByte(name, '_')
	index, err := strconv.Atoi(name[cut+1:])
	if cut < 0 || err != nil {
		return name, -1
	}
	return name[:cut], index
}
