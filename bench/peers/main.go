//go:build linux

// Command peers runs the engine beside its peers on the same work, and prints how they compare. It runs
// inside the module. Traffic needs sumo and netgenerate on the path; hordes and terrain need g++ and
// Debian's librecast-dev.
//
// It exits 1 if the number of workers changes a hash, or a steady tick allocates. Speed depends on
// the machine, so a missed target is only marked.
package main

import (
	"errors"
	"os"
	"slices"

	"github.com/alecthomas/kong"
)

type options struct {
	Only  []string `enum:"traffic,horde,terrain,paths" default:"traffic,horde,terrain,paths" help:"The comparisons to run."`
	Seed  uint64   `default:"1" help:"Seed of the workloads and of every simulator."`
	Sizes []int    `default:"1000,10000,50000" help:"The grid workloads to run, by their number of vehicles."`
	Data  string   `type:"existingdir" placeholder:"DIR" help:"Also time every */*.sumocfg in this folder, as whole processes."`
	Maps  string   `type:"existingdir" placeholder:"DIR" help:"The folder of Moving AI maps and their .scen files."`
}

// comparison is one family's runs beside its peers. It prints its own table.
type comparison struct {
	name string
	run  func(*options, runner) error
}

var comparisons = []comparison{
	{"traffic", compareTraffic},
	{"horde", compareHorde},
	{"terrain", compareTerrain},
	{"paths", compareNavigation},
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("peers"), kong.Description("Compare the engine's speed with that of its peers."))
	command.FatalIfErrorf(o.run())
}

func (o *options) run() error {
	folder, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // a leftover temporary folder changes no result
	var failures []error
	for _, c := range comparisons {
		if slices.Contains(o.Only, c.name) {
			failures = append(failures, c.run(o, runner{folder: folder, seed: o.Seed}))
		}
	}
	return errors.Join(failures...)
}
