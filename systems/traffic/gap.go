package traffic

import "github.com/aftermath/aftermath/world/roads"

// gapFor reports whether a vehicle that is not on a road's lane may appear on it, at its offset and
// speed. Unless it is pressed, it also leaves those who are bound for the lane their room.
func (f *fleet) gapFor(c *car, lane roads.LaneID, pressed bool) bool {
	driver, cars := &f.drivers[c.Type], f.on(lane)
	at := place(cars, c.Offset)
	if !driver.canFollow(c.Speed, f.leaderAt(c, lane, at)) || !f.clearOfBlocks(c, lane) || f.obstacles.Any() && !f.clearOfObstacles(c, lane) {
		return false
	}
	// Nobody may get in front of a vehicle that has been let through: it holds the earlier ticket.
	for i := at; i < len(cars); i++ {
		follower := &cars[i]
		if follower.is(granted) || i == at && !f.mayLead(c, c.tail()-follower.Offset, follower.Speed, &f.drivers[follower.Type]) {
			return false
		}
		if !follower.is(arriving) {
			break
		}
	}
	if c.tail() < 0 && len(f.network.Feeders(lane)) > 0 {
		return false
	}
	inbound := false
	claims := f.claimsBefore(lane)
	for i := range claims {
		if k := &claims[i]; k.boundFor(lane) {
			if k.Onward != roads.NoLane || !f.mayLead(c, f.lanes[k.Link].Length-k.Front+c.tail(), k.Speed, &f.drivers[k.Type]) {
				return false
			}
			inbound = true
		}
	}
	if booked := f.booked(lane, c); (inbound || booked > 0) && !pressed {
		fits, _ := f.holds(lane, c, booked)
		return fits
	}
	return true
}

// mayLead reports whether a vehicle may appear some space ahead of another.
func (f *fleet) mayLead(c *car, space, speed float32, follower *driver) bool {
	return follower.canFollow(speed, follower.behind(space, c.Speed, &f.drivers[c.Type]))
}

// leaderAt returns what a vehicle would follow at a place in a lane's list. It is far off if there
// is nothing.
func (f *fleet) leaderAt(c *car, lane roads.LaneID, at int) leader {
	driver := &f.drivers[c.Type]
	if at > 0 {
		ahead := &f.on(lane)[at-1]
		return driver.behind(ahead.tail()-c.Offset, ahead.Speed, &f.drivers[ahead.Type])
	}
	nearest, toEnd := leader{space: far}, f.lanes[lane].Length-c.Offset
	if toEnd < f.longest+driver.sight(c.Speed) {
		claims := f.claimsAt(lane)
		for i := range claims {
			if k := &claims[i]; k.From == lane && k.Entered && k.tail() < driver.minGap && toEnd+k.tail() < nearest.space {
				nearest = driver.behind(toEnd+k.tail(), k.Speed, &f.drivers[k.Type])
			}
		}
	}
	return nearest
}

// clearOfBlocks reports whether a vehicle on a lane would be in no hazard, and able to stop for the next.
func (f *fleet) clearOfBlocks(c *car, lane roads.LaneID) bool {
	driver := &f.drivers[c.Type]
	for _, block := range f.blocks.On(lane) {
		if block.To > c.tail() && !block.Allow.Admits(driver.class) && !driver.canStop(c.Speed, block.From-c.Offset-lineMargin/2) {
			return false
		}
	}
	return true
}

// shutAtStart reports whether a hazard leaves a vehicle no room on a road's lane.
func (f *fleet) shutAtStart(lane roads.LaneID, c *car) bool {
	block := f.nextBlock(lane, f.drivers[c.Type].class, 0)
	return block != nil && block.From < c.Length+lineMargin
}
