package terrain_test

import (
	"fmt"
	"log"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// Build a wall, and shoot a hole in it.
func Example() {
	grid, err := terrain.NewGrid(200, 120)
	if err != nil {
		log.Fatal(err)
	}
	ground, err := terrain.New(grid, terrain.DefaultConfig(1))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := ground.Stamp(terrain.Rect{Min: geom.Vec2{X: 100}, Max: geom.Vec2{X: 102, Y: 120}}, true); err != nil {
		log.Fatal(err)
	}
	ground.Rebuild()

	gun, target := geom.Vec2{X: 20, Y: 60}, geom.Vec2{X: 180, Y: 60}
	hit, _ := ground.Cast(gun, target)
	if _, err := ground.Carve(hit.Point, 4, rng.Seed(1)); err != nil {
		log.Fatal(err)
	}
	fmt.Println("hit:", hit.Cell, "rebuilt:", ground.Rebuild().Chunks, "in sight:", ground.Visible(gun, target))
	// Output: hit: (100,60) rebuilt: [7] in sight: true
}
