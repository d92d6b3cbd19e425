package scenarios_test

import (
	"fmt"
	"log"

	"github.com/aftermath/aftermath/scenarios"
)

func Example() {
	scenario, err := scenarios.Load("wreck-downtown", scenarios.Set("duration", "3m"))
	if err != nil {
		log.Panic(err)
	}
	run, err := scenario.Start(scenarios.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer run.Close()
	for !run.Done() {
		if err := run.Step(); err != nil {
			log.Panic(err)
		}
		for _, hazard := range run.Events().HazardsBegun {
			fmt.Println(hazard.Kind, "at", hazard.Began)
		}
	}
	fmt.Println(run.Metrics().Traffic.Collisions, "collisions")
	// Output:
	// wreck at 120s
	// wreck at 120s
	// wreck at 120s
	// casualty at 120s
	// 0 collisions
}
