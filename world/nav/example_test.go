package nav_test

import (
	"fmt"
	"image"
	"log"
	"math"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

func Example() {
	grid, err := terrain.NewGrid(40, 20)
	if err != nil {
		log.Fatal(err)
	}
	grid.Fill(image.Rect(20, 0, 21, 15), true) // a wall with a way round
	m, err := nav.NewMap(grid, terrain.Frame{Cell: 1}, 1)
	if err != nil {
		log.Fatal(err)
	}
	from, to := geom.Vec2{X: 5.5, Y: 5.5}, geom.Vec2{X: 35.5, Y: 5.5}

	waypoints, outcome := m.NewFinder().Route(nil, from, to, 0)
	fmt.Println(outcome == nav.Found, waypoints)

	field, err := m.NewField(nav.DefaultFieldConfig())
	if err != nil {
		log.Fatal(err)
	}
	field.Update(to, math.Inf(1))
	aim, advice := field.Guide(from)
	fmt.Println(advice == nav.Follow, aim)

	breach := image.Rect(20, 4, 21, 7)
	grid.Fill(breach, false)
	m.Update(breach)
	field.Update(to, math.Inf(1))
	aim, advice = field.Guide(from)
	fmt.Println(advice == nav.InSight, aim)

	// Output:
	// true [{16.5 16.5} {22.5 16.5} {35.5 5.5}]
	// true {14.5 11.5}
	// true {35.5 5.5}
}
