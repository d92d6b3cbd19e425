//go:build linux

package main

import (
	"fmt"
	"os"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/sumo"
)

const (
	netFile    = "grid.net.xml"
	routeFile  = "grid.rou.xml"
	configFile = "grid.sumocfg"
)

// gridResult is everyone's figures on one workload.
type gridResult struct {
	work             workload.Traffic
	micro, meso      run    // SUMO's two models
	serial, parallel run    // ours, on one worker and on two
	allocations      uint64 // over all steady ticks
}

func (r runner) compareOnGrid(work workload.Traffic) (result gridResult, err error) {
	result.work = work
	if result.allocations, err = r.prepare(work); err != nil {
		return result, err
	}
	// SUMO would otherwise read the routes while it runs, and count that against its speed.
	const routesFirst = "--route-steps=0"
	config := r.path(configFile)
	if result.micro, err = r.sumo(config, routesFirst); err != nil {
		return result, err
	}
	if result.meso, err = r.sumo(config, routesFirst, "--mesosim"); err != nil {
		return result, err
	}
	if result.serial, err = r.sim(config, 1); err != nil {
		return result, err
	}
	result.parallel, err = r.sim(config, 2)
	return result, err
}

// prepare writes the workload's files. With the network at hand, it also counts the allocations of
// steady ticks, which cannot be seen from outside a process.
func (r runner) prepare(work workload.Traffic) (allocations uint64, err error) {
	grid := work.Grid()
	if _, err := execute("netgenerate", "--grid", "--grid.number", fmt.Sprint(work.Side), "--grid.length", fmt.Sprint(grid.Block),
		"-L", fmt.Sprint(grid.Lanes), "-S", fmt.Sprint(grid.Speed), "-j", "traffic_light", "--no-turnarounds", "-o", r.path(netFile),
	); err != nil {
		return 0, err
	}
	imported, err := sumo.Load(sumo.Files{Net: r.path(netFile)})
	if err != nil {
		return 0, err
	}
	if err := work.WriteRoutes(r.path(routeFile), imported.Network, r.seed); err != nil {
		return 0, err
	}
	config := fmt.Sprintf(`<configuration><net-file value="%s"/><route-files value="%s"/><end value="%g"/></configuration>`,
		netFile, routeFile, workload.Duration.Seconds())
	if err := os.WriteFile(r.path(configFile), []byte(config), 0o600); err != nil {
		return 0, err
	}
	sim, err := work.Start(imported.Network, r.seed, 1)
	if err != nil {
		return 0, err
	}
	defer sim.Close()
	if err := workload.Advance(sim, workload.Settled); err != nil {
		return 0, err
	}
	allocations = allocationsOf(1, func() { err = workload.Advance(sim, workload.Duration-workload.Settled) })
	return allocations, err
}

// verdict reports a broken promise: one that holds on any machine.
func (g gridResult) verdict() error {
	switch {
	case g.serial.hash != g.parallel.hash:
		return fmt.Errorf("%d vehicles: the hash depends on the number of workers", g.work.Vehicles)
	case g.allocations > 0:
		return fmt.Errorf("%d vehicles: steady ticks allocate", g.work.Vehicles)
	}
	return nil
}
