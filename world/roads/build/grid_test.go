package build_test

import (
	"fmt"
	"log"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
)

func ExampleGrid() {
	layout, err := build.Grid{Columns: 8, Rows: 8, Block: 200, Lanes: 2, Speed: 13.89}.Layout()
	if err != nil {
		log.Fatal(err)
	}
	city, err := layout.Build()
	if err != nil {
		log.Fatal(err)
	}
	id, _ := city.RoadNamed("C2D2")
	lane := city.Roads[id].Lane(0)
	fmt.Println(len(city.Roads), "roads,", len(city.Signals), "signals,", len(city.BusStops), "bus stops")
	fmt.Printf("%s %.1f\n", city.LaneName(lane), city.Shape(lane))
	// Output:
	// 224 roads, 60 signals, 56 bus stops
	// C2D2_0 [{410.4 395.2 0.0} {589.6 395.2 0.0}]
}

func TestEveryRoadOfAGridLiesOnACircuit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		layout, err := build.Grid{
			Columns: rapid.IntRange(2, 4).Draw(t, "columns"), Rows: rapid.IntRange(1, 4).Draw(t, "rows"),
			Block: rapid.Float64Range(40, 300).Draw(t, "block"), Lanes: rapid.IntRange(1, 3).Draw(t, "lanes"), Speed: 10,
			Control: build.Control(rapid.IntRange(0, int(build.Equal)).Draw(t, "control")), LeftHand: rapid.Bool().Draw(t, "left"),
		}.Layout()
		require.NoError(t, err)
		n := built(t, layout)
		assert.NotContains(t, n.Circuits(roads.Passenger), int32(-1))
		assertRoadsApart(n)
	})
}

func TestWideGridsUseMoreLetters(t *testing.T) {
	layout, err := build.Grid{Columns: 28, Rows: 1, Block: 100, Lanes: 1, Speed: 10}.Layout()
	require.NoError(t, err)
	assert.Equal(t, "AA0AB0", layout.Ways[0].Name)
	assert.Equal(t, "BA0BB0", layout.Ways[26].Name)
}

func TestImpossibleGrids(t *testing.T) {
	for cause, grid := range map[string]build.Grid{
		"no streets":     {Columns: 1, Rows: 1, Block: 100, Lanes: 1, Speed: 10},
		"over the limit": {Columns: math.MaxInt, Rows: math.MaxInt, Block: 100, Lanes: 1, Speed: 10},
		"0 lanes":        {Columns: 2, Rows: 2, Block: 100, Speed: 10},
		"block is 20 m":  {Columns: 2, Rows: 2, Block: 20, Lanes: 2, Speed: 10},
		"speed":          {Columns: 2, Rows: 2, Block: 100, Lanes: 1, Speed: math.Inf(1)},
	} {
		_, err := grid.Layout()
		assert.ErrorContains(t, err, cause)
	}
}
