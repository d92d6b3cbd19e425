// Package horde moves seekers, the player and its shots over destructible terrain. No body is ever in
// rock, or crosses a wall.
//
// Glossary:
//
//   - A seeker is a member of a horde. It idles round its pack's home until the pack wakes, and is then
//     hostile: a hunter.
//   - A body is a seeker or the player. Bodies move in substeps of 1/60 s, whatever the tick.
//   - A preset is the tuning of one kind of body.
//   - A field leads all the hunters of one size to one target.
//   - A bump is a seeker's contact with a wall. The push that follows takes control from it for a while.
package horde

import (
	"fmt"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/ground"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// Horde is the family's systems, and what others may read of them.
type Horde struct {
	Components

	stage       *stage
	player      *player
	fires       *fires
	flow        *flow
	steering    *steering
	wallBump    *wallBump
	projectiles *projectiles
	combat      *combat
	spawner     *spawner
}

// Inputs is the fixed things that the family runs on.
type Inputs struct {
	Config Config
	Player *Player // may be nil
	Seed   rng.Key
}

// Counts is what the systems count themselves, because it raises no event in a tick.
type Counts struct {
	Spawned int64 // seekers, with those of time zero
	Bumps   int64
	Paths   int64 // that the player has searched for
}

// stage is what all the family's systems work with: the bodies, their tuning and the ground under them.
type stage struct {
	Components
	*catalog
	world  *ecs.World
	roster *roster
	walls  *walls
	charts *charts
	seed   rng.Key
	log    *event.Log
	counts Counts
}

// New registers the family's state with a world, and places the player.
func New(world *ecs.World, g *ground.Ground, in Inputs, log *event.Log) (*Horde, error) {
	land := g.Terrain()
	tuning, err := newCatalog(world, in.Config, in.Player, land.Cell)
	if err != nil {
		return nil, err
	}
	h := &Horde{Components: register(world)}
	s := &stage{
		Components: h.Components, catalog: tuning, world: world, roster: &roster{Components: h.Components, world: world},
		walls: newWalls(land), charts: newCharts(land), seed: in.Seed, log: log,
	}
	ecs.KeepValue(world, "horde.counts", &s.counts)
	if h.player, err = newPlayer(s, in.Player); err != nil {
		return nil, &PlayerError{err}
	}
	h.stage, h.fires = s, newFires(s) // before the fields, which a restore repairs from the charts
	h.flow = newFlow(s, h.player)
	alarm, crowd := newAlarm(s, h.flow), newCrowd(s.roster, tuning, land.Bounds())
	h.combat = &combat{stage: s, player: h.player, alarm: alarm}
	h.steering = newSteering(s, h.player, h.flow, h.fires, crowd, alarm)
	h.wallBump = newWallBump(s, h.player, h.combat)
	h.projectiles = &projectiles{stage: s, player: h.player, combat: h.combat, ground: g, bins: &crowd.bins}
	h.spawner = newSpawner(s, h.player, h.flow)
	g.Watch(func(changes terrain.Changes) {
		s.charts.update(changes.Cells...)
		h.flow.repair()
	})
	return h, nil
}

// Fingerprint identifies the numbering of the presets and weapons, on which a saved state depends.
func (h *Horde) Fingerprint() uint64 {
	return uint64(rng.Name(fmt.Sprintf("%q%q", h.stage.presetNames, h.stage.weaponNames)))
}

// substeps returns the numbers of the substeps that end within the running tick: at least one.
func (h *Horde) substeps() (first, end int64) {
	clock := h.stage.world.Clock()
	return int64(clock.Now() / ecs.MinStep), int64(clock.End() / ecs.MinStep)
}

// Steer is the system in which bodies choose their forces for the tick's first substep.
func (h *Horde) Steer() {
	first, _ := h.substeps()
	h.steering.run(first)
}

// Bump is the system that moves the bodies. In a long tick they steer again before each further substep.
func (h *Horde) Bump() {
	first, end := h.substeps()
	for substep := first; substep < end; substep++ {
		if substep > first {
			h.steering.run(substep)
		}
		h.wallBump.run(substep, substep == first)
	}
}

// Fly is the system that marches projectiles.
func (h *Horde) Fly() { h.projectiles.run() }

// Flow is the system that leads the fields to where their targets now are, round the fires among the
// hazards of the tick's snapshot.
func (h *Horde) Flow(hazards []event.Hazard) {
	if h.fires.learn(hazards) {
		h.flow.repair()
		h.player.rethink()
	}
	h.flow.run()
}

// Settle follows the tick's terrain edits: it evicts buried bodies, and has the player look for a new path.
func (h *Horde) Settle() {
	if len(h.stage.log.Edits) == 0 {
		return
	}
	h.combat.evict()
	h.player.rethink()
}

// Counts returns the counts so far.
func (h *Horde) Counts() Counts { return h.stage.counts }

// FieldWork returns the nodes that floods and repairs have examined. Like a timing, it is not state.
func (h *Horde) FieldWork() int64 { return h.flow.work }
