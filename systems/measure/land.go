package measure

import (
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/ground"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// Horde is the figures of all seekers. Spawned is always Count + Killed + Removed.
type Horde struct {
	Count   int64 `json:"count"`
	Spawned int64 `json:"spawned"`
	Killed  int64 `json:"killed"`
	Removed int64 `json:"removed"`

	Hostile     int64 `json:"hostile"`
	NearPlayer  int64 `json:"near_player"`  // now within five separation distances: 10 m in the street
	AgainstWall int64 `json:"against_wall"` // now within a body's length of rock
	InRock      int64 `json:"in_rock"`

	PacksWoken   int64 `json:"packs_woken"`
	WavesRefused int64 `json:"waves_refused"` // for want of room when their time came
	Hits         int64 `json:"hits"`          // taken
	Bumps        int64 `json:"bumps"`         // into walls
	Updates      int64 `json:"updates"`       // live seekers, summed over ticks
}

// Player is the figures of the player. Without one, its health and position are nil.
type Player struct {
	Health   *float64 `json:"health"`
	X        *float64 `json:"x"`
	Y        *float64 `json:"y"`
	Distance float64  `json:"distance"` // travelled, from tick to tick
	Shots    int64    `json:"shots"`
	Contacts int64    `json:"contacts"` // blows from seekers
	Paths    int64    `json:"paths"`    // searched for
}

// Terrain is the figures of the terrain.
type Terrain struct {
	CellsCarved   int64 `json:"cells_carved"`
	CellsBuilt    int64 `json:"cells_built"`
	ChunksRebuilt int64 `json:"chunks_rebuilt"` // since the first build
	Rebuilds      int64 `json:"rebuilds"`       // ticks in which any was

	OpenCells    int64    `json:"open_cells"`
	OpenFraction *float64 `json:"open_fraction"`
	OpenRim      int64    `json:"open_rim"` // open cells among the outermost
	Regions      int64    `json:"regions"`  // connected parts of the open ground
}

// land is the meter's account of the terrain and its bodies. Without terrain it counts nothing.
type land struct {
	terrain *terrain.Terrain
	horde   *horde.Horde
	totals  landTotals

	// The figures of the cells are a cache. Revisions never repeat, even across a rollback.
	surveyed               terrain.Revision
	open, openRim, regions int64
}

type landTotals struct {
	Killed, Removed, PacksWoken, WavesRefused, Hits, Updates int64
	Shots, Contacts, CellsBuilt, Rebuilds                    int64
	Distance                                                 float64
}

// Watch has the meter measure a terrain and its bodies too, unless they are nil.
func (m *Meter) Watch(g *ground.Ground, h *horde.Horde) {
	if g != nil {
		m.land.terrain, m.land.horde = g.Terrain(), h
	}
}

func (l *land) run(log *event.Log) {
	if l.horde == nil {
		return
	}
	sum := &l.totals
	toSeeker := func(blow *event.Harm) bool { return blow.Target.Kind == event.Seeker }
	sum.Killed += countOf(log.Deaths, toSeeker)
	sum.Hits += countOf(log.Hits, toSeeker)
	sum.WavesRefused += countOf(log.Spawns, func(wave *event.Spawn) bool { return wave.Refusal != nil })
	sum.Rebuilds += min(countOf(log.Edits, func(edit *event.Edit) bool { return edit.Cells > 0 }), 1)
	sum.Removed += int64(len(log.Removals))
	sum.PacksWoken += int64(len(log.Wakes))
	sum.Shots += int64(len(log.Shots))
	sum.Contacts += int64(len(log.Contacts))
	sum.Updates += int64(l.horde.Seekers.Count())
	for _, edit := range log.Edits {
		if edit.Solid {
			sum.CellsBuilt += int64(edit.Cells)
		}
	}
	if player, exists := l.horde.Player(); exists {
		sum.Distance += player.Position.Dist(player.Previous)
	}
}

func countOf[T any](events []T, counts func(*T) bool) (count int64) {
	for i := range events {
		if counts(&events[i]) {
			count++
		}
	}
	return count
}

// count has a probe count the seekers in its area, if it has one.
func (l *land) count(area *command.Area, t *tally) {
	if area != nil && l.horde != nil {
		t.Seekers = l.horde.CountIn(area)
		t.MaxSeekers = max(t.MaxSeekers, t.Seekers)
	}
}

func (l *land) fill(m *Metrics) {
	if l.horde == nil {
		return
	}
	sum, counts, now := &l.totals, l.horde.Counts(), l.horde.Census()
	m.Horde = Horde{
		Count: now.Count, Spawned: counts.Spawned, Killed: sum.Killed, Removed: sum.Removed,
		Hostile: now.Hostile, NearPlayer: now.NearPlayer, AgainstWall: now.AgainstWall, InRock: now.InRock,
		PacksWoken: sum.PacksWoken, WavesRefused: sum.WavesRefused, Hits: sum.Hits, Bumps: counts.Bumps, Updates: sum.Updates,
	}
	m.Player = Player{Distance: sum.Distance, Shots: sum.Shots, Contacts: sum.Contacts, Paths: counts.Paths}
	if player, exists := l.horde.Player(); exists {
		m.Player.Health, m.Player.X, m.Player.Y = new(float64(player.Health)), &player.Position.X, &player.Position.Y
	}
	grid, edited := l.terrain.Grid(), &l.terrain.State().Totals
	if revision := l.terrain.Revision(); revision != l.surveyed {
		l.surveyed, l.open, l.openRim, l.regions = revision, int64(grid.CountOpen()), openRim(grid), int64(len(gen.FindRegions(grid, false)))
	}
	m.Terrain = Terrain{
		CellsCarved: edited.CellsCarved, CellsBuilt: sum.CellsBuilt, ChunksRebuilt: edited.ChunksRebuilt, Rebuilds: sum.Rebuilds,
		OpenCells: l.open, OpenFraction: mean(float64(l.open), int64(grid.Width()*grid.Height())), OpenRim: l.openRim, Regions: l.regions,
	}
}

func openRim(grid *terrain.Grid) (open int64) {
	for y := range grid.Height() {
		step := max(grid.Width()-1, 1)
		if y == 0 || y == grid.Height()-1 {
			step = 1
		}
		for x := 0; x < grid.Width(); x += step {
			if !grid.Solid(x, y) {
				open++
			}
		}
	}
	return open
}
