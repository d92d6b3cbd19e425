package output

import (
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios/format"
)

// WriteText writes the summary for a person to read. folder is where the outputs went, if anywhere.
func (s *Summary) WriteText(out io.Writer, folder string) error {
	var text strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&text, "  %-9s %s\n", label, fmt.Sprintf(format, args...))
	}
	fmt.Fprintf(&text, "%s: %s\n", s.title(), s.subtitle())
	if s.hasRoads {
		s.describeTraffic(line)
	}
	if s.hasTerrain {
		s.describeLand(line)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Probes)) {
		probe := s.Probes[name]
		if s.areaProbes[name] {
			line("probe", "%s: %d seekers at the last count, %d at most", name, probe.Seekers, probe.MaxSeekers)
			continue
		}
		line("probe", "%s: %d entered, %d passed, longest queue %d, %s standing",
			name, probe.Entered, probe.Passed, probe.MaxQueue, vehicleTime(probe.Stopped))
	}
	if len(s.Expectations) > 0 {
		line("expect", "%d of %d met", len(s.Expectations)-len(s.Missed()), len(s.Expectations))
	}
	line("time", "%.2f s to load, %.2f s to run", s.Timing.Load, s.Timing.Run)
	line("hash", "%s after %d ticks", s.Hash, s.Ticks)
	if folder != "" {
		line("outputs", "%s, and more beside it", filepath.Join(folder, pictureFile))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// lineWriter adds a labelled line to a summary.
type lineWriter func(label, format string, args ...any)

func (s *Summary) describeTraffic(line lineWriter) {
	t := &s.Traffic
	line("vehicles", "%d due: %d arrived, %d running, %d waiting, %d unroutable, %d removed",
		t.Loaded, t.Arrived, t.Running, t.Waiting, t.Unroutable, t.Removed)
	if t.MeanDuration != nil && t.MeanWaiting != nil {
		line("trips", "%.1f s on average, %.1f s of it standing", *t.MeanDuration, *t.MeanWaiting)
	}
	line("delay", "%s in all, against empty roads", vehicleTime(t.Delay))
	line("safety", "%d collisions, %d gridlocked", t.Collisions, t.Gridlocked)
	if s.Hazards.Begun > 0 {
		line("hazards", "%d begun, %d active; vehicles wrecked: %d", s.Hazards.Begun, s.Hazards.Active, t.Wrecked)
	}
}

func (s *Summary) describeLand(line lineWriter) {
	h, p, t := &s.Horde, &s.Player, &s.Terrain
	if h.Spawned > 0 {
		line("seekers", "%d alive: %d hunting, %d near the player; %d killed, %d removed",
			h.Count, h.Hostile, h.NearPlayer, h.Killed, h.Removed)
	}
	if p.Health != nil {
		line("player", "health %.6g at [%.0f, %.0f]; travelled %.0f, fired %d shots, took %d blows",
			*p.Health, *p.X, *p.Y, p.Distance, p.Shots, p.Contacts)
	}
	line("terrain", "%d cells open (%.1f%%); %d carved, %d built, %d chunks rebuilt",
		t.OpenCells, 100**t.OpenFraction, t.CellsCarved, t.CellsBuilt, t.ChunksRebuilt)
}

// String returns the expectation with the values that it met.
func (e Expectation) String() string {
	var values []string
	for _, name := range slices.Sorted(maps.Keys(e.Values)) {
		text := fmt.Sprint(e.Values[name])
		switch value := e.Values[name].(type) {
		case nil:
			text = "null"
		case float64:
			text = strconv.FormatFloat(math.Round(value*1000)/1000, 'f', -1, 64)
		}
		values = append(values, name+" is "+text)
	}
	return fmt.Sprintf("%s (%s)", e.Expect, strings.Join(values, ", "))
}

func (s *Summary) title() string {
	if s.Variant == "" {
		return s.Name
	}
	return fmt.Sprintf("%s (%s)", s.Name, s.Variant)
}

func (s *Summary) subtitle() string {
	text := fmt.Sprintf("after %s, seed %d", clockText(s.Time), s.Seed)
	if s.Partial {
		text = "interrupted " + text
	}
	if s.Synthetic {
		text += ", synthetic demand"
	}
	return text
}

// vehicleTime words a sum of vehicles' seconds.
func vehicleTime(seconds float64) string {
	if hours := seconds / ecs.Hour.Seconds(); hours >= 1 {
		return fmt.Sprintf("%.1f h", hours)
	}
	return fmt.Sprintf("%.0f s", seconds)
}

// clockText words a moment of a run, to a tenth of a second.
func clockText(seconds float64) string {
	return format.Duration(ecs.Seconds(math.Round(seconds*10) / 10)).String()
}
