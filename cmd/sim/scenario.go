package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/aftermath/aftermath/scenarios"
)

// scenarioFlags name a scenario, and change it.
type scenarioFlags struct {
	Scenario string   `arg:"" help:"A built-in, a YAML file, a .sumocfg, a road network or a terrain map."`
	Seed     *string  `placeholder:"N" help:"The source of every random number."`
	Step     *string  `placeholder:"D" help:"The length of a tick, from 1/60 to 1s."`
	Duration *string  `placeholder:"D" help:"How long to run, as in 90, 90s or 1m30s."`
	Set      []string `placeholder:"KEY=VALUE" sep:"none" help:"Set a key, such as traffic.cars, to YAML or to @FILE. Repeatable."`
}

func (f *scenarioFlags) settings() ([]scenarios.Setting, error) {
	var settings []scenarios.Setting
	for _, text := range f.Set {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: expected KEY=VALUE, such as traffic.cars=500", text)
		}
		settings = append(settings, scenarios.Setting{Key: strings.TrimSpace(key), Value: value, Source: "--set " + text})
	}
	for i, value := range []*string{f.Seed, f.Step, f.Duration} {
		if key := [...]string{"seed", "step", "duration"}[i]; value != nil {
			settings = append(settings, scenarios.Setting{Key: key, Value: *value, Source: "--" + key + " " + *value})
		}
	}
	return settings, nil
}

// load loads the scenario, and prints its warnings.
func (f *scenarioFlags) load() (*scenarios.Scenario, error) {
	settings, err := f.settings()
	if err != nil {
		return nil, err
	}
	scenario, err := scenarios.Load(f.Scenario, settings...)
	if err != nil {
		return nil, err
	}
	for _, warning := range scenario.Warnings {
		warn(warning)
	}
	return scenario, nil
}

func warn(warning any) { fmt.Fprintln(os.Stderr, "sim: warning:", warning) }
