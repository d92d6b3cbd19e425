package traffic

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

const (
	// far stands for no limit on a distance or a speed. Unlike infinity it survives arithmetic.
	far = 1e9
	// tolerance is the metres by which two ways of adding up one distance may differ.
	tolerance = 0.01
	// standing is the speed in m/s under which a vehicle counts as waiting.
	standing = 0.1
	// creep is the speed in m/s under which it is not worth moving.
	creep = 0.02
	// lineMargin is the metres that a vehicle stops short of a stop line or a hazard.
	lineMargin = 0.5
)

// car is what driving needs of a vehicle every tick. It fills one cache line in its lane's list.
// The fields are exported so that they are saved.
type car struct {
	Offset, Speed, Length float32
	// StillSince is 1 + the tick in which it came to stand, or zero while it moves or makes a halt.
	StillSince uint32
	Entity     ecs.Entity
	Noise      uint32  // random bits of its own
	Factor     float32 // times the speed limit that it wants
	Ease       float32 // a speed to keep under for one tick, for the sake of a merge; or far
	// Held is the connector of its rearmost claim, or NoLane.
	Held roads.LaneID
	outlook
	Waited  uint32 // ticks standing, before StillSince
	Refused uint16 // ticks for which its request has been refused by other traffic
	Type    demand.TypeID
	State   carState
	Why     reason // that its last request was refused
}

// outlook is what a vehicle means to do on its end lane: the last that it has been let into.
type outlook struct {
	// Goal is the offset at which it must stop, or arrives.
	Goal float32
	// Link is the connector that it will ask for, or NoLane if it has none to ask for.
	Link roads.LaneID
	// Exits and Best are the lanes of that road, a bit for each, from which it can go on, and from
	// which it has the fewest changes ahead.
	Exits, Best uint16
}

type carState uint16

const (
	granted   carState = 1 << iota // it has yet to come onto its end lane
	inside                         // it may go only as far as Link's inner stop line
	arriving                       // its trip ends at Goal
	stopping                       // it halts at Goal
	zipping                        // Link merges by turns
	dwelling                       // it is making that halt
	squeezing                      // it may enter a junction without room, to break a cycle of waiting
	merging                        // it is pressing to change lanes
	touching                       // it overlaps another vehicle, and that has been reported
	trapped                        // it knows its way to be shut just ahead, and has no detour forward

	goalStates = arriving | stopping
	planStates = goalStates | zipping
)

func (c *car) is(states carState) bool { return c.State&states != 0 }

func (c *car) set(states carState, on bool) {
	c.State &^= states
	if on {
		c.State |= states
	}
}

// stood returns the ticks for which it has been standing when a number of ticks have been run.
func (c *car) stood(ticks int64) uint32 {
	if c.StillSince == 0 {
		return 0
	}
	return uint32(ticks) + 1 - c.StillSince
}

// noteStill records whether it stands in a tick.
func (c *car) noteStill(still bool, tick int64) {
	if !still {
		c.Waited, c.StillSince = c.Waited+c.stood(tick), 0
	} else if c.StillSince == 0 {
		c.StillSince = uint32(tick) + 1
	}
}

func (c *car) tail() float32 { return c.Offset - c.Length }

// reason is why a vehicle may not enter a junction.
type reason uint8

const (
	unrefused reason = iota
	bySignal         // or by a sign that it must first stop at
	byHazard
	byObstacle
	byQueue    // a vehicle ahead has yet to be let through
	byRoom     // there is no room to leave
	byOccupant // a vehicle that may stay there is in the way
	byPriority
)

// claim is a vehicle's right to a connector, from its grant until its tail has left. A crossing's
// claims are all that a vehicle needs to look at to pass through it.
type claim struct {
	Entity         ecs.Entity
	Link, From, To roads.LaneID
	Onward         roads.LaneID // the connector of the vehicle's next claim, or NoLane
	// Of two claims in conflict, the lower ticket goes first. Beyond an inner stop line InnerTicket
	// counts instead; it is noTicket until that part is granted.
	Ticket, InnerTicket uint32
	// Front is the vehicle's front bumper as an offset on the connector, negative on the way there.
	// Rest is the offset that it is sure to reach.
	Front, Rest   float32
	Speed, Length float32
	Type          demand.TypeID
	Opposed       bool // someone that it conflicts with may still be ahead of it in line
	Opens         bool // it is the first of its grant, so the vehicle could wait before it
	Entered       bool // the front has come onto the connector
	Landed        bool // the front has come onto the exit lane
	Arrives       bool // the trip ends on the exit lane
}

const noTicket = ^uint32(0)

func (k *claim) tail() float32 { return k.Front - k.Length }

// ticket returns the claim's place in line for a conflict before or beyond the inner stop line.
func (k *claim) ticket(inner bool) uint32 {
	if inner {
		return k.InnerTicket
	}
	return k.Ticket
}

// latestTicket returns the last place in line that the claim has been given.
func (k *claim) latestTicket() uint32 { return k.ticket(!k.waitsInside()) }

// clears reports whether the whole vehicle is sure to get past an offset.
func (k *claim) clears(offset float32) bool { return k.Rest-k.Length >= offset-tolerance }

// waitsInside reports whether the claim ends at the inner stop line.
func (k *claim) waitsInside() bool { return k.InnerTicket == noTicket }

// boundFor reports whether the vehicle is still on its way onto a lane.
func (k *claim) boundFor(lane roads.LaneID) bool { return k.To == lane && !k.Landed }
