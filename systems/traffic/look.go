package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// view is what a driver makes of the way ahead, as far as it has been let through.
type view struct {
	safe   float32    // the fastest speed that is safe
	behind ecs.Entity // the vehicle that sets it, if one does
	wanted float32    // the fastest speed that suits the limits ahead
	toGoal float32    // m
	sight  float32    // m within which something could slow it

	hazard   bool       // a hazard sets the safe speed
	withdraw bool       // a signal has closed, or a hazard or an obstacle has come, since its grant
	overlap  ecs.Entity // a vehicle that it is touching
}

func (v *view) limit(speed float32, behind ecs.Entity) {
	if speed < v.safe {
		v.safe, v.behind, v.hazard = speed, behind, false
	}
}

// look fills in the view of the vehicle at a spot among its lane's cars.
func (d *driving) look(v *view, cars []car, at spot) {
	c := &cars[at.index]
	driver := &d.drivers[c.Type]
	sight := driver.sight(c.Speed)
	v.safe, v.wanted, v.toGoal, v.sight = far, far, c.Goal-c.Offset, sight
	if at.index > 0 {
		ahead := &cars[at.index-1]
		space := ahead.tail() - c.Offset
		if space < sight {
			v.safe = driver.follow(c.Speed, driver.behind(space, ahead.Speed, &d.drivers[ahead.Type]), driver.minGap)
			v.behind = ahead.Entity
		}
		if space < -tolerance {
			v.overlap = ahead.Entity
		}
	}
	if d.blocks.Any() {
		d.lookForBlocks(v, c, at.lane, -c.Offset)
	}
	endLane, first := at.lane, at.index == 0
	if c.is(granted) {
		endLane, first = d.lookThroughClaims(v, c, at.lane), true
	}
	if d.obstacles.Any() {
		d.lookForObstacles(v, c, at.lane)
	}
	if c.is(arriving) {
		d.slowToArrive(v, c)
	} else if v.toGoal < sight {
		v.limit(driver.stop(v.toGoal), 0)
	}
	if first && !c.is(inside) && v.safe >= creep && v.toGoal < sight+d.longest {
		d.lookForTails(v, c, endLane, v.toGoal+d.lanes[endLane].Length-c.Goal)
	}
}

func (d *driving) slowToArrive(v *view, c *car) {
	if speed := d.journeys.Of(c.Entity).EndSpeed; speed > 0 {
		v.wanted = min(v.wanted, d.drivers[c.Type].slow(v.toGoal, speed))
	}
}

// lookThroughClaims looks along the connectors that a vehicle has been granted and the lanes after
// them, and returns the last of those.
func (d *driving) lookThroughClaims(v *view, c *car, lane roads.LaneID) roads.LaneID {
	driver := &d.drivers[c.Type]
	couldWait := false
	for link := c.Held; link != roads.NoLane; {
		claims := d.claimsAt(link)
		own := &claims[position(claims, c.Entity, link)]
		link, lane = own.Onward, own.To
		if own.Landed {
			continue
		}
		if len(claims) > 1 {
			d.lookAtCrossing(v, c, own, claims)
		}
		connector, shut := &d.lanes[own.Link], false
		if !own.Entered {
			couldWait = couldWait || own.Opens && driver.canStop(c.Speed, -own.Front)
			shut = !d.aspects[own.Link].Open() || d.blocks.Any() && d.lookForBlocks(v, c, own.Link, -own.Front)
			d.slowFor(v, c, connector, -own.Front)
		}
		if own.waitsInside() {
			v.toGoal = own.Rest - own.Front
		} else {
			toExit := connector.Length - own.Front
			v.toGoal = toExit + c.Goal
			d.lookAtExit(v, c, own.To, toExit)
			shut = d.blocks.Any() && d.lookForBlocks(v, c, own.To, toExit) || shut
		}
		v.withdraw = v.withdraw || couldWait && shut
	}
	return lane
}

// slowFor takes account of the limit of a lane that starts a distance ahead.
func (d *driving) slowFor(v *view, c *car, lane *roads.Lane, distance float32) {
	driver := &d.drivers[c.Type]
	if cruise := driver.cruise(lane.Speed, c.Factor); cruise < c.Speed+driver.speedUp {
		v.wanted = min(v.wanted, driver.slow(distance, cruise))
	}
}

// lookAtExit looks at a road's lane that starts a distance ahead.
func (d *driving) lookAtExit(v *view, c *car, lane roads.LaneID, distance float32) {
	d.slowFor(v, c, &d.lanes[lane], distance)
	if cars := d.on(lane); len(cars) > 0 && cars[len(cars)-1].Entity != c.Entity {
		// The part of it that is still in the junction is seen through its claim.
		last, driver := &cars[len(cars)-1], &d.drivers[c.Type]
		ahead := driver.behind(distance+max(last.tail(), 0), last.Speed, &d.drivers[last.Type])
		v.limit(driver.follow(c.Speed, ahead, driver.minGap), last.Entity)
	}
}

// lookAtCrossing keeps a vehicle behind those who go before it at one crossing. It may drive up to a
// conflict, and into it as far as keeps it behind the foe's tail.
func (d *driving) lookAtCrossing(v *view, c *car, own *claim, claims []claim) {
	driver := &d.drivers[c.Type]
	opposed := false
	for i := range claims {
		foe := &claims[i]
		if foe.Entity == c.Entity {
			continue
		}
		together := foe.From == own.From && (foe.Link == own.Link || foe.tail() < 0)
		if together && foe.Entered && foe.Ticket < own.Ticket {
			d.followClaim(v, c, foe, -own.Front)
		}
		if !own.Opposed || foe.Link == own.Link || foe.Ticket >= own.latestTicket() {
			continue
		}
		conflict := d.network.Conflict(own.Link, foe.Link)
		if conflict == nil || conflict.Inner && own.waitsInside() || foe.tail() >= conflict.FoeEnd || foe.ticket(conflict.FoeInner) >= own.ticket(conflict.Inner) ||
			driver.passes(&d.drivers[foe.Type], conflict) {
			continue
		}
		if opposed = true; together {
			continue
		}
		toStart, space := conflict.Start-own.Front, foe.tail()+conflict.Lag-own.Front
		ahead := driver.behind(space, foe.Speed, &d.drivers[foe.Type])
		v.limit(max(driver.stop(toStart), driver.follow(c.Speed, ahead, 0)), foe.Entity)
		if conflict.Zips && toStart > 0 {
			// It falls in behind by degrees and rolls through, rather than drive up and start from rest.
			// It never stops for this: others count on it to pull up.
			const taper, slowest = 0.2, 1 // m of overlap allowed for each metre to go; m/s
			ahead.space += geom.Mul(toStart, taper)
			v.wanted = min(v.wanted, max(driver.comfortable(ahead, 0), slowest))
		}
		if max(toStart, space) < -lineMargin && foe.Front > conflict.FoeStart {
			v.overlap = foe.Entity
		}
	}
	// Newcomers go behind it, so once those ahead have gone it need not look up conflicts again.
	own.Opposed = opposed
}

// followClaim keeps a vehicle behind one that has entered a connector a distance ahead. Any part of it
// that is back beyond the lane before is seen through its earlier claims.
func (d *driving) followClaim(v *view, c *car, k *claim, distance float32) {
	driver, space := &d.drivers[c.Type], distance+k.tail()
	if k.tail() < 0 && len(d.network.Feeders(k.From)) > 0 {
		space = distance + max(k.tail(), -d.lanes[k.From].Length)
	}
	v.limit(driver.follow(c.Speed, driver.behind(space, k.Speed, &d.drivers[k.Type]), driver.minGap), k.Entity)
	if space < -2*tolerance {
		v.overlap = k.Entity
	}
}

// lookForTails keeps a vehicle behind those that have left a lane, whose end is a distance ahead, but
// whose tails are still on it or just beyond.
func (d *driving) lookForTails(v *view, c *car, lane roads.LaneID, distance float32) {
	driver := &d.drivers[c.Type]
	claims := d.claimsAt(lane)
	for i := range claims {
		if k := &claims[i]; k.From == lane && k.Entered && k.tail() < driver.minGap && k.Entity != c.Entity {
			d.followClaim(v, c, k, distance)
		}
	}
}

// lookForBlocks stops a vehicle short of the hazards on a lane that starts a distance ahead, which is
// negative for its own lane. It reports whether one leaves it no room on that lane.
func (d *driving) lookForBlocks(v *view, c *car, lane roads.LaneID, distance float32) (shut bool) {
	driver := &d.drivers[c.Type]
	for _, block := range d.blocks.On(lane) {
		space := distance + block.From
		if space < -tolerance || block.Allow.Admits(driver.class) {
			continue
		}
		shut = shut || d.lanes[lane].Connector() || block.From < c.Length+lineMargin
		// A closure lets in whoever cannot stop for it, or would have to stand in the junction.
		if !block.Physical && (!driver.canStop(c.Speed, space) || c.is(granted) && block.From < c.Length) {
			continue
		}
		if speed := driver.stop(space - lineMargin); speed < v.safe {
			v.safe, v.behind, v.hazard = speed, 0, true
		}
	}
	return shut
}

// nextBlock returns the first block on a lane that would stop a class coming from an offset, or nil.
func (f *fleet) nextBlock(lane roads.LaneID, class roads.Access, offset float32) *hazard.Block {
	blocks := f.blocks.On(lane)
	for i := range blocks {
		if blocks[i].From >= offset-tolerance && !blocks[i].Allow.Admits(class) {
			return &blocks[i]
		}
	}
	return nil
}
