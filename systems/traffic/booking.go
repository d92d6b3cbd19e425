package traffic

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// booking keeps room on a full lane for the traffic of one connector. Without it, a bus would lose
// every place to cars as it came free, a short green to a long one, and a cycle of waiting to
// newcomers who fill it up again.
type booking struct {
	Lane, Link roads.LaneID
	Room       float32 // m
	Until      ecs.Time
	Once       bool // it ends with the first grant
}

func (f *fleet) findBooking(lane roads.LaneID) (int, bool) {
	return slices.BinarySearchFunc(f.bookings, lane, func(b booking, lane roads.LaneID) int { return cmp.Compare(b.Lane, lane) })
}

// book keeps room on a lane for a vehicle, or for all who come its way. One vehicle's booking waits its
// turn behind another's.
func (f *fleet) book(c *car, lane roads.LaneID, once bool) {
	const outlastsRed = 2 * ecs.Minute
	if lane == roads.NoLane {
		return
	}
	b := booking{lane, c.Link, c.Length + f.drivers[c.Type].minGap, f.world.Clock().Now() + outlastsRed, once}
	if !once {
		// A cycle with a single free place goes round at a crawl.
		const share, lasting = 0.4, 10 * ecs.Minute
		b.Room, b.Until = max(b.Room, geom.Mul(share, f.lanes[lane].Length)), f.world.Clock().Now()+lasting
	}
	if at, taken := f.findBooking(lane); !taken {
		f.bookings = slices.Insert(f.bookings, at, b)
	} else if old := &f.bookings[at]; !once || old.Once && old.Link == c.Link {
		*old = b
	}
}

// booked returns the metres of a lane that a vehicle must leave for another.
func (f *fleet) booked(lane roads.LaneID, c *car) float32 {
	if at, taken := f.findBooking(lane); taken && f.bookings[at].Link != c.Link {
		return f.bookings[at].Room
	}
	return 0
}

// useBooking ends a lane's booking if it was for the vehicle that is being let onto it.
func (f *fleet) useBooking(lane, link roads.LaneID) {
	if at, taken := f.findBooking(lane); taken && f.bookings[at].Once && f.bookings[at].Link == link {
		f.bookings = slices.Delete(f.bookings, at, at+1)
	}
}

func (f *fleet) expireBookings() {
	f.bookings = slices.DeleteFunc(f.bookings, func(b booking) bool { return b.Until < f.world.Clock().Now() })
}
