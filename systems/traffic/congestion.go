package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
)

// congestion is the system that keeps a running mean of each road's speed, for routing. It reads the
// vehicles' speeds. It leaves out the roads that have troubles, which each driver has to learn of.
type congestion struct {
	fleet    *fleet
	troubles *troubles
	weight   float32   // of the newest sample; zero if it is turned off
	lost     []float32 // by road: the share of its limit by which traffic has been slower
	delays   []float32 // a cache of lost, in seconds
}

const congestionPeriod = 5 * ecs.Second

func newCongestion(f *fleet, t *troubles, config *Config) *congestion {
	c := &congestion{fleet: f, troubles: t, lost: make([]float32, len(f.network.Roads)), delays: make([]float32, len(f.network.Roads))}
	f.tuned(func() {
		if c.weight = 0; config.CongestionMemory > 0 {
			c.weight = float32(min(congestionPeriod.Seconds()/config.CongestionMemory, 1))
		}
	})
	ecs.KeepArray(f.world, "traffic.congestion", c.lost)
	f.world.OnRestore(func() {
		for road := range c.lost {
			c.price(road)
		}
	})
	return c
}

func (c *congestion) run() {
	f := c.fleet
	if c.weight == 0 || !f.world.Clock().Every(congestionPeriod) {
		return
	}
	f.warmCars()
	for id := range f.network.Roads {
		if c.troubles.starts[id] != 0 {
			continue
		}
		road := &f.network.Roads[id]
		count, speeds := 0, float32(0)
		for index := range int(road.LaneCount) {
			cars := f.on(road.Lane(index))
			count += len(cars)
			for i := range cars {
				speeds += cars[i].Speed
			}
		}
		lost := float32(0)
		if count > 0 {
			lost = max(1-speeds/float32(count)/road.Speed, 0)
		}
		const forgotten = 1e-4
		if c.lost[id] = geom.Lerp(c.lost[id], lost, c.weight); c.lost[id] < forgotten {
			c.lost[id] = 0
		}
		c.price(id)
	}
}

func (c *congestion) price(id int) {
	const worst = 0.98 // so that a standing road is slow, not shut
	road, lost := &c.fleet.network.Roads[id], min(c.lost[id], worst)
	c.delays[id] = geom.Mul(road.Length, lost) / geom.Mul(road.Speed, 1-lost)
}
