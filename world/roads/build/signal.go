package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/world/roads"
)

const (
	usualCycle = 90 // s
	minGreen   = 5  // s
	minAmber   = 3  // s
	amberDecel = 5  // m/s of the speed limit for each second of amber
)

// stages returns the stage of the signal in which each arm has green, counted from 1. Arms that
// face each other share one; if no paths meet at all, every arm does.
func (j *junction) stages(links []link) (stages [MaxArms]int) {
	anyClash := false
	for i := range links {
		anyClash = anyClash || slices.ContainsFunc(links[:i], func(other link) bool { return clash(&links[i], &other) })
	}
	count := 0
	for _, l := range links {
		if stages[l.from] != 0 {
			continue
		}
		if anyClash || count == 0 {
			count++
		}
		stages[l.from] = count
		a, partner := j.arms[l.from], -1
		for _, other := range links {
			b := j.arms[other.from]
			if stages[other.from] == 0 && a.faces(b) &&
				(partner < 0 || a.direction.Dot(b.direction) < a.direction.Dot(j.arms[partner].direction)) {
				partner = other.from
			}
		}
		if partner >= 0 {
			stages[partner] = count
		}
	}
	return stages
}

// planSignal adds a fixed-time program that gives each stage a green and an amber. A lone stage is
// followed by as long a red, as if for a side street.
func (j *junction) planSignal(links []link, stages [MaxArms]int, plan *roads.Plan) {
	fastest := 0.0
	for i := range links {
		links[i].Signal, links[i].SignalIndex = roads.SignalID(len(plan.Signals)), i
		fastest = max(fastest, j.arms[links[i].from].Speed)
	}
	count := max(slices.Max(stages[:]), 2)
	amber := cmp.Or(j.Amber, max(minAmber, math.Ceil(fastest/amberDecel)))
	green := cmp.Or(j.Green, max(minGreen, float64(usualCycle/count)-amber))
	signal := roads.Signal{Name: j.Name}
	for stage := 1; stage <= count; stage++ {
		open := slices.Repeat([]roads.Aspect{roads.Red}, len(links))
		closing := slices.Clone(open)
		for i, l := range links {
			if stages[l.from] == stage {
				open[i], closing[i] = l.Rule, roads.Amber
			}
		}
		signal.Phases = append(signal.Phases, roads.Phase{Duration: green, Aspects: open}, roads.Phase{Duration: amber, Aspects: closing})
	}
	plan.Signals = append(plan.Signals, signal)
}
