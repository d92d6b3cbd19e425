package roads

import (
	"math/bits"
	"slices"
	"strings"
)

// Access is a set of vehicle classes: those that a lane admits, or the one that a vehicle is of.
type Access uint32

// The vehicle classes, which are SUMO's.
const (
	Passenger Access = 1 << iota
	Private
	Taxi
	Bus
	Coach
	Delivery
	Truck
	Trailer
	Emergency
	Authority
	Army
	VIP
	HOV
	Electric
	Motorcycle
	Moped
	Custom1
	Custom2
	Ignoring // disregards restrictions, so nearly every lane admits it
	Bicycle
	Pedestrian
	Tram
	RailUrban
	Rail
	RailElectric
	RailFast
	Ship

	// Everyone is every class.
	Everyone = Ship<<1 - 1
	// Motor is every class of road vehicle with an engine.
	Motor = Bicycle - 1
)

// classNames is in the order of the constants.
const classNames = "passenger private taxi bus coach delivery truck trailer emergency authority army vip hov " +
	"evehicle motorcycle moped custom1 custom2 ignoring bicycle pedestrian " +
	"tram rail_urban rail rail_electric rail_fast ship"

// ClassNamed returns the class of a name such as "bus".
func ClassNamed(name string) (class Access, ok bool) {
	i := slices.Index(Everyone.Names(), name)
	if i < 0 {
		return 0, false
	}
	return 1 << i, true
}

// Admits reports whether the set holds any of the given classes.
func (a Access) Admits(classes Access) bool { return a&classes != 0 }

// Names returns the name of each class in the set.
func (a Access) Names() []string {
	all := strings.Fields(classNames)
	var names []string
	for rest := uint32(a & Everyone); rest != 0; rest &= rest - 1 {
		names = append(names, all[bits.TrailingZeros32(rest)])
	}
	return names
}

// String lists the classes, separated by spaces.
func (a Access) String() string { return strings.Join(a.Names(), " ") }
