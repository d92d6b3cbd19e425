package output

import (
	"fmt"

	"github.com/aftermath/aftermath/internal/picture"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
)

// mostTrailPoints bounds how much of the player's way the picture remembers.
const mostTrailPoints = 20_000

// trail is the latest part of the way that the player has come.
type trail struct{ points []geom.Vec2 }

// follow adds the player's position, once it is a cell from the last.
func (t *trail) follow(run *scenarios.Run) {
	player, exists := run.Player()
	if n := len(t.points); exists && (n == 0 || t.points[n-1].Dist(player.Position) >= run.Terrain().Cell) {
		t.points = append(t.points[max(n+1-mostTrailPoints, 0):], player.Position)
	}
}

// landOf returns a run's terrain and bodies as they are to be drawn, or nil if it has none.
func landOf(run *scenarios.Run, trail []geom.Vec2) *picture.Land {
	if run.Terrain() == nil {
		return nil
	}
	bodyOf := func(view horde.View) picture.Body {
		_, preset := run.Horde().Preset(view.Preset)
		return picture.Body{
			Position: view.Position, Facing: view.Facing, Length: preset.Length, Width: preset.Width, Hunting: view.Hostile,
		}
	}
	land := &picture.Land{Terrain: run.Terrain(), Before: run.Scenario.Terrain, Trail: trail, Path: run.Horde().Path()}
	for seeker := range run.Seekers() {
		land.Seekers = append(land.Seekers, bodyOf(seeker))
	}
	if player, exists := run.Player(); exists {
		land.Player = new(bodyOf(player))
	}
	return land
}

func landFacts(s *Summary) []picture.Fact {
	health := "–"
	if s.Player.Health != nil {
		health = fmt.Sprintf("%.0f", *s.Player.Health)
	}
	return []picture.Fact{
		{Label: "seekers", Value: fmt.Sprint(s.Horde.Count)},
		{Label: "hunting", Value: fmt.Sprint(s.Horde.Hostile)},
		{Label: "killed", Value: fmt.Sprint(s.Horde.Killed)},
		{Label: "player's health", Value: health},
		{Label: "cells carved", Value: fmt.Sprint(s.Terrain.CellsCarved)},
		{Label: "chunks rebuilt", Value: fmt.Sprint(s.Terrain.ChunksRebuilt)},
	}
}
