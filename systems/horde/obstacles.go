package horde

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/systems/obstacle"
)

// Obstruct marks the lanes that seekers and the player stand on. They are all on the ground.
func (h *Horde) Obstruct(lanes *obstacle.Map) {
	for table := range h.Seekers.Tables() {
		seekers := h.Seekers.Column(table)
		for row, bodies := 0, h.Bodies.Column(table); row < len(bodies); row++ {
			lanes.MarkBody(components.Obstacle{Position: bodies[row].Position.At(0), Radius: h.stage.kinds[seekers[row].Preset].Radius})
		}
	}
	if player, exists := h.Player(); exists {
		lanes.MarkBody(components.Obstacle{Position: player.Position.At(0), Radius: h.stage.kinds[player.Preset].Radius})
	}
}
