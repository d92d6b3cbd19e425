package ecs_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/rng"
)

// padded has seven bytes of padding, and a handle.
type padded struct {
	Small  uint8
	Value  float64
	Target ecs.Entity
}

type tag struct{}

// game is a world with one of each kind of state.
type game struct {
	*ecs.World
	values *ecs.Component[padded]
	tags   *ecs.Component[tag]
	pool   *ecs.Pool[int32]
	lists  *ecs.Lists[int16]
	score  int64
	log    []uint16
}

func newGame(t require.TestingT) *game {
	world, err := ecs.NewWorld(ecs.Second, ecs.NewWorkers(1, 0))
	require.NoError(t, err)
	g := &game{
		World: world, values: ecs.Register[padded](world, "value"), tags: ecs.Register[tag](world, "tag"),
		pool: ecs.NewPool[int32](world, "pool"), lists: ecs.NewLists[int16](world, "lists", 5),
	}
	ecs.KeepValue(world, "score", &g.score)
	ecs.KeepSlice(world, "log", &g.log)
	require.NoError(t, world.Err())
	return g
}

// play makes some ticks of changes that depend on the tick and on keys alone.
func (g *game) play(t require.TestingT, seed uint64, ticks int) {
	for range ticks {
		draw := rng.Seed(seed).With(uint64(g.Clock().Tick))
		for identity, value := range g.values.All() {
			switch value.Value++; draw.Of(identity.Key).Below(8) {
			case 0:
				g.Despawn(identity.Entity)
			case 1:
				g.tags.Add(identity.Entity, tag{})
			case 2:
				g.tags.Remove(identity.Entity)
			}
		}
		for i := range draw.Below(5) {
			e := g.Spawn(draw.With(uint64(i)))
			g.values.Add(e, padded{Small: uint8(i), Target: e})
		}
		g.lists.Append(draw.Below(5), int16(g.pool.Add([]int32{1, 2, 3}).Start))
		g.score, g.log = g.score+int64(g.tags.Count()), append(g.log, uint16(draw))
		require.NoError(t, g.Tick())
	}
}

func (g *game) rows() (rows []ecs.Identity) {
	for identity := range g.values.All() {
		rows = append(rows, identity)
	}
	return rows
}

func TestColumnsAgreeWithAPlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(t)
		var all []ecs.Entity
		values, tagged := map[ecs.Entity]float64{}, map[ecs.Entity]bool{}
		living := func(t *rapid.T) ecs.Entity {
			e := rapid.SampledFrom(append(all, 0)).Draw(t, "entity")
			if _, ok := values[e]; !ok {
				t.Skip("dead")
			}
			return e
		}
		t.Repeat(map[string]func(*rapid.T){
			"spawn": func(t *rapid.T) {
				for range rapid.SampledFrom([]int{1, 2, 70}).Draw(t, "count") {
					e := g.Spawn(rng.Key(len(all)))
					all, values[e] = append(all, e), float64(len(all))
					g.values.Add(e, padded{Value: values[e]})
				}
			},
			"despawn": func(t *rapid.T) {
				e := living(t)
				g.Despawn(e)
				g.Despawn(e)
				delete(values, e)
				delete(tagged, e)
			},
			"tag":   func(t *rapid.T) { e := living(t); g.tags.Add(e, tag{}); tagged[e] = true },
			"untag": func(t *rapid.T) { e := living(t); g.tags.Remove(e); delete(tagged, e) },
			"": func(t *rapid.T) {
				g.Flush()
				require.Equal(t, len(values), g.values.Count())
				require.Equal(t, len(tagged), g.tags.Count())
				// The values were written through arche's own accessors, and are read through ours.
				for table := range g.values.Tables() {
					for row, identity := range g.Identity().Column(table) {
						require.Equal(t, values[identity.Entity], g.values.Column(table)[row].Value)
						require.Same(t, &g.values.Column(table)[row], g.values.Get(identity.Entity))
					}
				}
				for _, e := range all {
					_, alive := values[e]
					require.Equal(t, alive, g.Alive(e))
					require.Equal(t, tagged[e], g.tags.Get(e) != nil)
				}
			},
		})
	})
}

func TestRollbackAndSaveGoOnAsIfUninterrupted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, before := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 20).Draw(t, "ticks")
		g := newGame(t)
		g.play(t, seed, before)
		var snapshot ecs.Snapshot
		var save bytes.Buffer
		g.Snapshot(&snapshot)
		require.NoError(t, g.Save(&save, nil))
		rowsThen, hashThen := g.rows(), g.Hash()
		g.play(t, seed, 10)
		rowsLater, hashLater := g.rows(), g.Hash()
		require.NotEqual(t, hashThen, hashLater)

		loaded := newGame(t)
		loaded.play(t, seed+1, 7)
		require.NoError(t, loaded.Load(&save, nil))
		require.NoError(t, g.Restore(&snapshot))
		for _, copied := range []*game{g, loaded} {
			require.Equal(t, hashThen, copied.Hash())
			require.Equal(t, rowsThen, copied.rows(), "handles and rows come back too")
			for _, later := range rowsLater {
				require.Equal(t, slices.Contains(rowsThen, later), copied.Alive(later.Entity))
			}
			copied.play(t, seed, 10)
			require.Equal(t, hashLater, copied.Hash())
		}
	})
}

func TestHashIsOfMeaningAlone(t *testing.T) {
	build := func(order []int, change func(*game, ecs.Entity)) uint64 {
		g := newGame(t)
		var first ecs.Entity
		for _, i := range order {
			e := g.Spawn(rng.Key(i))
			g.values.Add(e, padded{Value: float64(i), Target: e})
			if i == 1 {
				first = e
			}
		}
		g.Flush()
		change(g, first)
		return g.Hash()
	}
	plain := build([]int{1, 2, 3}, func(*game, ecs.Entity) {})
	assert.Equal(t, plain, build([]int{3, 1, 2}, func(*game, ecs.Entity) {}))
	for name, change := range map[string]func(*game, ecs.Entity){
		"field":    func(g *game, e ecs.Entity) { g.values.Get(e).Small++ },
		"tag":      func(g *game, e ecs.Entity) { g.tags.Add(e, tag{}) },
		"despawn":  func(g *game, e ecs.Entity) { g.Despawn(e) },
		"resource": func(g *game, _ ecs.Entity) { g.score++ },
		"pool":     func(g *game, _ ecs.Entity) { g.pool.Add([]int32{1}) },
		"list":     func(g *game, _ ecs.Entity) { g.lists.Append(0, 0) },
		"clock":    func(g *game, _ ecs.Entity) { require.NoError(t, g.Tick()) },
	} {
		assert.NotEqual(t, plain, build([]int{1, 2, 3}, change), name)
	}
}

func TestBadSavesAreRefusedAndChangeNothing(t *testing.T) {
	g, origin := newGame(t), ecs.Origin{"map": 1}
	g.play(t, 1, 30)
	var buffer bytes.Buffer
	require.NoError(t, g.Save(&buffer, origin))
	save := buffer.Bytes()
	g.play(t, 1, 1)
	hash := g.Hash()

	flipped := func(at int) []byte {
		damaged := slices.Clone(save)
		damaged[at] ^= 0x10
		return damaged
	}
	require.ErrorContains(t, g.Load(bytes.NewReader(flipped(0)), origin), "not an Aftermath save")
	require.ErrorContains(t, g.Load(bytes.NewReader(flipped(16)), origin), "format 17")
	require.ErrorContains(t, g.Load(bytes.NewReader(flipped(len(save)/2)), origin), "damaged")
	require.ErrorContains(t, g.Load(bytes.NewReader(save[:len(save)-1]), origin), "damaged")
	require.ErrorContains(t, g.Load(bytes.NewReader(save), ecs.Origin{"map": 2}), "different map")
	assert.Equal(t, hash, g.Hash())

	bare, err := ecs.NewWorld(ecs.Second, ecs.NewWorkers(1, 0))
	require.NoError(t, err)
	require.ErrorContains(t, bare.Load(bytes.NewReader(save), origin), "which is not registered")
}

func TestMisuseIsReported(t *testing.T) {
	type withSlice struct{ Path []int }
	type withSecret struct{ secret int } //nolint:unused // Registration must see it.
	for want, misuse := range map[string]func(*game){
		"withSlice.Path is a slice":         func(g *game) { ecs.Register[withSlice](g.World, "x") },
		"ecs.Pool":                          func(g *game) { ecs.KeepValue(g.World, "x", new(string)) },
		"withSecret.secret is not exported": func(g *game) { ecs.Register[withSecret](g.World, "x") },
		`"score" is already registered`:     func(g *game) { ecs.KeepValue(g.World, "score", new(int)) },
		"has been despawned": func(g *game) {
			e := g.Spawn(1)
			g.Despawn(e)
			g.Flush()
			g.tags.Add(e, tag{})
		},
	} {
		g := newGame(t)
		misuse(g)
		require.ErrorContains(t, g.Tick(), want)
	}
	_, err := ecs.NewWorld(2*ecs.Second, nil)
	require.ErrorContains(t, err, "1/60 s to 1 s")
}

func TestFindNaNNamesTheField(t *testing.T) {
	g := newGame(t)
	g.play(t, 1, 5)
	require.NoError(t, g.FindNaN())
	g.values.Add(g.Spawn(9), padded{Value: math.NaN()})
	g.Flush()
	require.ErrorContains(t, g.FindNaN(), "padded.Value")
}
