package traffic

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// queues is the system that makes hazards of the queues that other hazards hold up, and of those that
// these hold up in turn. Since it only follows such chains, a queue for a red light, a bus stop or a
// siren never counts. It reads the fleet and the troubles, and writes hazards.
type queues struct {
	*fleet
	troubles *troubles
	hazards  *hazard.Hazards
	confirm  uint32 // ticks
	found    []queue
}

// queue is the vehicles that stand on a lane from one of them back.
type queue struct {
	lane    roads.LaneID
	head    int
	renewed bool
}

const queuePeriod = ecs.Second

func (q *queues) run() {
	clock := q.world.Clock()
	if !q.troubles.any() || !clock.Every(queuePeriod) {
		return
	}
	q.found, q.confirm = q.found[:0], uint32(q.ticks(q.troubles.config.QueueConfirm))
	for i := range q.blocks.Hazards() {
		if mapped := &q.blocks.Hazards()[i]; mapped.Kind != components.Queue {
			for _, block := range mapped.Blocks {
				q.findBehind(block)
			}
		}
	}
	for i := range q.troubles.list {
		if t := &q.troubles.list[i]; t.Exit == roads.NoRoad && (t.Shut != 0 || t.Queued) {
			for index := range int(q.network.Roads[t.Road].LaneCount) {
				q.findBefore(q.network.Roads[t.Road].Lane(index), 0)
			}
		}
	}
	slices.SortFunc(q.found, func(a, b queue) int { return cmp.Or(cmp.Compare(a.lane, b.lane), cmp.Compare(a.head, b.head)) })
	q.found = slices.CompactFunc(q.found, func(a, b queue) bool { return a.lane == b.lane })
	q.publish(clock)
}

// findBehind notes the queue that stands behind a block, or in a soft one.
func (q *queues) findBehind(block hazard.Block) {
	if q.lanes[block.Lane].Connector() {
		q.findRefused(block.Lane)
		return
	}
	cars := q.on(block.Lane)
	if head := place(cars, block.To); head < len(cars) && cars[head].Offset > block.From-slalom && cars[head].Why != bySignal {
		q.confirmed(block.Lane, head)
	}
}

// findBefore notes the queues that wait for room on a lane, across the short roads that lead to it.
func (q *queues) findBefore(lane roads.LaneID, depth int) {
	const deepest = 3
	for _, link := range q.network.Feeders(lane) {
		q.findRefused(link)
		if from := q.network.Links[link].From; depth < deepest && len(q.on(from)) == 0 && q.network.Roads[q.lanes[from].Road].Short() {
			q.findBefore(from, depth+1)
		}
	}
}

func (q *queues) findRefused(link roads.LaneID) {
	from := q.network.Links[link].From
	if cars := q.on(from); len(cars) > 0 && cars[0].Link == link && (cars[0].Why == byRoom || cars[0].Why == byHazard) && uint32(cars[0].Refused) >= q.confirm {
		q.confirmed(from, 0)
	}
}

func (q *queues) confirmed(lane roads.LaneID, head int) {
	if q.on(lane)[head].stood(q.world.Clock().Tick+1) >= q.confirm {
		q.found = append(q.found, queue{lane: lane, head: head})
	}
}

// publish renews the hazards of the queues that still stand, and begins those of new ones. The others
// run out.
func (q *queues) publish(clock ecs.Clock) {
	const lasting = 3 * queuePeriod
	for _, known := range q.hazards.Component.All() {
		if known.Kind != components.Queue {
			continue
		}
		if i, ok := slices.BinarySearchFunc(q.found, known.Footprint.Lane, func(a queue, lane roads.LaneID) int { return cmp.Compare(a.lane, lane) }); ok {
			known.Footprint, known.Severity = q.measure(q.found[i])
			known.Until, q.found[i].renewed = clock.Now()+lasting, true
		}
	}
	for _, found := range q.found {
		if !found.renewed {
			begun := components.Hazard{Kind: components.Queue, Cause: rng.Name("queue").With(uint64(found.lane))}
			begun.Footprint, begun.Severity = q.measure(found)
			q.hazards.Begin(begun, lasting)
		}
	}
}

// measure returns where a queue stands, and as its severity how long one who joined it might wait.
func (q *queues) measure(found queue) (components.Footprint, float32) {
	const headway = 2 // s
	clock, cars := q.world.Clock(), q.on(found.lane)[found.head:]
	count := 1
	for count < len(cars) && cars[count].StillSince != 0 {
		count++
	}
	wait := (ecs.Time(cars[0].stood(clock.Tick+1))*clock.Step + ecs.Time(count)*headway*ecs.Second).Seconds()
	from, to := max(cars[count-1].tail(), 0), cars[0].Offset
	at, axis := q.network.PointAt(found.lane, to)
	box := geom.Box{Centre: at.XY(), Axis: axis, HalfWidth: geom.Mul(float64(q.network.Width(found.lane)), 0.5)}
	return components.Footprint{Box: box, Z: at.Z, Lane: found.lane, From: from, To: to}, float32(min(wait/queueToll, 1))
}
