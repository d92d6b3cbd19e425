// Package audit verifies a simulation's invariants from outside.
//
// It reads only what any user can: components, lane shapes and hazard footprints. It knows nothing of
// the lane lists, claims, conflicts and blocks by which the systems uphold the invariants, so a fault
// in those cannot hide itself. It holds no state of the world's, and changes none.
package audit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/measure"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// slack is the metres that rounding may account for.
const slack = 0.05

// Auditor compares each tick with the one before.
type Auditor struct {
	world   *ecs.World
	network *roads.Network
	traffic *traffic.Traffic
	hazards *ecs.Component[components.Hazard]
	meter   *measure.Meter
	log     *event.Log

	before   []sighting // by entity index
	count    int        // vehicles at the last check
	watching bool       // the last check was of the tick before
	pieces   []piece
	shape    geom.Polyline
	boxes    []geom.Box
}

type sighting struct {
	entity ecs.Entity
	motion components.Motion
}

// New returns an auditor.
func New(world *ecs.World, network *roads.Network, t *traffic.Traffic, hazards *ecs.Component[components.Hazard], meter *measure.Meter, log *event.Log) *Auditor {
	a := &Auditor{world: world, network: network, traffic: t, hazards: hazards, meter: meter, log: log}
	world.OnRestore(func() {
		a.watching = false
		clear(a.before)
	})
	return a
}

// Check reports the invariants that the tick just finished has broken.
func (a *Auditor) Check() error {
	if err := a.world.FindNaN(); err != nil {
		return err
	}
	if err := a.checkMoves(); err != nil {
		return err
	}
	return errors.Join(a.checkBodies(), a.checkAccounts())
}

func (a *Auditor) name(e ecs.Entity) string { return a.traffic.Name(*a.traffic.Identities.Get(e)) }

func (a *Auditor) place(lane roads.LaneID, offset float32) string {
	name, offset := a.network.InputPlace(lane, offset)
	return fmt.Sprintf("%.2f m along lane %q", offset, name)
}

// checkAccounts verifies that every vehicle is somewhere, and that none came or went without an event.
func (a *Auditor) checkAccounts() error {
	t, count := a.meter.Metrics().Traffic, a.traffic.Motions.Count()
	expected := a.count + len(a.log.Departures)
	for _, trip := range a.log.Trips {
		if trip.Outcome != event.Unroutable {
			expected--
		}
	}
	watched := a.watching
	a.count, a.watching = count, true
	switch {
	case t.Loaded != t.Arrived+int64(count)+t.Waiting+t.Unroutable+t.Removed || t.Running != int64(count):
		return fmt.Errorf("%d vehicles were loaded, but %d arrived, %d are on the roads, %d wait, %d have no route and %d were removed",
			t.Loaded, t.Arrived, count, t.Waiting, t.Unroutable, t.Removed)
	case watched && count != expected:
		return fmt.Errorf("there are %d vehicles, but the events account for %d", count, expected)
	case len(a.log.Collisions) > 0:
		collision := a.log.Collisions[0]
		return fmt.Errorf("%q ran into the path of %q on lane %q",
			a.traffic.Name(collision.Vehicle), a.traffic.Name(collision.Other), a.network.LaneName(collision.Lane))
	}
	return nil
}

// checkMoves verifies that each vehicle is where it may be, and got there by driving.
func (a *Auditor) checkMoves() error {
	dt := float32(a.world.Clock().Step.Seconds())
	for identity, motion := range a.traffic.Motions.All() {
		e := identity.Entity
		kind := a.traffic.Type(*a.traffic.Identities.Get(e))
		if motion.Lane < 0 || int(motion.Lane) >= len(a.network.Lanes) {
			return fmt.Errorf("%q is on no lane", a.name(e))
		}
		lane := &a.network.Lanes[motion.Lane]
		if motion.Offset < 0 || motion.Offset > lane.Length || !lane.Allow.Admits(kind.Class) {
			return fmt.Errorf("%q may not be %s", a.name(e), a.place(motion.Lane, motion.Offset))
		}
		if e.Index() >= len(a.before) {
			a.before = append(a.before, make([]sighting, e.Index()+1)...)
		}
		seen := a.before[e.Index()]
		a.before[e.Index()] = sighting{e, *motion}
		if seen.entity != e {
			continue
		}
		was := seen.motion
		if motion.Speed < 0 || motion.Speed > min(geom.MulAdd(kind.Accel, dt, was.Speed), kind.MaxSpeed)+slack {
			return fmt.Errorf("%q went from %.2f to %.2f m/s", a.name(e), was.Speed, motion.Speed)
		}
		// A vehicle that begins a halt has crept for that tick, and then stands.
		const creep = 0.1 // m/s
		if !a.reaches(was.Lane, geom.MulAdd(motion.Speed, dt, was.Offset), motion, geom.MulAdd(creep, dt, slack)) {
			return fmt.Errorf("%q jumped from %s to %s at %.2f m/s",
				a.name(e), a.place(was.Lane, was.Offset), a.place(motion.Lane, motion.Offset), motion.Speed)
		}
	}
	return nil
}

// reaches reports whether an offset from the start of a lane, carried on through the lanes that follow
// it, is where a vehicle is, or in the lane beside it.
func (a *Auditor) reaches(id roads.LaneID, offset float32, to *components.Motion, within float32) bool {
	lane := &a.network.Lanes[id]
	beside := !lane.Connector() && lane.Road == a.network.Lanes[to.Lane].Road && slices.Contains([]roads.LaneID{id - 1, id + 1}, to.Lane)
	if (id == to.Lane || beside) && max(offset-to.Offset, to.Offset-offset) <= within {
		return true
	}
	if offset < lane.Length-within {
		return false
	}
	for next := lane.Next; next < lane.Next+roads.LaneID(lane.NextCount); next++ {
		if a.reaches(next, offset-lane.Length, to, within) {
			return true
		}
	}
	return false
}
