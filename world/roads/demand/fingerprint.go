package demand

import (
	"math"

	"github.com/aftermath/aftermath/world/rng"
)

// Fingerprint returns a hash of the types and flows. A save holds it, to tell whether its vehicles
// belong to the demand that it is loaded with.
func (d *Demand) Fingerprint() uint64 {
	var hash rng.Key
	add := func(numbers ...float64) {
		for _, number := range numbers {
			hash = hash.With(math.Float64bits(number))
		}
	}
	addStops := func(stops []Stop) {
		for _, s := range stops {
			if add(float64(s.Lane), float64(s.From), float64(s.To), s.Duration, s.Until); s.Parking {
				hash = hash.For("parking")
			}
		}
	}
	for _, t := range d.Types {
		hash = hash.For(t.Name).With(uint64(t.Class))
		factor := t.SpeedFactor
		for _, number := range [...]float32{
			t.Length, t.Width, t.MinGap, t.MaxSpeed, t.Accel, t.Decel, t.Tau, t.Sigma, factor.Mean, factor.Deviation, factor.Min, factor.Max,
		} {
			add(float64(number))
		}
	}
	for i := range d.Flows {
		f := &d.Flows[i]
		hash = hash.For(f.Name)
		add(f.Begin, f.End, float64(f.Spacing), f.Period, float64(f.Count), float64(f.SpeedFactor))
		add(float64(f.Depart.Lane), float64(f.Depart.LaneIndex), float64(f.Depart.Place), float64(f.Depart.Offset), float64(f.Depart.Pace), float64(f.Depart.Speed))
		add(float64(f.Arrive.Lane), float64(f.Arrive.LaneIndex), float64(f.Arrive.Place), float64(f.Arrive.Offset), float64(f.Arrive.Pace), float64(f.Arrive.Speed))
		addStops(f.Stops)
		for _, choice := range f.Types {
			add(float64(choice.Value), choice.Weight)
		}
		for _, choice := range f.Routes {
			if add(choice.Weight); choice.Value.Waypoints {
				hash = hash.For("waypoints")
			}
			for _, road := range choice.Value.Roads {
				add(float64(road))
			}
			addStops(choice.Value.Stops)
		}
	}
	return uint64(hash)
}
