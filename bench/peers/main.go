//go:build linux

// Command peers runs SUMO and the sim command on the same files, and prints how they compare. It
// needs sumo and netgenerate on the path, and runs inside the module.
//
// It exits 1 if the number of workers changes a hash, or a steady tick allocates. Speed depends on
// the machine, so a missed target is only marked.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/aftermath/aftermath/bench/workload"
)

type options struct {
	Seed  uint64 `default:"1" help:"Seed of the routes and of both simulators."`
	Sizes []int  `default:"1000,10000,50000" help:"The grid workloads to run, by their number of vehicles."`
	Data  string `type:"existingdir" placeholder:"DIR" help:"Also time every */*.sumocfg in this folder, as whole processes."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("peers"), kong.Description("Compare the engine's speed with SUMO's."))
	command.FatalIfErrorf(o.run())
}

func (o *options) run() error {
	grids, err := o.workloads()
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // a leftover temporary folder changes no result
	r := runner{folder: folder, seed: o.Seed}
	if _, err := execute("go", "build", "-o", r.path("sim"), "github.com/aftermath/aftermath/cmd/sim"); err != nil {
		return err
	}
	var broken []error
	for _, work := range grids {
		result, err := r.compareOnGrid(work)
		if err != nil {
			return err
		}
		result.print(os.Stdout)
		broken = append(broken, result.verdict())
	}
	return errors.Join(append(broken, o.compareCities(r))...)
}

func (o *options) workloads() ([]workload.Traffic, error) {
	var chosen []workload.Traffic
	all := workload.Sizes()
	for _, size := range o.Sizes {
		i := slices.IndexFunc(all, func(work workload.Traffic) bool { return work.Vehicles == size })
		if i < 0 {
			return nil, fmt.Errorf("no workload has %d vehicles; see --help", size)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func (o *options) compareCities(r runner) error {
	if o.Data == "" {
		return nil
	}
	configs, err := filepath.Glob(filepath.Join(o.Data, "*", "*.sumocfg"))
	if len(configs) == 0 {
		return errors.Join(err, fmt.Errorf("%s holds no */*.sumocfg", o.Data))
	}
	for _, config := range configs {
		peer, err := r.sumo(config)
		if err != nil {
			return err
		}
		own, err := r.sim(config, 1)
		if err != nil {
			return err
		}
		printCity(os.Stdout, filepath.Base(config), peer, own)
	}
	return nil
}
