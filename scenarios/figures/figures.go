// Package figures gives each metric of a run a dotted name, such as traffic.arrived, and evaluates
// conditions written with those names.
package figures

import (
	"maps"
	"reflect"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/measure"
)

// Figure is one metric.
type Figure struct {
	Name  string
	Value any // an int64, a float64, or nil for a mean over nothing
}

// Of lists the time in seconds, the ticks and every metric, always in the same order.
func Of(clock ecs.Clock, metrics measure.Metrics) []Figure {
	figures := []Figure{{"time", clock.Now().Seconds()}, {"ticks", clock.Tick}}
	for f, family := range reflect.ValueOf(metrics).Fields() {
		if family.Kind() == reflect.Struct {
			figures = appendFields(figures, f.Tag.Get("json"), family)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(metrics.Probes)) {
		figures = appendFields(figures, "probes."+name, reflect.ValueOf(metrics.Probes[name]))
	}
	return figures
}

func appendFields(figures []Figure, prefix string, group reflect.Value) []Figure {
	for f, value := range group.Fields() {
		figure := Figure{Name: prefix + "." + f.Tag.Get("json")}
		if value = reflect.Indirect(value); value.IsValid() {
			figure.Value = value.Interface()
		}
		figures = append(figures, figure)
	}
	return figures
}

// Names returns the names of the figures of a run with the named probes.
func Names(probes []string) []string {
	metrics := measure.Metrics{Probes: map[string]measure.ProbeResult{}}
	for _, probe := range probes {
		metrics.Probes[probe] = measure.ProbeResult{}
	}
	var names []string
	for _, figure := range Of(ecs.Clock{}, metrics) {
		names = append(names, figure.Name)
	}
	return names
}
