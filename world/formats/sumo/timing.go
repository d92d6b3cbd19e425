package sumo

import (
	"math"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/demand"
)

const (
	day         = 24 * 3600 // s; how long a flow without an end lasts
	maxNumber   = 1_000_000_000
	beforeBegin = "vehicles and flows that depart before the begin time are dropped"
)

// interval is when a flow runs, in seconds on the files' clock.
type interval struct {
	begin, end float64
	ends       bool
}

// readTimes says when a flow's vehicles depart, counted from the run's begin. It reports whether
// any do, and how many seconds later than the file's first vehicle the first of those is.
func (r *demandReader) readTimes(e *element, flow *demand.Flow, within interval) (late float64, due bool) {
	attribute := "depart"
	if e.name == "flow" {
		attribute = "begin"
	}
	switch e.text(attribute) {
	case "triggered", "containerTriggered", "split":
		e.drop("vehicles that wait for passengers or freight to depart are dropped")
		return 0, false
	case "begin", "now":
		within.begin = r.begin
	default:
		if e.name != "flow" || e.has(attribute) {
			within.begin = e.time(attribute, times())
		}
	}
	flow.Begin = within.begin - r.begin
	if e.name == "flow" {
		return r.readSeries(e, flow, within)
	}
	if flow.Begin < 0 {
		e.drop(beforeBegin)
	}
	return 0, flow.Begin >= 0
}

func (r *demandReader) readSeries(e *element, flow *demand.Flow, within interval) (late float64, due bool) {
	if e.has("end") {
		within.end, within.ends = e.time("end", times()), true
	}
	if within.ends && within.end < within.begin {
		e.fail("ends at %g s, before it begins at %g s", within.end, within.begin)
	}
	counted := e.has("number")
	if counted {
		if flow.Count = e.integer("number", 0, maxNumber); flow.Count == 0 {
			e.drop("flows of no vehicles are dropped")
			return 0, false
		}
	}
	flow.Spacing, flow.Period = readRate(e)
	flow.End = math.Inf(1)
	switch {
	case flow.Spacing == demand.Once && !counted:
		e.fail("needs a period, vehsPerHour, probability or number")
	case flow.Spacing == demand.Once:
		flow.Spacing, flow.Period = demand.Even, max(r.length(within)/float64(flow.Count), demand.MinPeriod)
	case within.ends:
		flow.End = within.end - r.begin
	case !counted:
		flow.End = flow.Begin + day
	}
	if flow.Begin >= 0 || e.failed() {
		return 0, true
	}
	if late, due = skipToStart(flow); !due {
		e.drop(beforeBegin)
	}
	return late, due
}

// length returns the time over which a number of vehicles is spread.
func (r *demandReader) length(within interval) float64 {
	switch {
	case within.ends:
		return within.end - within.begin
	case r.end > within.begin:
		return r.end - within.begin
	}
	return day
}

// readRate returns how often a flow's vehicles depart, or Once if it does not say.
func readRate(e *element) (spacing demand.Spacing, period float64) {
	const rarest = 1 / demand.MaxTime // vehicles a second
	given := 0
	for _, attribute := range [...]string{"period", "vehsPerHour", "perHour", "probability"} {
		text := e.text(attribute)
		if text == "" {
			continue
		}
		given++
		switch function, arguments, _ := call(text); {
		case attribute == "probability":
			spacing, period = demand.Bernoulli, 1/e.number(attribute, span{rarest, 1})
		case attribute != "period":
			spacing, period = demand.Even, 3600/e.number(attribute, span{3600 * rarest, 3600 / demand.MinPeriod})
		case function == "exp" && len(arguments) == 1:
			spacing, period = demand.Poisson, 1/e.parse(attribute, arguments[0], span{rarest, 1 / demand.MinPeriod})
		default:
			spacing, period = demand.Even, e.time(attribute, span{demand.MinPeriod, demand.MaxTime})
		}
	}
	if given > 1 {
		e.fail("may have only one of period, vehsPerHour and probability")
	}
	return spacing, period
}

// skipToStart takes from a flow the vehicles that depart before time zero; of a random flow, as
// many as are to be expected. An even flow keeps its phase.
func skipToStart(flow *demand.Flow) (late float64, remains bool) {
	const rounding = 1e-9 // of a period, so that a vehicle due exactly at zero stays
	skipped := math.Ceil(-flow.Begin/flow.Period - rounding)
	late = -flow.Begin
	if flow.Spacing == demand.Even {
		late = geom.Mul(skipped, flow.Period)
	}
	flow.Begin = max(flow.Begin+late, 0)
	if flow.Count > 0 {
		if skipped >= float64(flow.Count) {
			return late, false
		}
		flow.Count -= int(skipped)
	}
	return late, flow.Begin < flow.End
}
