package output

import (
	"io"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/table"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/roads"
)

// trips writes each trip as it ends, and then those that have not.
type trips struct {
	run  *scenarios.Run
	rows *table.Writer
}

func newTrips(out io.Writer, run *scenarios.Run) *trips {
	return &trips{run, table.New(out, "id", "type", "outcome", "from", "to", "due_s", "departed_s", "ended_s",
		"duration_s", "distance_m", "waiting_s", "delay_s", "reroutes")}
}

func (t *trips) tick() error {
	for _, trip := range t.run.Events().Trips {
		t.write(trip)
	}
	return t.rows.Err()
}

func (t *trips) finish(*Summary) error {
	for trip := range t.run.Unfinished() {
		t.write(trip)
	}
	return t.rows.Err()
}

func (t *trips) write(trip event.Trip) {
	t.rows.Text(t.run.VehicleName(trip.Vehicle))
	t.rows.Text(t.run.VehicleType(trip.Vehicle).Name)
	t.rows.Text(trip.Outcome.String())
	for _, road := range [...]roads.RoadID{trip.From, trip.To} {
		if road == roads.NoRoad {
			t.rows.Empty()
		} else {
			t.rows.Text(t.run.Roads().Roads[road].Name)
		}
	}
	duration := ecs.Never
	if trip.Departed != ecs.Never && trip.Ended != ecs.Never {
		duration = trip.Ended - trip.Departed
	}
	for _, time := range [...]ecs.Time{trip.Due, trip.Departed, trip.Ended, duration} {
		if time == ecs.Never {
			t.rows.Empty()
		} else {
			t.rows.Float(time.Seconds(), valueDecimals)
		}
	}
	for _, value := range [...]float64{trip.Distance, trip.Waiting, trip.Delay} {
		t.rows.Float(value, valueDecimals)
	}
	t.rows.Int(int64(trip.Reroutes))
	t.rows.EndRow()
}
