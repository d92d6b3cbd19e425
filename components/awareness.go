package components

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/roads"
)

// Awareness is what one driver keeps in mind about hazards. Whatever else it knows follows from the
// time, since news takes each driver a fixed while to hear.
type Awareness struct {
	// Next is when it next thinks about the way ahead, and Rested when it may next search for another.
	Next, Rested ecs.Time
	// Seen is the road on which it last saw trouble, and when it had taken that in.
	Seen Recollection
	// Avoided holds the roads that it last turned away from, latest first, and when it did.
	Avoided [3]Recollection
	// Failures counts the searches in a row that found no better way. Each makes the next one wider.
	Failures uint8
	// Detouring is set while it may go back to a better way if a road that it avoided opens.
	Detouring bool
	// Trapped is set while it knows its way to be shut just ahead, with no detour forward.
	Trapped bool
}

// Recollection is a road and a time. The zero value recalls nothing.
type Recollection struct {
	Road roads.RoadID
	At   ecs.Time
}

// Of reports whether it recalls a road.
func (r Recollection) Of(road roads.RoadID) bool { return r.At > 0 && r.Road == road }
