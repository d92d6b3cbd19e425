package event

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Terrain is the part of a [Log] that tells of the terrain and the bodies on it.
type Terrain struct {
	Spawns   []Spawn
	Removals []Actor   // a command took a seeker away, or rock buried it with no open ground left
	Wakes    []rng.Key // the packs that turned hostile
	Shots    []Shot
	Hits     []Harm // a projectile or a command hurt a body
	Contacts []Harm // a seeker struck the player
	Deaths   []Harm // the blow that killed, which is also a hit or a contact
	Edits    []Edit
	// Evictions are the bodies that were moved out of new rock.
	Evictions []Actor
}

func (t *Terrain) emptied() Terrain {
	return Terrain{
		Spawns: t.Spawns[:0], Removals: t.Removals[:0], Wakes: t.Wakes[:0], Shots: t.Shots[:0], Hits: t.Hits[:0],
		Contacts: t.Contacts[:0], Deaths: t.Deaths[:0], Edits: t.Edits[:0], Evictions: t.Evictions[:0],
	}
}

// Actor is who did or suffered something. The zero Actor is a command.
type Actor struct {
	Kind ActorKind
	Key  rng.Key
}

// ActorKind is what an actor is.
type ActorKind uint8

// The kinds of actor.
const (
	Command ActorKind = iota
	Seeker
	Player
)

// String returns "command", "seeker" or "player".
func (k ActorKind) String() string { return [...]string{"command", "seeker", "player"}[k] }

// Spawn reports one wave of a spawn command.
type Spawn struct {
	Cause  rng.Key
	Preset components.PresetID
	Count  int
	// Refusal says why the wave no longer fitted when its time came. Count is then zero.
	Refusal error
}

// Shot reports that the player fired.
type Shot struct {
	Weapon          components.WeaponID
	From, Direction geom.Vec2
}

// Harm reports damage.
type Harm struct {
	Source, Target Actor
	Place          geom.Vec2
	Amount         float32
}

// Edit reports a carve or a build, by a command or a projectile.
type Edit struct {
	Place geom.Vec2 // the middle of its shape
	Solid bool      // it made rock
	Cells int       // how many changed
}
