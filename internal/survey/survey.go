// Package survey describes scenarios without running them.
package survey

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// Builtins lists the built-in scenarios, each with its description.
func Builtins(out io.Writer) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, name := range scenarios.Builtins() {
		spec, err := scenarios.Read(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(columns, "%s\t%s\n", name, spec.Description)
	}
	return columns.Flush()
}

// Scenario says what a scenario holds, what each of its places came to, and what imports left out.
func Scenario(out io.Writer, s *scenarios.Scenario) error {
	var text strings.Builder
	line := func(label, layout string, args ...any) {
		fmt.Fprintf(&text, "  %-9s %s\n", label, fmt.Sprintf(layout, args...))
	}
	spec := s.Spec
	fmt.Fprintf(&text, "%s: valid\n", spec.Name)
	line("run", "%v in steps of %v, seed %d", spec.Duration, spec.Step, spec.Seed)
	if s.HasRoads() {
		describeTraffic(s, line)
	}
	if s.Terrain != nil {
		describeTerrain(s, line)
	}
	if len(s.Variants) > 0 {
		line("variants", "%s", strings.Join(s.Variants, ", "))
	}
	for _, place := range s.Places {
		line("place", "%s: %s", place.Owner, place.Where)
	}
	for _, cue := range s.Cues {
		if cue.At >= spec.Duration.Time() {
			line("late", "event %s is due at %v, after the run", cue.Name, format.Duration(cue.At))
		}
	}
	for _, note := range s.Notes {
		line("import", "%v", note)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// lineWriter adds a labelled line to a description.
type lineWriter func(label, layout string, args ...any)

func describeTraffic(s *scenarios.Scenario, line lineWriter) {
	spec, network := s.Spec, s.Roads
	metres := 0.0
	for i := range network.Roads {
		metres += float64(network.Roads[i].Length)
	}
	line("world", "%d roads (%.1f km), %d junctions, %d signals, %d bus stops",
		len(network.Roads), metres/1000, len(network.Junctions), len(network.Signals), len(network.BusStops))
	single := 0
	for i := range s.Demand.Flows {
		if s.Demand.Flows[i].Spacing == demand.Once {
			single++
		}
	}
	line("traffic", "%d single trips, %d flows; wandering: %d cars, %d buses, %d taxis",
		single, len(s.Demand.Flows)-single, spec.Traffic.Cars, spec.Traffic.Buses, spec.Traffic.Taxis)
}

func describeTerrain(s *scenarios.Scenario, line lineWriter) {
	grid, bounds := s.Terrain, s.Bounds()
	line("terrain", "%d×%d cells of %g, from [%g, %g] to [%g, %g]; %d open", grid.Width(), grid.Height(), s.Ground.Cell,
		bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y, grid.CountOpen())
	for _, spec := range s.Spec.Hordes {
		if spec.Count != nil {
			line("horde", "%d %s seekers", *spec.Count, spec.Preset)
		} else {
			line("horde", "%d packs of %s seekers", cmp.Or(spec.Packs, s.Spec.Presets[spec.Preset].Pack.Count), spec.Preset)
		}
	}
}
