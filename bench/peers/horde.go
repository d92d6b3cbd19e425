//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/formats/movingai"
)

// hordeRun is what the workload's timed ticks did and cost.
type hordeRun struct {
	rate        float64 // millions of updates a second
	speed       float64 // m/s, the mean at the end
	allocations uint64
	hash        uint64
}

// compareHorde runs the same seekers here and in DetourCrowd, and then ours at other sizes and densities.
func compareHorde(o *options, r runner) error {
	grid, err := workload.HordeMap(o.Maps, r.seed)
	if err != nil {
		return err
	}
	usual := workload.Horde{Grid: grid, Seekers: 10_000, Density: workload.Loose}
	large, crush, jam := usual, usual, usual
	large.Seekers, crush.Density, jam.Settled = 100_000, workload.Crushed, true
	peer, err := r.detourCrowd(usual)
	measure := func(work workload.Horde, workers int) hordeRun {
		result, fault := r.horde(work, workers)
		err = errors.Join(err, fault)
		return result
	}
	own, paired, many, manyPaired := measure(usual, 1), measure(usual, 2), measure(large, 1), measure(large, 2)
	crushed, jammed := measure(crush, 1), measure(jam, 1)
	if err != nil {
		return err
	}
	place := workload.FieldMap
	if o.Maps == "" {
		place = "a cave"
	}
	printHeading(os.Stdout, "M seeker updates/s, "+place)
	row := func(what string, own, other hordeRun, target float64) {
		printRow(os.Stdout, what, own.rate, other.rate, own.rate/other.rate, target)
	}
	row("10,000 against DetourCrowd", own, peer, 12)
	row("100,000 against 10,000", many, own, 0.9)
	row("crushed against loose", crushed, own, 0.5)
	row("settled jam against loose", jammed, own, 0.5)
	row("10,000, 2 workers against 1", paired, own, 1)
	row("100,000, 2 workers against 1", manyPaired, many, 1.6)
	fmt.Printf("  mean speed at the end: %.2f m/s, and %.2f m/s in DetourCrowd\n", own.speed, peer.speed)
	fmt.Printf("  %d allocations in %d steady ticks\n", own.allocations, workload.HordeTicks)
	switch {
	case own.hash != paired.hash || many.hash != manyPaired.hash:
		return errors.New("a horde's hash depends on the number of workers")
	case own.allocations > 0:
		return errors.New("a horde's steady ticks allocate")
	}
	return nil
}

func (r runner) horde(work workload.Horde, workers int) (hordeRun, error) {
	sim, err := work.Start(r.seed, workers)
	if err != nil {
		return hordeRun{}, err
	}
	defer sim.Close()
	var took time.Duration
	allocations := allocationsOf(workers, func() {
		began := time.Now()
		err = workload.Tick(sim, workload.HordeTicks)
		took = time.Since(began)
	})
	result := hordeRun{rate: float64(work.Seekers) * workload.HordeTicks / took.Seconds() / 1e6, allocations: allocations, hash: sim.Hash()}
	for seeker := range sim.Seekers() {
		result.speed += seeker.Velocity.Len() / float64(work.Seekers)
	}
	return result, err
}

func allocationsOf(workers int, work func()) uint64 {
	// The count is the whole process's, and the runtime allocates when it collects, scavenges or starts
	// a thread. So that is done first, and the rest has no spare processor, as in testing.AllocsPerRun.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
	debug.FreeOSMemory()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// detourCrowd runs the peer from the places at which our seekers spawn.
func (r runner) detourCrowd(work workload.Horde) (result hordeRun, err error) {
	driver, err := r.compile("crowd")
	if err != nil {
		return result, err
	}
	sim, err := work.Spawn(r.seed, 1)
	if err != nil {
		return result, err
	}
	defer sim.Close()
	var ground, agents bytes.Buffer
	preset := horde.Street()
	target, _ := sim.Player()
	fmt.Fprintln(&agents, preset.Radius, preset.Speed, preset.Force, preset.Separation, workload.HordeWarmUp, workload.HordeTicks)
	fmt.Fprintln(&agents, target.Position.X, target.Position.Y)
	for seeker := range sim.Seekers() {
		fmt.Fprintln(&agents, seeker.Position.X, seeker.Position.Y)
	}
	mapFile, agentFile := r.path("crowd.map"), r.path("agents.txt")
	if err := errors.Join(movingai.WriteMap(&ground, work.Grid),
		os.WriteFile(mapFile, ground.Bytes(), 0o600), os.WriteFile(agentFile, agents.Bytes(), 0o600)); err != nil {
		return result, err
	}
	peer, err := execute(driver, mapFile, agentFile)
	if err != nil {
		return result, err
	}
	if _, err := fmt.Sscan(string(peer.output), &result.rate, &result.speed); err != nil {
		return result, fmt.Errorf("the DetourCrowd driver printed %q: %w", peer.output, err)
	}
	result.rate /= 1e6
	return result, nil
}
