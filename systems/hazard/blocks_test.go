package hazard_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

// ramp is a two-lane road along the x axis that climbs a metre in ten, with its hazard systems.
type ramp struct {
	*hazard.Hazards
	world  *ecs.World
	blocks *hazard.Blocks
	road   *roads.Road
}

func newRamp(t *testing.T) *ramp {
	network, err := build.Layout{
		Nodes: []build.Node{{Name: "A"}, {Name: "B", Position: geom.Vec3{X: 200, Z: 20}}},
		Ways:  []build.Way{{From: 0, To: 1, Lanes: 2, Speed: 14}},
	}.Build()
	require.NoError(t, err)
	world, err := ecs.NewWorld(ecs.Second, ecs.NewWorkers(1, 0))
	require.NoError(t, err)
	hazards, err := hazard.New(world, network, &event.Log{}, hazard.DefaultConfig(), 1)
	require.NoError(t, err)
	snapshot := hazard.NewSnapshot(hazards)
	blocks := hazard.NewBlocks(network, snapshot)
	require.NoError(t, world.Schedule().Append(
		ecs.System{Name: "freeze", Run: snapshot.Freeze}, ecs.System{Name: "map", Run: blocks.Map}, ecs.System{Name: "age", Run: hazards.Age}))
	return &ramp{hazards, world, blocks, &network.Roads[0]}
}

// tick returns each lane's physical blocks in the next tick, as offsets to the nearest decimetre.
func (r *ramp) tick(t *testing.T) (lanes [2][]float64) {
	require.NoError(t, r.world.Tick())
	for i := range lanes {
		for _, block := range r.blocks.On(r.road.Lane(i)) {
			if block.Physical {
				lanes[i] = append(lanes[i], math.Round(float64(block.From)*10)/10, math.Round(float64(block.To)*10)/10)
			}
		}
	}
	return lanes
}

func TestAWreckBlocksItsOwnLaneForItsTime(t *testing.T) {
	r := newRamp(t)
	r.Wreck(command.Wreck{Place: command.OnRoad(0, 100, 1), For: 2 * ecs.Second})
	assert.Equal(t, [2][]float64{nil, {97.5, 102.5}}, r.tick(t))
	assert.Equal(t, [2][]float64{nil, {97.5, 102.5}}, r.tick(t))
	assert.Equal(t, [2][]float64{}, r.tick(t))
}

func TestAFireBesideTheRoadMattersAsFarAsItReaches(t *testing.T) {
	r := newRamp(t)
	r.Fire(command.Fire{Place: command.At(geom.Vec3{X: 100, Y: -5.6, Z: 10}), Radius: 3.7})
	assert.Equal(t, [2][]float64{{97, 103}, nil}, r.tick(t))
}

func TestARampIsBlockedOnlyWhereItIsLowEnough(t *testing.T) {
	r := newRamp(t)
	r.Fire(command.Fire{Place: command.At(geom.Vec3{X: 50}), Radius: 100})
	assert.Equal(t, [2][]float64{{0, 30}, {0, 30}}, r.tick(t))
}

func TestBlocksFollowChangesAndRollbacks(t *testing.T) {
	r := newRamp(t)
	r.Wreck(command.Wreck{Place: command.OnRoad(0, 100, 0)})
	var before ecs.Snapshot
	r.world.Snapshot(&before)
	first := r.tick(t)
	for _, wreck := range r.Component.All() {
		wreck.Footprint.Box.Centre.X += 10
	}
	assert.Equal(t, [2][]float64{{107.5, 112.5}, nil}, r.tick(t))
	require.NoError(t, r.world.Restore(&before))
	assert.Equal(t, first, r.tick(t))
}
