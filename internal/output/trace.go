package output

import (
	"io"
	"math"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/table"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// trace writes where every vehicle and body is, once in each period.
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
		t.begin(t.run.VehicleName(view.Vehicle), kindOf(view.Type.Class), view.Front, view.Direction,
			float64(view.Motion.Speed), float64(view.Type.Length))
		lane, offset := network.InputPlace(view.Motion.Lane, view.Motion.Offset)
		t.rows.Text(lane)
		t.rows.Float(float64(offset), valueDecimals)
		t.rows.EndRow()
	}
	if player, exists := t.run.Player(); exists {
		t.writeBody(event.Player, &player)
	}
	for seeker := range t.run.Seekers() {
		t.writeBody(event.Seeker, &seeker)
	}
	return t.rows.Err()
}

// begin writes the columns that vehicles and bodies share. direction has y to the north.
func (t *trace) begin(id, kind string, at geom.Vec3, direction geom.Vec2, speed, length float64) {
	t.rows.Float(t.run.Clock().Now().Seconds(), timeDecimals)
	t.rows.Text(id)
	t.rows.Text(kind)
	heading := math.Round(direction.Bearing()*100) / 100
	if heading == 360 {
		heading = 0
	}
	for _, value := range [...]float64{at.X, at.Y, at.Z, heading, speed, length} {
		t.rows.Float(value, valueDecimals)
	}
}

func (t *trace) writeBody(kind event.ActorKind, body *horde.View) {
	facing := body.Facing
	if !t.run.Scenario.HasRoads() {
		facing.Y = -facing.Y // north is the top of the map
	}
	_, preset := t.run.Horde().Preset(body.Preset)
	t.begin(idOf(event.Actor{Kind: kind, Key: body.Key}), kind.String(), body.Position.At(0), facing,
		body.Velocity.Len(), preset.Length)
	t.rows.Empty()
	t.rows.Empty()
	t.rows.EndRow()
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
