//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aftermath/aftermath/bench/workload"
)

// compareTraffic runs SUMO and the sim command on the same files.
func compareTraffic(o *options, r runner) error {
	grids, err := o.workloads()
	if err != nil {
		return err
	}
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
