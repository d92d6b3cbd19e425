package measure

import (
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/traffic"
	"github.com/aftermath/aftermath/world/roads"
)

// Meter is the system that keeps the totals. It reads the tick's events and the traffic.
type Meter struct {
	world   *ecs.World
	network *roads.Network
	traffic *traffic.Traffic
	log     *event.Log

	totals totals
	use    []RoadUse
	probes probes
	land   land
}

type totals struct {
	Arrived, Unroutable, Wrecked, Recycled int64
	Stops, Reroutes, Collisions, Updates   int64
	HazardsBegun, HazardsEnded             int64
	Duration, Waiting                      float64 // s, of arrived trips
	Delay                                  float64 // s, of ended trips
}

// RoadUse is how one road has been used.
type RoadUse struct {
	Entered int64
	Stopped float64 // vehicle-seconds under 0.1 m/s, sampled every usePeriod
}

// usePeriod is prime, so that the samples do not keep step with a signal's cycle.
const usePeriod = 7 * ecs.Second

// New registers a meter's totals with a world.
func New(world *ecs.World, network *roads.Network, t *traffic.Traffic, log *event.Log, probes []Probe) (*Meter, error) {
	m := &Meter{world: world, network: network, traffic: t, log: log, use: make([]RoadUse, len(network.Roads))}
	ecs.KeepValue(world, "measure.totals", &m.totals)
	ecs.KeepArray(world, "measure.roads", m.use)
	ecs.KeepValue(world, "measure.land", &m.land.totals)
	return m, m.probes.init(world, network, probes)
}

// Run takes in one tick.
func (m *Meter) Run() {
	log, sum := m.log, &m.totals
	sum.Stops += int64(len(log.Stops))
	sum.Reroutes += int64(len(log.Reroutes))
	sum.Collisions += int64(len(log.Collisions))
	sum.HazardsBegun += int64(len(log.HazardsBegun))
	sum.HazardsEnded += int64(len(log.HazardsEnded))
	sum.Updates += int64(m.traffic.Running())
	for i := range log.Trips {
		sum.add(&log.Trips[i])
	}
	for _, passages := range [...][]event.Passage{log.Departures, log.Entries} {
		for _, passage := range passages {
			m.use[m.network.Lanes[passage.Lane].Road].Entered++
		}
	}
	if clock := m.world.Clock(); clock.Every(usePeriod) {
		seconds := ecs.Time(clock.Ticks(usePeriod)) * clock.Step
		for road := range m.use {
			m.use[road].Stopped += (seconds * ecs.Time(m.standingOn(roads.RoadID(road)))).Seconds()
		}
	}
	m.land.run(log)
	m.probes.run(m)
}

func (t *totals) add(trip *event.Trip) {
	t.Delay += trip.Delay
	switch trip.Outcome {
	case event.Arrived:
		t.Arrived++
		t.Duration += (trip.Ended - trip.Departed).Seconds()
		t.Waiting += trip.Waiting
	case event.Unroutable:
		t.Unroutable++
	case event.Wrecked:
		t.Wrecked++
	case event.Recycled:
		t.Recycled++
	case event.Waiting, event.Running:
	}
}

func (m *Meter) standingOn(id roads.RoadID) (count int64) {
	road := &m.network.Roads[id]
	for i := range int(road.LaneCount) {
		count += int64(m.traffic.Standing(road.Lane(i)))
	}
	return count
}

// RoadUse returns how a road has been used so far.
func (m *Meter) RoadUse(road roads.RoadID) RoadUse { return m.use[road] }

// Metrics returns the figures so far. It visits every unfinished vehicle, and every seeker.
func (m *Meter) Metrics() Metrics {
	sum, counts := &m.totals, m.traffic.Counts()
	t := Traffic{
		Loaded: counts.Loaded, Arrived: sum.Arrived, Running: int64(m.traffic.Running()), Waiting: int64(m.traffic.Waiting()),
		Unroutable: sum.Unroutable, Removed: sum.Wrecked + sum.Recycled, Wrecked: sum.Wrecked,
		MeanDuration: mean(sum.Duration, sum.Arrived), MeanWaiting: mean(sum.Waiting, sum.Arrived), Delay: sum.Delay,
		Stops: sum.Stops, LaneChanges: counts.LaneChanges, Reroutes: sum.Reroutes, SearchNodes: counts.SearchNodes,
		Collisions: sum.Collisions, Gridlocked: counts.Gridlocked, Updates: sum.Updates,
	}
	for trip := range m.traffic.Unfinished() {
		t.Delay += trip.Delay
	}
	speeds, standing := m.traffic.Speeds()
	t.MeanSpeed, t.Standing = mean(speeds, t.Running), int64(standing)
	metrics := Metrics{Traffic: t, Hazards: Hazards{sum.HazardsBegun, sum.HazardsBegun - sum.HazardsEnded}, Probes: m.probes.results()}
	m.land.fill(&metrics)
	return metrics
}

func mean(sum float64, count int64) *float64 {
	if count == 0 {
		return nil
	}
	return new(sum / float64(count))
}
