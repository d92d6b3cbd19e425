//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/movingai"
)

const (
	carveTarget = 2
	leastBites  = 10_000
)

// compareTerrain sets a whole carve, with every chunk that it rebuilds, against the update of one tile by
// DetourTileCache, at the same places in the same caves.
func compareTerrain(_ *options, r runner) error {
	driver, err := r.compile("tilecache")
	if err != nil {
		return err
	}
	printHeading(os.Stdout, "a carve against a TileCache update")
	for _, side := range workload.CaveSides() {
		own, err := r.carve(side)
		if err != nil {
			return err
		}
		peer, err := execute(driver, r.path("cave.map"), r.path("bites.txt"))
		if err != nil {
			return err
		}
		var tiles, seconds float64
		if _, err := fmt.Sscan(string(peer.output), &tiles, &seconds); err != nil {
			return fmt.Errorf("the TileCache driver printed %q: %w", peer.output, err)
		}
		printCost(os.Stdout, fmt.Sprintf("%d×%[1]d cave, µs", side), own*1e6, seconds/tiles*1e6, carveTarget)
	}
	return nil
}

// carve returns the mean seconds of a bite, and writes the cave and the bites for the peer.
func (r runner) carve(side int) (float64, error) {
	work, err := workload.NewCarving(side, r.seed)
	if err != nil {
		return 0, err
	}
	var cave, bites bytes.Buffer
	if err := movingai.WriteMap(&cave, work.Terrain.Grid()); err != nil {
		return 0, err
	}
	count, took := 0, time.Duration(0)
	for count < leastBites {
		places, err := work.Round()
		if err != nil {
			return 0, err
		}
		began := time.Now()
		for _, place := range places {
			if err := work.Bite(place); err != nil {
				return 0, err
			}
		}
		count, took = count+len(places), took+time.Since(began)
		for _, place := range places {
			fmt.Fprintln(&bites, place.X, place.Y, workload.BiteRadius)
		}
	}
	return took.Seconds() / float64(count), errors.Join(
		os.WriteFile(r.path("cave.map"), cave.Bytes(), 0o600), os.WriteFile(r.path("bites.txt"), bites.Bytes(), 0o600))
}
