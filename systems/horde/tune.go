package horde

import (
	"fmt"

	"github.com/aftermath/aftermath/systems/tuning"
)

// Offer puts every preset and weapon on a board.
func (h *Horde) Offer(board *tuning.Board) {
	c := h.stage.catalog
	for id, name := range c.presetNames {
		k := &c.kinds[id]
		board.Add("presets."+name, &k.Preset, func() error {
			if err := k.Validate(); err != nil || newKind(k.Preset, c.cell).reach <= max(maxReach, k.reach) {
				return err
			}
			return fmt.Errorf("too large or fast for cells of %v: half a body and a substep must lie within %d cells", c.cell, maxReach)
		}, func() { *k = newKind(k.Preset, c.cell) })
	}
	for id, name := range c.weaponNames {
		weapon := &c.weapons[id]
		board.Add("weapons."+name, weapon, func() error { return weapon.Validate() }, nil)
	}
}
