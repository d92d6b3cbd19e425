package components

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
)

// Body is the motion of a seeker or the player, in world units and seconds.
type Body struct {
	Position geom.Vec2
	Previous geom.Vec2 // where the tick began, for drawing between ticks
	Velocity geom.Vec2
	// Force is the acceleration that steering chose. A system that runs between steering and the wall
	// bump may add to a seeker's, for the tick's first substep.
	Force geom.Vec2
	// Facing is the way that it is drawn. A seeker's is shorter than 1 while it turns.
	Facing geom.Vec2
}

// Health is the damage that a body can still take.
type Health struct{ Points float32 }

// PresetID is the position of a preset among a simulation's presets, in order of name.
type PresetID uint8

// WeaponID is the position of a weapon among a simulation's weapons, in order of name.
type WeaponID uint8

// Player is what the player is doing.
type Player struct {
	Heading geom.Vec2 // unit direction of travel, which turns at a limited rate

	Goal     geom.Vec2
	Walking  bool
	Waypoint int32    // the one that it is making for
	Stale    bool     // its path was made for another goal, place or terrain
	Planned  ecs.Time // when its path was made

	Aim    geom.Vec2
	Aiming bool // until the first aim, it faces the way that it walks

	Stunned  int32    // substeps for which it still cannot steer
	Reloaded ecs.Time // when it can next shoot
}

// Projectile is a shot in flight.
type Projectile struct {
	Position  geom.Vec2
	Previous  geom.Vec2 // where the tick began
	Direction geom.Vec2 // unit
	Range     float64   // the distance that it has left
	Weapon    WeaponID
}
