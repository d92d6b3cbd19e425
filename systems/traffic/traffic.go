// Package traffic drives vehicles over a road network. Nothing teleports, and nothing passes through
// anything.
//
// Glossary:
//
//   - A trip has a destination. A wanderer draws its turns as it goes.
//   - A grant lets a vehicle past a stop line, and on to a place where it may wait. That is on its end
//     lane, at its goal.
//   - A claim is a vehicle's right to one connector of a grant.
//   - A halt is a stay at a bus stop or the kerb.
//   - A trouble is what hazards mean for one road or turn. A mind is the troubles as one driver knows them.
//
// A vehicle is an entity. What driving needs of it every tick lies apart from its components, in a
// front-to-back list for each lane, so that a tick reads memory in order.
package traffic

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// Traffic is the family's systems, and what others may read of them.
type Traffic struct {
	// The components of a vehicle.
	Identities *ecs.Component[components.Vehicle]
	Motions    *ecs.Component[components.Motion]
	Trails     *ecs.Component[components.Trail]
	Journeys   *ecs.Component[components.Journey]
	Awareness  *ecs.Component[components.Awareness]

	fleet      *fleet
	hazards    *hazard.Hazards
	police     *police
	signals    *signals
	driving    *driving
	gridlock   *gridlock
	congestion *congestion
	spawning   *spawning
	learning   *learning
	detours    *detours
	queues     *queues
	counts     Counts
}

// Counts is what the traffic systems count themselves, because it raises no event.
type Counts struct {
	Loaded       int64 // vehicles that have come due
	LaneChanges  int64
	SearchNodes  int64
	Oscillations int64
	Gridlocked   int64 // vehicles now in a lasting cycle of waiting
}

// Inputs is the fixed things that traffic runs on.
type Inputs struct {
	Network   *roads.Network
	Demand    *demand.Demand
	Wanderers Wanderers
	Config    Config
	Seed      rng.Key
}

// wandererClasses is in the order of the fields of Wanderers. Their types follow the demand's.
var wandererClasses = [...]roads.Access{roads.Passenger, roads.Bus, roads.Taxi}

// New registers the family's state with a world.
func New(world *ecs.World, in Inputs, hazards *hazard.Hazards, blocks *hazard.Blocks, log *event.Log) (*Traffic, error) {
	if err := in.validate(); err != nil {
		return nil, err
	}
	types := slices.Clone(in.Demand.Types)
	for _, class := range wandererClasses {
		types = append(types, demand.DefaultType(class))
	}
	types[len(in.Demand.Types)].Name = "car"

	f, config := newFleet(world, in.Network, types, blocks, log), &in.Config
	t := &Traffic{
		Identities: f.vehicles, Motions: f.motions, Trails: f.trails, Journeys: f.journeys, Awareness: f.awareness,
		hazards: hazards, police: newPolice(f, hazards.Config()),
		fleet: f, signals: newSignals(f, config), congestion: newCongestion(f, newTroubles(f, config), config),
	}
	ecs.KeepValue(world, "traffic.counts", &t.counts)
	planner := newPlanner(f, in.Demand.Flows, t.congestion, &t.counts, config, in.Seed)
	changer, halts := &laneChanger{fleet: f, planner: planner, counts: &t.counts}, &stops{fleet: f, planner: planner}
	f.tuned(func() {
		changer.gain, changer.interval = float32(config.ChangeGain), uint32(f.ticks(config.LookInterval))
		halts.giveUp = uint32(f.ticks(config.GiveUpAfter))
	})
	t.driving = newDriving(f, t.signals.aspects, newJunctions(f, t.signals.aspects, planner, config), changer, halts)
	t.gridlock = newGridlock(t.driving, &t.counts, config)
	t.spawning = newSpawning(f, planner, in.Wanderers, &t.counts, in.Seed)
	t.learning = &learning{planner: planner}
	t.detours = newDetours(t.learning)
	t.queues = &queues{fleet: f, troubles: planner.troubles, hazards: hazards}
	return t, nil
}

func (in *Inputs) validate() error {
	if err := in.Config.Validate(); err != nil {
		return fmt.Errorf("traffic tuning: %w", err)
	}
	w := in.Wanderers
	if min(w.Cars, w.Buses, w.Taxis) < 0 || max(w.Cars, w.Buses, w.Taxis, w.Cars+w.Buses+w.Taxis) > MaxVehicles {
		return fmt.Errorf("there must be from 0 to %d wanderers, not %+v", MaxVehicles, w)
	}
	if most := 1<<15 - len(wandererClasses) - 1; len(in.Demand.Types) > most {
		return fmt.Errorf("there are more than %d vehicle types", most)
	}
	return in.Demand.Validate(in.Network)
}

// Impact is the system that wrecks the vehicles under the tick's new hazards.
func (t *Traffic) Impact() { t.hazards.Impact(t.fleet.crush) }

// Wave is the system that lets long-waiting vehicles through police closures.
func (t *Traffic) Wave() { t.police.run() }

// Learn is the system that updates what each driver knows.
func (t *Traffic) Learn() { t.learning.run() }

// Detour is the system that finds other ways for the drivers whose plans that spoils.
func (t *Traffic) Detour() { t.detours.run() }

// DetectQueues is the system that makes hazards of the queues behind hazards.
func (t *Traffic) DetectQueues() { t.queues.run() }

// Signal is the system that steps the signal programs.
func (t *Traffic) Signal() { t.signals.run() }

// Drive is the system that moves every vehicle.
func (t *Traffic) Drive() { t.driving.run() }

// Unjam is the system that breaks and reports cycles of waiting.
func (t *Traffic) Unjam() { t.gridlock.run() }

// Survey is the system that measures congestion for routing.
func (t *Traffic) Survey() { t.congestion.run() }

// Spawn is the system that brings vehicles onto the network.
func (t *Traffic) Spawn() { t.spawning.run() }

// Err reports that the demand has gone past MaxVehicles.
func (t *Traffic) Err() error { return t.spawning.err }

// Counts returns the counts so far.
func (t *Traffic) Counts() Counts { return t.counts }

// Running returns the number of vehicles on the network.
func (t *Traffic) Running() int { return t.fleet.cars.Total() + len(t.fleet.parked) }

// Waiting returns the number of vehicles that are due but have found no gap.
func (t *Traffic) Waiting() int { return t.spawning.waiting.Total() + len(t.spawning.unborn) }
