package build

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/world/roads"
)

// regulate gives the links their rules. They are about to be appended to the plan's.
func (j *junction) regulate(links []link, plan *roads.Plan) {
	if len(links) == 0 {
		return
	}
	firstLink := len(plan.Links)
	switch j.control(links) {
	case Signals:
		stages := j.stages(links)
		j.giveWay(links, firstLink, func(a, b *link) bool { return stages[a.from] == stages[b.from] && j.defers(a, b) })
		j.planSignal(links, stages, plan)
	case AllWayStop:
		for i := range links {
			links[i].Rule = roads.Halt
		}
	case Equal:
		j.giveWay(links, firstLink, j.defers)
	case Priority:
		major := j.mainRoad()
		j.giveWay(links, firstLink, func(a, b *link) bool {
			if major[a.from] != major[b.from] {
				return major[b.from]
			}
			return j.defers(a, b)
		})
	default: // at a zipper, every link is Go
	}
}

// control resolves Auto.
func (j *junction) control(links []link) Control {
	if j.Control != Auto {
		return j.Control
	}
	for _, l := range links {
		if l.to != links[0].to || compareRanks(j.arms[l.from], j.arms[links[0].from]) != 0 {
			return Priority
		}
	}
	return Zipper
}

// giveWay makes each link yield to those in its path that a rule puts first.
func (j *junction) giveWay(links []link, firstLink int, yields func(a, b *link) bool) {
	for i := range links {
		a, onlyOncoming := &links[i], true
		for k := range links {
			if b := &links[k]; clash(a, b) && yields(a, b) {
				a.Rule, a.YieldsTo = roads.Yield, append(a.YieldsTo, int32(firstLink+k))
				onlyOncoming = onlyOncoming && j.arms[a.from].faces(j.arms[b.from])
			}
		}
		a.WaitsInside = a.Rule == roads.Yield && onlyOncoming && a.turn == roads.Left
	}
}

// clash reports whether two links from different arms merge or cross. Lanes meet the junction's rim
// in a fixed order, so links cross exactly if their ends alternate round it, however they are drawn.
func clash(a, b *link) bool {
	if a.from == b.from {
		return false
	}
	low, high := a.ends()
	start, end := b.ends()
	return a.To == b.To || (low < start && start < high) != (low < end && end < high)
}

// ends returns the places of a link's two ends round the rim, the lower first. Anticlockwise, each
// arm has its leaving lanes from the kerb inwards, then its arriving lanes from the centre outwards.
func (l *link) ends() (low, high int) {
	const perArm = 2 * roads.MaxLanes
	start, end := (l.from+1)*perArm-1-l.From.Index, l.to*perArm+l.To.Index
	return min(start, end), max(start, end)
}

// defers is the rule among equals: a turn across oncoming traffic gives way to it, and otherwise
// everyone gives way to the right. Of two links, exactly one defers.
func (j *junction) defers(a, b *link) bool {
	own, other := j.arms[a.from], j.arms[b.from]
	if across := compareBools(a.across(), b.across()); across != 0 && own.faces(other) {
		return across > 0
	}
	return cmp.Or(cmp.Compare(own.direction.Cross(other.direction), 0), cmp.Compare(a.from, b.from)) > 0
}

func (m *movement) across() bool { return m.turn == roads.Left || m.turn == roads.UTurn }

// faces reports whether two arms' traffic is oncoming, to within 45°.
func (a *arm) faces(other *arm) bool { return a.direction.Dot(other.direction) < -0.7 }

// compareRanks orders arms by the importance of their streets.
func compareRanks(a, b *arm) int {
	return cmp.Or(
		compareBools(a.Roundabout, b.Roundabout),
		cmp.Compare(a.Priority, b.Priority),
		cmp.Compare(a.Class, b.Class),
		cmp.Compare(a.Speed, b.Speed),
		cmp.Compare(a.Lanes+a.BackLanes, b.Lanes+b.BackLanes),
	)
}

// mainRoad marks the one or two arms whose traffic has right of way: the most important, and its
// equal or the one that continues it. Among equals, the straightest road is the main one.
func (j *junction) mainRoad() (major [MaxArms]bool) {
	arriving := slices.DeleteFunc(slices.Clone(j.arms), func(a *arm) bool { return a.in.lanes == 0 })
	top := slices.MaxFunc(arriving, compareRanks)
	var first, second *arm
	for _, a := range arriving {
		if compareRanks(a, top) < 0 {
			continue
		}
		for _, b := range j.arms {
			if b != a && (first == nil || cmp.Or(
				compareRanks(b, second), cmp.Compare(first.direction.Dot(second.direction), a.direction.Dot(b.direction)),
			) > 0) {
				first, second = a, b
			}
		}
	}
	for i, a := range j.arms {
		major[i] = a == first || a == second && (compareRanks(a, top) == 0 || !top.Roundabout && a.faces(first))
	}
	return major
}
