package roads

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// Conflict is where a vehicle on one connector could touch a vehicle on another, its foe. It comes
// from the connectors' shapes alone, so it covers forks, merges and crossings alike.
type Conflict struct {
	Foe LaneID
	// Start and End bound the offsets that are within reach of the foe's path, and FoeStart and
	// FoeEnd the foe's that are within reach of this one.
	Start, End       float32
	FoeStart, FoeEnd float32
	// Lag lets a vehicle into the conflict behind a foe: it cannot touch one whose tail is at offset
	// t while its own front is short of t + Lag.
	Lag float32
	// Apart is the least distance between the centre lines. Vehicles whose mean width is less can pass.
	Apart float32
	// Inner and FoeInner say that the stretch starts beyond the connector's inner stop line.
	Inner, FoeInner bool
	Merges          bool // both lead into one lane
	Zips            bool // they merge by turns: neither has a signal or gives way
	Yields          bool // the foe has priority by the junction's rules
}

// Conflicts returns all of a connector's conflicts.
func (n *Network) Conflicts(link LaneID) []Conflict { return n.conflicts.of(int(link)) }

// Conflict returns a connector's conflict with another of the same crossing, or nil.
func (n *Network) Conflict(link, foe LaneID) *Conflict {
	if n.Lanes[link].foes>>(uint32(foe)%32)&1 != 0 {
		conflicts := n.Conflicts(link)
		for i := range conflicts {
			if conflicts[i].Foe == foe {
				return &conflicts[i]
			}
		}
	}
	return nil
}

// findConflicts compares every two connectors of each crossing.
func (n *Network) findConflicts(connectors []connector) {
	byLane := make([]*connector, len(n.Lanes))
	for i := range connectors {
		byLane[connectors[i].lane] = &connectors[i]
	}
	const usualPerConnector = 6
	n.conflicts.items = make([]Conflict, 0, usualPerConnector*len(connectors))
	n.conflicts.starts = make([]int32, 1, len(n.Lanes)+1)
	var paths []sweptPath
	for first := 0; first < len(n.Lanes); {
		count := 0
		for first+count < len(n.Lanes) && byLane[first+count] != nil {
			count++
		}
		if count == 0 {
			n.conflicts.starts = append(n.conflicts.starts, int32(len(n.conflicts.items)))
			first++
			continue
		}
		paths = slices.Grow(paths[:0], count)[:count]
		for i := range paths {
			paths[i].trace(n, LaneID(first+i))
		}
		for i := range paths {
			for j := range paths[:i] {
				n.compare(&paths[i], &paths[j])
			}
		}
		for i := range paths {
			n.settle(&paths[i], byLane)
		}
		for i := range paths {
			n.storeConflicts(&paths[i])
		}
		first += count
	}
}

// settle works out whom a connector yields to, and where it may wait inside the junction.
func (n *Network) settle(path *sweptPath, byLane []*connector) {
	c, link := byLane[path.lane], &n.Links[path.lane]
	inner := n.Lanes[path.lane].Length
	if len(c.parts) > 1 {
		inner = n.drawings[path.lane].parts[0].length
	}
	yields := false
	for i := range path.conflicts {
		conflict := &path.conflicts[i]
		conflict.Yields = slices.Contains(c.YieldsTo, byLane[conflict.Foe].planned)
		foe := &n.Links[conflict.Foe]
		sharesGreen := link.Signal != NoSignal && foe.Signal != NoSignal
		if c.WaitsInside && foe.From != link.From && (conflict.Yields || sharesGreen) && n.OpenTogether(path.lane, conflict.Foe) {
			inner, yields = min(inner, conflict.Start), true
		}
	}
	const worthwhile = 1 // m
	if yields && inner >= worthwhile {
		link.InnerStop = inner
	}
}

func (n *Network) storeConflicts(path *sweptPath) {
	beyondInnerStop := func(link LaneID, offset float32) bool {
		return n.Links[link].InnerStop > 0 && offset >= n.Links[link].InnerStop
	}
	free := func(link *Link) bool { return link.Signal == NoSignal && link.Rule == Go && !link.Sidestep }
	for _, conflict := range path.conflicts {
		conflict.Inner = beyondInnerStop(path.lane, conflict.Start)
		conflict.FoeInner = beyondInnerStop(conflict.Foe, conflict.FoeStart)
		conflict.Zips = conflict.Merges && free(&n.Links[path.lane]) && free(&n.Links[conflict.Foe])
		n.Lanes[path.lane].foes |= 1 << (uint32(conflict.Foe) % 32)
		n.conflicts.items = append(n.conflicts.items, conflict)
	}
	n.conflicts.starts = append(n.conflicts.starts, int32(len(n.conflicts.items)))
}

// sweptPath is a connector prepared for comparison with the others.
type sweptPath struct {
	lane      LaneID
	halfWidth float64
	bounds    geom.Rect
	pieces    []sweptPiece
	conflicts []Conflict
}

type sweptPiece struct {
	geom.Segment
	bounds   geom.Rect // grown by the half width
	from, to float64   // offsets of its ends
	samples  int
}

func (p *sweptPath) trace(n *Network, lane LaneID) {
	const sampleSpacing = 0.5 // m
	const mostSamples = 400
	shape := n.Shape(lane)
	p.lane, p.halfWidth, p.pieces, p.conflicts = lane, n.HalfSweep(lane), p.pieces[:0], p.conflicts[:0]
	p.bounds = shape.Bounds().Grow(p.halfWidth)
	distance, from := 0.0, 0.0
	for i := range len(shape) - 1 {
		segment := shape.Segment(i)
		length := segment.A.Dist(segment.B)
		distance += length
		to := float64(n.OffsetAt(lane, distance))
		if i == len(shape)-2 {
			to = float64(n.Lanes[lane].Length)
		}
		samples := 1 + int(min(max(length, to-from)/sampleSpacing, mostSamples))
		p.pieces = append(p.pieces, sweptPiece{segment, segment.Bounds().Grow(p.halfWidth), from, to, samples})
		from = to
	}
}

// contact bounds the pairs of offsets (a, b) at which two paths' centre lines are within reach of
// each other. Bodies end flat, not round, which leaves room for the sampling error.
type contact struct {
	a, b, lead span // lead is a - b
	apart      float64
}

type span struct{ low, high float64 }

func (s *span) cover(low, high float64) { s.low, s.high = min(s.low, low), max(s.high, high) }

func (c *contact) add(a, bLow, bHigh float64) {
	c.a.cover(a, a)
	c.b.cover(bLow, bHigh)
	c.lead.cover(a-bHigh, a-bLow)
}

// compare adds the conflict between two paths, if there is one, to both.
func (n *Network) compare(a, b *sweptPath) {
	if !a.bounds.Overlaps(b.bounds) {
		return
	}
	none := span{math.Inf(1), math.Inf(-1)}
	touch := contact{none, none, none, math.Inf(1)}
	for i := range a.pieces {
		for j := range b.pieces {
			if pieceA, pieceB := &a.pieces[i], &b.pieces[j]; pieceA.bounds.Overlaps(pieceB.bounds) {
				touch.sample(pieceA, pieceB, a.halfWidth+b.halfWidth)
			}
		}
	}
	// Lanes that are joined conflict even where a careless drawing leaves them apart.
	laneA, laneB := &n.Lanes[a.lane], &n.Lanes[b.lane]
	merges := laneA.Next == laneB.Next
	if merges {
		touch.add(float64(laneA.Length), float64(laneB.Length), float64(laneB.Length))
		touch.apart = 0
	}
	if n.Links[a.lane].From == n.Links[b.lane].From {
		touch.add(0, 0, 0)
		touch.apart = 0
	}
	if touch.a == none {
		return
	}
	lowA, highA, lowB, highB := float32(touch.a.low), float32(touch.a.high), float32(touch.b.low), float32(touch.b.high)
	a.conflicts = append(a.conflicts, Conflict{
		Foe: b.lane, Start: lowA, End: highA, FoeStart: lowB, FoeEnd: highB,
		Lag: float32(touch.lead.low), Apart: float32(touch.apart), Merges: merges,
	})
	b.conflicts = append(b.conflicts, Conflict{
		Foe: a.lane, Start: lowB, End: highB, FoeStart: lowA, FoeEnd: highA,
		Lag: float32(-touch.lead.high), Apart: float32(touch.apart), Merges: merges,
	})
}

// sample walks along the part of a that is near b's line, and solves for the part of b within reach.
func (c *contact) sample(a, b *sweptPiece, reach float64) {
	c.apart = min(c.apart, a.Distance(b.Segment))
	normal := b.B.Sub(b.A).Unit().Left()
	side, drift := a.A.Sub(b.A).Dot(normal), a.B.Sub(a.A).Dot(normal)
	step := 1 / float64(a.samples)
	for i := range a.samples + 1 {
		fraction := geom.Mul(float64(i), step)
		if math.Abs(geom.MulAdd(drift, fraction, side)) > reach {
			continue
		}
		if from, to, ok := b.InDisc(a.At(fraction), reach); ok {
			c.add(geom.Lerp(a.from, a.to, fraction), geom.Lerp(b.from, b.to, from), geom.Lerp(b.from, b.to, to))
		}
	}
}
