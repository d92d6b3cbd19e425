package traffic_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

func TestABlockThatFillsUpIsFreed(t *testing.T) {
	s := grid(t, build.Grid{Columns: 4, Rows: 4, Block: 70, Lanes: 1, Speed: townSpeed, Control: build.Zipper})
	// Four streams, each of which goes three sides round the middle block.
	s.stream("a", 1200, 300, "B0B1", "B1B2", "B2C2", "C2C1", "C1C0")
	s.stream("b", 1200, 300, "A2B2", "B2C2", "C2C1", "C1B1", "B1A1")
	s.stream("c", 1200, 300, "C3C2", "C2C1", "C1B1", "B1B2", "B2B3")
	s.stream("d", 1200, 300, "D1C1", "C1B1", "B1B2", "B2C2", "C2D2")
	s.runTo(3600, func() { require.Empty(t, s.Events().Gridlocks) })
	s.allArrive(3600)
	assert.Positive(t, s.Metrics().Traffic.Reroutes)
}

func TestARingThatIsTrulyFullIsReportedOnceWithItsLanes(t *testing.T) {
	s, _ := ring(t, ecs.Second/2, 200)
	var reports []event.Gridlock
	s.runTo(1200, func() { reports = append(reports, s.Events().Gridlocks...) })
	require.Len(t, reports, 1)
	for _, arc := range []string{"R0R1", "R1R2", "R2R3", "R3R0"} {
		assert.Contains(t, reports[0].Lanes, s.lane(arc, 0))
	}
	figures := s.Metrics().Traffic
	assert.Equal(t, figures.Running, figures.Gridlocked)
}

func TestAQueueBehindAHazardIsNoGridlock(t *testing.T) {
	s := street(t, 300, 2)
	s.stream("flow", 2000, 1e9, "AB", "BC")
	s.runTo(1)
	require.NoError(t, s.Queue(command.Wreck{Place: command.OnRoad(s.road("BC"), 100)}))
	s.runTo(600)
	figures := s.Metrics().Traffic
	assert.Equal(t, figures.Running, figures.Standing)
	assert.Zero(t, figures.Gridlocked+figures.Reroutes)
}

// TestRandomTowns throws crowds and hazards at crooked towns with every kind of junction. Besides the
// invariants, every vehicle must move again once the hazards have gone.
func TestRandomTowns(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			draws := rng.Seed(seed)
			draw := func() rng.Key { draws = draws.With(0); return draws }
			block := draw().Between(50, 130)
			layout, err := build.Grid{Columns: 4, Rows: 4, Block: block, Lanes: 1, Speed: townSpeed, LeftHand: seed%3 == 0}.Layout()
			require.NoError(t, err)
			layout.BusStops = nil
			for i := range layout.Nodes {
				n := &layout.Nodes[i]
				n.Position.X, n.Position.Y = n.Position.X+block*draw().Between(-0.2, 0.2), n.Position.Y+block*draw().Between(-0.2, 0.2)
				n.Control = build.Control(draw().Below(len(build.ControlNames())))
			}
			for i := range layout.Ways {
				way := &layout.Ways[i]
				way.Lanes, way.BackLanes, way.Speed = 1+draw().Below(3), 1+draw().Below(2), draw().Between(8, 25)
			}
			s := built(t, layout)
			s.config.Seed, s.config.Step = seed, []ecs.Time{ecs.Second / 5, ecs.Second / 2, ecs.Second}[draw().Below(3)]
			s.config.Wanderers = traffic.Wanderers{Cars: int(block), Buses: 6, Taxis: 6}
			for minute := range 4 {
				s.runTo(float64(60*minute + 30))
				lane := roads.LaneID(draw().Below(len(s.Roads().Lanes)))
				point, _ := s.Roads().PointAt(lane, draw().Float32()*s.Roads().Lanes[lane].Length)
				place, lasting := command.At(point), ecs.Seconds(draw().Between(10, 90))
				require.NoError(t, s.Queue([]command.Command{
					command.Wreck{Place: place, For: lasting}, command.Fire{Place: place, For: lasting}, command.Closure{Place: place, For: lasting},
				}[draw().Below(3)]))
			}
			s.runTo(400)
			moved := map[ecs.Entity]bool{}
			s.runTo(700, func() {
				for v := range s.Vehicles() {
					moved[v.Entity] = moved[v.Entity] || v.Motion.Speed > 1
				}
			})
			for v := range s.Vehicles() {
				assert.True(t, moved[v.Entity], "%s is stuck on %s", s.VehicleName(v.Vehicle), s.Roads().LaneName(v.Motion.Lane))
			}
		})
	}
}
