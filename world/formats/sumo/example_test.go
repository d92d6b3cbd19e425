package sumo_test

import (
	"fmt"
	"log"

	"github.com/aftermath/aftermath/world/formats/sumo"
)

func Example() {
	files, err := sumo.ReadConfig("testdata/town.sumocfg")
	if err != nil {
		log.Fatal(err)
	}
	town, err := sumo.Load(files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(town.Network.Roads), "roads and", len(town.Demand.Flows), "flows for", files.End, "s")
	for _, note := range town.Notes {
		fmt.Println(note.Count, "×", note.What)
	}
	// Output:
	// 7 roads and 5 flows for 600 s
	// 1 × walking areas are dropped
	// 1 × pedestrian crossings are dropped
	// 1 × connections that only pedestrians could use are dropped
	// 1 × <vType> attribute emissionClass is not simulated
}
