// Package roads holds the immutable road network, its spatial index and its routing.
//
// Glossary:
//
//   - A road is one direction of a street between two junctions. It has one or more lanes, numbered
//     from the kerb.
//   - A connector, or link, is a lane that joins two roads' lanes across a junction.
//   - An offset is a distance along a lane. A lane's length may differ from its shape's; offsets
//     are spread evenly over the shape.
//   - A conflict is a stretch on which vehicles on two connectors could touch.
//   - A crossing is a junction, numbered by where it lies: the unit in which conflicts are settled.
//   - A short road has no room to change lanes on. A knot is a cycle of short roads.
//
// Units are metres and seconds, and y points up. A Network is safe to share between goroutines and
// simulations, so treat its fields as read-only.
package roads

import "github.com/aftermath/aftermath/world/geom"

type (
	// JunctionID is an index into Network.Junctions.
	JunctionID int32
	// CrossingID numbers a crossing, from zero to Network.Crossings.
	CrossingID int32
	// RoadID is an index into Network.Roads.
	RoadID int32
	// LaneID is an index into Network.Lanes.
	LaneID int32
	// SignalID is an index into Network.Signals.
	SignalID int32
)

// The ids of nothing.
const (
	NoRoad   RoadID   = -1
	NoLane   LaneID   = -1
	NoSignal SignalID = -1
)

const (
	// MaxLanes is the most lanes that a road may have.
	MaxLanes = 16
	// MaxLinks is the most connectors that a junction may have.
	MaxLinks = 1024
	// MaxCoordinate bounds every coordinate, in metres either side of zero.
	MaxCoordinate = 1e8
	// MaxLength is the longest lane in metres: a float32 offset is good to 8 mm there.
	MaxLength = 100_000
	// ShortRoad is the length in metres under which a road is short.
	ShortRoad = 30
)

// Network is a set of roads and junctions. Make one with [New].
type Network struct {
	LeftHand  bool
	Junctions []Junction
	Roads     []Road
	// Lanes holds roads' lanes and connectors. Those that end at one crossing are adjacent, and
	// crossings that are near in space tend to be near in the list.
	Lanes []Lane
	// Links is indexed like Lanes, and filled in for connectors only.
	Links     []Link
	Signals   []Signal
	BusStops  []BusStop
	Crossings int // how many there are
	// Roundabouts lists the roads of each ring.
	Roundabouts [][]RoadID
	Bounds      geom.Rect

	drawings    []drawing
	feeders     groups[LaneID]   // by lane
	conflicts   groups[Conflict] // by Lane.conflicts
	exits       groups[Exit]     // by road
	hops        groups[Hop]      // by road
	busStops    groups[BusStop]  // by road
	roadsByName map[string]RoadID
	index       lazyIndex
}

// Junction is a place where roads meet or end.
type Junction struct {
	Name     string
	Position geom.Vec3
	Outline  geom.Polyline // the paved area, for pictures; may be empty
}

// RoadClass is a road's place in the hierarchy.
type RoadClass uint8

// The road classes.
const (
	Street RoadClass = iota
	Ramp
	Highway
)

// Road is one direction of a street between two junctions.
type Road struct {
	FirstLane  LaneID // at the kerb; the others follow it
	LaneCount  int32
	Length     float32 // of its shortest lane
	Speed      float32 // the limit of its fastest lane
	Allow      Access  // the classes that some lane admits
	Roundabout int32   // index into Network.Roundabouts, or -1
	Opposite   RoadID  // the other direction of the same street, or NoRoad
	From, To   JunctionID
	Class      RoadClass
	Knot       bool // it lies on a cycle of short roads, which a few vehicles could lock
	Name       string
	Street     string
}

// Lane returns the road's lane at an index from the kerb.
func (r *Road) Lane(index int) LaneID { return r.FirstLane + LaneID(index) }

// Short reports whether the road has no room to change lanes on. Every lane of a short road can be
// reached directly from each road that leads to it.
func (r *Road) Short() bool { return r.Length < ShortRoad }

// Lane holds what driving reads most about a road's lane or a connector.
type Lane struct {
	Length   float32
	Speed    float32 // limit
	Allow    Access
	Road     RoadID     // NoRoad for a connector
	Crossing CrossingID // the one that it ends at, or crosses
	// Next is a connector's exit lane, or the first of the NextCount connectors that leave a road's lane.
	Next      LaneID
	NextCount uint16
	Index     uint8 // from the kerb
	LaneCount uint8 // of its road
	conflicts int32 // its list among Network.conflicts
}

// Connector reports whether the lane crosses a junction.
func (l *Lane) Connector() bool { return l.Road == NoRoad }

// Turn is the direction in which a connector leaves its road.
type Turn uint8

// The turns.
const (
	Straight Turn = iota
	Left
	Right
	UTurn
)

// Link holds what is particular to a connector.
type Link struct {
	From LaneID
	// ToRoad is the road of the lane that it leads to.
	ToRoad RoadID
	// InnerStop is the offset at which a yielding vehicle may wait, or zero if it may not.
	InnerStop   float32
	Signal      SignalID
	SignalIndex uint16
	Rule        Aspect // where there is no signal
	Turn        Turn
	// Sidestep marks a connector that New added to reach a lane of a short road. It stands for a
	// planned connector and a lane change made on the way across.
	Sidestep bool
}

// BusStop is a stretch of kerb where buses halt.
type BusStop struct {
	Name     string
	Lane     LaneID
	From, To float32
}

// RoadNamed returns the road with an id.
func (n *Network) RoadNamed(name string) (RoadID, bool) {
	road, ok := n.roadsByName[name]
	return road, ok
}

// Feeders returns the connectors that lead into a road's lane.
func (n *Network) Feeders(lane LaneID) []LaneID { return n.feeders.of(int(lane)) }

// BusStopsOn returns a road's bus stops.
func (n *Network) BusStopsOn(road RoadID) []BusStop { return n.busStops.of(int(road)) }

// groups stores many short lists end to end.
type groups[T any] struct {
	starts []int32
	items  []T
}

func (g *groups[T]) of(group int) []T { return g.items[g.starts[group]:g.starts[group+1]] }

// groupBy collects what each yields, keeping its order within a group. It calls each twice.
func groupBy[T any](count int, each func(yield func(group int, item T))) groups[T] {
	starts := make([]int32, count+2)
	each(func(group int, _ T) { starts[group+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	items := make([]T, starts[count+1])
	each(func(group int, item T) {
		items[starts[group+1]] = item
		starts[group+1]++
	})
	return groups[T]{starts[:count+1], items}
}
