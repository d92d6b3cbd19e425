package scenarios

import (
	"errors"
	"fmt"
	"io"

	"github.com/aftermath/aftermath/scenarios/figures"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/traffic"
)

// Options say how to run a scenario. None of them changes its results.
type Options struct {
	Workers int  // zero for all cores
	Grain   int  // the fewest items worth a worker; zero for the default
	Check   bool // verify the invariants after every tick
}

// Run is a simulation that plays a scenario. Close it when done.
type Run struct {
	*systems.Sim
	Scenario *Scenario
	script   *script.Script
}

// Start returns a run at time zero.
func (s *Scenario) Start(options Options) (*Run, error) {
	spec := s.Spec
	driving := spec.Tuning.Traffic
	driving.Avoidance = spec.Traffic.Avoidance == nil || *spec.Traffic.Avoidance
	sim, err := systems.New(systems.Config{
		Seed: spec.Seed, Step: spec.Step.Time(),
		Workers: options.Workers, Grain: options.Grain, Check: options.Check,
		Roads: s.Roads, Demand: s.Demand, Traffic: driving, Hazards: spec.Tuning.Hazards, Probes: s.Probes,
		Wanderers: traffic.Wanderers{Cars: int(spec.Traffic.Cars), Buses: spec.Traffic.Buses, Taxis: spec.Traffic.Taxis},
		Terrain:   s.Terrain, Ground: s.Ground, Player: s.Player, Hordes: s.Hordes,
		Horde: horde.Config{Presets: spec.Presets, Weapons: spec.Weapons},
	})
	if err != nil {
		return nil, s.blameStart(err)
	}
	run := &Run{Sim: sim, Scenario: s}
	if run.script, err = script.Attach(sim, spec.Seed, s.Cues); err != nil {
		sim.Close()
		return nil, err
	}
	return run, nil
}

// Rehearse finds what only the systems can tell, without running a tick. err is why a run cannot
// start. doubts are the events that would be refused as things stand then, such as a spawn with no room.
func (s *Scenario) Rehearse() (doubts []error, err error) {
	run, err := s.Start(Options{Workers: 1})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	for _, cue := range s.Cues {
		for _, order := range cue.Commands(cue.Key) {
			if refusal := run.Queue(order); refusal != nil {
				doubts = append(doubts, cue.Blame(fmt.Errorf("as things stand at the start, %w", refusal)))
			}
		}
	}
	return doubts, nil
}

// blameStart places a fault that only the systems can find, such as a horde with no room.
func (s *Scenario) blameStart(err error) error {
	if fault, ok := errors.AsType[*systems.HordeError](err); ok {
		return s.errorf(&s.Spec.Hordes[fault.Index], "%w", fault.Cause)
	}
	if fault, ok := errors.AsType[*horde.PlayerError](err); ok {
		return s.errorf(s.Spec.Player, "%w", fault.Cause)
	}
	return s.errorf(s.Spec, "%w", err)
}

// Ticks returns the number of ticks from time zero that cover the scenario's duration.
func (r *Run) Ticks() int64 { return r.Clock().Ticks(r.Scenario.Spec.Duration.Time()) }

// Done reports whether the run has reached the scenario's duration.
func (r *Run) Done() bool { return r.Clock().Tick >= r.Ticks() }

// Step runs one tick.
func (r *Run) Step() error {
	if err := r.Sim.Step(); err != nil {
		return err
	}
	return r.script.Err()
}

// Load goes on from a save. The scenario may differ from the saved run's in its duration, tuning,
// probes and later events. After an error, the run is of no further use.
func (r *Run) Load(save io.Reader) error {
	if err := r.Sim.Load(save); err != nil {
		return err
	}
	return r.script.Resume()
}

// Figures returns the metrics so far, by name.
func (r *Run) Figures() []figures.Figure { return figures.Of(r.Clock(), r.Metrics()) }

// Verdict is how one of a scenario's expectations stands.
type Verdict struct {
	Expect string
	Holds  bool
	Read   []figures.Figure // the metrics that it names
}

// Verdicts tries each of the scenario's expectations on the metrics so far.
func (r *Run) Verdicts() []Verdict {
	now := r.Figures()
	verdicts := make([]Verdict, len(r.Scenario.expect))
	for i, condition := range r.Scenario.expect {
		verdicts[i].Expect = condition.Text
		verdicts[i].Holds, verdicts[i].Read = condition.Evaluate(now)
	}
	return verdicts
}
