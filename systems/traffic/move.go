package traffic

import (
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// move advances each vehicle on a part's lanes at its decided speed.
func (d *driving) move(p *part) {
	dt := float32(d.world.Clock().Step.Seconds())
	for id, cars := range d.cars.Between(p.first, p.end) {
		lane := roads.LaneID(id)
		for i := range cars {
			c := &cars[i]
			still := c.Speed == 0 && c.NextSpeed == 0
			c.Speed, c.Ease = c.NextSpeed, far
			c.tally()
			if still && !c.is(arriving) {
				continue
			}
			advance := geom.Mul(c.Speed, dt)
			c.Offset += advance
			d.publish(c, lane)
			passes := c.arrived()
			for k := range d.chain(c) {
				k.Front, k.Speed = k.Front+advance, c.Speed
				passes = passes || k.Landed && k.tail() >= d.lanes[k.Link].Length
			}
			if passes || c.is(granted) && c.Offset > d.lanes[id].Length {
				p.note(toPass, spot{c.Entity, lane, int32(i)})
			}
		}
	}
}

func (c *car) arrived() bool { return c.State&(arriving|granted) == arriving && c.Offset >= c.Goal }

// pass moves a vehicle onto the lane that its front has reached, ends its trip if that is over, and
// releases the claims that its tail has left.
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
	for c.Held != roads.NoLane {
		if k := d.claimOf(c, c.Held); !k.Landed || k.tail() < d.lanes[k.Link].Length {
			break
		}
		c.Held = d.release(c, c.Held)
	}
	if c.Offset != before {
		moved := d.lift(at)
		d.put(&moved, lane)
		d.publish(&moved, lane)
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
