// Package sumo imports SUMO's networks, demand and configuration files.
//
// SUMO's edge is a road here, and its connection, with the internal lanes that it runs over, is a
// link. Any file may be gzipped. A fault in a file is an [*input.Error] that gives the line, and
// whatever is read but not simulated is reported as a [Note].
package sumo

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// Files names the inputs of a simulation, as a .sumocfg does.
type Files struct {
	Net                string
	Routes, Additional []string
	// Begin, End and Step are in seconds on the files' own clock. End and Step are zero if not given.
	Begin, End, Step float64
	Seed             *uint64
	Notes            []Note // about the configuration itself
}

// Import is what a set of files describes. Its times count from Files.Begin.
type Import struct {
	Network *roads.Network
	Demand  *demand.Demand
	Notes   []Note // those of the Files first
}

// Load reads the network, then the additional files, then the route files. As in SUMO, a type,
// route or stopping place must be defined before its first use.
func Load(files Files) (*Import, error) {
	if err := checkBegin(files.Begin); err != nil {
		return nil, err
	}
	notes := &notebook{notes: slices.Clone(files.Notes)}
	network, err := loadNetwork(files, notes)
	if err != nil {
		return nil, err
	}
	wanted, err := loadDemand(network, files, notes)
	if err != nil {
		return nil, err
	}
	return &Import{Network: network, Demand: wanted, Notes: notes.notes}, nil
}

// LoadDemand reads route files for a network from any source. Times count from begin, and vehicles
// that would depart before it are dropped.
func LoadDemand(network *roads.Network, paths []string, begin float64) (*demand.Demand, []Note, error) {
	if err := checkBegin(begin); err != nil {
		return nil, nil, err
	}
	notes := &notebook{}
	wanted, err := loadDemand(network, Files{Routes: paths, Begin: begin}, notes)
	if err != nil {
		return nil, nil, err
	}
	return wanted, notes.notes, nil
}

func checkBegin(begin float64) error {
	if !times().holds(begin) {
		return fmt.Errorf("the begin time is %g, but must be %v", begin, times())
	}
	return nil
}
