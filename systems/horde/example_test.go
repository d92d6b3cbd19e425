package horde_test

import (
	"fmt"
	"image"
	"log"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// A wall holds a horde until it is breached.
func Example() {
	grid, _ := terrain.NewGrid(60, 30)
	grid.Fill(image.Rect(30, 0, 31, 30), true)
	sim, err := systems.New(systems.Config{
		Terrain: grid, Ground: terrain.DefaultConfig(1),
		Player: &horde.Player{Preset: "street", Position: &geom.Vec2{X: 50, Y: 15}},
		Hordes: []command.Spawn{{Count: 50, Area: command.Disc(geom.Vec2{X: 15, Y: 15}, 10), Aggro: true}},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer sim.Close()
	runUntil := func(end ecs.Time) {
		for err == nil && sim.Clock().Now() < end {
			err = sim.Step()
		}
		fmt.Println(sim.Metrics().Horde.NearPlayer, "near the player")
	}
	runUntil(10 * ecs.Second)
	err = sim.Queue(command.Carve{Centre: geom.Vec2{X: 30, Y: 15}, Radius: 3})
	runUntil(30 * ecs.Second)
	// Output:
	// 0 near the player
	// 50 near the player
}
