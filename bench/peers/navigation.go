//go:build linux

package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/nav"
)

// How many times faster than its baseline each piece of work should be.
const (
	pathTarget   = 30
	floodTarget  = 5
	repairTarget = 20
)

// compareNavigation runs paths beside plain A*, and fields beside Dijkstra's algorithm.
func compareNavigation(o *options, r runner) error {
	if o.Maps == "" {
		fmt.Println("\nPaths and fields are left out: they need --maps.")
		return nil
	}
	for _, name := range workload.PathMaps() {
		work, err := workload.LoadNavigation(o.Maps, name, r.seed)
		if err != nil {
			return err
		}
		printHeading(os.Stdout, "Paths on "+name+", against A*")
		if err := comparePaths(work); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	work, err := workload.LoadNavigation(o.Maps, workload.FieldMap, r.seed)
	if err != nil {
		return err
	}
	printHeading(os.Stdout, "Fields on "+workload.FieldMap)
	return compareFields(work)
}

func microsecondsOf(work func()) float64 {
	start := time.Now()
	work()
	return float64(time.Since(start)) / float64(time.Microsecond)
}

func comparePaths(work *workload.Navigation) error {
	// A* takes milliseconds a path, so every side answers the same even sample of the problems.
	const sampleEvery = 5
	var sample []movingai.Problem
	for group := range slices.Chunk(work.Problems, sampleEvery) {
		sample = append(sample, group[len(group)/2])
	}
	baseline, finder := workload.NewBaseline(work.Terrain.Grid()), work.Map.NewFinder()
	var plain, first, again, carved float64
	for _, p := range sample {
		var length float64
		plain += microsecondsOf(func() { length = baseline.Path(p.Start, p.Goal) })
		if math.Abs(length-p.Length) > 0.01 {
			return fmt.Errorf("the baseline gives %v for line %d, not %v", length, p.Line, p.Length)
		}
	}
	for _, total := range []*float64{&first, &again} {
		for _, p := range sample {
			*total += microsecondsOf(func() { finder.Find(p.Start, p.Goal, 0) })
		}
	}
	// Each bite is mended before the next, so that the problems stay as hard as they were for A*.
	for _, p := range sample {
		if err := work.MoveBite(); err != nil {
			return err
		}
		carved += microsecondsOf(func() { finder.Find(p.Start, p.Goal, 0) })
	}
	count := float64(len(sample))
	printCost(os.Stdout, "µs a path, from a new finder", first/count, plain/count, pathTarget)
	printCost(os.Stdout, "µs a path, asked again", again/count, plain/count, pathTarget)
	printCost(os.Stdout, "µs a path, each after a carve", carved/count, plain/count, pathTarget)
	return nil
}

func compareFields(work *workload.Navigation) error {
	const floods, repairs = 9, 301
	baseline, target := workload.NewBaseline(work.Terrain.Grid()), work.Map.Centre(work.Target())
	for _, config := range []nav.FieldConfig{{Block: 1}, nav.DefaultFieldConfig()} {
		field, err := work.Map.NewField(config)
		if err != nil {
			return err
		}
		update := func() { field.Update(target, math.Inf(1)) }
		flood := medianOf(floods, func() float64 {
			return microsecondsOf(func() { field.Update(target, -1); update() })
		})
		if config.Block == 1 {
			plain := medianOf(floods, func() float64 { return microsecondsOf(func() { baseline.Flood(work.Target()) }) })
			printCost(os.Stdout, "ms a flood, against Dijkstra", flood/1000, plain/1000, floodTarget)
		}
		repair := medianOf(repairs, func() float64 {
			changed, failure := work.Bite()
			err = errors.Join(err, failure)
			return microsecondsOf(func() { work.Map.Update(changed...); update() })
		})
		if err != nil {
			return err
		}
		printCost(os.Stdout, fmt.Sprintf("µs a repair at block %d, to a flood", config.Block), repair, flood, repairTarget)
	}
	return nil
}

func medianOf(count int, measure func() float64) float64 {
	samples := make([]float64, count)
	for i := range samples {
		samples[i] = measure()
	}
	slices.Sort(samples)
	return samples[count/2]
}
