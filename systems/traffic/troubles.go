package traffic

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// trouble is what hazards mean for one road, or for one way out of it. It is the truth: a mind says
// how much of it one driver knows.
type trouble struct {
	Road, Exit roads.RoadID // Exit is NoRoad for trouble on Road itself
	Shut       roads.Access // the classes that cannot pass
	// First is the offset on Road at which it starts, and Last that of the last place that is shut.
	First, Last float32
	Toll        float32 // s that passing it is worth, for the risk and the queue
	Queued      bool
	// Since and ShutSince are when it began, or long ago if it was announced. Ended is ecs.Never while it lasts.
	Since, ShutSince, Ended ecs.Time
}

func (t *trouble) lasts() bool { return t.Ended == ecs.Never }

func compareTroubles(a, b trouble) int {
	return cmp.Or(cmp.Compare(a.Road, b.Road), cmp.Compare(a.Exit, b.Exit))
}

// troubles is the city's picture of its hazards, by road. It reads the blocks.
type troubles struct {
	*fleet
	config *Config

	list   []trouble // by road, then exit
	starts []int32   // by road: 1 + the position of its first in list, or zero. A cache
	marked []roads.RoadID
	found  []trouble // scratch
	merged []trouble // scratch
}

const (
	troublePeriod = ecs.Second / 3
	// allClear is how long a trouble is kept after it has faded, so that every driver hears that it is over.
	allClear = 2 * thinkPeriod
	longAgo  = -ecs.Never
)

func newTroubles(f *fleet, config *Config) *troubles {
	t := &troubles{fleet: f, config: config, starts: make([]int32, len(f.network.Roads))}
	ecs.KeepSlice(f.world, "traffic.troubles", &t.list)
	f.world.OnRestore(t.index)
	return t
}

func (t *troubles) any() bool { return len(t.list) > 0 }

func (t *troubles) fade() ecs.Time { return ecs.Seconds(t.config.RiskFade) }

// at returns the troubles on a road and on the ways out of it, the road's own first.
func (t *troubles) at(road roads.RoadID) []trouble {
	if t.starts[road] == 0 {
		return nil
	}
	rest, end := t.list[t.starts[road]-1:], 1
	for end < len(rest) && rest[end].Road == road {
		end++
	}
	return rest[:end]
}

// between returns the trouble on the way from a road onto another, or with NoRoad on the road itself.
// It returns nil if there is none.
func (t *troubles) between(road, exit roads.RoadID) *trouble {
	here := t.at(road)
	for i := range here {
		if here[i].Exit == exit {
			return &here[i]
		}
	}
	return nil
}

// lasting reports whether a road or a way out of it has trouble that has not ended.
func (t *troubles) lasting(road roads.RoadID) bool {
	return slices.ContainsFunc(t.at(road), func(here trouble) bool { return here.lasts() })
}

// shuts reports whether a class cannot get from one road to the end of another.
func (t *troubles) shuts(from, to roads.RoadID, class roads.Access) bool {
	turn, road := t.between(from, to), t.between(to, roads.NoRoad)
	return turn != nil && turn.Shut.Admits(class) || road != nil && road.Shut.Admits(class)
}

// refresh brings the list up to date with the blocks.
func (t *troubles) refresh() {
	t.assess()
	old, found, now := t.list, t.found, t.world.Clock().Now()
	t.merged = t.merged[:0]
	for len(old) > 0 || len(found) > 0 {
		switch {
		case len(old) == 0 || len(found) > 0 && compareTroubles(found[0], old[0]) < 0:
			t.merged, found = append(t.merged, found[0]), found[1:]
		case len(found) > 0 && compareTroubles(found[0], old[0]) == 0:
			t.merged, found, old = append(t.merged, t.renewed(&old[0], found[0])), found[1:], old[1:]
		default:
			if ended := t.renewed(&old[0], trouble{Ended: min(old[0].Ended, now)}); now < ended.Ended+t.fade()+allClear {
				t.merged = append(t.merged, ended)
			}
			old = old[1:]
		}
	}
	t.list, t.merged = t.merged, t.list
	t.index()
}

// renewed returns a trouble as it now stands, given what was last known of it. Its toll rises at once
// and falls by degrees, so that drivers do not swing to and fro.
func (t *troubles) renewed(old *trouble, now trouble) trouble {
	toll := old.Toll
	if old.Shut != 0 && now.Shut == 0 {
		toll = riskToll // its queue is of no account now
	} else if now.lasts() {
		clock := t.world.Clock()
		period := (ecs.Time(clock.Ticks(troublePeriod)) * clock.Step).Seconds()
		toll = geom.Lerp(t.toll(old), now.Toll, float32(min(3*period/t.config.RiskFade, 1)))
	}
	if !now.lasts() {
		now.Road, now.Exit, now.First, now.Since = old.Road, old.Exit, old.First, old.Since
	}
	now.Toll, now.Since = max(now.Toll, toll), min(now.Since, old.Since)
	if old.Shut != 0 {
		now.ShutSince = min(now.ShutSince, old.ShutSince)
	}
	return now
}

// toll returns a trouble's toll now: once it has ended, that fades to nothing.
func (t *troubles) toll(of *trouble) float32 {
	if of.lasts() {
		return of.Toll
	}
	left := max(of.Ended+t.fade()-t.world.Clock().Now(), 0)
	return geom.Mul(of.Toll, float32(left.Seconds()/t.config.RiskFade))
}

func (t *troubles) index() {
	for _, road := range t.marked {
		t.starts[road] = 0
	}
	t.marked = t.marked[:0]
	for i := range t.list {
		if road := t.list[i].Road; t.starts[road] == 0 {
			t.starts[road], t.marked = int32(i)+1, append(t.marked, road)
		}
	}
}
