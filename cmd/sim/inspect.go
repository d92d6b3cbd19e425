package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/aftermath/aftermath/internal/survey"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/scenarios/format"
)

type listCommand struct{}

func (listCommand) Run() error { return survey.Builtins(os.Stdout) }

type showCommand struct {
	scenarioFlags
	Resolved bool `help:"Write out every default. Implied unless the scenario is an unchanged built-in."`
}

func (*showCommand) Help() string {
	return `Examples:

	sim show calm-city > mine.yaml
	sim show city.sumocfg --resolved`
}

func (c *showCommand) Run() error {
	settings, err := c.settings()
	if err != nil {
		return err
	}
	text, err := scenarios.Builtin(c.Scenario)
	if err != nil || c.Resolved || len(settings) > 0 {
		text, err = c.resolve()
	}
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(text)
	return err
}

func (c *showCommand) resolve() ([]byte, error) {
	scenario, err := c.load()
	if err != nil {
		return nil, err
	}
	return scenario.Resolved()
}

type checkCommand struct{ scenarioFlags }

func (*checkCommand) Help() string {
	return `It also checks each variant, and says what imports left out and what each place came to.

Example:

	sim check mine.yaml --set events.crash.wreck.road=B1B2`
}

func (c *checkCommand) Run() error {
	scenario, err := c.load()
	if err != nil {
		return err
	}
	doubts, err := scenario.Rehearse()
	if err != nil {
		return err
	}
	for _, doubt := range doubts {
		warn(doubt)
	}
	settings, err := c.settings()
	if err != nil {
		return err
	}
	for i := 0; i < len(scenario.Variants) && scenario.Spec.Variant == ""; i++ {
		name := scenario.Variants[i]
		variant, err := scenarios.Load(c.Scenario, append(settings, scenarios.Set("variant", strconv.Quote(name)))...)
		if err == nil {
			_, err = variant.Rehearse()
		}
		if err != nil {
			return fmt.Errorf("%w (in variant %s)", err, name)
		}
	}
	return survey.Scenario(os.Stdout, scenario)
}

type roadsCommand struct {
	scenarioFlags
	Name    string `placeholder:"TEXT" help:"Only roads with this in their street's name or their id."`
	Bridges bool   `help:"Only roads that pass over another."`
}

func (*roadsCommand) Help() string {
	return `Examples:

	sim roads overpass --bridges
	sim roads town.net.xml --name "high street"`
}

func (c *roadsCommand) Run() error {
	scenario, err := c.load()
	if err != nil {
		return err
	}
	if !scenario.HasRoads() {
		return fmt.Errorf("%s has no roads", scenario.Spec.Name)
	}
	return survey.Roads(os.Stdout, scenario.Roads, survey.Filter{Name: c.Name, Bridges: c.Bridges})
}

type schemaCommand struct{}

func (schemaCommand) Run() error {
	schema, err := format.Schema()
	if err != nil {
		return err
	}
	_, err = fmt.Printf("%s\n", schema)
	return err
}
