package ecs_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
)

func TestSystemsRunInOrderAndSeeEarlierChanges(t *testing.T) {
	g := newGame(t)
	var ran []string
	system := func(name string) ecs.System {
		return ecs.System{Name: name, Run: func() {
			g.tags.Add(g.Spawn(1), tag{})
			ran = append(ran, fmt.Sprint(name, g.tags.Count()))
		}}
	}
	schedule := g.Schedule()
	require.NoError(t, schedule.Append(system("b"), system("x")))
	require.NoError(t, schedule.Before("b", system("a")))
	require.NoError(t, schedule.After("x", system("d")))
	require.NoError(t, schedule.Replace("x", system("c")))
	require.ErrorContains(t, schedule.Before("z", system("e")), "the tick runs: a, b, c, d")
	require.ErrorContains(t, schedule.Append(system("a")), "already")

	require.NoError(t, g.Tick())
	assert.Equal(t, []string{"a0", "b1", "c2", "d3"}, ran)
	assert.Equal(t, "d", schedule.Timings()[3].Name)
}

func TestClockIsExact(t *testing.T) {
	clock := ecs.Clock{Tick: 60 * 3600, Step: ecs.MinStep}
	assert.Equal(t, ecs.Hour, clock.Now())
	assert.Equal(t, ecs.MinStep, ecs.Seconds(1.0/60))
	assert.Equal(t, int64(7), clock.Ticks(101*ecs.Millisecond), "spans round up")
	assert.Equal(t, ecs.Never, ecs.Seconds(1e300))
}

func TestWorkersRunEachPartOnce(t *testing.T) {
	workers := ecs.NewWorkers(3, 10)
	defer workers.Close()
	assert.Equal(t, 1, workers.Parts(19))
	counts := make([]int, workers.MaxParts())
	job := func(part int) { counts[part]++ }
	for round := range 2000 {
		if round == 1000 {
			workers.Close()
		}
		workers.Run(workers.Parts(20+round%2*100), job)
	}
	for part, count := range counts {
		if part < workers.Parts(20) {
			assert.Equal(t, 2000, count)
		} else {
			assert.Equal(t, 1000, count)
		}
	}
}

func Example() {
	type Fuel struct{ Litres float32 }

	world, _ := ecs.NewWorld(ecs.Second, ecs.NewWorkers(1, 0))
	fuel := ecs.Register[Fuel](world, "fuel")
	_ = world.Schedule().Append(ecs.System{Name: "burn", Run: func() {
		for identity, tank := range fuel.All() {
			if tank.Litres--; tank.Litres <= 0 {
				world.Despawn(identity.Entity)
			}
		}
	}})
	fuel.Add(world.Spawn(1), Fuel{Litres: 3})

	var start ecs.Snapshot
	world.Snapshot(&start)
	for fuel.Count() > 0 {
		_ = world.Tick()
	}
	fmt.Println("empty after", world.Clock().Now())
	_ = world.Restore(&start)
	fmt.Println(fuel.Count(), "at", world.Clock().Now())
	// Output:
	// empty after 3s
	// 1 at 0s
}
