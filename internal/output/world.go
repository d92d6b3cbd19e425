package output

import (
	"fmt"
	"image/png"
	"io"
	"strings"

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
}

func newWorld(out io.Writer, run *scenarios.Run, names eventNames) *world {
	return &world{out: out, run: run, names: names}
}

func (w *world) tick() error {
	for _, hazard := range w.run.Events().HazardsEnded {
		if len(w.past) < mostPastHazards {
			span := clockText(hazard.Began.Seconds()) + " to " + clockText(endOf(hazard, w.run.Clock()).Seconds())
			w.past = append(w.past, picture.Hazard{Hazard: hazard.Hazard, Label: w.label(hazard, span), Ended: true})
		}
	}
	return nil
}

func (w *world) label(hazard event.Hazard, span string) string {
	name := w.names[hazard.Cause]
	if name == "" || strings.HasPrefix(name, "#") {
		name = hazard.Kind.String()
	}
	return name + ", " + span
}

func (w *world) finish(summary *Summary) error {
	scene := &picture.Scene{
		Title: summary.title(), Subtitle: summary.subtitle(), Facts: facts(summary),
		Roads: w.run.Roads(), Hazards: w.past,
	}
	for road := range roads.RoadID(len(scene.Roads.Roads)) {
		use := w.run.RoadUse(road)
		scene.Waits = append(scene.Waits, use.Stopped/float64(max(use.Entered, 1)))
	}
	for view := range w.run.Vehicles() {
		scene.Vehicles = append(scene.Vehicles, picture.Vehicle{
			Front: view.Front, Rear: view.Rear, Lane: view.Motion.Lane,
			Width: float64(view.Type.Width), Class: view.Type.Class, Standing: view.Motion.Speed < standingSpeed,
		})
	}
	for hazard := range w.run.Hazards() {
		label := w.label(hazard, "since "+clockText(hazard.Began.Seconds()))
		scene.Hazards = append(scene.Hazards, picture.Hazard{Hazard: hazard.Hazard, Label: label})
	}
	image, err := picture.Draw(scene)
	if err != nil {
		return err
	}
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w.out, image)
}

func facts(s *Summary) []picture.Fact {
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
