// Package output writes the results of a run: its summary, and the files of an output folder. It
// only reads the simulation.
package output

import (
	"io"
	"path/filepath"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/staging"
	"github.com/aftermath/aftermath/scenarios"
)

const pictureFile = "world.png"

// recorder makes one file.
type recorder interface {
	// tick takes in the tick that has just run.
	tick() error
	// finish writes what is known only at the end.
	finish(summary *Summary) error
}

// Folder records a run into the files of a folder.
type Folder struct{ recorders []recorder }

// NewFolder starts a folder's files in a batch. trace is the period of trace.csv, or zero for none.
func NewFolder(batch *staging.Batch, dir string, run *scenarios.Run, trace ecs.Time) (*Folder, error) {
	// The inputs are hashed now, since they may be edited during a long run.
	resolved, err := run.Scenario.Resolved()
	if err != nil {
		return nil, err
	}
	names := newEventNames(run.Scenario)
	folder := &Folder{}
	for _, file := range []struct {
		name   string
		wanted bool
		start  func(io.Writer) recorder
	}{
		{"series.csv", true, func(out io.Writer) recorder { return newSeries(out, run) }},
		{"trips.csv", true, func(out io.Writer) recorder { return newTrips(out, run) }},
		{"events.jsonl", true, func(out io.Writer) recorder { return &events{run: run, names: names, encoder: newEncoder(out)} }},
		{"trace.csv", trace > 0, func(out io.Writer) recorder { return newTrace(out, run, trace) }},
		{pictureFile, true, func(out io.Writer) recorder { return &world{out: out, run: run, names: names} }},
		{"resolved.yaml", true, func(out io.Writer) recorder {
			return atEnd(func(*Summary) error { _, err := out.Write(resolved); return err })
		}},
		// The summary is last, so that whoever waits for it finds the rest in place.
		{"summary.json", true, func(out io.Writer) recorder {
			return atEnd(func(s *Summary) error { return s.WriteJSON(out) })
		}},
	} {
		path := filepath.Join(dir, file.name)
		if !file.wanted {
			batch.Remove(path) // an earlier run's would pass for this one's
			continue
		}
		out, err := batch.Create(path)
		if err != nil {
			return nil, err
		}
		folder.recorders = append(folder.recorders, file.start(out))
	}
	return folder, nil
}

// Tick records the tick that has just run.
func (f *Folder) Tick() error {
	for _, r := range f.recorders {
		if err := r.tick(); err != nil {
			return err
		}
	}
	return nil
}

// Finish completes the files, ready for their batch to be committed.
func (f *Folder) Finish(summary *Summary) error {
	for _, r := range f.recorders {
		if err := r.finish(summary); err != nil {
			return err
		}
	}
	return nil
}

// atEnd is a recorder that needs nothing from the ticks.
type atEnd func(*Summary) error

func (atEnd) tick() error                         { return nil }
func (write atEnd) finish(summary *Summary) error { return write(summary) }
