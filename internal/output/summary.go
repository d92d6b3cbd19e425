package output

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/measure"
)

// Summary is the result of a run. Only its Timing differs between equal runs.
type Summary struct {
	Name    string  `json:"name"`
	Variant string  `json:"variant,omitempty"`
	Version string  `json:"version"`
	Seed    uint64  `json:"seed"`
	Step    float64 `json:"step_s"`
	Time    float64 `json:"time_s"`
	Ticks   int64   `json:"ticks"`
	Hash    string  `json:"hash"`
	// Partial is set if the run was interrupted before its duration.
	Partial   bool `json:"partial"`
	Synthetic bool `json:"synthetic_demand"`
	measure.Metrics
	Expectations []Expectation `json:"expectations"`
	Notes        []Note        `json:"notes"`
	Timing       Timing        `json:"timing"`

	// These say which figures are worth a reader's time.
	hasRoads, hasTerrain bool
	areaProbes           map[string]bool
}

// Expectation is how one of the scenario's expect lines came out.
type Expectation struct {
	Expect string         `json:"expect"`
	Passed bool           `json:"passed"`
	Values map[string]any `json:"values"` // of the metrics that it names
}

// Note is something that an import read but does not simulate.
type Note struct {
	File  string `json:"file"`
	What  string `json:"what"`
	Count int    `json:"count"`
}

// Timing is wall time, in seconds.
type Timing struct {
	Load    float64            `json:"load_s"`
	Run     float64            `json:"run_s"`
	Systems map[string]float64 `json:"systems"`
}

// Summarise returns the summary of a run as it stands, given how long it took to load and to run.
func Summarise(run *scenarios.Run, loading, running time.Duration) *Summary {
	scenario, clock := run.Scenario, run.Clock()
	s := &Summary{
		Name: scenario.Spec.Name, Variant: scenario.Spec.Variant, Version: scenarios.Version(), Seed: scenario.Spec.Seed,
		Step: clock.Step.Seconds(), Time: clock.Now().Seconds(), Ticks: clock.Tick,
		Hash:    fmt.Sprintf("%016x", run.Hash()),
		Partial: !run.Done(), Synthetic: scenario.Synthetic, Metrics: run.Metrics(),
		Expectations: []Expectation{}, Notes: []Note{},
		Timing:   Timing{loading.Seconds(), running.Seconds(), map[string]float64{}},
		hasRoads: scenario.HasRoads(), hasTerrain: scenario.Terrain != nil, areaProbes: map[string]bool{},
	}
	for _, probe := range scenario.Probes {
		s.areaProbes[probe.Name] = probe.Area != nil
	}
	for _, verdict := range run.Verdicts() {
		values := map[string]any{}
		for _, figure := range verdict.Read {
			values[figure.Name] = figure.Value
		}
		s.Expectations = append(s.Expectations, Expectation{verdict.Expect, verdict.Holds, values})
	}
	for _, note := range scenario.Notes {
		s.Notes = append(s.Notes, Note{filepath.Base(note.File), note.What, note.Count})
	}
	for _, system := range run.World().Schedule().Timings() {
		s.Timing.Systems[system.Name] = system.Total.Seconds()
	}
	return s
}

// Missed returns the expectations that failed.
func (s *Summary) Missed() []Expectation {
	return slices.DeleteFunc(slices.Clone(s.Expectations), func(e Expectation) bool { return e.Passed })
}

// WriteJSON writes the summary as summary.json holds it.
func (s *Summary) WriteJSON(out io.Writer) error {
	encoder := newEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

// newEncoder returns an encoder that leaves the < and > of expressions readable.
func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}
