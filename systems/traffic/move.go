package traffic

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/roads"
)

// move is where a vehicle will be when the decide stage is over, and claimMove the same for a claim.
type move struct {
	car    *car
	entity ecs.Entity
	to     components.Motion
}

type claimMove struct {
	claim        *claim
	front, speed float32
}

// move makes the moves that a part has decided on.
func (d *driving) move(p *part) {
	for _, m := range p.moves {
		m.car.Offset, m.car.Speed = m.to.Offset, m.to.Speed
		*d.motions.Of(m.entity) = m.to
	}
	for _, m := range p.claimMoves {
		m.claim.Front, m.claim.Speed = m.front, m.speed
	}
}

func (c *car) arrived() bool { return c.State&(arriving|granted) == arriving && c.Offset >= c.Goal }

// pass moves a vehicle onto the lane that its front has reached, and ends its trip if that is over.
func (d *driving) pass(c *car, at spot) {
	lane, before := at.lane, c.Offset
	for c.is(granted) && c.Offset > d.lanes[lane].Length {
		lane = d.cross(c, lane)
	}
	if c.arrived() {
		done, outcome := d.lift(at), event.Arrived
		if d.journeys.Of(done.Entity).Wanders {
			outcome = event.Recycled
		}
		done.Offset = done.Goal
		d.finish(&done, lane, outcome, d.world.Clock().End())
		return
	}
	if c.Offset != before {
		moved := d.lift(at)
		d.put(&moved, lane)
		d.publish(&moved, lane)
	}
}

// releaseCleared gives up the claims that a vehicle's tail has left.
func (d *driving) releaseCleared(c *car, _ spot) {
	for c.Held != roads.NoLane {
		if k := d.claimOf(c, c.Held); !k.Landed || k.tail() < d.lanes[k.Link].Length {
			break
		}
		c.Held = d.release(c, c.Held)
	}
}

// cross takes a vehicle's front off the end of a lane, and returns the lane that it comes onto.
func (d *driving) cross(c *car, lane roads.LaneID) roads.LaneID {
	length := d.lanes[lane].Length
	journey, trail := d.journeys.Of(c.Entity), d.trails.Of(c.Entity)
	journey.Distance += float64(length)
	journey.Earned += d.freeTime(c, lane, length)
	copy(trail.Lanes[1:], trail.Lanes[:])
	trail.Lanes[0] = lane
	c.Offset -= length

	k := d.claimOf(c, c.Held)
	for k.Landed {
		k = d.claimOf(c, k.Onward)
	}
	if !k.Entered {
		k.Entered = true
		d.log.Exits = append(d.log.Exits, d.passage(c, lane))
		return k.Link
	}
	k.Landed = true
	c.set(granted, k.Onward != roads.NoLane)
	journey.Leg++
	if p := d.junctions.planner; p.troubles.any() {
		p.noteReturn(c, d.lanes[k.To].Road)
	}
	d.log.Entries = append(d.log.Entries, d.passage(c, k.To))
	return k.To
}

// reportOverlap logs a collision when a vehicle comes to touch another, once for as long as it does.
func (d *driving) reportOverlap(o overlap) {
	c, _ := d.find(o.spot)
	if o.other != 0 && !c.is(touching) {
		d.log.Collisions = append(d.log.Collisions,
			event.Collision{Vehicle: *d.vehicles.Of(c.Entity), Other: *d.vehicles.Of(o.other), Lane: o.lane})
	}
	c.set(touching, o.other != 0)
}
