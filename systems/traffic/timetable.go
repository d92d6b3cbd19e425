package traffic

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// timetable says when each vehicle of the demand is due. It holds only the flows under way, so its
// cost does not depend on how long they last.
type timetable struct {
	flows   []demand.Flow
	byBegin []int32
	draws   rng.Key
	begun   int32 // how many of byBegin
	active  []nextTrip
}

// nextTrip is the next vehicle of a flow.
type nextTrip struct {
	Flow, Number int32
	FlowKey      rng.Key
	Due          ecs.Time
}

func (n *nextTrip) key() rng.Key { return n.FlowKey.With(uint64(n.Number)) }

func newTimetable(world *ecs.World, flows []demand.Flow, seed rng.Key) *timetable {
	t := &timetable{flows: flows, byBegin: make([]int32, len(flows)), draws: seed.For("departure")}
	for i := range t.byBegin {
		t.byBegin[i] = int32(i)
	}
	slices.SortStableFunc(t.byBegin, func(a, b int32) int { return cmp.Compare(flows[a].Begin, flows[b].Begin) })
	ecs.KeepValue(world, "traffic.flows_begun", &t.begun)
	ecs.KeepSlice(world, "traffic.flows_active", &t.active)
	return t
}

// due yields each vehicle that has come due by a time, once.
func (t *timetable) due(now ecs.Time) iter.Seq[nextTrip] {
	return func(yield func(nextTrip) bool) {
		for ; int(t.begun) < len(t.flows) && ecs.Seconds(t.flows[t.byBegin[t.begun]].Begin) <= now; t.begun++ {
			flow := t.byBegin[t.begun]
			next := nextTrip{Flow: flow, FlowKey: rng.Name(t.flows[flow].Name)}
			t.schedule(&next)
			t.active = append(t.active, next)
		}
		for i := range t.active {
			for next := &t.active[i]; next.Due <= now; t.schedule(next) {
				if !yield(*next) {
					return
				}
				next.Number++
			}
		}
		t.active = slices.DeleteFunc(t.active, func(next nextTrip) bool { return next.Due == ecs.Never })
	}
}

// schedule works out when a flow's next vehicle is due, given when the one before was.
func (t *timetable) schedule(next *nextTrip) {
	flow := &t.flows[next.Flow]
	before := next.Due
	if next.Number == 0 {
		before = ecs.Seconds(flow.Begin)
	}
	draw := t.draws.Of(next.key())
	switch flow.Spacing {
	case demand.Once:
		if next.Due = before; next.Number > 0 {
			next.Due = ecs.Never
		}
		return
	case demand.Even:
		next.Due = ecs.Seconds(geom.MulAdd(float64(next.Number), flow.Period, flow.Begin))
	case demand.Poisson:
		next.Due = before + ecs.Seconds(geom.Mul(draw.Exponential(), flow.Period))
	case demand.Bernoulli:
		// The seconds that bring no vehicle are geometrically distributed.
		misses := 0.0
		if flow.Period > 1 {
			misses = math.Floor(draw.Exponential() / max(-geom.Log(1-1/flow.Period), math.SmallestNonzeroFloat64))
		}
		next.Due = before + ecs.Seconds(misses+float64(min(next.Number, 1)))
	}
	if next.Due >= ecs.Seconds(flow.End) || flow.Count > 0 && int(next.Number) >= flow.Count || next.Number == math.MaxInt32 {
		next.Due = ecs.Never
	}
}
