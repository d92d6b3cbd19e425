package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// homeRange is where vehicles of one class start when nobody has said where: on the roads from which
// they can drive on for ever, and on highways. It is a cache of the network.
type homeRange struct {
	network  *roads.Network
	class    roads.Access
	circuits []int32 // by road: its circuit, passing or scrap
	roads    []roads.RoadID
	upTo     []float64 // lane metres in roads[:i+1]
}

const (
	passing = -1 // a road that lies on no circuit
	scrap   = -2 // a road of a circuit that the edge of the map has cut off, and that would be a trap
)

func (p *planner) rangeOf(class roads.Access) *homeRange {
	for _, known := range p.ranges {
		if known.class == class {
			return known
		}
	}
	p.ranges = append(p.ranges, newHomeRange(p.network, class))
	return p.ranges[len(p.ranges)-1]
}

func newHomeRange(network *roads.Network, class roads.Access) *homeRange {
	h := &homeRange{network: network, class: class, circuits: network.Circuits(class)}
	lengths, total := make([]float64, len(network.Roads)), 0.0
	perCircuit, largest := make([]float64, len(network.Roads)), 0.0
	for _, lane := range network.Lanes {
		if !lane.Connector() && lane.Allow.Admits(class) {
			lengths[lane.Road] += float64(lane.Length)
			total += float64(lane.Length)
			if circuit := h.circuits[lane.Road]; circuit != passing {
				perCircuit[circuit] += float64(lane.Length)
				largest = max(largest, perCircuit[circuit])
			}
		}
	}
	// Where hardly anything forms a circuit, vehicles start anywhere, and drive off the edge.
	const hardlyAny, small = 0.1, 0.1
	anywhere := largest < geom.Mul(total, hardlyAny)
	sum := 0.0
	for road, circuit := range h.circuits {
		if circuit != passing && (anywhere || perCircuit[circuit] < geom.Mul(largest, small)) {
			h.circuits[road] = scrap
		}
		home := h.circuits[road] >= 0 || anywhere || circuit == passing && network.Roads[road].Class == roads.Highway
		if home && lengths[road] > 0 {
			sum += lengths[road]
			h.roads, h.upTo = append(h.roads, roads.RoadID(road)), append(h.upTo, sum)
		}
	}
	return h
}

// pick returns a road with a chance in proportion to its lanes' length, or NoRoad if there is none.
func (h *homeRange) pick(draw rng.Key) roads.RoadID {
	if len(h.roads) == 0 {
		return roads.NoRoad
	}
	i, _ := slices.BinarySearch(h.upTo, geom.Mul(draw.Float(), h.upTo[len(h.upTo)-1]))
	return h.roads[i]
}

// keeps reports whether a wanderer may turn from one road onto another. It leaves its circuit only by
// a highway or ramp, and never drives into a scrap.
func (h *homeRange) keeps(from, to roads.RoadID) bool {
	switch h.circuits[to] {
	case h.circuits[from]:
		return true
	case scrap:
		return false
	case passing:
		return h.circuits[from] == scrap || h.network.Roads[to].Class != roads.Street
	}
	return h.circuits[from] < 0
}

// A wanderer's route is drawn up to wanderWindow roads ahead whenever fewer than wanderLead remain,
// which is more than one grant can take it through.
const wanderWindow, wanderLead = 32, longestChain + 4

// wanderOn draws more turns for a wanderer if it is running out of them.
func (p *planner) wanderOn(c *car, t trip) {
	if t.Route.Len-t.Reach < wanderLead {
		p.route = append(p.route[:0], p.routes.Get(t.Route)...)
		p.redraw(c, t)
	}
}

// redraw makes p.route a wanderer's route, less most of the roads behind it and with more turns at its end.
func (p *planner) redraw(c *car, t trip) {
	behind := max(t.Leg-revisits, 0)
	p.route = slices.Delete(p.route, 0, int(behind))
	t.Dropped, t.Reach, t.Leg = t.Dropped+behind, t.Reach-behind, t.Leg-behind
	p.drawTurns(c, t, max(wanderWindow, int(t.Reach)+wanderLead), nil)
	p.routes.Free(t.Route)
	t.Route = p.routes.Add(p.route)
}

// drawTurns draws a wanderer's turns until p.route has a length. With a search, they shun its troubles.
func (p *planner) drawTurns(c *car, t trip, length int, wary *search) {
	home, draws := p.rangeOf(p.drivers[c.Type].class), p.turnDraws.Of(t.identity.Key).With(uint64(t.Reroutes))
	for len(p.route) < length {
		from := p.route[len(p.route)-1]
		exits := p.network.Exits(from)
		p.weights = p.weights[:0]
		for i := range exits {
			weight, to := p.liking(home, from, &exits[i]), exits[i].To
			// It does not go round and round a ring.
			const memory, again = 16, 1e-6
			if p.network.Roads[to].Short() && slices.Contains(p.route[max(len(p.route)-memory, 0):], to) {
				weight = geom.Mul(weight, again)
			}
			if wary != nil && weight > 0 {
				weight = geom.Mul(weight, wary.shunning(home, from, to))
			}
			p.weights = append(p.weights, weight)
		}
		turn := draws.With(uint64(t.Dropped)+uint64(len(p.route))).Pick(len(exits), func(i int) float64 { return p.weights[i] })
		if turn < 0 {
			return
		}
		p.route = append(p.route, exits[turn].To)
	}
}

// liking returns the weight of an exit in a wanderer's choice.
func (p *planner) liking(home *homeRange, from roads.RoadID, exit *roads.Exit) float64 {
	if !exit.Allow.Admits(home.class) || !home.keeps(from, exit.To) {
		return 0
	}
	to := &p.network.Roads[exit.To]
	weight := [...]float64{roads.Straight: 3, roads.Left: 1, roads.Right: 1, roads.UTurn: 0.01}[exit.Turn]
	if to.Class != roads.Street {
		weight = geom.Mul(weight, p.config.HighwayLiking)
	}
	if to.Roundabout >= 0 {
		weight = min(weight, 1) // or it would circle
	}
	// Bigger and faster roads draw more traffic than back streets and blind alleys.
	const usualSpeed, blindAlley = 13.9, 0.05
	weight = geom.Mul(weight, geom.Mul(float64(to.LaneCount), min(float64(to.Speed)/usualSpeed, 1)))
	if onward := p.network.Exits(exit.To); len(onward) == 1 && onward[0].Turn == roads.UTurn {
		weight = geom.Mul(weight, blindAlley)
	}
	return weight
}
