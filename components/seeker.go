package components

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// Seeker is what steering needs of a member of a horde in every substep.
type Seeker struct {
	Wander geom.Vec2 // its point on the wander circle, from the centre
	Preset PresetID
	Field  FieldID

	Hostile bool // it hunts; otherwise it wanders round its pack's home
	Guided  bool // its field shows it a clear way

	// Bumps counts the pushes in its present run of wall contacts.
	Bumps uint8
	// Pushed is the substeps that are left of its push, and Wary those after the push in which another
	// contact escalates.
	Pushed, Wary uint16
}

// FieldID names one of the flow fields: there is one for each target and size of body.
type FieldID uint8

// Pack says which seekers wake together, and where they idle.
type Pack struct {
	Key  rng.Key
	Home geom.Vec2
}

// Attack paces the blows of a seeker that touches the player.
type Attack struct{ Ready ecs.Time }
