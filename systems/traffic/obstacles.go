package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/obstacle"
	"github.com/aftermath/aftermath/world/roads"
)

// obstacleMargin is the metres that a vehicle stops short of an obstacle's mark.
const obstacleMargin = 1

// Obstacles returns the map of what drivers brake for besides each other and hazards.
func (t *Traffic) Obstacles() *obstacle.Map { return t.fleet.obstacles }

// lookForObstacles stops a vehicle short of the marks on its way, as far as it has been let through.
func (d *driving) lookForObstacles(v *view, c *car, lane roads.LaneID) {
	// Rather than stand in a junction for what is in it or just beyond, it gives up its grant.
	var first *claim
	if c.is(granted) {
		for k := range d.chain(c) {
			if k.Landed {
				continue
			}
			if first == nil {
				first = k
			}
			if !k.Entered {
				d.brakeForMarks(v, c, k.Link, -k.Front)
			}
			if !k.waitsInside() {
				d.brakeForMarks(v, c, k.To, d.lanes[k.Link].Length-k.Front)
			}
		}
	}
	d.brakeForMarks(v, c, lane, -c.Offset)
	if first != nil && first.Opens && !first.Entered && d.obstructed(c, first.Link, -first.Front, obstacle.Taken) {
		v.withdraw = v.withdraw || d.drivers[c.Type].canStop(c.Speed, -first.Front)
	}
}

// brakeForMarks looks along a lane that starts a distance ahead, which is negative for the vehicle's own.
func (d *driving) brakeForMarks(v *view, c *car, lane roads.LaneID, distance float32) {
	driver, from, to := &d.drivers[c.Type], -distance, v.sight+obstacleMargin-distance
	if at, found := d.obstacles.First(obstacle.Taken, lane, from, to); found {
		v.limit(driver.stop(distance+at-obstacleMargin), 0)
	}
	if at, found := d.obstacles.Next(obstacle.Wanted, lane, from, to); found && !d.lanes[lane].Connector() && driver.canStop(c.Speed, distance+at) {
		v.limit(max(driver.stop(distance+at-obstacleMargin), c.Speed-driver.slowBy), 0)
	}
}

// obstructed reports whether marks lie between a vehicle and a connector that starts a distance ahead, on
// that, or where the vehicle would come to stand beyond it.
func (f *fleet) obstructed(c *car, link roads.LaneID, distance float32, holds obstacle.Hold) bool {
	from := f.network.Links[link].From
	return f.obstacles.Holds(holds&obstacle.Taken, from, f.lanes[from].Length-distance, far) || f.obstacles.Holds(holds, link, -distance, far) ||
		f.obstacles.Holds(holds, f.lanes[link].Next, 0, c.Length+obstacleMargin)
}

// clearOfObstacles reports whether a vehicle on a lane would be on no mark, and able to stop for the next.
func (f *fleet) clearOfObstacles(c *car, lane roads.LaneID) bool {
	return !f.obstacles.Holds(obstacle.Taken, lane, c.tail(), c.Offset+f.drivers[c.Type].stopping(c.Speed)+obstacleMargin)
}

// Vacant reports whether some stretches may be taken now: no vehicle is on them, and each that is coming
// can stop short by ordinary braking.
func (t *Traffic) Vacant(stretches []obstacle.Stretch) bool { return t.fleet.vacant(stretches, 0) }

// vacant is [Traffic.Vacant] but for one vehicle.
func (f *fleet) vacant(stretches []obstacle.Stretch, except ecs.Entity) bool {
	for _, s := range stretches {
		if !f.vacantOn(s.Lane, s.From-obstacle.Grain, s.To+obstacle.Grain, except) {
			return false
		}
	}
	return true
}

func (f *fleet) vacantOn(lane roads.LaneID, from, to float32, except ecs.Entity) bool {
	inTheWay := func(e ecs.Entity, driver *driver, front, length, speed float32) bool {
		return e != except && front-length < to && !driver.canStop(speed, from-front)
	}
	cars := f.on(lane)
	for i := range cars {
		if c := &cars[i]; inTheWay(c.Entity, &f.drivers[c.Type], c.Offset, c.Length, c.Speed) {
			return false
		}
	}
	for _, claims := range [...][]claim{f.claimsAt(lane), f.claimsBefore(lane)} {
		for i := range claims {
			k := &claims[i]
			front := k.Front
			switch {
			case k.From == lane && k.Entered:
				front += f.lanes[lane].Length
			case k.boundFor(lane):
				front -= f.lanes[k.Link].Length
			case k.Link != lane:
				continue
			}
			if inTheWay(k.Entity, &f.drivers[k.Type], front, k.Length, k.Speed) {
				return false
			}
		}
	}
	return true
}
