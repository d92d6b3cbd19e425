package traffic

import (
	"github.com/aftermath/aftermath/systems/obstacle"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// laneChanger moves vehicles between the lanes of a road: for the route, to get past a hazard, for
// speed, and back to the kerb. A change takes one tick, and needs a gap that is safe for all.
type laneChanger struct {
	*fleet
	planner  *planner
	counts   *Counts
	gain     float32 // m/s
	interval uint32  // ticks between looks for a better lane
}

// wish is a change that a driver wants.
type wish struct {
	side    int  // -1 towards the kerb, +1 away from it, or zero for none
	pressed bool // it is running out of road, so others make way
}

// wishes reports whether a vehicle has a change to make or to press for. It only reads.
func (l *laneChanger) wishes(c *car, at spot, looking bool) bool {
	w := l.choose(c, at, looking)
	return w.pressed || c.is(merging) || w.side != 0 && l.gapFor(c, at.lane+roads.LaneID(w.side), false)
}

// change makes the change that a vehicle wishes for, if it still does and can.
func (l *laneChanger) change(c *car, at spot) {
	if c.Held != roads.NoLane {
		return
	}
	w := l.choose(c, at, true)
	target := at.lane + roads.LaneID(w.side)
	if w.side == 0 || !l.gapFor(c, target, w.pressed) {
		if c.set(merging, w.pressed); w.pressed {
			l.press(c, at, target)
		}
		return
	}
	moved := l.lift(at)
	moved.State &^= merging | squeezing
	moved.Offset, moved.Why = min(moved.Offset, l.lanes[target].Length), unrefused
	l.planner.replan(&moved, target)
	l.put(&moved, target)
	l.publish(&moved, target)
	*l.trails.Of(moved.Entity) = emptyTrail()
	l.counts.LaneChanges++
}

// Distances before the place where a change must have been made, as metres plus seconds of driving.
const (
	prepareDistance, prepareTime = 100, 15 // from here a driver keeps to the lanes that its route needs
	pressDistance, pressTime     = 40, 5   // from here others make way
	passingDistance              = 50      // up to here it still pulls out round a halted bus
	queueSpacing                 = 7.5     // that each vehicle in a queue takes up
)

// rolling is the speed in m/s under which traffic is a queue.
const rolling = 3

func (l *laneChanger) choose(c *car, at spot, looking bool) wish {
	if c.is(dwelling) {
		return wish{}
	}
	lane, class := &l.lanes[at.lane], l.drivers[c.Type].class
	remaining := c.Goal - c.Offset
	prepare, press := geom.MulAdd(lane.Speed, prepareTime, prepareDistance), geom.MulAdd(c.Speed, pressTime, pressDistance)
	if block := l.nextBlock(at.lane, class, c.Offset); block != nil && block.From < c.Goal+lineMargin {
		if distance := block.From - c.Offset; distance < prepare {
			return wish{l.wayRound(c, at.lane, block.To), distance < press}.ifPossible()
		}
	}
	needed := c.Exits>>lane.Index&1 == 0
	if needed || c.Best>>lane.Index&1 == 0 {
		side, changes := towards(c.Best, lane.Index)
		if needed {
			side, changes = towards(c.Exits, lane.Index)
		}
		// The lane that it wants ends, for this purpose, where a queue of those ahead on it would.
		target := at.lane + roads.LaneID(side)
		usable := remaining - geom.Mul(queueSpacing, float32(place(l.on(target), c.Offset)))
		if usable < geom.Mul(prepare, float32(changes)) {
			if !l.open(c, at.lane, side) || remaining > passingDistance && l.behindHalt(c, target) {
				return wish{}
			}
			// In a jam, nobody is let in for a mere preference: those at the back would never move.
			return wish{side, usable < geom.Mul(press, float32(changes)) && (needed || c.Speed > rolling)}
		}
	}
	if !looking {
		return wish{}
	}
	choices := c.Best
	if remaining-geom.Mul(queueSpacing, float32(at.index)) > 2*prepare || remaining > 2*passingDistance && l.behindHalt(c, at.lane) {
		choices = ^uint16(0)
	}
	return wish{side: l.fasterSide(c, at, choices)}
}

func (w wish) ifPossible() wish { return wish{w.side, w.pressed && w.side != 0} }

// open reports whether the lane on one side admits a vehicle, and has no hazard between it and its goal.
func (l *laneChanger) open(c *car, lane roads.LaneID, side int) bool {
	class := l.drivers[c.Type].class
	if !l.network.MayChange(lane, side, class) {
		return false
	}
	block := l.nextBlock(lane+roads.LaneID(side), class, c.tail())
	return block == nil || block.From > c.Goal+lineMargin
}

// behindHalt reports whether a vehicle on a lane would be close behind one that is halting there.
func (l *laneChanger) behindHalt(c *car, lane roads.LaneID) bool {
	cars := l.on(lane)
	at := place(cars, c.Offset+tolerance)
	return at > 0 && cars[at-1].is(dwelling) && cars[at-1].Offset-c.Offset < passingDistance && !c.is(stopping)
}

// wayRound returns the side of the nearest lane that is clear from a vehicle to beyond an offset, or zero.
func (l *laneChanger) wayRound(c *car, lane roads.LaneID, past float32) int {
	class, best, fewest := l.drivers[c.Type].class, 0, roads.MaxLanes
	for _, side := range [...]int{+1, -1} {
		for other, changes := lane, 1; changes < fewest && l.network.MayChange(other, side, class); changes++ {
			other += roads.LaneID(side)
			if block := l.nextBlock(other, class, c.Offset); l.clearOfBlocks(c, other) && (block == nil || block.From > past+c.Length) {
				best, fewest = side, changes
			}
		}
	}
	return best
}

// fasterSide returns the side on which one of some lanes promises more speed, or as much and is nearer
// to the kerb on an open road; or zero.
func (l *laneChanger) fasterSide(c *car, at spot, choices uint16) int {
	const openRoadSpeed, openRoadLength = 17, 300 // m/s, m
	lane, driver := &l.lanes[at.lane], &l.drivers[c.Type]
	own, cruise := l.prospect(c, at.lane, int(at.index)), driver.cruise(lane.Speed, c.Factor)
	keepsKerb := lane.Speed > openRoadSpeed || c.Goal-c.Offset > openRoadLength
	if own+l.gain > cruise && !keepsKerb {
		return 0
	}
	best, fastest := 0, own+l.gain
	for _, side := range [...]int{+1, -1} {
		if !l.open(c, at.lane, side) || choices>>(int(lane.Index)+side)&1 == 0 {
			continue
		}
		other := at.lane + roads.LaneID(side)
		speed := l.prospect(c, other, place(l.on(other), c.Offset))
		if (speed > fastest || side < 0 && keepsKerb && speed >= cruise) && !l.network.SolidLine(at.lane, side, driver.class) {
			best, fastest = side, speed
		}
	}
	return best
}

// prospect returns the mean speed that a vehicle could keep up over the next seconds, at a place in a
// lane's list.
func (l *laneChanger) prospect(c *car, lane roads.LaneID, at int) float32 {
	const seconds = 6
	driver := &l.drivers[c.Type]
	cruise := driver.cruise(l.lanes[lane].Speed, c.Factor)
	if mark, found := l.obstacles.First(obstacle.Taken, lane, c.Offset, geom.MulAdd(cruise, seconds, c.Offset)); found {
		cruise = min(cruise, (mark-c.Offset)/seconds)
	}
	if at == 0 {
		return cruise
	}
	ahead := &l.on(lane)[at-1]
	return min(cruise, ahead.Speed+(ahead.tail()-c.Offset-driver.minGap-ahead.Speed)/seconds)
}

// press opens a gap for a vehicle that must change: it drops behind the vehicle beside it, and the
// first behind it that comfortably can lets it in.
func (l *laneChanger) press(c *car, at spot, target roads.LaneID) {
	driver, cars := &l.drivers[c.Type], l.on(target)
	first := place(cars, c.Offset)
	if first > 0 && cars[first-1].Speed > rolling && !driver.canFollow(c.Speed, l.leaderAt(c, target, first)) {
		c.Ease = min(c.Ease, cars[first-1].Speed-rolling/2.0)
	}
	// In a queue of vehicles that all need to change, only the first is let in, or the other lane
	// would stand still for the last.
	if at.index > 0 && c.Speed < rolling {
		if ahead := &l.on(at.lane)[at.index-1]; ahead.is(merging) && ahead.tail()-c.Offset < pressDistance {
			return
		}
	}
	for i := first; i < len(cars); i++ {
		follower := &cars[i]
		other := &l.drivers[follower.Type]
		ahead := other.behind(c.tail()-follower.Offset, c.Speed, driver)
		spare := ahead.space - other.minGap + makingWaySlack
		// One who was standing there before it came has let another in already, and goes first.
		before := follower.StillSince != 0 && (c.StillSince == 0 || follower.StillSince < c.StillSince)
		if follower.is(granted) || before || spare <= 0 || !other.canStop(follower.Speed, spare+ahead.braking) {
			continue
		}
		if speed := other.comfortable(ahead, other.minGap+makingWaySlack); speed < follower.Speed+other.speedUp {
			follower.Ease = min(follower.Ease, speed)
		}
		return
	}
}
