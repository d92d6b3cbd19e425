// Package workload defines the work on which the engine's speed is measured. The Go benchmarks and
// the runs beside SUMO share it.
package workload

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// The timing of a traffic workload.
const (
	Step     = ecs.Second / 2
	Duration = 180 * ecs.Second
	// Settled is a time by which everyone has departed. Nobody arrives before Duration.
	Settled = 60 * ecs.Second
)

const (
	routeLength = 40 // roads
	headway     = 2  // s between departures on one road
)

// Traffic is a square grid of signalled junctions, with vehicles on long random routes.
type Traffic struct {
	Vehicles int
	Side     int // junctions
}

// Sizes returns the standard workloads, each with four or five vehicles to a road.
func Sizes() []Traffic { return []Traffic{{1000, 8}, {10_000, 23}, {50_000, 51}} }

// Grid returns the workload's streets.
func (t Traffic) Grid() build.Grid {
	return build.Grid{Columns: t.Side, Rows: t.Side, Block: 200, Lanes: 2, Speed: 13.89}
}

// Network builds the grid.
func (t Traffic) Network() (*roads.Network, error) {
	layout, err := t.Grid().Layout()
	if err != nil {
		return nil, err
	}
	return layout.Build()
}

// Demand deals the vehicles out over all roads of a grid, in order of departure.
func (t Traffic) Demand(grid *roads.Network, seed uint64) *demand.Demand {
	d := &demand.Demand{Types: []demand.VehicleType{demand.DefaultType(roads.Passenger)}}
	car, key := demand.Only[demand.TypeID](0), rng.Seed(seed).For("workload")
	for i := range t.Vehicles {
		wave, origin := i/len(grid.Roads), roads.RoadID(i%len(grid.Roads))
		d.Flows = append(d.Flows, demand.Flow{
			Name: strconv.Itoa(i), Types: car, Begin: float64(headway * wave),
			Routes: demand.Only(demand.Route{Roads: wander(grid, origin, key.With(uint64(i)))}),
			Depart: demand.Departure{Lane: demand.BestLane, Pace: demand.MaxSpeed},
		})
	}
	return d
}

// wander goes straight on at 75% of junctions, right at 15% and left at 10%, where it can.
func wander(grid *roads.Network, origin roads.RoadID, key rng.Key) []roads.RoadID {
	shares := [...]float64{roads.Straight: 75, roads.Right: 15, roads.Left: 10, roads.UTurn: 0}
	route := append(make([]roads.RoadID, 0, routeLength), origin)
	for i := range routeLength - 1 {
		exits := grid.Exits(route[i])
		pick := key.With(uint64(i)).Pick(len(exits), func(e int) float64 { return shares[exits[e].Turn] })
		route = append(route, exits[pick].To)
	}
	return route
}

// WriteRoutes writes the workload's demand as a SUMO route file.
func (t Traffic) WriteRoutes(path string, grid *roads.Network, seed uint64) error {
	out := &bytes.Buffer{}
	fmt.Fprintln(out, "<routes>")
	for _, flow := range t.Demand(grid, seed).Flows {
		var names []string
		for _, road := range flow.Routes[0].Value.Roads {
			names = append(names, grid.Roads[road].Name)
		}
		fmt.Fprintf(out, `  <vehicle id="%s" depart="%g" departLane="best" departSpeed="max"><route edges="%s"/></vehicle>`+"\n",
			flow.Name, flow.Begin, strings.Join(names, " "))
	}
	fmt.Fprintln(out, "</routes>")
	return os.WriteFile(path, out.Bytes(), 0o600)
}
