package traffic

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// decide picks the speed of each vehicle on some lanes, and notes its moves and errands in a part.
func (d *driving) decide(p *part, first, end int) {
	clock, hazards := d.world.Clock(), d.blocks.Any()
	for id, cars := range d.cars.Between(first, end) {
		lane := &d.lanes[id]
		turn := uint32(clock.Tick) + uint32(id)
		due := lane.LaneCount > 1 && turn%d.changer.interval == 0
		for i := range cars {
			c, at := &cars[i], spot{cars[i].Entity, roads.LaneID(id), int32(i)}
			looking := due
			if !d.atRest(cars, i) {
				d.steer(p, cars, at, clock)
			} else if due {
				looking = turn%(queueLooks*d.changer.interval) == 0
			}
			mayWish := looking || lane.LaneCount > 1 && (hazards || c.Best>>lane.Index&1 == 0 || c.is(merging))
			if mayWish && c.Held == roads.NoLane && d.changer.wishes(c, at, looking) {
				p.note(toChange, at)
			}
		}
	}
}

// queueLooks is how many times less often a driver who stands in a queue looks for a better lane.
const queueLooks = 3

// atRest reports whether a vehicle is standing right behind a standing one, or at a red light, with
// nothing else on its mind. Half the vehicles of a city are, and steering them would change nothing.
func (d *driving) atRest(cars []car, i int) bool {
	c := &cars[i]
	if c.Speed != 0 || c.State != 0 || c.StillSince == 0 || c.Ease != far {
		return false
	}
	if i == 0 {
		return c.Why == bySignal && c.Goal-c.Offset < d.drivers[c.Type].pulledUp && c.Link != roads.NoLane && !d.aspects[c.Link].Open()
	}
	space := cars[i-1].tail() - c.Offset
	return cars[i-1].Speed == 0 && space >= 0 && space < d.drivers[c.Type].closedUp
}

// steer picks one vehicle's speed, and notes what follows from it.
func (d *driving) steer(p *part, cars []car, at spot, clock ecs.Clock) {
	c := &cars[at.index]
	driver, lane := &d.drivers[c.Type], &d.lanes[at.lane]
	var v view
	d.look(&v, cars, at)
	cruise := driver.cruise(lane.Speed, c.Factor)
	fastest := c.Speed + driver.speedUp
	near := v.toGoal < 2*v.sight && v.toGoal-geom.Mul(fastest, driver.dt) < driver.askingDistance(min(fastest, max(cruise, c.Speed)), cruise)
	speed := driver.next(c, min(cruise, v.wanted, c.Ease), v.safe, clock.Now())
	advance := geom.Mul(speed, driver.dt)

	if speed != 0 || c.Speed != 0 || c.is(arriving) {
		p.moves = append(p.moves, move{c, c.Entity, components.Motion{Lane: at.lane, Offset: c.Offset + advance, Speed: speed}})
		clears := false
		for k := range d.chain(c) {
			front := k.Front + advance
			p.claimMoves = append(p.claimMoves, claimMove{k, front, speed})
			clears = clears || k.Link == c.Held && front-k.Length >= d.lanes[k.Link].Length
		}
		if c.is(granted) && c.Offset+advance > lane.Length || c.is(arriving) && advance >= v.toGoal-tolerance {
			p.note(toPass, at)
		}
		if clears {
			p.note(toRelease, at)
		}
	}
	if v.overlap != 0 || c.is(touching) {
		p.overlaps = append(p.overlaps, overlap{at, v.overlap})
	}
	if v.withdraw {
		p.note(toWithdraw, at)
	}
	if c.Link != roads.NoLane {
		if (near || c.is(zipping) && v.toGoal < zipDistance) && d.mayAsk(cars, int(at.index)) {
			p.note(toRequest, at)
		}
	} else if c.is(stopping) && speed < standing && !c.is(granted) {
		p.note(toServe, at)
	}
	c.Ease = far
	c.noteStill(speed < standing && !c.is(dwelling), clock.Tick)
}

// zipDistance is the metres before a zipper at which drivers settle their order.
const zipDistance = 40

// dawdling returns a number from 0 to 1 that a vehicle draws afresh each period, at a moment of its own.
func dawdling(c *car, now ecs.Time) float32 {
	const period = uint64(dawdlePeriod * float64(ecs.Second))
	return rng.Key(c.Noise).With((uint64(now) + uint64(c.Noise)) / period).Float32()
}

// askingDistance returns how far before a stop line a vehicle asks to cross it: a little before it
// would have to ease off.
func (d *driver) askingDistance(speed, cruise float32) float32 {
	const early, least = 0.4, 1 // s, m
	speed = max(speed, min(speed+d.speedUp, cruise))
	return d.stopping(speed) + geom.MulAdd(speed, early, least)
}

// mayAsk weeds out the requests that are sure to fail, and leaves the signal's refusal in the car.
func (d *driving) mayAsk(cars []car, i int) bool {
	c := &cars[i]
	if !c.is(inside) && !d.aspects[c.Link].Open() {
		c.Why = bySignal
		return false
	}
	if c.Why == bySignal {
		c.Why = unrefused
	}
	return c.Ease == far && (i == 0 || cars[i-1].is(granted|arriving))
}
