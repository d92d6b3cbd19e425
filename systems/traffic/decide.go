package traffic

import (
	"math"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// decide picks the speed of each vehicle on a part's lanes, and notes its errands.
func (d *driving) decide(p *part) {
	clock := d.world.Clock()
	for id, cars := range d.cars.Between(p.first, p.end) {
		laneID := roads.LaneID(id)
		lane := &d.lanes[id]
		for i := range cars {
			c, at := &cars[i], spot{cars[i].Entity, laneID, int32(i)}
			driver := &d.drivers[c.Type]
			var v view
			d.look(&v, cars, at)

			cruise := driver.cruise(lane.Speed, c.Factor)
			c.NextSpeed = driver.next(c.Speed, min(cruise, v.wanted, c.Ease), v.safe, dawdling(c, clock.Now()))

			if v.overlap != 0 || c.is(touching) {
				p.overlaps = append(p.overlaps, overlap{at, v.overlap})
			}
			if v.withdraw {
				p.note(toWithdraw, at)
			}
			if c.Link != roads.NoLane {
				if v.toGoal-geom.Mul(c.NextSpeed, driver.dt) < driver.askingDistance(c.NextSpeed, cruise) && d.mayAsk(cars, i) {
					p.note(toRequest, at)
				}
			} else if c.is(stopping) && c.NextSpeed < standing && !c.is(granted) {
				p.note(toServe, at)
			}
			if lane.LaneCount > 1 && c.Held == roads.NoLane && d.changer.wishes(cars, at, clock.Tick) {
				p.note(toChange, at)
			}
		}
	}
}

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

// tally counts a tick at the vehicle's speed towards its waiting.
func (c *car) tally() {
	if c.Speed >= standing || c.is(dwelling) {
		c.Stood = 0
		return
	}
	c.Waited++
	if c.Stood < math.MaxUint16 {
		c.Stood++
	}
}
