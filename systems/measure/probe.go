package measure

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// Probe watches some roads, or the seekers in an area, during the ticks that begin from From until before To.
type Probe struct {
	Name     string
	Roads    []roads.RoadID
	Area     *command.Area // may be nil
	From, To ecs.Time      // a To of zero is no end
}

type probes struct {
	list    []Probe
	tallies []tally   // in the order of list
	onRoad  [][]int32 // by road: the probes that watch it
}

type tally struct {
	Probe                     rng.Key // of its name
	Entered, Passed, MaxQueue int64
	Stopped                   ecs.Time
	Seekers, MaxSeekers       int64
}

func (p *probes) init(world *ecs.World, network *roads.Network, list []Probe) error {
	p.list = slices.Clone(list)
	if len(list) > 0 {
		p.onRoad = make([][]int32, len(network.Roads))
	}
	for i := range p.list {
		probe := &p.list[i]
		if slices.ContainsFunc(list[:i], func(other Probe) bool { return other.Name == probe.Name }) {
			return fmt.Errorf("two probes are called %q", probe.Name)
		}
		probe.Roads = slices.Compact(slices.Sorted(slices.Values(probe.Roads)))
		for _, road := range probe.Roads {
			if road < 0 || int(road) >= len(network.Roads) {
				return fmt.Errorf("probe %q watches a road that does not exist", probe.Name)
			}
			p.onRoad[road] = append(p.onRoad[road], int32(i))
		}
		if probe.Area != nil {
			if err := probe.Area.Validate(); err != nil {
				return fmt.Errorf("probe %q: %w", probe.Name, err)
			}
		}
		if probe.To == 0 {
			probe.To = ecs.Never
		}
	}
	p.match()
	ecs.KeepSlice(world, "measure.probes", &p.tallies)
	world.OnRestore(p.match)
	return nil
}

// match lines the tallies up with the probes by name, since a save may have been made with others.
func (p *probes) match() {
	old := slices.Clone(p.tallies)
	p.tallies = p.tallies[:0]
	for _, probe := range p.list {
		t := tally{Probe: rng.Name(probe.Name)}
		if i := slices.IndexFunc(old, func(other tally) bool { return other.Probe == t.Probe }); i >= 0 {
			t = old[i]
		}
		p.tallies = append(p.tallies, t)
	}
}

func (p *probes) run(m *Meter) {
	if len(p.list) == 0 {
		return
	}
	clock := m.world.Clock()
	open := func(i int32) bool { return p.list[i].From <= clock.Now() && clock.Now() < p.list[i].To }
	count := func(road roads.RoadID, entered, passed int64) {
		for _, i := range p.onRoad[road] {
			if open(i) {
				p.tallies[i].Entered += entered
				p.tallies[i].Passed += passed
			}
		}
	}
	for _, passages := range [...][]event.Passage{m.log.Departures, m.log.Entries} {
		for _, passage := range passages {
			count(m.network.Lanes[passage.Lane].Road, 1, 0)
		}
	}
	for _, passage := range m.log.Exits {
		count(m.network.Lanes[passage.Lane].Road, 0, 1)
	}
	for i := range m.log.Trips {
		if trip := &m.log.Trips[i]; trip.Outcome == event.Arrived {
			count(trip.To, 0, 1)
		}
	}
	for i := range int32(len(p.list)) {
		if !open(i) {
			continue
		}
		queue := int64(0)
		for _, road := range p.list[i].Roads {
			queue += m.standingOn(road)
		}
		p.tallies[i].MaxQueue = max(p.tallies[i].MaxQueue, queue)
		p.tallies[i].Stopped += ecs.Time(queue) * clock.Step
		m.land.count(p.list[i].Area, &p.tallies[i])
	}
}

func (p *probes) results() map[string]ProbeResult {
	results := make(map[string]ProbeResult, len(p.list))
	for i, t := range p.tallies {
		results[p.list[i].Name] = ProbeResult{t.Seekers, t.MaxSeekers, t.Entered, t.Passed, t.MaxQueue, t.Stopped.Seconds()}
	}
	return results
}
