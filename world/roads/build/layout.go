// Package build turns a sketch of streets into a road network. It draws the lanes and junctions,
// and decides which lane leads where, who gives way, and how signals run.
//
// Glossary:
//
//   - A node is a point where ways meet or end. It becomes a junction.
//   - A way is a street's centre line between two nodes. It becomes one road, or two.
//   - An arm is one end of a way, as seen from its node looking outwards.
//   - A movement is the traffic from one arm into another. It becomes a link for each of its lanes.
//
// Left-hand traffic is built as the mirror image of right-hand traffic, so inside this package the
// kerb is always on the right.
package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	// LaneWidth is the width of every lane, in metres.
	LaneWidth = 3.2
	// MaxArms is the most ways that may meet at a node.
	MaxArms = 16
)

// Layout is a sketch of a road network. Ways that cross without sharing a node do not meet.
type Layout struct {
	LeftHand bool
	Nodes    []Node
	Ways     []Way
	BusStops []BusStop
}

// Node is a point where ways meet or end. Traffic turns round only where it could not go on.
type Node struct {
	Name     string // unique
	Position geom.Vec3
	Control  Control
	// Green and Amber are the seconds that each stage of a signal lasts. If zero, amber suits the
	// speed limit and the greens fill a cycle of 90 s.
	Green, Amber float64
}

// Way is a street between two nodes. A two-way street has a direction on each side of the line, and
// a one-way street is centred on it.
type Way struct {
	// Name and BackName are the ids of its two roads. By default they join the nodes' names, as in
	// "AB" and "BA"; if only Name is given, BackName is that with a minus sign in front.
	Name, BackName   string
	Street           string      // what people call it; may be empty
	From, To         int         // indexes into Layout.Nodes
	Via              []geom.Vec3 // bends between them
	Lanes, BackLanes int         // with no BackLanes it is one-way
	Speed            float64     // limit, m/s
	Class            roads.RoadClass
	Priority         int          // the higher has right of way; Class, Speed and lanes break ties
	Roundabout       bool         // part of a ring, which has right of way over all else
	Allow            roads.Access // zero means roads.Motor
}

// BusStop is a stretch of a road's kerb lane where buses halt.
type BusStop struct {
	Name, Road string
	From, To   float64 // m along the road, which begins at the edge of its junction
}

// Control is how a junction settles who goes first.
type Control uint8

// The controls.
const (
	Auto       Control = iota // Zipper where equal roads merge into one, and otherwise Priority
	Priority                  // side roads give way to the main road
	Signals                   // opposite arms share a green, in which turns across traffic give way
	Zipper                    // everyone takes turns
	AllWayStop                // everyone stops, then takes turns
	Equal                     // give way to the right, or to the left in left-hand traffic
)

// ControlNames returns the name of each control, in the order of the constants.
func ControlNames() []string {
	return strings.Fields("auto priority signals zipper all_way_stop equal")
}

// ParseControl returns the control with a name such as "signals".
func ParseControl(name string) (Control, error) {
	i := slices.Index(ControlNames(), name)
	if i < 0 {
		return Auto, fmt.Errorf("unknown control %q%s", name, input.Suggest(name, ControlNames()))
	}
	return Control(i), nil
}

// String returns the name that ParseControl reads.
func (c Control) String() string {
	if c > Equal {
		return fmt.Sprintf("Control(%d)", uint8(c))
	}
	return ControlNames()[c]
}

// Build makes the network. Its junctions are numbered like the nodes, and its roads follow the
// order of the ways, each way's back road after its forward one. A fault in a node, way or bus stop
// is an [*Error].
func (l Layout) Build() (*roads.Network, error) {
	if err := l.validate(); err != nil {
		return nil, err
	}
	streets, junctions := l.sketch()
	for i := range junctions {
		junctions[i].measure()
	}
	var plan roads.Plan
	for i := range streets {
		streets[i].draw(&plan)
	}
	for i := range junctions {
		junctions[i].plan(&plan)
	}
	if err := l.planBusStops(&plan); err != nil {
		return nil, err
	}
	if l.LeftHand {
		mirrorPlan(&plan)
	}
	return roads.New(plan)
}

// sketch returns the ways as streets and the nodes as junctions, tied to each other by their arms.
func (l Layout) sketch() ([]street, []junction) {
	streets, junctions := make([]street, len(l.Ways)), make([]junction, len(l.Nodes))
	for i, node := range l.Nodes {
		junctions[i].Node = node
		if l.LeftHand {
			junctions[i].Position = mirrored(node.Position)
		}
	}
	for i, way := range l.Ways {
		way.Name, way.BackName = l.names(&way)
		line := l.centreLine(&way)
		if l.LeftHand {
			mirror(line)
		}
		s := &streets[i]
		s.init(way, line)
		junctions[way.From].arms = append(junctions[way.From].arms, &s.start)
		junctions[way.To].arms = append(junctions[way.To].arms, &s.end)
	}
	return streets, junctions
}

func (l Layout) names(way *Way) (forward, back string) {
	from, to := l.Nodes[way.From].Name, l.Nodes[way.To].Name
	forward, back = from+to, to+from
	if way.Name != "" {
		forward, back = way.Name, "-"+way.Name
	}
	if way.BackName != "" {
		back = way.BackName
	}
	return forward, back
}

// centreLine returns a way's points, without any that repeat the one before.
func (l Layout) centreLine(way *Way) geom.Polyline {
	return distinct(slices.Concat([]geom.Vec3{l.Nodes[way.From].Position}, way.Via, []geom.Vec3{l.Nodes[way.To].Position}))
}

func mirrored(p geom.Vec3) geom.Vec3 { return geom.Vec3{X: p.X, Y: 0 - p.Y, Z: p.Z} } // 0 - 0 is not -0

func mirror(line geom.Polyline) {
	for i, point := range line {
		line[i] = mirrored(point)
	}
}

// mirrorPlan turns right-hand traffic into left-hand traffic.
func mirrorPlan(plan *roads.Plan) {
	plan.LeftHand = true
	for i := range plan.Junctions {
		junction := &plan.Junctions[i]
		junction.Position = mirrored(junction.Position)
		mirror(junction.Outline)
	}
	for _, road := range plan.Roads {
		for _, lane := range road.Lanes {
			mirror(lane.Shape)
		}
	}
	for i := range plan.Links {
		switch link := &plan.Links[i]; link.Turn {
		case roads.Left:
			link.Turn = roads.Right
		case roads.Right:
			link.Turn = roads.Left
		default:
		}
	}
}
