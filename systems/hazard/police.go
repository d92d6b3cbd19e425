package hazard

import (
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/roads"
)

// Waved is a class that a vehicle has, besides its own, while the police wave it through a closure.
const Waved roads.Access = 1 << 31

// Waving reports whether any closure would let a [Waved] vehicle through.
func (b *Blocks) Waving() bool { return b.waving }

// appendCordons adds the stretch before a fire that drivers keep out of. Like a closure, it lets in
// whoever cannot stop.
func (b *Blocks) appendCordons(fire []Block) {
	for _, block := range fire {
		if b.standoff > 0 && block.From > 0 && !b.network.Lanes[block.Lane].Connector() {
			b.blocks = append(b.blocks, Block{Lane: block.Lane, From: max(block.From-b.standoff, 0), To: block.To, Burning: true})
		}
	}
}

// police shuts to waved vehicles the closures whose lanes are obstructed, or whose streets burn.
func (b *Blocks) police() {
	b.waving = false
	for i := range b.blocks {
		block := &b.blocks[i]
		if !block.Allow.Admits(Waved) {
			continue
		}
		road := b.network.Lanes[block.Lane].Road
		if slices.ContainsFunc(b.On(block.Lane), func(other Block) bool { return other.Physical }) ||
			road != roads.NoRoad && (b.burns(road) || b.burns(b.network.Roads[road].Opposite)) {
			block.Allow &^= Waved
		} else {
			b.waving = true
		}
	}
}

func (b *Blocks) burns(id roads.RoadID) bool {
	for i := 0; id != roads.NoRoad && i < int(b.network.Roads[id].LaneCount); i++ {
		if slices.ContainsFunc(b.On(b.network.Roads[id].Lane(i)), func(block Block) bool { return block.Burning }) {
			return true
		}
	}
	return false
}

// admitted returns the classes that a hazard does not stop.
func admitted(hazard *components.Hazard) roads.Access {
	if hazard.WaveThrough {
		return hazard.Allow&roads.Everyone | Waved
	}
	return hazard.Allow & roads.Everyone
}
