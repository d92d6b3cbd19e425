//go:build linux

package main

import (
	"fmt"
	"io"

	"github.com/aftermath/aftermath/bench/workload"
)

// targets is how many times better than its peer each figure should be. Zero sets no target.
type targets struct{ micro, meso, twoWorkers, load, memory float64 }

const cityTarget = 30

func targetsFor(work workload.Traffic) targets {
	switch {
	case work.Vehicles < 10_000:
		return targets{twoWorkers: 1}
	case work.Vehicles < 50_000:
		return targets{micro: 100, meso: 2, twoWorkers: 1.6}
	}
	return targets{micro: 100, meso: 2, twoWorkers: 1.6, load: 3, memory: 4}
}

func (g gridResult) print(w io.Writer) {
	const million = 1e6
	target := targetsFor(g.work)
	rates := func(what string, own, peer run, target float64) {
		printRow(w, what, own.rate/million, peer.rate/million, own.rate/peer.rate, target)
	}
	printHeading(w, fmt.Sprintf("%d vehicles, %d×%[2]d grid", g.work.Vehicles, g.work.Side))
	rates("M updates/s, against SUMO", g.serial, g.micro, target.micro)
	rates("M updates/s, against --mesosim", g.serial, g.meso, target.meso)
	rates("M updates/s, 2 workers against 1", g.parallel, g.serial, target.twoWorkers)
	printCost(w, "loading, s", g.serial.load, g.micro.load, target.load)
	printCost(w, "peak memory, MB", g.serial.memory, g.micro.memory, target.memory)
	fmt.Fprintf(w, "  %d allocations in %d steady ticks\n", g.allocations, (workload.Duration-workload.Settled)/workload.Step)
	fmt.Fprintf(w, "  hash %s on 1 worker, %s on 2\n", g.serial.hash, g.parallel.hash)
}

func printCity(w io.Writer, name string, peer, own run) {
	printHeading(w, name)
	printCost(w, "whole process, s", own.seconds, peer.seconds, cityTarget)
	printCost(w, "peak memory, MB", own.memory, peer.memory, 0)
}

func printHeading(w io.Writer, title string) {
	fmt.Fprintf(w, "\n%-36s %9s %9s %9s %8s\n", title, "ours", "peer", "ratio", "target")
}

func printCost(w io.Writer, what string, own, peer, target float64) {
	printRow(w, what, own, peer, peer/own, target)
}

func printRow(w io.Writer, what string, own, peer, ratio, target float64) {
	fmt.Fprintf(w, "  %-34s %9.3f %9.3f %8.1f×", what, own, peer, ratio)
	if target > 0 {
		fmt.Fprintf(w, " %7g×", target)
	}
	if ratio < target {
		fmt.Fprint(w, "  missed")
	}
	fmt.Fprintln(w)
}
