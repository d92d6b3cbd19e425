package sumo

import (
	"strings"

	"github.com/aftermath/aftermath/world/roads"
)

// class returns the vehicle class that a name stands for in any version of SUMO. Those that were
// added after 1.15 have none of their own here: the result is the most alike, and not exact.
func (e *element) class(name string) (class roads.Access, exact bool) {
	switch name {
	case "public_transport":
		return roads.Bus, true
	case "public_emergency":
		return roads.Emergency, true
	case "public_authority":
		return roads.Authority, true
	case "public_army":
		return roads.Army, true
	case "transport":
		return roads.Truck, true
	case "lightrail":
		return roads.Tram, true
	case "cityrail":
		return roads.RailUrban, true
	case "rail_slow":
		return roads.Rail, true
	case "scooter":
		return roads.Bicycle, false
	case "wheelchair":
		return roads.Pedestrian, false
	case "subway", "cable_car":
		return roads.RailUrban, false
	case "aircraft", "drone", "container":
		return roads.Ignoring, false
	}
	class, ok := roads.ClassNamed(name)
	if !ok {
		e.failUnknown("vehicle class", name, roads.Everyone.Names())
	}
	return class, true
}

// classLists remembers lists of classes by their text: a network repeats a few on every lane.
type classLists map[string]roads.Access

func (known classLists) parse(e *element, list string) roads.Access {
	classes, seen := known[list]
	if seen {
		return classes
	}
	for name := range strings.FieldsSeq(list) {
		if name == "all" {
			classes = roads.Everyone
		} else if class, exact := e.class(name); exact {
			classes |= class
		}
	}
	known[strings.Clone(list)] = classes
	return classes
}

// allowed returns the classes that a lane admits, leaving Ignoring aside. Allow overrules disallow.
func (known classLists) allowed(lane *element) roads.Access {
	if list := lane.text("allow"); list != "" {
		return known.parse(lane, list) &^ roads.Ignoring
	}
	return roads.Everyone &^ known.parse(lane, lane.text("disallow")) &^ roads.Ignoring
}

// kept returns the classes that changeLeft or changeRight keeps in their lane.
func (known classLists) kept(lane *element, attribute string) roads.Access {
	if list := lane.text(attribute); list != "" {
		return roads.Everyone &^ known.parse(lane, list) &^ roads.Ignoring
	}
	return 0
}
