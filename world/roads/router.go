package roads

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// Query asks for the fastest way from the end of one road to the end of another.
type Query struct {
	From, To RoadID
	Class    Access
	MaxSpeed float32 // m/s of the vehicle; zero for no limit
	// Delays holds, for each road, the seconds to add to its time at the limit. It may be nil.
	Delays []float32
	// Toll returns the seconds, zero or more, to add for an exit and the road that it leads to. It may be nil.
	Toll func(from RoadID, exit *Exit) float32
	// Limit is the time from which a way is of no use, and counts as none; zero for no limit.
	Limit float32
	// Loop asks for a way round and back when From is To, instead of the empty way.
	Loop bool
	// Budget is the most roads to expand; zero for no limit.
	Budget int
}

// Outcome is how a search ended.
type Outcome uint8

// The outcomes. Running out of budget says nothing about whether there is a way.
const (
	Found Outcome = iota
	NoRoute
	OutOfBudget
)

// Router finds routes by A*. It reuses its memory between searches, so it serves one goroutine.
// Its answers depend on the query alone.
type Router struct {
	// Expanded counts the roads expanded by the last search.
	Expanded int

	network *Network
	nodes   []searchNode // by road
	open    []openNode   // binary heap
	stamp   uint32
	// pace is the fewest seconds per metre as the crow flies anywhere, which keeps the estimate
	// under the true time even where lengths overrule shapes.
	pace float32
}

type searchNode struct {
	stamp    uint32 // the rest is from an earlier search unless this is the router's
	time     float32
	previous RoadID
	// Fixed for the network:
	length, speed float32
	x, y          float32 // of the road's end, from the corner of the map
}

// openNode is an estimate's bits above a road, so that integer order is by estimate, then road.
type openNode uint64

// NewRouter returns a router over a network.
func NewRouter(n *Network) *Router {
	r := &Router{network: n, nodes: make([]searchNode, len(n.Roads)), open: make([]openNode, 0, len(n.Roads)), pace: math.MaxFloat32}
	for i := range n.Roads {
		road := &n.Roads[i]
		shape := n.Shape(road.FirstLane)
		end := shape[len(shape)-1].XY().Sub(n.Bounds.Min)
		r.nodes[i] = searchNode{length: road.Length, speed: road.Speed, x: float32(end.X), y: float32(end.Y)}
	}
	for i := range r.nodes {
		for _, exit := range n.Exits(RoadID(i)) {
			to := &r.nodes[exit.To]
			r.pace = min(r.pace, (exit.Time+exit.Penalty+to.length/to.speed)/max(r.nodes[i].distance(to), 1e-3))
		}
	}
	return r
}

func (a *searchNode) distance(b *searchNode) float32 {
	dx, dy := a.x-b.x, a.y-b.y
	return geom.Sqrt(geom.Mul(dx, dx) + geom.Mul(dy, dy))
}

// Append adds to route the roads after q.From, up to and including q.To. Unless a way is found, it
// returns route as it was.
func (r *Router) Append(route []RoadID, q Query) ([]RoadID, Outcome) {
	r.Expanded, r.open = 0, r.open[:0]
	if q.From == q.To && !q.Loop {
		return route, Found
	}
	q.settle()
	if r.stamp++; r.stamp == 0 {
		for i := range r.nodes {
			r.nodes[i].stamp = 0
		}
		r.stamp = 1
	}
	r.expand(&q, q.From, NoRoad, 0)
	for len(r.open) > 0 {
		road, estimate := r.pop()
		if estimate >= q.Limit {
			break
		}
		if road == q.To {
			start := len(route)
			for ; road != NoRoad; road = r.nodes[road].previous {
				route = append(route, road)
			}
			slices.Reverse(route[start:])
			return route, Found
		}
		if estimate > r.estimate(road, q.To) {
			continue // a faster way to it was found after this entry was made
		}
		if r.Expanded == q.Budget {
			return route, OutOfBudget
		}
		r.expand(&q, road, road, r.nodes[road].time)
	}
	return route, NoRoute
}

// Time returns the seconds that a search would reckon for some roads that follow on from q.From.
func (r *Router) Time(q Query, route []RoadID) (seconds float32) {
	q.settle()
	from := q.From
	for _, road := range route {
		exit := r.network.Exit(from, road)
		if seconds = r.through(&q, exit, seconds); q.Toll != nil {
			seconds += q.Toll(from, exit)
		}
		from = road
	}
	return seconds
}

func (q *Query) settle() {
	if q.MaxSpeed <= 0 {
		q.MaxSpeed = math.MaxFloat32
	}
	if q.Limit <= 0 {
		q.Limit = math.MaxFloat32
	}
}

// through returns when a vehicle that takes an exit at a time comes to the end of its road, tolls aside.
func (r *Router) through(q *Query, exit *Exit, time float32) float32 {
	node := &r.nodes[exit.To]
	time = time + exit.Time + exit.Penalty + node.length/min(node.speed, q.MaxSpeed)
	if q.Delays != nil {
		time += q.Delays[exit.To]
	}
	return time
}

func (r *Router) estimate(road, goal RoadID) float32 {
	node := &r.nodes[road]
	return geom.MulAdd(node.distance(&r.nodes[goal]), r.pace, node.time)
}

func (r *Router) expand(q *Query, road, previous RoadID, time float32) {
	r.Expanded++
	exits := r.network.Exits(road)
	for i := range exits {
		exit := &exits[i]
		if !exit.Allow.Admits(q.Class) {
			continue
		}
		node, arrival := &r.nodes[exit.To], r.through(q, exit, time)
		if q.Toll != nil {
			arrival += q.Toll(road, exit)
		}
		if node.stamp != r.stamp || arrival < node.time {
			node.stamp, node.time, node.previous = r.stamp, arrival, previous
			r.push(openNode(math.Float32bits(r.estimate(exit.To, q.To)))<<32 | openNode(exit.To))
		}
	}
}

func (r *Router) push(entry openNode) {
	r.open = append(r.open, entry)
	i := len(r.open) - 1
	for ; i > 0 && entry < r.open[(i-1)/2]; i = (i - 1) / 2 {
		r.open[i] = r.open[(i-1)/2]
	}
	r.open[i] = entry
}

func (r *Router) pop() (road RoadID, estimate float32) {
	heap, size := r.open, len(r.open)-1
	first, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if heap[child+1] < heap[child] {
			child++
		}
		if last <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], r.open = last, heap[:size]
	return RoadID(uint32(first)), math.Float32frombits(uint32(first >> 32))
}
