package horde

import (
	"cmp"
	"iter"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
)

// View is a seeker or the player as others see it.
type View struct {
	ecs.Identity
	components.Body // with a Facing of length 1
	Preset          components.PresetID
	Health          float32

	// These are for seekers only.
	Pack    components.Pack
	Hostile bool
	Pushed  bool
	Flash   float64 // from 1 as a push begins to 0; draw it larger and brighter by that much
}

// Views yields each seeker, in order of key. To visit many quickly, read the components instead.
func (h *Horde) Views() iter.Seq[View] {
	s := h.stage
	s.roster.call()
	views := make([]View, 0, s.roster.count)
	for m := range s.roster.all() {
		seeker := m.seeker()
		view := View{m.id(), *m.body(), seeker.Preset, m.health().Points, *m.pack(), seeker.Hostile, seeker.Pushed > 0, 0}
		view.Facing = cmp.Or(view.Facing.Unit(), geom.Vec2{X: 1})
		if k := &s.kinds[seeker.Preset]; view.Pushed && k.Bump.Flash > 0 {
			view.Flash = max(1-float64(k.pushDuration(int(seeker.Bumps))-int(seeker.Pushed))*dt/k.Bump.Flash, 0)
		}
		views = append(views, view)
	}
	slices.SortFunc(views, func(a, b View) int { return cmp.Compare(a.Key, b.Key) })
	return slices.Values(views)
}

// Player returns the player, if there is one. It stays after its health has run out.
func (h *Horde) Player() (View, bool) {
	p := h.player
	if !p.exists() {
		return View{}, false
	}
	return View{Identity: ecs.Identity{Key: PlayerKey, Entity: p.entity}, Body: *p.body(), Preset: p.usual, Health: p.health().Points}, true
}

// Path returns the waypoints that the player has still to walk to. The next tick may overwrite them.
func (h *Horde) Path() []geom.Vec2 {
	if p := h.player; p.exists() && p.state().Walking {
		return p.path[p.state().Waypoint:]
	}
	return nil
}

// Preset returns a preset and its name.
func (h *Horde) Preset(id components.PresetID) (name string, preset Preset) {
	return h.stage.presetNames[id], h.stage.kinds[id].Preset
}

// Weapon returns a weapon and its name.
func (h *Horde) Weapon(id components.WeaponID) (name string, weapon Weapon) {
	return h.stage.weaponNames[id], h.stage.weapons[id]
}

// Census counts the seekers as they are now.
type Census struct {
	Count, Hostile int64
	NearPlayer     int64 // within five separation distances: 10 m in the street
	AgainstWall    int64 // within a body's length of rock
	InRock         int64
}

// Census visits every seeker.
func (h *Horde) Census() (c Census) {
	const near = 5
	s := h.stage
	prey, exists := h.player.locate(command.Target{})
	tally := func(count *int64, holds bool) {
		if holds {
			*count++
		}
	}
	s.roster.call()
	for m := range s.roster.all() {
		at, k := m.body().Position, &s.kinds[m.seeker().Preset]
		_, _, against := s.walls.nearest(at, min(max(k.Length, k.Radius), maxReach*s.cell))
		c.Count++
		tally(&c.Hostile, m.seeker().Hostile)
		tally(&c.NearPlayer, exists && within(at, prey, near*k.Separation))
		tally(&c.AgainstWall, against)
		tally(&c.InRock, s.walls.SolidAt(at))
	}
	return c
}

// CountIn returns the number of seekers in an area.
func (h *Horde) CountIn(area *command.Area) (count int64) {
	h.stage.roster.call()
	for m := range h.stage.roster.all() {
		if area.Contains(m.body().Position) {
			count++
		}
	}
	return count
}
