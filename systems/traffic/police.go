package traffic

import (
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// police is the system that waves long-waiting vehicles through closures. It reads the blocks, and
// writes the fleet.
//
// Each driver has a twin, further on in the table, who crawls and whom such closures admit. A vehicle
// is waved on by giving it the twin, so driving itself need not ask who has been.
type police struct {
	*fleet
	after uint32 // ticks standing
	waved int32  // vehicles that had a twin at the last round
}

const policePeriod = ecs.Second

func newPolice(f *fleet, config hazard.Config) *police {
	for _, twin := range f.drivers {
		twin.class, twin.maxSpeed = twin.class|hazard.Waved, min(twin.maxSpeed, float32(config.WaveSpeed))
		f.drivers = append(f.drivers, twin)
	}
	p := &police{fleet: f, after: uint32(f.ticks(config.WaveAfter))}
	ecs.KeepValue(f.world, "traffic.waved", &p.waved)
	return p
}

// ownType returns a vehicle's type, whether or not it is being waved on.
func (f *fleet) ownType(c *car) demand.TypeID {
	if int(c.Type) >= len(f.types) {
		return c.Type - demand.TypeID(len(f.types))
	}
	return c.Type
}

func (p *police) run() {
	clock := p.world.Clock()
	if p.waved == 0 && !p.blocks.Waving() || !clock.Every(policePeriod) {
		return
	}
	p.waved = 0
	for c, lane := range p.all() {
		own := p.ownType(c)
		due := c.Type != own || c.stood(clock.Tick) >= p.after
		if c.Type = own; due && p.facesClosure(c, lane) {
			c.Type += demand.TypeID(len(p.types))
			p.waved++
		}
	}
}

// facesClosure reports whether a vehicle is in a closure that waves through, or has one ahead before
// the next place where it could wait.
func (p *police) facesClosure(c *car, lane roads.LaneID) bool {
	class := p.drivers[c.Type].class
	waves := func(lane roads.LaneID, beyond float32) bool {
		return slices.ContainsFunc(p.blocks.On(lane), func(b hazard.Block) bool {
			return b.To > beyond && b.Allow.Admits(hazard.Waved) && !b.Allow.Admits(class)
		})
	}
	if waves(lane, c.tail()) {
		return true
	}
	for k := range p.chain(c) {
		if !k.Landed && (waves(k.Link, -1) || waves(k.To, -1)) {
			return true
		}
	}
	journey := p.journeys.Of(c.Entity)
	route := p.routes.Get(journey.Route)[journey.Reach:]
	for i := 1; i < len(route) && (i == 1 || p.network.Roads[route[i-1]].Short()); i++ {
		for _, hop := range p.network.Hops(route[i-1]) {
			if hop.To == route[i] && (waves(hop.Link, -1) || waves(p.lanes[hop.Link].Next, -1)) {
				return true
			}
		}
	}
	return false
}
