package horde_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
)

// twoGates has a horde behind a wall, whose near gate lies on the straight way to the player.
func twoGates() systems.Config {
	grid := yard(100, 70, image.Rect(50, 0, 52, 12), image.Rect(50, 18, 52, 55), image.Rect(50, 61, 52, 70))
	return street(grid, at(85, 15), hunters(60, command.Disc(at(15, 15), 8)))
}

var (
	nearGate, farGate = at(51, 15), at(51, 58)
	beyondTheWall     = command.Rect(at(52, 0), at(100, 70))
)

func fireAt(place geom.Vec2, z, radius float64) command.Fire {
	return command.Fire{Cause: 7, Place: command.At(place.At(z)), Radius: radius}
}

// closest runs for some seconds, and returns how near any seeker came to a point.
func (g game) closest(seconds float64, point geom.Vec2) float64 {
	least := math.Inf(1)
	g.watch(seconds, func() {
		for _, body := range g.Horde().Bodies.All() {
			least = min(least, body.Position.Dist(point))
		}
	})
	return least
}

func TestHuntersGoRoundAFire(t *testing.T) {
	g := start(t, twoGates())
	g.do(fireAt(nearGate, 0, 5))
	assert.Greater(t, g.closest(45, nearGate), 5.0)
	assert.Equal(t, 60, g.countIn(beyondTheWall))
}

func TestAFireOnADeckIsNotInTheWay(t *testing.T) {
	g := start(t, twoGates())
	g.do(fireAt(nearGate, 7, 5))
	assert.Less(t, g.closest(20, nearGate), 1.0)
}

func TestHuntersWaitAtAFireUntilItIsOut(t *testing.T) {
	g := start(t, twoGates())
	g.do(fireAt(nearGate, 0, 5), fireAt(farGate, 0, 5))
	gap := g.closest(25, nearGate)
	assert.Greater(t, gap, 5.0)
	assert.Less(t, gap, 9.0)
	assert.Zero(t, g.countIn(beyondTheWall))

	g.do(command.Clear{Cause: 7})
	assert.True(t, g.until(25, func() bool { return g.countIn(beyondTheWall) == 60 }))
}

func TestSeekersFleeAFireThatStartsAmongThem(t *testing.T) {
	for _, hunting := range []bool{false, true} {
		among := command.Disc(at(30, 30), 8)
		g := start(t, street(yard(120, 60), at(110, 30), command.Spawn{Count: 100, Area: among, Aggro: hunting}))
		g.do(fireAt(among.Centre, 0, among.Radius))
		g.wait(4)
		assert.Greater(t, g.closest(5, among.Centre), among.Radius, "hunting: %v", hunting)
	}
}

func TestThePlayerWalksRoundAFire(t *testing.T) {
	g := start(t, street(yard(100, 40), at(10, 20)))
	g.tick(command.Move{To: at(90, 20)})
	g.do(fireAt(at(50, 20), 0, 6))
	assert.Greater(t, g.closest(20, at(50, 20)), 6.0)
	assert.Less(t, g.player().Position.Dist(at(90, 20)), 2.0)
}

func TestFiresSurviveARollbackAndASave(t *testing.T) {
	script := map[int64]command.Command{
		30: fireAt(nearGate, 0, 5), 200: command.Carve{Centre: at(51, 22), Radius: 4},
		300: command.Clear{Cause: 7}, 301: fireAt(at(35, 20), 0, 4),
	}
	play := func(g game, until int64) {
		for g.Clock().Tick < until {
			if c, due := script[g.Clock().Tick]; due {
				g.do(c)
			}
			g.tick()
		}
	}
	for _, tick := range []int64{30, 31, 250, 301} {
		g, loaded := start(t, twoGates()), start(t, twoGates())
		play(g, tick)
		var snapshot ecs.Snapshot
		var save bytes.Buffer
		g.Snapshot(&snapshot)
		require.NoError(t, g.Save(&save))
		play(g, 420)
		want := g.Hash()

		require.NoError(t, g.Restore(&snapshot))
		require.NoError(t, loaded.Load(&save))
		for _, again := range []game{g, loaded} {
			play(again, 420)
			assert.Equal(t, want, again.Hash(), "from tick %d", tick)
		}
	}
}
