package output

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// eventNames gives the name of the scripted event that is a hazard's or a wave's cause.
type eventNames map[rng.Key]string

func newEventNames(scenario *scenarios.Scenario) eventNames {
	names := eventNames{}
	for _, cue := range scenario.Cues {
		names[cue.Key] = cue.Name
	}
	return names
}

// record is a line of events.jsonl.
type record struct {
	Time float64 `json:"time"`
	Type string  `json:"type"`

	Hazard   string    `json:"hazard,omitempty"` // the same when it begins and ends
	Kind     string    `json:"kind,omitempty"`
	Event    string    `json:"event,omitempty"`
	Position []float64 `json:"position,omitempty"`
	Radius   float64   `json:"radius,omitempty"`

	Vehicle  string   `json:"vehicle,omitempty"`
	Other    string   `json:"other,omitempty"`
	Lane     string   `json:"lane,omitempty"`
	Vehicles int      `json:"vehicles,omitempty"`
	Lanes    []string `json:"lanes,omitempty"`

	landRecord
}

// events writes what is out of the ordinary. Departures and arrivals are in trips.csv.
type events struct {
	run     *scenarios.Run
	names   eventNames
	encoder *json.Encoder
	tally   tally
	err     error
}

func (e *events) tick() error {
	log, now, network := e.run.Events(), e.run.Clock().Now(), e.run.Roads()
	for _, hazard := range log.HazardsBegun {
		e.write(hazard.Began, e.describe("hazard_begun", hazard))
	}
	for _, hazard := range log.HazardsEnded {
		e.write(endOf(hazard, e.run.Clock()), e.describe("hazard_ended", hazard))
	}
	for _, trip := range log.Trips {
		if trip.Outcome != event.Arrived {
			e.write(now, record{Type: trip.Outcome.String(), Vehicle: e.run.VehicleName(trip.Vehicle)})
		}
	}
	passages := func(kind string, list []event.Passage) {
		for _, p := range list {
			e.write(now, record{Type: kind, Vehicle: e.run.VehicleName(p.Vehicle), Lane: network.LaneName(p.Lane)})
		}
	}
	passages("stop", log.Stops)
	passages("reroute", log.Reroutes)
	for _, c := range log.Collisions {
		e.write(now, record{
			Type: "collision", Vehicle: e.run.VehicleName(c.Vehicle), Other: e.run.VehicleName(c.Other),
			Lane: network.LaneName(c.Lane),
		})
	}
	for _, gridlock := range log.Gridlocks {
		line := record{Type: "gridlock", Vehicles: gridlock.Vehicles}
		for _, lane := range gridlock.Lanes {
			line.Lanes = append(line.Lanes, network.LaneName(lane))
		}
		e.write(now, line)
	}
	e.writeLand(&log.Terrain)
	return e.err
}

func (e *events) finish(*Summary) error {
	e.writeTally()
	return e.err
}

// endOf returns when a hazard ended, in the tick that has just run. One that runs out lasts to the
// end of the tick, and one that is cleared goes at its start.
func endOf(hazard event.Hazard, clock ecs.Clock) ecs.Time {
	if hazard.Until <= clock.Now() {
		return clock.Now()
	}
	return clock.Now() - clock.Step
}

func (e *events) describe(kind string, hazard event.Hazard) record {
	footprint := &hazard.Footprint
	line := record{
		Type: kind, Hazard: fmt.Sprintf("%016x", uint64(hazard.Key)), Kind: hazard.Kind.String(), Event: e.names[hazard.Cause],
		Position: []float64{millimetres(footprint.Box.Centre.X), millimetres(footprint.Box.Centre.Y), millimetres(footprint.Z)},
		Radius:   millimetres(footprint.Radius),
	}
	if footprint.Radius == 0 && footprint.Lane != roads.NoLane {
		line.Lane = e.run.Roads().LaneName(footprint.Lane)
	}
	return line
}

func millimetres(x float64) float64 { return math.Round(x*1000) / 1000 }

func (e *events) write(at ecs.Time, line record) {
	if line.Time = at.Seconds(); e.err == nil {
		e.err = e.encoder.Encode(&line)
	}
}
