package output

import (
	"io"
	"math"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/table"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/world/roads"
)

// trace writes where every vehicle is, once in each period.
type trace struct {
	run    *scenarios.Run
	rows   *table.Writer
	period ecs.Time
}

func newTrace(out io.Writer, run *scenarios.Run, period ecs.Time) *trace {
	rows := table.New(out, "time", "id", "kind", "x", "y", "z", "heading", "speed", "length", "lane", "offset")
	return &trace{run, rows, period}
}

func (t *trace) tick() error {
	clock, network := t.run.Clock(), t.run.Roads()
	if !clock.Every(t.period) {
		return nil
	}
	for view := range t.run.Vehicles() {
		t.rows.Float(clock.Now().Seconds(), timeDecimals)
		t.rows.Text(t.run.VehicleName(view.Vehicle))
		t.rows.Text(kindOf(view.Type.Class))
		heading := math.Round(view.Direction.Bearing()*100) / 100
		if heading == 360 {
			heading = 0
		}
		for _, value := range [...]float64{
			view.Front.X, view.Front.Y, view.Front.Z, heading, float64(view.Motion.Speed), float64(view.Type.Length),
		} {
			t.rows.Float(value, valueDecimals)
		}
		lane, offset := network.InputPlace(view.Motion.Lane, view.Motion.Offset)
		t.rows.Text(lane)
		t.rows.Float(float64(offset), valueDecimals)
		t.rows.EndRow()
	}
	return t.rows.Err()
}

func (t *trace) finish(*Summary) error { return t.rows.Err() }

func kindOf(class roads.Access) string {
	switch {
	case class.Admits(roads.Bus | roads.Coach):
		return "bus"
	case class.Admits(roads.Truck | roads.Trailer):
		return "truck"
	}
	return "car"
}
