// Package scenarios turns a scenario into a running simulation.
//
// [Load] reads a built-in or a file, lays it over its bases, applies settings, builds or imports the
// world and checks every name. [Scenario.Start] makes a [Run] of the result.
//
// Below it, document reads YAML, format declares the keys, figures names the metrics, and script
// plays the events.
package scenarios

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/figures"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/scenarios/script"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/island"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
	"github.com/aftermath/aftermath/world/terrain"
)

// Scenario is a checked scenario with its world. It is read-only, and may start many runs at once.
type Scenario struct {
	// Spec is the file with its bases, variant and settings applied and its defaults filled in.
	Spec   *format.Scenario
	Roads  *roads.Network // empty in a world without any
	Demand *demand.Demand

	Terrain *terrain.Grid   // as at time zero, or nil in a world without any
	Ground  terrain.Config  // its place in the world, and its tuning
	Player  *horde.Player   // may be nil
	Hordes  []command.Spawn // those there at time zero

	Cues   []script.Cue // of the events that are enabled
	Probes []measure.Probe

	Generated *gen.World   // the terrain that a generator made, or nil
	Island    *island.City // nil unless the world is one

	Variants []string    // the names that it offers
	Notes    []sumo.Note // what imports read but do not simulate
	Places   []Placement // what each event's and probe's place came to
	Warnings []error     // what is allowed, but may not be meant

	// Synthetic is set if any of its traffic is made up rather than read from demand files.
	Synthetic bool

	metrics []string // the names that conditions may use
	expect  []*figures.Condition
	sources *document.Sources
}

// Placement says in words where an event or probe lies.
type Placement struct{ Owner, Where string }

// Load reads and checks a scenario: the name of a built-in, or the path of a YAML file, a .sumocfg,
// a road network or a terrain map. A fault in it is an [input.Error] that gives the file, line and cause.
func Load(name string, settings ...Setting) (*Scenario, error) {
	s, err := read(name, settings)
	if err != nil {
		return nil, err
	}
	for _, stage := range []func() error{
		s.settleStep, s.checkInputs, s.makeTerrain, s.makeWorld, s.makeTraffic, s.settleDuration,
		s.makePlayer, s.makeHordes, s.makeProbes, s.makeCues, s.compileExpectations,
	} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Read returns what a scenario says, over its bases, without making its world or checking the names
// in it.
func Read(name string) (*format.Scenario, error) {
	s, err := read(name, nil)
	if err != nil {
		return nil, err
	}
	return s.Spec, nil
}

// errorf returns an error placed where the value at an address within Spec was typed.
func (s *Scenario) errorf(address any, format string, args ...any) error {
	return s.sources.Errorf(address, format, args...)
}

func (s *Scenario) warnf(address any, format string, args ...any) {
	s.Warnings = append(s.Warnings, s.errorf(address, format, args...))
}

func (s *Scenario) placed(owner, format string, args ...any) {
	s.Places = append(s.Places, Placement{owner, fmt.Sprintf(format, args...)})
}

// HasRoads reports whether the world has a road network.
func (s *Scenario) HasRoads() bool {
	world := &s.Spec.World
	return world.Roads != nil || world.Grid != nil || world.Island != nil
}

// HasBodies reports whether there is a player, or there are or may come to be seekers.
func (s *Scenario) HasBodies() bool {
	spawns := func(event format.Event) bool { return event.Spawn != nil }
	return s.Spec.Player != nil || len(s.Spec.Hordes) > 0 || slices.ContainsFunc(s.Spec.Events, spawns)
}

func (s *Scenario) settleStep() error {
	usual := ecs.Second / 2
	if s.HasBodies() {
		usual = ecs.MinStep
	}
	s.Spec.Step = cmp.Or(s.Spec.Step, new(format.Duration(usual)))
	if step := s.Spec.Step; step.Time() < ecs.MinStep || step.Time() > ecs.MaxStep {
		return s.errorf(step, "must be from 1/60 to 1s, found %v", step)
	}
	return nil
}

// settleDuration gives a scenario with no duration the time for its last set departure to arrive.
func (s *Scenario) settleDuration() error {
	const margin = 15 * ecs.Minute
	if s.Spec.Duration != nil {
		return s.positive(s.Spec.Duration)
	}
	if !s.HasRoads() {
		s.Spec.Duration = new(format.Duration(ecs.Minute))
		return nil
	}
	last := ecs.Time(0)
	for i := range s.Demand.Flows {
		flow := &s.Demand.Flows[i]
		last = max(last, ecs.Seconds(flow.Begin))
		if end := ecs.Seconds(flow.End); flow.Spacing != demand.Once && end < ecs.Never {
			last = max(last, end)
		}
	}
	s.Spec.Duration = new(format.Duration(min(last+margin, format.MaxDuration)))
	return nil
}

// positive refuses a span that is given as zero.
func (s *Scenario) positive(span *format.Duration) error {
	if span != nil && *span == 0 {
		return s.errorf(span, "must be above 0")
	}
	return nil
}

func (s *Scenario) compileExpectations() error {
	for i := range s.Spec.Expect {
		condition, err := s.compile(&s.Spec.Expect[i])
		if err != nil {
			return err
		}
		s.expect = append(s.expect, condition)
	}
	return nil
}

func (s *Scenario) compile(text *string) (*figures.Condition, error) {
	condition, err := figures.Compile(*text, s.metrics)
	if err != nil {
		return nil, s.errorf(text, "%w", err)
	}
	return condition, nil
}
