package cave_test

import (
	"context"
	"fmt"
	"log"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/cave"
	"github.com/aftermath/aftermath/world/geom"
)

// Nest the cave in a pipeline that also hides a treasure in it. The cave is the same on every platform.
func Example() {
	treasure := gen.PassFunc(func(c *gen.Context) error {
		runs := c.Regions[0].Runs
		run := runs[c.Key.Below(len(runs))]
		c.Markers = append(c.Markers, gen.Marker{Type: "treasure", Position: geom.Vec2{X: float64(run.X), Y: float64(run.Y)}})
		return nil
	})
	pipeline := gen.Pipeline{Steps: []gen.Step{
		{Name: "cave", Pipeline: cave.DefaultConfig().Pipeline()},
		{Name: "treasure", Pass: treasure, Needs: []string{"cave/keep_largest"}},
	}}
	world, err := pipeline.Run(context.Background(), gen.Request{Seed: 1, Width: 200, Height: 120})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Solid().CountOpen(), "open cells, treasure at", world.Markers[0].Position)
	// Output: 8086 open cells, treasure at {25 24}
}
