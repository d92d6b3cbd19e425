package horde_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/rng"
)

// battle has a bit of everything: two sizes of hunter, a crush, sleeping packs and waves.
func battle(t *testing.T) systems.Config {
	config := tuned(inCave(cavern(t, 1), at(300, 210),
		command.Spawn{Count: 300, Aggro: true, MinDistance: 30, Waves: 3, Every: 2 * ecs.Second},
		command.Spawn{Count: 200, Aggro: true, Preset: rng.Name("street"), Area: command.Disc(at(300, 210), 40)},
		command.Spawn{Packs: 10, MinDistance: 150},
	), func(p *horde.Preset) { p.Damage, p.Player.Health = 1, 1e4 })
	config.Check = false
	return config
}

// fight runs ticks under commands that follow from the tick alone, and returns the hash and events of each.
func (g game) fight(ticks int) (record []string) {
	for range ticks {
		key := rng.Seed(uint64(g.Clock().Tick))
		place := at(key.With(1).Between(150, 450), key.With(2).Between(100, 320))
		commands := []command.Command{
			command.Move{To: place}, command.Shoot{At: place}, command.Shoot{At: place, Weapon: rng.Name("dart")}, command.Aim{At: place},
			command.Carve{Centre: place, Radius: 12}, command.Build{Area: command.Disc(place, 10)},
			command.Push{Area: command.Disc(place, 30), Distance: 30}, command.Damage{Area: command.Disc(place, 20), Amount: 6},
			command.Remove{Area: command.Disc(place, 10)},
		}
		g.tick()
		// Queued after the tick, a command waits in the state that is hashed and saved.
		if i := key.Below(3 * len(commands)); i < len(commands) {
			g.do(commands[i])
		}
		record = append(record, fmt.Sprint(g.Hash(), g.Events().Terrain))
	}
	return record
}

func TestBattleKeepsItsInvariantsAtAnyStep(t *testing.T) {
	for _, step := range []ecs.Time{ecs.MinStep, 40 * ecs.Millisecond, ecs.Second / 2} {
		config := battle(t)
		config.Step, config.Check = step, true
		g := start(t, config)
		g.fight(min(int(30*ecs.Second/step), 400))
		figures := g.Metrics()
		assert.Equal(t, figures.Horde.Spawned, figures.Horde.Count+figures.Horde.Killed+figures.Horde.Removed)
		for _, count := range []int64{figures.Horde.Hits, figures.Horde.Bumps, figures.Horde.PacksWoken, figures.Player.Contacts, figures.Terrain.CellsCarved} {
			assert.Positive(t, count)
		}
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	want := start(t, battle(t)).fight(200)
	for _, workers := range []int{2, 5} {
		config := battle(t)
		config.Workers, config.Grain = workers, 1
		require.Equal(t, want, start(t, config).fight(200))
	}
}

func TestRowsAndTablesChangeNothing(t *testing.T) {
	type marked struct{ On bool }
	plain, tagged := start(t, battle(t)), start(t, battle(t))
	mark := ecs.Register[marked](tagged.World(), "marked")
	for round := range uint64(8) {
		for seeker := range tagged.Seekers() {
			if seeker.Key.With(round).Below(2) == 0 {
				mark.Add(seeker.Entity, marked{})
			}
		}
		plain.fight(25)
		tagged.fight(25)
		for seeker := range tagged.Seekers() {
			mark.Remove(seeker.Entity)
		}
		require.Equal(t, plain.Hash(), tagged.Hash())
	}
}

func TestRollbackReplaysExactly(t *testing.T) {
	g := start(t, battle(t))
	var early, late ecs.Snapshot
	g.fight(47)
	g.Snapshot(&early)
	want := g.fight(100)
	g.Snapshot(&late)
	figures, wantLater := g.Metrics(), g.fight(50)

	// Another future, with other terrain and other fields, must leave no trace.
	require.NoError(t, g.Restore(&early))
	g.tick(command.Carve{Centre: at(300, 210), Radius: 150}, command.Spawn{Count: 9, Aggro: true, Target: command.Target{Fixed: true}})
	g.wait(1)
	require.NoError(t, g.Restore(&early))
	require.Equal(t, want, g.fight(100))
	require.NoError(t, g.Restore(&early))
	require.NoError(t, g.Restore(&late))
	require.Equal(t, figures, g.Metrics())
	require.Equal(t, wantLater, g.fight(50))
}

func TestSaveGoesOnInAnotherSim(t *testing.T) {
	g := start(t, battle(t))
	for range 3 {
		g.fight(53)
		var save bytes.Buffer
		require.NoError(t, g.Save(&save))
		loaded := start(t, battle(t))
		require.NoError(t, loaded.Load(&save))
		require.Equal(t, g.fight(40), loaded.fight(40))
		require.Equal(t, g.Metrics(), loaded.Metrics())
	}
}

func TestSaveForAnotherWorldIsRefused(t *testing.T) {
	var save bytes.Buffer
	require.NoError(t, start(t, street(divided(), at(5, 5))).Save(&save))
	for complaint, change := range map[string]func(*systems.Config){
		"different terrain": func(c *systems.Config) { c.Terrain.Set(60, 7, false) },
		"preset list":       func(c *systems.Config) { c.Horde.Presets = map[string]horde.Preset{"brute": horde.Street()} },
		"for the player":    func(c *systems.Config) { c.Player.Position.X++ },
		"or hordes":         func(c *systems.Config) { c.Hordes = []command.Spawn{{Count: 1}} },
	} {
		config := street(divided(), at(5, 5))
		change(&config)
		require.ErrorContains(t, start(t, config).Load(bytes.NewReader(save.Bytes())), complaint)
	}
}

func TestBodiesMoveAlikeAtAnyStep(t *testing.T) {
	var want []horde.View
	for _, step := range []ecs.Time{ecs.MinStep, 25 * ecs.Millisecond, ecs.Second} {
		config := inCave(cavern(t, 2), at(300, 210), hunters(100, command.Area{}))
		config.Step = step
		g := start(t, config)
		g.wait(3)
		if want == nil {
			want = g.seekers()
		}
		assert.True(t, slices.EqualFunc(want, g.seekers(), func(a, b horde.View) bool { return a.Position == b.Position }))
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	config := street(cavern(t, 3), at(100, 70), command.Spawn{Count: 1000, Aggro: true}, command.Spawn{})
	config.Check = false
	g := start(t, config)
	g.do(command.Move{To: at(190, 130)})
	// AllocsPerRun makes one run first, in which buffers grow to what the chase needs.
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 600 {
			_ = g.Step()
		}
	}))
	assert.Equal(t, int64(1200), g.Clock().Tick)
}
