package ecs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/rng"
)

func TestListsAgreeWithSlices(t *testing.T) {
	const count = 150
	rapid.Check(t, func(t *rapid.T) {
		lists, model := ecs.NewLists[int](newGame(t).World, "more", count), make([][]int, count)
		seed := rng.Seed(rapid.Uint64().Draw(t, "seed"))
		for i := range 3000 {
			draw := seed.With(uint64(i))
			list := draw.Below(1 + draw.With(0).Below(count))
			if at := draw.With(1).Below(len(model[list]) + 1); at < len(model[list]) && draw.With(2).Float() < 0.5 {
				lists.Remove(list, at)
				model[list] = slices.Delete(model[list], at, at+1)
			} else {
				lists.Insert(list, at, i)
				model[list] = slices.Insert(model[list], at, i)
			}
		}
		first := rapid.IntRange(0, count).Draw(t, "first")
		end := rapid.IntRange(first, count).Draw(t, "end")
		got, want := map[int][]int{}, map[int][]int{}
		for list, items := range lists.Between(first, end) {
			got[list] = items
		}
		for list, items := range model {
			if first <= list && list < end && len(items) > 0 {
				want[list] = items
			}
		}
		require.Equal(t, want, got)
		require.Len(t, slices.Concat(model...), lists.Total())
	})
}

func TestPoolKeepsListsApartAndReusesMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pool := newGame(t).pool
		lists := rapid.SliceOfN(rapid.SliceOfN(rapid.Int32(), 1, 70), 1, 20).Draw(t, "lists")
		spans := make([]ecs.Span, len(lists))
		for i, list := range lists {
			spans[i] = pool.Add(list)
		}
		freed := rapid.IntRange(0, len(lists)-1).Draw(t, "freed")
		pool.Free(spans[freed])
		slices.Reverse(lists[freed])
		require.Equal(t, spans[freed], pool.Add(lists[freed]))
		for i, list := range lists {
			require.Equal(t, list, pool.Get(spans[i]))
		}
	})
}
