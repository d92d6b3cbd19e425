// Package command declares what callers and scripts can ask of a simulation. Every command is plain
// data, so that it can be queued, saved and recorded.
package command

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// Command is one of the types in this package.
type Command interface{ isCommand() }

// Place is a spot on a road, or a point anywhere. Make one with [OnRoad] or [At].
type Place struct {
	Road   roads.RoadID // NoRoad for a point
	Offset float32      // m along the road
	Lanes  uint16       // bit i is lane i from the kerb; zero for every lane that vehicles use
	Point  geom.Vec3
}

// OnRoad returns the place at an offset along a road, on the given lanes or with none on all.
func OnRoad(road roads.RoadID, offset float32, lanes ...int) Place {
	place := Place{Road: road, Offset: offset}
	for _, lane := range lanes {
		place.Lanes |= 1 << lane
	}
	return place
}

// At returns the place at a point, whose height picks the level.
func At(point geom.Vec3) Place { return Place{Road: roads.NoRoad, Point: point} }

// Wreck drops wrecked cars: one centred on each lane of the place, or one at its point, lying along
// the nearest lane.
type Wreck struct {
	Cause rng.Key // names the hazards, for Clear and in events
	Place Place
	For   ecs.Time // the longest that they last; zero for no limit
	// Severity, up to 1, is how much drivers mind passing a hazard; zero for the usual of its kind.
	Severity float32
	Burning  bool
}

// Fire starts a fire that covers a disc.
type Fire struct {
	Cause    rng.Key
	Place    Place
	Radius   float64 // m; zero for one that spans the place's lanes, or 4 m at a point
	For      ecs.Time
	Severity float32
}

// Rubble strews a disc with rubble.
type Rubble Fire

// Closure closes the place's lanes from its offset to their end, or all lanes within Radius of its
// point. Those already inside drive out.
type Closure struct {
	Cause    rng.Key
	Place    Place
	Radius   float64      // m; at a point only; zero for 4 m
	Allow    roads.Access // the classes that may still enter
	For      ecs.Time
	Severity float32
	// WaveThrough has the police let long-waiting vehicles crawl through where that is safe.
	WaveThrough bool
	Announced   bool // every driver knows of it from the start
}

// Clear ends every hazard of a cause.
type Clear struct{ Cause rng.Key }

func (Wreck) isCommand()   {}
func (Fire) isCommand()    {}
func (Rubble) isCommand()  {}
func (Closure) isCommand() {}
func (Clear) isCommand()   {}
