package nav

import (
	"image"
	"slices"
)

// suspect notes that the parts and links of some blocks may have changed.
func (f *flood) suspect(area image.Rectangle) {
	for block := range pointsOf(area.Intersect(f.wet.Inset(-1))) {
		for n := f.first(block); n < f.layers*f.count; n += f.count {
			if f.levels[n] != 0 || f.cells[n] != 0 {
				f.suspects = append(f.suspects, n)
			}
		}
	}
}

// repair makes the levels what a fresh flood would give. It shows a visitor each node whose level may
// have changed.
func (f *flood) repair(visit func(node)) {
	f.undermine()
	f.visited += len(f.unsure)
	f.seeds = f.seeds[:0]
	for _, n := range f.unsure {
		visit(n)
		if f.levels[n] = max(f.levels[n], f.inflow(n)); f.levels[n] > 0 {
			f.seeds = append(f.seeds, f.seedOf(n))
		}
	}
	slices.Sort(f.seeds)
	f.seeds = slices.Compact(f.seeds)
	f.spread(visit)
}

// undermine drains each suspect that no neighbour holds up any more, and then whatever that one held
// up. A real way backs every level that is left, so spreading can only improve it.
func (f *flood) undermine() {
	var buffer [maxLinks]link
	f.unsure = append(f.unsure[:0], f.suspects...)
	for len(f.suspects) > 0 {
		n := f.suspects[len(f.suspects)-1]
		f.suspects = f.suspects[:len(f.suspects)-1]
		level := f.levels[n]
		if level == 0 || n == f.source {
			continue
		}
		if f.visited++; f.inflow(n) >= level {
			continue
		}
		f.levels[n], f.unsure = 0, append(f.unsure, n)
		for _, way := range f.appendLinks(buffer[:0], n) {
			if f.levels[way.to] <= level-way.heading.blockCost() {
				f.suspects = append(f.suspects, way.to)
			}
		}
	}
}

// inflow returns the highest level that any of a node's links gives it.
func (f *flood) inflow(n node) (level int32) {
	var buffer [maxLinks]link
	for _, way := range f.appendLinks(buffer[:0], n) {
		level = max(level, f.levels[way.to]-way.heading.blockCost())
	}
	return level
}
