package roads

import "slices"

// Exit is a way from the end of one road onto another.
type Exit struct {
	To    RoadID
	Allow Access
	// Time is the seconds that it takes to cross the junction at the limit, and Penalty those that
	// routing adds for giving way or turning round.
	Time, Penalty float32
	Turn          Turn
}

// Exits returns the ways on from a road, one for each road that it leads to.
func (n *Network) Exits(road RoadID) []Exit { return n.exits.of(int(road)) }

// Exit returns the way from one road onto another, or nil.
func (n *Network) Exit(from, to RoadID) *Exit {
	exits := n.Exits(from)
	for i := range exits {
		if exits[i].To == to {
			return &exits[i]
		}
	}
	return nil
}

// Leads reports whether a class may drive from one road straight onto another.
func (n *Network) Leads(from, to RoadID, class Access) bool {
	exit := n.Exit(from, to)
	return exit != nil && exit.Allow.Admits(class)
}

// Hop is a connector as a driver who picks lanes sees it.
type Hop struct {
	Link               LaneID
	To                 RoadID
	Allow              Access
	FromIndex, ToIndex uint8
	Sidestep           bool
	Zips               bool // with another connector
}

// Hops returns the connectors that leave a road, from the kerb lane's on.
func (n *Network) Hops(road RoadID) []Hop { return n.hops.of(int(road)) }

func (n *Network) findHops() {
	n.hops = groupBy(len(n.Roads), func(yield func(int, Hop)) {
		for id := range LaneID(len(n.Lanes)) {
			if lane, link := &n.Lanes[id], &n.Links[id]; lane.Connector() {
				from := &n.Lanes[link.From]
				zips := slices.ContainsFunc(n.Conflicts(id), func(c Conflict) bool { return c.Zips })
				yield(int(from.Road), Hop{id, link.ToRoad, lane.Allow, from.Index, n.Lanes[lane.Next].Index, link.Sidestep, zips})
			}
		}
	})
}

func (n *Network) findExits() {
	n.exits.starts = make([]int32, 1, len(n.Roads)+1)
	for road := range RoadID(len(n.Roads)) {
		first := len(n.exits.items)
		for _, hop := range n.Hops(road) {
			exit, known := n.exitThrough(hop.Link), n.exits.items[first:]
			if i := slices.IndexFunc(known, func(e Exit) bool { return e.To == exit.To }); i >= 0 {
				known[i].Allow |= exit.Allow
				known[i].Time, known[i].Penalty = min(known[i].Time, exit.Time), min(known[i].Penalty, exit.Penalty)
			} else {
				n.exits.items = append(n.exits.items, exit)
			}
		}
		n.exits.starts = append(n.exits.starts, int32(len(n.exits.items)))
	}
}

func (n *Network) exitThrough(id LaneID) Exit {
	const givingWay, turningRound = 1.5, 10 // s
	lane, link := &n.Lanes[id], &n.Links[id]
	exit := Exit{To: link.ToRoad, Allow: lane.Allow, Time: lane.Length / lane.Speed, Turn: link.Turn}
	if link.Signal == NoSignal && link.Rule != Go {
		exit.Penalty += givingWay
	}
	if link.Turn == UTurn {
		exit.Penalty += turningRound
	}
	return exit
}

// Circuits numbers the sets of roads within which a class can drive from any road to any other, and
// so can go on for ever. It returns each road's set, or -1 for a road that lies on no cycle.
func (n *Network) Circuits(class Access) []int32 {
	return n.cycles(func(exit *Exit) bool { return exit.Allow.Admits(class) })
}

// findKnots marks the roads that lie on a cycle of short roads. U-turns, being rare, do not count.
func (n *Network) findKnots() {
	cycles := n.cycles(func(exit *Exit) bool { return exit.Turn != UTurn && n.Roads[exit.To].Short() })
	for road, cycle := range cycles {
		n.Roads[road].Knot = cycle >= 0
	}
}

// cycles is [Network.Circuits] for any choice of exits.
func (n *Network) cycles(usable func(*Exit) bool) []int32 {
	// Tarjan's algorithm, with its own stack since a path can be as long as the network.
	const unseen, open, acyclic = -3, -2, -1
	type visit struct {
		road        RoadID
		exit, depth int32 // the next exit to try; its place on the pending stack
	}
	circuit := slices.Repeat([]int32{unseen}, len(n.Roads))
	lowest := make([]int32, len(n.Roads)) // the lowest place on the pending stack that it reaches
	var pending []RoadID
	var path []visit
	enter := func(road RoadID) {
		circuit[road], lowest[road] = open, int32(len(pending))
		path, pending = append(path, visit{road, 0, lowest[road]}), append(pending, road)
	}
	count := int32(0)
	gather := func(first RoadID, depth int32) {
		id := int32(acyclic)
		if loop := n.Exit(first, first); len(pending[depth:]) > 1 || loop != nil && usable(loop) {
			id, count = count, count+1
		}
		for _, road := range pending[depth:] {
			circuit[road] = id
		}
		pending = pending[:depth]
	}
	for root := range RoadID(len(n.Roads)) {
		if circuit[root] == unseen {
			enter(root)
		}
		for len(path) > 0 {
			at := &path[len(path)-1]
			if exits := n.Exits(at.road); int(at.exit) < len(exits) {
				exit := &exits[at.exit]
				if usable(exit) && circuit[exit.To] == unseen {
					enter(exit.To)
					continue
				}
				if usable(exit) && circuit[exit.To] == open {
					lowest[at.road] = min(lowest[at.road], lowest[exit.To])
				}
				at.exit++
				continue
			}
			if lowest[at.road] == at.depth {
				gather(at.road, at.depth)
			}
			path = path[:len(path)-1]
		}
	}
	return circuit
}
