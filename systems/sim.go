// Package systems puts the families of systems together into a simulation.
//
// The same [Config] gives the same [Sim.Hash] at every tick: with any number of workers, on any
// platform, and across a rollback or a save.
package systems

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/audit"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
	"github.com/aftermath/aftermath/world/terrain"
)

// Config is what a simulation starts from. The Sim shares Roads and Demand, and never changes them.
type Config struct {
	Seed uint64
	Step ecs.Time // from 1/60 s to 1 s; zero for 0.5 s, or 1/60 s with a horde or a player
	// Workers is the number of goroutines, or zero for one on each core. Grain is the fewest vehicles
	// or seekers worth giving to one, or zero for the default. Neither changes any result.
	Workers, Grain int

	Roads     *roads.Network // may be nil if there is Terrain
	Demand    *demand.Demand // may be nil
	Wanderers traffic.Wanderers
	Traffic   traffic.Config // the zero value stands for the defaults
	Hazards   hazard.Config  // likewise
	Probes    []measure.Probe

	Terrain *terrain.Grid   // may be nil if there are Roads; the Sim edits a copy
	Ground  terrain.Config  // the zero value stands for terrain.DefaultConfig(3), the cave preset's cells
	Player  *horde.Player   // may be nil
	Hordes  []command.Spawn // those there at time zero
	Horde   horde.Config    // presets and weapons besides the built-in ones

	// Check verifies the invariants after every tick, at several times the cost of the tick.
	Check bool
}

// Sim is one simulation. Use it from one goroutine at a time; any number can run side by side.
type Sim struct {
	world   *ecs.World
	network *roads.Network
	log     event.Log
	origin  func() ecs.Origin

	inbox    *inbox
	hazards  *hazard.Hazards
	snapshot *hazard.Snapshot
	blocks   *hazard.Blocks
	traffic  *traffic.Traffic
	land     *land
	meter    *measure.Meter
	auditor  *audit.Auditor // nil without Config.Check
}

// New returns a simulation at time zero. Close it when done.
func New(config Config) (*Sim, error) {
	if err := config.settleWorld(); err != nil {
		return nil, err
	}
	if config.Step == 0 {
		config.Step = ecs.Second / 2
	}
	if config.Demand == nil {
		config.Demand = &demand.Demand{}
	}
	if config.Traffic == (traffic.Config{}) {
		config.Traffic = traffic.DefaultConfig()
	}
	world, err := ecs.NewWorld(config.Step, ecs.NewWorkers(config.Workers, config.Grain))
	if err != nil {
		return nil, err
	}
	s := &Sim{world: world, network: config.Roads}
	s.origin = sync.OnceValue(func() ecs.Origin { return s.land.addTo(config.origin()) })
	world.OnRestore(s.log.Reset)
	if s.land, err = newLand(world, &config, &s.log); err != nil {
		return nil, err
	}
	if s.hazards, err = hazard.New(world, s.network, &s.log, cmp.Or(config.Hazards, hazard.DefaultConfig()), rng.Seed(config.Seed)); err != nil {
		return nil, err
	}
	s.snapshot = hazard.NewSnapshot(s.hazards)
	s.blocks = hazard.NewBlocks(s.network, s.snapshot)
	s.traffic, err = traffic.New(world, traffic.Inputs{
		Network: s.network, Demand: config.Demand, Wanderers: config.Wanderers, Config: config.Traffic, Seed: rng.Seed(config.Seed),
	}, s.hazards, s.blocks, &s.log)
	if err != nil {
		return nil, err
	}
	s.inbox = newInbox(world, s.hazards, s.land, s.newTuner())
	if s.meter, err = measure.New(world, s.network, s.traffic, &s.log, config.Probes); err != nil {
		return nil, err
	}
	if s.land.horde != nil {
		s.traffic.Obstacles().AddSource(s.land.horde.Obstruct)
	}
	s.meter.Watch(s.land.ground, s.land.horde)
	if config.Check {
		s.auditor = audit.New(world, s.network, s.traffic, s.hazards.Component, s.meter, &s.log)
		s.land.audit(world, &s.log)
	}
	return s, errors.Join(world.Schedule().Append(s.tick()...), world.Err())
}

func (c Config) origin() ecs.Origin {
	w := c.Wanderers
	return ecs.Origin{
		"seed": c.Seed, "road network": c.Roads.Fingerprint(), "demand": c.Demand.Fingerprint(),
		"number of wanderers": uint64(rng.Seed(uint64(w.Cars)).With(uint64(w.Buses)).With(uint64(w.Taxis))),
	}
}

// Close stops the workers.
func (s *Sim) Close() { s.world.Workers().Close() }

// InvariantError is what Step returns when Config.Check finds something that must never happen.
type InvariantError struct {
	Clock ecs.Clock // after the tick
	Cause error
}

// Error says when and what.
func (e *InvariantError) Error() string {
	return fmt.Sprintf("invariant broken at %v (tick %d): %v", e.Clock.Now(), e.Clock.Tick, e.Cause)
}

// Unwrap returns the cause.
func (e *InvariantError) Unwrap() error { return e.Cause }

// Step runs one tick.
func (s *Sim) Step() error {
	s.log.Reset()
	if err := errors.Join(s.world.Tick(), s.traffic.Err(), s.land.err()); err != nil || s.auditor == nil {
		return err
	}
	if err := errors.Join(s.auditor.Check(), s.land.check()); err != nil {
		return &InvariantError{s.Clock(), err}
	}
	return nil
}

// Queue has the next run of the commands system carry out a command, or says why it cannot.
func (s *Sim) Queue(c command.Command) error { return s.inbox.add(c) }

// Clock returns the time.
func (s *Sim) Clock() ecs.Clock { return s.world.Clock() }

// World returns the entities and the schedule, to read or to add to.
func (s *Sim) World() *ecs.World { return s.world }

// Roads returns the network, which is empty if the Config had none.
func (s *Sim) Roads() *roads.Network { return s.network }

// Traffic returns the vehicles' components, their routes and the signals' aspects.
func (s *Sim) Traffic() *traffic.Traffic { return s.traffic }

// Events returns the last tick's events. The next Step overwrites them.
func (s *Sim) Events() *event.Log { return &s.log }

// Metrics returns the figures so far. It visits every vehicle.
func (s *Sim) Metrics() measure.Metrics { return s.meter.Metrics() }

// RoadUse returns how a road has been used so far.
func (s *Sim) RoadUse(road roads.RoadID) measure.RoadUse { return s.meter.RoadUse(road) }

// Vehicles yields each running vehicle, in an order that is the same in every run.
func (s *Sim) Vehicles() iter.Seq[traffic.View] { return s.traffic.Vehicles() }

// Unfinished yields the account so far of each vehicle that is running or waiting to depart.
func (s *Sim) Unfinished() iter.Seq[event.Trip] { return s.traffic.Unfinished() }

// VehicleName returns a vehicle's id.
func (s *Sim) VehicleName(v components.Vehicle) string { return s.traffic.Name(v) }

// VehicleType returns a vehicle's type.
func (s *Sim) VehicleType(v components.Vehicle) *demand.VehicleType { return s.traffic.Type(v) }

// Hazards yields the hazards that there are now, in order of key.
func (s *Sim) Hazards() iter.Seq[event.Hazard] {
	now := hazard.NewSnapshot(s.hazards)
	now.Freeze()
	return slices.Values(now.Hazards())
}

// Hash returns a digest of the whole state.
func (s *Sim) Hash() uint64 { return s.world.Hash() }

// Snapshot copies the state into a buffer, for a rollback.
func (s *Sim) Snapshot(into *ecs.Snapshot) { s.world.Snapshot(into) }

// Restore rolls back, or forward, to a snapshot of this Sim or of one with the same Config.
func (s *Sim) Restore(from *ecs.Snapshot) error { return s.world.Restore(from) }

// Save writes the state.
func (s *Sim) Save(w io.Writer) error { return s.world.Save(w, s.origin()) }

// Load goes on from a save. It refuses one that is damaged, or was made with another network, demand,
// terrain, seed or step, and then leaves the Sim as it was.
func (s *Sim) Load(r io.Reader) error { return s.world.Load(r, s.origin()) }
