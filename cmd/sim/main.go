// Sim runs and inspects Aftermath scenarios without a display. See docs/commands.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems"
)

// The exit codes, apart from zero.
const (
	exitFailed      = 1 // an expectation or an invariant
	exitBadInput    = 2
	exitInterrupted = 130
)

const description = `Aftermath simulates worlds that break: the traffic of a city, and hordes on destructible terrain.

A scenario is the name of a built-in, a YAML file, a SUMO .sumocfg, a road network (.net.xml or .net.xml.gz), or a terrain map (.map or .png).

Examples:

	sim run wreck-downtown --out out
	sim run breach --out out
	sim run city.sumocfg --check --json
	sim show calm-city > mine.yaml

Exit codes: 0 success; 1 an expect line or an invariant failed; 2 bad input; 130 interrupted.`

type commands struct {
	Run    runCommand    `cmd:"" help:"Run a scenario and print a summary."`
	List   listCommand   `cmd:"" help:"List the built-in scenarios."`
	Show   showCommand   `cmd:"" help:"Print a scenario as YAML."`
	Check  checkCommand  `cmd:"" help:"Validate a scenario without running it."`
	Roads  roadsCommand  `cmd:"" help:"List a scenario's roads as CSV."`
	Path   pathCommand   `cmd:"" help:"Find the shortest paths of a Moving AI .scen file."`
	Gen    genCommand    `cmd:"" help:"Generate a world, and write it to a file."`
	Schema schemaCommand `cmd:"" help:"Print the JSON Schema of scenario files."`

	Version kong.VersionFlag `help:"Print the version."`
}

func main() {
	err := execute(os.Args[1:])
	if err == nil {
		return
	}
	_, broken := errors.AsType[*systems.InvariantError](err)
	code := exitBadInput
	switch {
	case errors.Is(err, context.Canceled):
		code, err = exitInterrupted, errors.New("interrupted")
	case broken || errors.Is(err, errMissed):
		code = exitFailed
	}
	fmt.Fprintln(os.Stderr, "sim:", err)
	os.Exit(code)
}

func execute(args []string) error {
	parser := kong.Must(&commands{}, kong.Name("sim"), kong.Description(description),
		kong.Vars{"version": scenarios.Version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true))
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see sim --help)", err)
	}
	return command.Run()
}
