package horde

import (
	"cmp"
	"errors"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
)

// Spawn queues a command for [Horde.Muster], or says why it cannot be carried out as things stand.
func (h *Horde) Spawn(c command.Spawn) error { return h.spawner.queue(c) }

// Muster spawns the waves that are due.
func (h *Horde) Muster() { h.spawner.run() }

// Validate says why a command for bodies cannot be carried out.
func (h *Horde) Validate(c command.Command) error {
	switch c := c.(type) {
	case command.Remove:
		return c.Area.Validate()
	case command.Damage:
		return cmp.Or(c.Area.Validate(), command.CheckAmount("damage", c.Amount))
	case command.Push:
		return cmp.Or(c.Area.Validate(), command.CheckAmount("distance", c.Distance), command.CheckPoints(c.Direction))
	case command.Move:
		return h.validateOrder(c.To)
	case command.Aim:
		return h.validateOrder(c.At)
	case command.Shoot:
		if _, err := lookUp("weapon", h.stage.weaponNames, c.Weapon); err != nil && c.Weapon != 0 {
			return err
		}
		return h.validateOrder(c.At)
	}
	return nil
}

func (h *Horde) validateOrder(point geom.Vec2) error {
	if !h.player.exists() {
		return errors.New("there is no player")
	}
	return command.CheckPoints(point)
}

// Remove carries out a valid command.
func (h *Horde) Remove(c command.Remove) { h.combat.remove(c) }

// Damage carries out a valid command.
func (h *Horde) Damage(c command.Damage) { h.combat.damage(c) }

// Push carries out a valid command.
func (h *Horde) Push(c command.Push) { h.combat.push(c) }

// Blast hurts the bodies within a positive radius of a centre, and throws them outwards.
func (h *Horde) Blast(centre geom.Vec2, radius, damage float64) {
	h.combat.blast(centre, radius, damage)
}

// Move carries out a valid command.
func (h *Horde) Move(c command.Move) { h.player.walkTo(c) }

// Aim carries out a valid command.
func (h *Horde) Aim(c command.Aim) { h.player.aimAt(c.At) }

// Shoot carries out a valid command.
func (h *Horde) Shoot(c command.Shoot) { h.projectiles.shoot(c) }
