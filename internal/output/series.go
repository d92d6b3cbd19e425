package output

import (
	"io"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/table"
	"github.com/aftermath/aftermath/scenarios"
)

// The time between rows. Taking the metrics visits every vehicle and seeker.
const (
	trafficPeriod = 10 * ecs.Second
	hordePeriod   = ecs.Second // a chase is over in seconds
)

// The decimals that tables give.
const (
	timeDecimals  = 6 // enough to tell ticks of 1/60 s apart by their difference
	valueDecimals = 3
)

// series writes every metric at the start, each period, and at the end.
type series struct {
	run    *scenarios.Run
	rows   *table.Writer
	period ecs.Time
	last   int64 // the tick of the latest row
}

func newSeries(out io.Writer, run *scenarios.Run) *series {
	var columns []string
	for _, figure := range run.Figures() {
		columns = append(columns, figure.Name)
	}
	s := &series{run: run, rows: table.New(out, columns...), period: trafficPeriod}
	if run.Scenario.HasBodies() {
		s.period = hordePeriod
	}
	s.write()
	return s
}

func (s *series) tick() error {
	if s.run.Clock().Every(s.period) {
		s.write()
	}
	return s.rows.Err()
}

func (s *series) finish(*Summary) error {
	if s.last != s.run.Clock().Tick {
		s.write()
	}
	return s.rows.Err()
}

func (s *series) write() {
	for _, figure := range s.run.Figures() {
		switch value := figure.Value.(type) {
		case int64:
			s.rows.Int(value)
		case float64:
			s.rows.Float(value, valueDecimals)
		default:
			s.rows.Empty()
		}
	}
	s.rows.EndRow()
	s.last = s.run.Clock().Tick
}
