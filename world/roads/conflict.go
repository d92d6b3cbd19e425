package roads

import (
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
)

// Conflict is where a vehicle on one connector could touch a vehicle on another, its foe. It comes
// from the connectors' shapes alone, so it covers forks, merges and crossings alike.
type Conflict struct {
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
	Merges          bool  // both lead into one lane
	foeStep         int16 // from the connector's id to the foe's, so that junctions of one shape can share their conflicts
	Zips            bool  // they merge by turns: neither has a signal or gives way
	Yields          bool  // the foe has priority by the junction's rules
}

// Foe returns the other connector, given the one whose conflict it is.
func (c *Conflict) Foe(link LaneID) LaneID { return link + LaneID(c.foeStep) }

// Conflicts returns all of a connector's conflicts.
func (n *Network) Conflicts(link LaneID) []Conflict {
	return n.conflicts.of(int(n.Lanes[link].conflicts))
}

// Conflict returns a connector's conflict with another of the same crossing, or nil.
func (n *Network) Conflict(link, foe LaneID) *Conflict {
	conflicts := n.Conflicts(link)
	for i := range conflicts {
		if conflicts[i].Foe(link) == foe {
			return &conflicts[i]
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
	n.conflicts.starts = []int32{0, 0} // the first list is the empty one
	known := map[float32][]int32{}
	var paths []sweptPath
	for first := 0; first < len(n.Lanes); {
		count := 0
		for first+count < len(n.Lanes) && byLane[first+count] != nil {
			count++
		}
		if count == 0 {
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
			n.storeConflicts(&paths[i], known)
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
		foeID := conflict.Foe(path.lane)
		conflict.Yields = slices.Contains(c.YieldsTo, byLane[foeID].planned)
		foe := &n.Links[foeID]
		sharesGreen := link.Signal != NoSignal && foe.Signal != NoSignal
		if c.WaitsInside && foe.From != link.From && (conflict.Yields || sharesGreen) && n.OpenTogether(path.lane, foeID) {
			inner, yields = min(inner, conflict.Start), true
		}
	}
	const worthwhile = 1 // m
	if yields && inner >= worthwhile {
		link.InnerStop = inner
	}
}

// storeConflicts completes a connector's conflicts. A generated city repeats a few junctions thousands of
// times, so equal lists are stored once: known holds those so far, by the sum of their lags.
func (n *Network) storeConflicts(path *sweptPath, known map[float32][]int32) {
	beyondInnerStop := func(link *Link, offset float32) bool { return link.InnerStop > 0 && offset >= link.InnerStop }
	free := func(link *Link) bool { return link.Signal == NoSignal && link.Rule == Go && !link.Sidestep }
	sum := float32(0)
	for i := range path.conflicts {
		conflict := &path.conflicts[i]
		link, foe := &n.Links[path.lane], &n.Links[conflict.Foe(path.lane)]
		conflict.Inner, conflict.FoeInner = beyondInnerStop(link, conflict.Start), beyondInnerStop(foe, conflict.FoeStart)
		conflict.Zips = conflict.Merges && free(link) && free(foe)
		sum += conflict.Lag
	}
	if len(path.conflicts) == 0 {
		return
	}
	const mostAlike = 32 // bounds the search
	alike := known[sum]
	if i := slices.IndexFunc(alike, func(list int32) bool { return slices.Equal(n.conflicts.of(int(list)), path.conflicts) }); i >= 0 {
		n.Lanes[path.lane].conflicts = alike[i]
		return
	}
	list := int32(len(n.conflicts.starts) - 1)
	n.conflicts.items = append(n.conflicts.items, path.conflicts...)
	n.conflicts.starts = append(n.conflicts.starts, int32(len(n.conflicts.items)))
	if n.Lanes[path.lane].conflicts = list; len(alike) < mostAlike {
		known[sum] = append(alike, list)
	}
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
		foeStep: int16(b.lane - a.lane), Start: lowA, End: highA, FoeStart: lowB, FoeEnd: highB,
		Lag: float32(touch.lead.low), Apart: float32(touch.apart), Merges: merges,
	})
	b.conflicts = append(b.conflicts, Conflict{
		foeStep: int16(a.lane - b.lane), Start: lowB, End: highB, FoeStart: lowA, FoeEnd: highA,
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
