package sumo

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

// maxParts bounds a chain of internal lanes, which netconvert makes at most two long.
const maxParts = 8

// connection joins two roads' lanes.
type connection struct {
	from, to    roads.LaneRef
	via         *lane // the first internal lane, if any
	line        int
	ordinal     int32 // among those of its lane
	turn        roads.Turn
	rule        roads.Aspect
	takesTurns  bool // at an all-way stop, whatever the right-of-way table says
	signal      roads.SignalID
	signalIndex int
}

func (r *networkReader) readConnection(e *element) {
	from, fromIndex := r.connectionEnd(e, "from", "fromLane")
	to, toIndex := r.connectionEnd(e, "to", "toLane")
	var via *lane
	if name := e.text("via"); name != "" {
		if via, _ = find(e, "lane", name, r.lanes); via != nil && via.kind != internalEdge {
			e.fail("via lane %q is not an internal one", name)
		}
	}
	if e.failed() || from.kind == footEdge || to.kind != roadEdge {
		return
	}
	start := &from.lanes[fromIndex]
	if from.kind == internalEdge {
		start.next = via
		return
	}
	c := connection{
		from: roads.LaneRef{Road: from.road, Index: fromIndex}, to: roads.LaneRef{Road: to.road, Index: toIndex},
		via: via, line: e.line, ordinal: start.connections,
		turn: turnOf(e), rule: ruleOf(e), takesTurns: e.text("state") == "w", signal: roads.NoSignal,
	}
	start.connections++
	if name := e.text("tl"); name != "" {
		// Trains pass a level crossing with index -1.
		if c.signalIndex = e.integer("linkIndex", -1, math.MaxUint16); c.signalIndex >= 0 {
			c.signal = r.signalNamed(name)
		}
	}
	if e.has("keepClear") && !e.flag("keepClear") {
		e.note("keepClear=false has no effect: nobody enters a junction without room to leave it")
	}
	r.connections = append(r.connections, c)
}

func (r *networkReader) connectionEnd(e *element, edgeAttribute, laneAttribute string) (*edge, int) {
	end, ok := find(e, "edge", e.required(edgeAttribute), r.edges)
	if !ok {
		return nil, 0
	}
	return end, e.integer(laneAttribute, 0, len(end.lanes)-1)
}

func turnOf(e *element) roads.Turn {
	switch direction := e.text("dir"); direction {
	case "s", "invalid", "":
	case "l", "L":
		return roads.Left
	case "r", "R":
		return roads.Right
	case "t", "T":
		return roads.UTurn
	default:
		e.fail("dir is %.40q, but must be one of s, l, L, r, R, t and T", direction)
	}
	return roads.Straight
}

// ruleOf returns what holds on a connection without a working signal.
func ruleOf(e *element) roads.Aspect {
	switch state := e.required("state"); state {
	case "M", "Z", "O", "G":
		return roads.Go
	case "s", "w":
		return roads.Halt
	case "m", "=", "o", "g", "-":
	default:
		e.fail("state is %.40q, but must be one of M, m, =, Z, s, w, O and o", state)
	}
	return roads.Yield
}

// planLinks turns the connections into links, once all signals and internal lanes are known.
func (r *networkReader) planLinks() error {
	linkOf := r.numberRequests()
	signals := r.planSignals()
	r.plan.Links = make([]roads.LinkPlan, 0, len(r.connections))
	r.connections = slices.DeleteFunc(r.connections, r.dropFootpath)
	for i, c := range r.connections {
		link := roads.LinkPlan{From: c.from, To: c.to, Turn: c.turn, Rule: c.rule, Signal: roads.NoSignal}
		for part := c.via; part != nil; part = part.next {
			if link.Parts = append(link.Parts, *part.LanePlan); len(link.Parts) > maxParts {
				return input.Errorf(r.path, c.line, "connection: its internal lanes from %q on never end", c.via.Name)
			}
		}
		if c.signal != roads.NoSignal {
			if err := r.control(&link, c, signals[c.signal]); err != nil {
				return err
			}
		}
		if junction, request, ok := r.requestOf(c); ok {
			linkOf[junction][request] = int32(i)
		}
		r.plan.Links, r.linkLines = append(r.plan.Links, link), append(r.linkLines, c.line)
	}
	for i, c := range r.connections {
		r.planRightOfWay(&r.plan.Links[i], c, linkOf)
	}
	return nil
}

// control puts a link under a signal of the plan, if that is not NoSignal.
func (r *networkReader) control(link *roads.LinkPlan, c connection, signal roads.SignalID) error {
	if signal == roads.NoSignal {
		r.notes.add(r.path, "connections whose signal has no program, as at railways, follow their right of way")
		return nil
	}
	p := &r.programs[signal]
	if letters := len(p.Phases[0].Aspects); c.signalIndex >= letters {
		return p.source.errorf("tlLogic %q: its states have %d letters, but the connection at %s:%d has linkIndex %d",
			p.Name, letters, r.path, c.line, c.signalIndex)
	}
	link.Signal, link.SignalIndex = signal, c.signalIndex
	return nil
}

const noLink = -1

// numberRequests finds where each lane's connections start in its junction's right-of-way table,
// which counts through the incoming lanes in order; a signal's linkIndex has nothing to do with it.
// It returns a blank table of links by junction and request.
func (r *networkReader) numberRequests() [][]int32 {
	linkOf := make([][]int32, len(r.junctions))
	for id, j := range r.junctions {
		count := int32(0)
		for _, incoming := range j.incoming {
			if !incoming.listed {
				incoming.firstRequest, incoming.listed = count, true
				count += incoming.connections
			}
		}
		linkOf[id] = slices.Repeat([]int32{noLink}, len(j.requests))
	}
	return linkOf
}

func (r *networkReader) laneAt(ref roads.LaneRef) *lane {
	return &r.roadEdges[ref.Road].lanes[ref.Index]
}

// requestOf returns a connection's row in its junction's table. Unregulated junctions have none.
func (r *networkReader) requestOf(c connection) (junction roads.JunctionID, request int, ok bool) {
	from := r.laneAt(c.from)
	junction, request = r.plan.Roads[c.from.Road].To, int(from.firstRequest+c.ordinal)
	return junction, request, from.listed && request < len(r.junctions[junction].requests)
}

// dropFootpath reports whether a connection is for pedestrians only, and notes it if so.
func (r *networkReader) dropFootpath(c connection) bool {
	users := r.laneAt(c.from).Allow & r.laneAt(c.to).Allow
	if c.via != nil {
		users &= c.via.Allow
	}
	onFoot := users == 0 || users&^roads.Ignoring == roads.Pedestrian
	if onFoot {
		r.notes.add(r.path, "connections that only pedestrians could use are dropped")
	}
	return onFoot
}

func (r *networkReader) planRightOfWay(link *roads.LinkPlan, c connection, linkOf [][]int32) {
	junction, index, ok := r.requestOf(c)
	if !ok || c.takesTurns || link.Rule == roads.Go && link.Signal == roads.NoSignal {
		return
	}
	row, links := r.junctions[junction].requests[index], linkOf[junction]
	link.WaitsInside = row.waitsInside
	link.YieldsTo = make([]int32, 0, len(row.yieldsTo))
	for _, foe := range row.yieldsTo {
		if int(foe) < len(links) && links[foe] != noLink && int(foe) != index {
			link.YieldsTo = append(link.YieldsTo, links[foe])
		}
	}
}
