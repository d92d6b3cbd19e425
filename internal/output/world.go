package output

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/picture"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	// mostPastHazards bounds how many ended hazards the picture remembers.
	mostPastHazards = 2000
	// standingSpeed is the speed in m/s under which a vehicle is drawn as standing.
	standingSpeed = 0.1
)

// world draws the end of the run, with the hazards that have come and gone.
type world struct {
	out   io.Writer
	run   *scenarios.Run
	names eventNames
	past  []picture.Hazard
	// flashback is the last moment of the hazard that lasted longest, when its queue was at its worst.
	flashback picture.Moment
	longest   ecs.Time
	trail     trail
}

func (w *world) tick() error {
	w.trail.follow(w.run)
	ended := w.run.Events().HazardsEnded
	for _, hazard := range ended {
		end := endOf(hazard, w.run.Clock())
		if len(w.past) < mostPastHazards {
			past := w.describe(hazard, clockText(hazard.Began.Seconds())+" to "+clockText(end.Seconds()))
			past.Ended = true
			w.past = append(w.past, past)
		}
		if end-hazard.Began <= w.longest {
			continue
		}
		w.longest, w.flashback = end-hazard.Began, picture.Moment{Vehicles: w.vehicles()}
		for _, part := range ended {
			if part.Cause == hazard.Cause {
				w.flashback.Hazards = append(w.flashback.Hazards, w.describe(part, "as it was at "+clockText(end.Seconds())))
			}
		}
	}
	return nil
}

func (w *world) describe(hazard event.Hazard, when string) picture.Hazard {
	name := w.names[hazard.Cause]
	if name == "" || strings.HasPrefix(name, "#") {
		name = hazard.Kind.String()
	}
	return picture.Hazard{Hazard: hazard.Hazard, Label: name + ", " + when}
}

func (w *world) vehicles() (vehicles []picture.Vehicle) {
	for view := range w.run.Vehicles() {
		vehicles = append(vehicles, picture.Vehicle{
			Front: view.Front, Rear: view.Rear, Lane: view.Motion.Lane,
			Width: float64(view.Type.Width), Class: view.Type.Class, Standing: view.Motion.Speed < standingSpeed,
		})
	}
	return vehicles
}

func (w *world) finish(summary *Summary) error {
	scene := &picture.Scene{
		Title: summary.title(), Subtitle: summary.subtitle(), Facts: facts(summary), Roads: w.run.Roads(),
		Now: picture.Moment{Vehicles: w.vehicles(), Hazards: w.past}, Flashback: w.flashback,
		Land: landOf(w.run, w.trail.points), Island: w.run.Scenario.Island,
	}
	for road := range roads.RoadID(len(scene.Roads.Roads)) {
		use := w.run.RoadUse(road)
		scene.Waits = append(scene.Waits, use.Stopped/float64(max(use.Entered, 1)))
	}
	for hazard := range w.run.Hazards() {
		if hazard.Kind != components.Queue { // the roads' colours show those
			scene.Now.Hazards = append(scene.Now.Hazards, w.describe(hazard, "since "+clockText(hazard.Began.Seconds())))
		}
	}
	slices.SortStableFunc(scene.Now.Hazards, func(a, b picture.Hazard) int { return cmp.Compare(a.Began, b.Began) })
	image, err := picture.Draw(scene)
	if err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w.out, image)
}

func facts(s *Summary) []picture.Fact {
	if !s.hasRoads {
		return landFacts(s)
	}
	t, trip := &s.Traffic, "–"
	if t.MeanDuration != nil {
		trip = fmt.Sprintf("%.0f s", *t.MeanDuration)
	}
	return []picture.Fact{
		{Label: "on the road", Value: fmt.Sprint(t.Running)},
		{Label: "standing", Value: fmt.Sprint(t.Standing)},
		{Label: "arrived", Value: fmt.Sprint(t.Arrived)},
		{Label: "mean trip", Value: trip},
		{Label: "total delay", Value: vehicleTime(t.Delay)},
		{Label: "collisions", Value: fmt.Sprint(t.Collisions)},
	}
}
