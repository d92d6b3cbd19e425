package command

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Spawn spreads seekers over the open ground of an area: Count of them, or else Packs, or else the
// preset's number of packs.
type Spawn struct {
	// Cause names the horde. Its keys and places follow from that and the time, whatever else spawns.
	Cause  rng.Key
	Preset rng.Key // rng.Name of a preset; zero for the player's, or without a player for "cave"
	Count  int
	Packs  int
	Area   Area // a disc of radius zero puts one seeker on its centre
	// MinDistance keeps them from the player. Zero leaves packs at their preset's distance.
	MinDistance float64
	Reachable   bool // use only ground from which there is a way to the target
	Aggro       bool // they hunt from the start

	Target Target

	// Waves is how many times it happens, Every so long. Zero is once.
	Waves int
	Every ecs.Time
}

// Target is what seekers hunt: the player, unless it is Fixed at a Point.
type Target struct {
	Fixed bool
	Point geom.Vec2
}

// Remove takes seekers away, unharmed: the one with a Key, or if that is zero all in an Area.
type Remove struct {
	Key  rng.Key
	Area Area
}

// Damage hurts the seeker or player with a Key, or if that is zero every body in an Area.
type Damage struct {
	Key    rng.Key
	Area   Area
	Amount float64
}

// Push shoves the seeker or player with a Key, or if that is zero every body in an Area. They lose
// control until they come to rest, and walls stop them.
type Push struct {
	Key      rng.Key
	Area     Area
	Distance float64 // how far it carries a body
	// Direction may have any length. Zero pushes away from the middle of the Area.
	Direction geom.Vec2
}

// Move sends the player along a path to the open ground nearest a point.
type Move struct {
	To geom.Vec2
	// Held says that the button was already down. The path then follows at the preset's rate, so the
	// command can be sent in every tick.
	Held bool
}

// Aim has the player turn to face a point, and keep facing it.
type Aim struct{ At geom.Vec2 }

// Shoot aims at a point and fires along the player's facing, unless the last shot is still cooling.
type Shoot struct {
	At     geom.Vec2
	Weapon rng.Key // rng.Name of a weapon; zero for the player's own
	// Held says that the button was already down. A fresh press snaps the facing to the aim first.
	Held bool
}

func (Spawn) isCommand()  {}
func (Remove) isCommand() {}
func (Damage) isCommand() {}
func (Push) isCommand()   {}
func (Move) isCommand()   {}
func (Aim) isCommand()    {}
func (Shoot) isCommand()  {}
