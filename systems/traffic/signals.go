package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// signals is the system that steps signal programs. It reads where vehicles are, for actuated
// signals, and writes the phases.
type signals struct {
	fleet  *fleet
	gap    float32 // s
	states []signalState
	links  [][]roads.LaneID // by signal
	// aspects is a cache of what each connector shows, signalled or not.
	aspects []roads.Aspect
}

type signalState struct {
	Phase       int32
	Began, Ends ecs.Time
}

func newSignals(f *fleet, config *Config) *signals {
	network := f.network
	s := &signals{
		fleet: f, states: make([]signalState, len(network.Signals)),
		links: make([][]roads.LaneID, len(network.Signals)), aspects: make([]roads.Aspect, len(network.Lanes)),
	}
	f.tuned(func() { s.gap = float32(config.ActuationGap) })
	for lane := range roads.LaneID(len(network.Lanes)) {
		link := &network.Links[lane]
		s.aspects[lane] = link.Rule
		if network.Lanes[lane].Connector() && link.Signal != roads.NoSignal {
			s.links[link.Signal] = append(s.links[link.Signal], lane)
		}
	}
	for id := range s.states {
		// Start from the last beginning of a cycle; the first tick catches up.
		cycle := ecs.Time(0)
		for _, phase := range network.Signals[id].Phases {
			cycle = min(cycle+ecs.Seconds(phase.Duration), ecs.Never)
		}
		s.begin(id, 0, (ecs.Seconds(network.Signals[id].Offset)%cycle-cycle)%cycle)
	}
	ecs.KeepArray(f.world, "traffic.signals", s.states)
	f.world.OnRestore(func() {
		for id := range s.states {
			s.show(id)
		}
	})
	return s
}

func (s *signals) run() {
	clock := s.fleet.world.Clock()
	for id := range s.states {
		for state := &s.states[id]; state.Ends <= clock.Now(); {
			signal := &s.fleet.network.Signals[id]
			phase := &signal.Phases[state.Phase]
			if stretches(signal, phase) && clock.Now() < state.Began+ecs.Seconds(phase.Max) && s.wanted(id) {
				state.Ends = clock.End()
				break
			}
			s.begin(id, (int(state.Phase)+1)%len(signal.Phases), state.Ends)
		}
	}
}

func stretches(signal *roads.Signal, phase *roads.Phase) bool {
	return signal.Actuated && phase.Max > phase.Min
}

func (s *signals) begin(id, index int, at ecs.Time) {
	signal := &s.fleet.network.Signals[id]
	phase := &signal.Phases[index]
	duration := phase.Duration
	if stretches(signal, phase) {
		duration = max(phase.Min, 1)
	}
	s.states[id] = signalState{int32(index), at, at + ecs.Seconds(duration)}
	s.show(id)
}

func (s *signals) show(id int) {
	network := s.fleet.network
	aspects := network.Signals[id].Phases[s.states[id].Phase].Aspects
	for _, link := range s.links[id] {
		s.aspects[link] = aspects[network.Links[link].SignalIndex]
	}
}

// wanted reports whether a vehicle is about to use one of a signal's open connectors.
func (s *signals) wanted(id int) bool {
	f := s.fleet
	for _, link := range s.links[id] {
		if !s.aspects[link].Open() {
			continue
		}
		if slices.ContainsFunc(f.claimsAt(link), func(k claim) bool { return k.Link == link && !k.Entered }) {
			return true
		}
		from := f.network.Links[link].From
		nearest := f.lanes[from].Length - geom.Mul(s.gap, f.lanes[from].Speed)
		for _, c := range f.on(from) {
			if c.Offset < nearest || c.Why != unrefused && c.Why != bySignal {
				break
			}
			if c.Link == link {
				return true
			}
		}
	}
	return false
}
