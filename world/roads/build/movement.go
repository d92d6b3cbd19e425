package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// movement is the traffic from one arm into another.
type movement struct {
	from, to int     // indexes into the junction's arms
	angle    float64 // radians of turning, positive to the left
	turn     roads.Turn
	// through marks the movement that carries its road on, and so gets as many lanes as it can use.
	through      bool
	first, lanes int // the lanes that it leaves from
}

// link is a lane's worth of a movement.
type link struct {
	roads.LinkPlan
	*movement
}

// links decides which lane leads to which.
func (j *junction) links() []link {
	var movements []movement
	for from, a := range j.arms {
		if a.in.lanes > 0 {
			movements = append(movements, j.movementsFrom(from)...)
		}
	}
	var links []link
	for i := range movements {
		m := &movements[i]
		in, out := j.arms[m.from].in, j.arms[m.to].out
		join := func(from, to int) {
			links = append(links, link{roads.LinkPlan{
				From: roads.LaneRef{Road: in.road, Index: from}, To: roads.LaneRef{Road: out.road, Index: to},
				Turn: m.turn, Signal: roads.NoSignal,
			}, m})
		}
		first, alone := j.entryLane(m, movements)
		for lane := range m.lanes {
			join(m.first+lane, min(max(first+lane, 0), out.lanes-1))
		}
		for lane := m.lanes; alone && lane < out.lanes; lane++ {
			join(m.first+m.lanes-1, lane) // the road widens
		}
	}
	return links
}

// movementsFrom returns an arm's movements from right to left, with their lanes.
func (j *junction) movementsFrom(from int) []movement {
	a := j.arms[from]
	heading, stranded := a.direction.Scale(-1), a.Allow&^roads.Ignoring
	var movements []movement
	for step := 1; step < len(j.arms); step++ {
		to := (from + step) % len(j.arms)
		exit := j.arms[to]
		if exit.out.lanes == 0 || !exit.Allow.Admits(a.Allow&^roads.Ignoring) {
			continue
		}
		stranded &^= exit.Allow
		m := movement{from: from, to: to, turn: roads.Right}
		if m.angle = geom.Atan2(heading.Cross(exit.direction), heading.Dot(exit.direction)); m.angle > 0 {
			m.turn = roads.Left
		}
		movements = append(movements, m)
	}
	j.shareLanes(movements, a.in.lanes)
	if stranded != 0 && a.out.lanes > 0 {
		back := movement{from: from, to: from, angle: math.Pi, turn: roads.UTurn, lanes: a.in.lanes}
		if len(movements) > 0 {
			back.first, back.lanes = a.in.lanes-1, 1
		}
		movements = append(movements, back)
	}
	return movements
}

// shareLanes deals an arm's lanes among its movements. The through movement takes those it can use.
// Turns get what is left, or else share the outermost lane on their side.
func (j *junction) shareLanes(movements []movement, lanes int) {
	if len(movements) == 0 {
		return
	}
	rights, lefts, taken := j.splitAtThrough(movements)
	if len(rights)+len(lefts) == 0 {
		taken = lanes // where the road narrows, its lanes merge
	}
	taken = min(taken, lanes)
	spare := lanes - taken
	forRights := spare / 2
	if len(rights) == 0 {
		forRights = 0
	} else if len(lefts) == 0 {
		forRights = spare
	}
	for i := range movements {
		switch m := &movements[i]; {
		case m.through:
			m.first, m.lanes = forRights, taken
		case i < len(rights):
			m.turn, m.lanes = roads.Right, max(forRights, 1)
		default:
			m.turn, m.lanes = roads.Left, max(spare-forRights, 1)
			m.first = lanes - m.lanes
		}
	}
}

// splitAtThrough marks the through movement, and returns those on either side of it and the number
// of lanes that it leads to. The stem of a T has none.
func (j *junction) splitAtThrough(movements []movement) (rights, lefts []movement, lanes int) {
	from := j.arms[movements[0].from]
	onRing := func(m *movement) bool { return from.Roundabout && j.arms[m.to].Roundabout }
	ahead := func(m *movement) bool { return onRing(m) || math.Abs(m.angle) < math.Pi/4 || len(j.arms) == 2 }
	best := 0
	for i := range movements {
		m, b := &movements[i], &movements[best]
		if cmp.Or(
			compareBools(onRing(m), onRing(b)),
			compareBools(ahead(m), ahead(b)),
			compareBools(j.arms[m.to].Class == from.Class, j.arms[b.to].Class == from.Class),
			cmp.Compare(math.Abs(b.angle), math.Abs(m.angle)),
		) > 0 {
			best = i
		}
	}
	m := &movements[best]
	if ahead(m) {
		m.turn = roads.Straight
	} else if left := slices.IndexFunc(movements, func(m movement) bool { return m.turn == roads.Left }); left > 0 {
		return movements[:left], movements[left:], 0
	}
	m.through = true
	return movements[:best], movements[best+1:], j.arms[m.to].out.lanes
}

// entryLane returns the lane that a movement's first lane leads to, which is negative if several
// merge into the kerb lane, and whether it is the only through movement into its road. Through
// movements enter side by side as far as there is room, like a motorway and its slip road.
func (j *junction) entryLane(m *movement, all []movement) (first int, alone bool) {
	room := j.arms[m.to].out.lanes - m.lanes
	if !m.through {
		if m.turn == roads.Right {
			return 0, false
		}
		return room, false
	}
	sweep := func(from int) int { return (m.to - from + len(j.arms)) % len(j.arms) } // least for the rightmost
	alone = true
	for _, other := range all {
		if other.through && other.to == m.to && other.from != m.from {
			if alone = false; sweep(other.from) < sweep(m.from) {
				first += other.lanes
			}
		}
	}
	return min(first, room), alone
}

// compareBools orders false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
