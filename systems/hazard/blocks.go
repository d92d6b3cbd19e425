package hazard

import (
	"cmp"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Block is the interval of a lane in which a vehicle would touch a hazard.
type Block struct {
	Lane     roads.LaneID
	From, To float32
	Allow    roads.Access // the classes that it does not stop
	Physical bool
	Burning  bool
}

// Blocks maps the snapshot onto lanes. It is a cache of the snapshot and the network.
type Blocks struct {
	network  *roads.Network
	snapshot *Snapshot
	revision int
	mapped   []Mapped // in the snapshot's order
	blocks   []Block  // by lane, then From
	onLane   []blockRange
	standoff float32 // m
	waving   bool
}

// Mapped is a hazard with the intervals that it covers. Those of a soft hazard block no lane.
type Mapped struct {
	event.Hazard
	Blocks []Block
}

type blockRange struct{ start, end int32 }

// NewBlocks returns a mapping with nothing in it.
func NewBlocks(network *roads.Network, snapshot *Snapshot) *Blocks {
	return &Blocks{
		network: network, snapshot: snapshot, onLane: make([]blockRange, len(network.Lanes)),
		standoff: float32(snapshot.hazards.config.FireStandoff),
	}
}

// Hazards returns the snapshot's hazards, in order of key.
func (b *Blocks) Hazards() []Mapped { return b.mapped }

// Any reports whether any lane is blocked.
func (b *Blocks) Any() bool { return len(b.blocks) > 0 }

// On returns a lane's blocks, in order of where they start.
func (b *Blocks) On(lane roads.LaneID) []Block {
	if len(b.blocks) == 0 {
		return nil
	}
	return b.blocks[b.onLane[lane].start:b.onLane[lane].end]
}

// Map is the interval mapping system. It redoes the geometry of changed hazards only.
func (b *Blocks) Map() {
	if b.revision == b.snapshot.revision {
		return
	}
	b.revision = b.snapshot.revision
	for _, block := range b.blocks {
		b.onLane[block.Lane] = blockRange{}
	}
	old := b.mapped
	b.mapped, b.blocks = make([]Mapped, 0, len(b.snapshot.byKey)), b.blocks[:0]
	for _, hazard := range b.snapshot.byKey {
		for len(old) > 0 && old[0].Key < hazard.Key {
			old = old[1:]
		}
		if len(old) > 0 && old[0].Key == hazard.Key && sameCover(&old[0].Hazard.Hazard, &hazard.Hazard) {
			b.mapped = append(b.mapped, Mapped{hazard, old[0].Blocks})
		} else {
			b.mapped = append(b.mapped, Mapped{hazard, Cover(b.network, &hazard.Hazard)})
		}
		covered := b.mapped[len(b.mapped)-1].Blocks
		if hazard.Kind == components.Fire {
			b.appendCordons(covered)
		}
		if !hazard.Kind.Soft() {
			b.blocks = append(b.blocks, covered...)
		}
	}
	slices.SortStableFunc(b.blocks, func(x, y Block) int { return cmp.Or(cmp.Compare(x.Lane, y.Lane), cmp.Compare(x.From, y.From)) })
	for i, block := range b.blocks {
		if i == 0 || b.blocks[i-1].Lane != block.Lane {
			b.onLane[block.Lane].start = int32(i)
		}
		b.onLane[block.Lane].end = int32(i + 1)
	}
	b.police()
}

func sameCover(a, b *components.Hazard) bool {
	return a.Footprint == b.Footprint && a.Kind == b.Kind && admitted(a) == admitted(b)
}

// Cover returns the intervals of lanes and connectors that a hazard blocks.
func Cover(network *roads.Network, hazard *components.Hazard) []Block {
	if hazard.Kind == components.Casualty {
		return nil
	}
	footprint := &hazard.Footprint
	block := Block{
		Lane: footprint.Lane, From: footprint.From, To: footprint.To,
		Allow: admitted(hazard), Physical: hazard.Kind.Physical(), Burning: hazard.Kind == components.Fire,
	}
	if footprint.Lane != roads.NoLane {
		return []Block{block}
	}
	var blocks []Block
	for _, lane := range network.AppendNear(nil, footprint.Box.Bounds().Grow(footprint.Radius)) {
		shape, start := network.Shape(lane), 0.0
		for i := range len(shape) - 1 {
			length := shape[i].XY().Dist(shape[i+1].XY())
			if from, to, ok := covered(footprint, shape[i], shape[i+1], network.HalfSweep(lane)); ok {
				block.Lane, block.From = lane, 0
				if along := geom.MulAdd(from, length, start); along > 0 {
					block.From = network.OffsetAt(lane, along)
				}
				block.To = network.OffsetAt(lane, geom.MulAdd(to, length, start))
				blocks = appendJoined(blocks, block)
			}
			start += length
		}
	}
	return blocks
}

// appendJoined adds a block, or lengthens the last if they all but touch, as they do round a bend.
func appendJoined(blocks []Block, block Block) []Block {
	const negligible = 1 // m
	if last := len(blocks) - 1; last >= 0 && blocks[last].Lane == block.Lane && block.From <= blocks[last].To+negligible {
		blocks[last].To = block.To
		return blocks
	}
	return append(blocks, block)
}

// covered returns the fractions of the way from a to b between which a vehicle touches a footprint.
func covered(footprint *components.Footprint, a, b geom.Vec3, halfWidth float64) (from, to float64, ok bool) {
	segment := geom.Segment{A: a.XY(), B: b.XY()}
	switch {
	case footprint.Radius > 0:
		from, to, ok = segment.InDisc(footprint.Box.Centre, footprint.Radius+halfWidth)
	case segment.A == segment.B:
		point := geom.Box{Centre: segment.A, Axis: footprint.Box.Axis, HalfWidth: halfWidth}
		from, to, ok = 0, 1, footprint.Box.Overlaps(point)
	default:
		from, to, ok = footprint.Box.Swept(segment, halfWidth)
	}
	if !ok || a.Z == b.Z {
		return from, to, ok && sameLevel(a.Z, footprint.Z)
	}
	// On a slope, only where it is near the footprint's height.
	below, above := (footprint.Z-roads.Headroom-a.Z)/(b.Z-a.Z), (footprint.Z+roads.Headroom-a.Z)/(b.Z-a.Z)
	from, to = max(from, min(below, above)), min(to, max(below, above))
	return from, to, from <= to
}

func sameLevel(a, b float64) bool { return math.Abs(a-b) < roads.Headroom }
