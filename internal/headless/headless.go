// Package headless runs a scenario to its end without a display, and leaves its results.
package headless

import (
	"context"

	"io"
	"os"
	"time"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/internal/output"
	"github.com/aftermath/aftermath/internal/staging"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/input"
)

// Job is one run, with what it reads and writes. Any of the paths may be empty.
type Job struct {
	Scenario *scenarios.Scenario
	Options  scenarios.Options
	Began    time.Time // when the scenario started to load

	Load  string   // a save to go on from
	Save  string   // where to save the state at the end
	Out   string   // the folder for the outputs
	Trace ecs.Time // the period of trace.csv; zero for none

	Progress io.Writer // a terminal to show progress on, or nil
}

// Run runs the job. If the context ends first, it finishes the tick and writes everything as usual,
// with the summary marked as partial. After an error no file has changed.
func (j *Job) Run(ctx context.Context) (*output.Summary, error) {
	run, err := j.Scenario.Start(j.Options)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if err := j.resume(run); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err // earlier results are worth more than those of no ticks
	}
	// The files are opened first, so that a long run does not end in finding that they cannot be.
	var batch staging.Batch
	defer batch.Discard()
	var save io.Writer
	if j.Save != "" {
		if save, err = batch.Create(j.Save); err != nil {
			return nil, err
		}
	}
	folder := &output.Folder{}
	if j.Out != "" {
		if folder, err = output.NewFolder(&batch, j.Out, run, j.Trace); err != nil {
			return nil, err
		}
	}

	started := time.Now()
	if err := j.play(ctx, run, folder); err != nil {
		return nil, err
	}
	summary := output.Summarise(run, started.Sub(j.Began), time.Since(started))
	if save != nil {
		if err := run.Save(save); err != nil {
			return nil, err
		}
	}
	if err := folder.Finish(summary); err != nil {
		return nil, err
	}
	return summary, batch.Commit()
}

func (j *Job) resume(run *scenarios.Run) error {
	if j.Load == "" {
		return nil
	}
	file, err := os.Open(j.Load)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := run.Load(file); err != nil {
		return &input.Error{File: j.Load, Cause: err}
	}
	if run.Clock().Tick > run.Ticks() {
		return input.Errorf(j.Load, 0, "saved at %v, after the duration of %v; give a longer --duration",
			format.Duration(run.Clock().Now()), j.Scenario.Spec.Duration)
	}
	return nil
}

func (j *Job) play(ctx context.Context, run *scenarios.Run, folder *output.Folder) error {
	bar := newProgress(j.Progress, run)
	defer bar.close()
	for !run.Done() && ctx.Err() == nil {
		if err := run.Step(); err != nil {
			return err
		}
		if err := folder.Tick(); err != nil {
			return err
		}
		bar.update()
	}
	return nil
}
