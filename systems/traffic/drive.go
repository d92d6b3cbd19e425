package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// driving is the system that moves every vehicle. It reads the aspects and the blocks, and writes
// the fleet. A tick has three stages:
//
//  1. Decide, in parallel: each vehicle picks its speed from where the others were, and notes its
//     errands. It writes to no other vehicle.
//  2. Move, in parallel: each vehicle advances, with its claims.
//  3. Commit, in lane order: the errands are run, each checked against those before it, so that two
//     vehicles never take one gap.
type driving struct {
	*fleet
	aspects   []roads.Aspect
	junctions *junctions
	changer   *laneChanger
	stops     *stops

	parts              []part
	large              bool // the fleet has outgrown the processor's cache
	active             int  // parts in use this tick
	decideJob, moveJob func(part int)
}

// errand is something that a vehicle needs done in the commit stage.
type errand uint8

const (
	toPass     errand = iota // a lane's end, or its goal
	toRelease                // a claim that its tail has left
	toServe                  // its stop
	toChange                 // lanes
	toWithdraw               // from its grant
	toRequest                // a grant
	errandKinds
)

// part is one worker's share of the lanes, and what came of it.
type part struct {
	first, end int
	errands    [errandKinds][]spot
	overlaps   []overlap
	moves      []move
	claimMoves []claimMove
	_          [64]byte // keeps workers out of each other's cache lines
}

type overlap struct {
	spot
	other ecs.Entity
}

func (p *part) note(kind errand, s spot) { p.errands[kind] = append(p.errands[kind], s) }

func newDriving(f *fleet, aspects []roads.Aspect, j *junctions, changer *laneChanger, s *stops) *driving {
	d := &driving{fleet: f, aspects: aspects, junctions: j, changer: changer, stops: s}
	d.parts = make([]part, f.world.Workers().MaxParts())
	d.decideJob = func(i int) { d.decideInBatches(&d.parts[i]) }
	d.moveJob = func(i int) { d.move(&d.parts[i]) }
	return d
}

func (d *driving) run() {
	if d.cars.Total() > 0 {
		d.large = d.cars.Total() > cachedVehicles
		d.log.Reserve(d.cars.Total())
		d.divide()
		d.world.Workers().Run(d.active, d.decideJob)
		if d.large {
			d.motions.Warm()
		}
		d.world.Workers().Run(d.active, d.moveJob)
		d.commit()
	}
	d.stops.unpark()
}

// divide shares out the lanes, and empties the parts' buffers. Those have room for as many errands
// as a busy tick brings, so that they do not go on growing one record at a time.
func (d *driving) divide() {
	d.active = d.world.Workers().Parts(d.cars.Total())
	share := d.cars.Total()/d.active + 64
	for i := range d.active {
		p := &d.parts[i]
		p.first, p.end = i*len(d.lanes)/d.active, (i+1)*len(d.lanes)/d.active
		for kind := range p.errands {
			p.errands[kind] = emptied(p.errands[kind], share/2)
		}
		p.moves, p.claimMoves, p.overlaps = emptied(p.moves, share), emptied(p.claimMoves, share), p.overlaps[:0]
	}
}

// emptied returns an empty buffer with room for a number of items, and to spare.
func emptied[T any](buffer []T, room int) []T {
	if cap(buffer) < room {
		return make([]T, 0, 2*room)
	}
	return buffer[:0]
}

func (d *driving) commit() {
	parts := d.parts[:d.active]
	for i := range parts {
		for _, o := range parts[i].overlaps {
			d.reportOverlap(o)
		}
	}
	d.each(toPass, d.pass)
	d.each(toRelease, d.releaseCleared)
	d.each(toServe, d.stops.serve)
	d.each(toChange, d.changer.change)
	// From the back, since a vehicle cannot withdraw before those who were let through behind it.
	for i := len(parts) - 1; i >= 0; i-- {
		spots := parts[i].errands[toWithdraw]
		for j := len(spots) - 1; j >= 0; j-- {
			if c, at := d.find(spots[j]); c != nil {
				d.junctions.withdraw(c, at)
			}
		}
	}
	for i := range parts {
		for batch := range slices.Chunk(parts[i].errands[toRequest], errandBatch) {
			d.warm(toRequest, batch)
			for _, s := range batch {
				d.junctions.enqueue(s)
			}
		}
	}
	d.junctions.answerQueued()
}

func (d *driving) each(kind errand, do func(*car, spot)) {
	for i := range d.active {
		for batch := range slices.Chunk(d.parts[i].errands[kind], errandBatch) {
			d.warm(kind, batch)
			for _, s := range batch {
				if c, at := d.find(s); c != nil {
					do(c, at)
				}
			}
		}
	}
}
