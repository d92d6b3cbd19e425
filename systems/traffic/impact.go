package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
)

// impact is the system that wrecks the vehicles that a hazard lands on. It reads the tick's new
// hazards, and writes the fleet.
func (f *fleet) impact() {
	var hit []ecs.Entity
	for i := range f.log.HazardsBegun {
		if begun := &f.log.HazardsBegun[i].Hazard; begun.Kind.Physical() {
			for _, block := range hazard.Cover(f.network, begun) {
				hit = f.appendTouching(hit, block)
			}
		}
	}
	for _, e := range hit {
		if c, at := f.locate(e); c != nil {
			wrecked := f.lift(at)
			f.finish(&wrecked, at.lane, event.Wrecked, f.world.Clock().End())
		}
	}
}

// appendTouching appends the vehicles that have any part of their bodies in a block.
func (f *fleet) appendTouching(hit []ecs.Entity, block hazard.Block) []ecs.Entity {
	touches := func(e ecs.Entity, front, length float32) {
		if front > block.From && front-length < block.To {
			hit = append(hit, e)
		}
	}
	for _, c := range f.on(block.Lane) {
		touches(c.Entity, c.Offset, c.Length)
	}
	for _, k := range f.claimsAt(block.Lane) {
		switch {
		case k.Link == block.Lane:
			touches(k.Entity, k.Front, k.Length)
		case k.From == block.Lane:
			touches(k.Entity, k.Front+f.lanes[k.From].Length, k.Length)
		}
	}
	return hit
}
