package traffic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/obstacle"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/terrain"
)

// stand puts an obstacle entity at a point, as a user would.
func (s *scene) stand(at geom.Vec3) ecs.Entity {
	e := s.World().Spawn(rng.Name("cone").With(uint64(s.World().IndexLimit())))
	s.Traffic().Obstacles().Component.Add(e, components.Obstacle{Position: at, Radius: 0.4})
	s.World().Flush()
	return e
}

func (s *scene) pointOn(road string, offset float32) geom.Vec3 {
	point, _ := s.config.Roads.PointAt(s.lane(road, 0), offset)
	return point
}

func TestDriversStopForAnObstacleUntilItGoes(t *testing.T) {
	atEachStep(t, func(t *testing.T, step ecs.Time) {
		s := street(t, 300, 1)
		s.config.Step = step
		s.stream("flow", 900, 20, "AB", "BC")
		s.runTo(5)
		first, _ := s.vehicle("flow.0")
		at := s.pointOn("AB", first.Motion.Offset+3) // too near for ordinary braking
		cone := s.stand(at)
		s.runTo(40)
		first, _ = s.vehicle("flow.0")
		assert.InDelta(t, 1.5, at.X-first.Front.X, 0.5)
		s.World().Despawn(cone)
		s.allArrive(100)
	})
}

func TestAnObstacleMattersOnlyWhereItReachesALane(t *testing.T) {
	s, empty := street(t, 300, 2), street(t, 300, 2)
	s.stream("flow", 900, 60, "AB", "BC")
	empty.stream("flow", 900, 60, "AB", "BC")
	s.runTo(1)
	s.stand(s.pointOn("AB", 60).XY().Add(geom.Vec2{Y: -2}).At(0))
	s.stand(s.pointOn("AB", 80).XY().At(7))
	s.runTo(12)
	empty.runTo(12)
	require.Equal(t, empty.Metrics().Traffic, s.Metrics().Traffic)
	s.stand(s.pointOn("AB", 200))
	s.allArrive(120) // by the other lane
}

func TestNobodyEntersAJunctionToStandAtAnObstacle(t *testing.T) {
	s := crossroads(t, build.Priority, false)
	s.one("main", car, 0, "WX", "XE")
	s.one("side", car, 10, "SX", "XN")
	s.runTo(1)
	s.stand(s.pointOn("XE", 2))
	s.runTo(100)
	assert.Equal(t, []string{"side"}, s.order)
	main, _ := s.vehicle("main")
	assert.Equal(t, s.lane("WX", 0), main.Motion.Lane)
}

func TestWantedSpaceStopsOnlyThoseWhoComfortablyCan(t *testing.T) {
	s := street(t, 300, 1)
	s.stream("flow", 1200, 12, "AB", "BC")
	s.runTo(10)
	first, _ := s.vehicle("flow.0")
	s.Traffic().Obstacles().AddSource(func(m *obstacle.Map) {
		m.Mark(obstacle.Wanted, first.Motion.Lane, first.Motion.Offset+4, first.Motion.Offset+20)
	})
	s.runTo(80)
	assert.Equal(t, []string{"flow.0"}, s.order)
}

func TestDriversStopForThePlayerAndSeekers(t *testing.T) {
	at := geom.Vec2{X: 100, Y: 20}
	for name, place := range map[string]func(*scene){
		"player": func(s *scene) { s.config.Player = &horde.Player{Preset: "street", Position: &at} },
		"seekers": func(s *scene) {
			s.config.Hordes = []command.Spawn{{Preset: rng.Name("street"), Count: 300, Area: command.Disc(at, 8)}}
		},
	} {
		s := built(t, build.Layout{Nodes: []build.Node{node("A", 0, 20), node("B", 200, 20)}, Ways: []build.Way{{From: 0, To: 1, Lanes: 1, Speed: townSpeed}}})
		grid, err := terrain.NewGrid(200, 40)
		require.NoError(t, err)
		s.config.Terrain, s.config.Ground = grid, terrain.DefaultConfig(1)
		place(s)
		s.one("car", car, 0, "AB")
		s.runTo(12)
		stopped, _ := s.vehicle("car")
		assert.InDelta(t, 80, stopped.Front.X, 19, name)
	}
}
