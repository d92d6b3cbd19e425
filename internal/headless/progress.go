package headless

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/aftermath/aftermath/scenarios"
)

// progress is a bar on a terminal. A nil one shows nothing.
type progress struct {
	bar   *progressbar.ProgressBar
	run   *scenarios.Run
	first int64 // the tick that the run started from
	drawn time.Time
}

// redrawPeriod is also the delay before the first drawing, so that a short run shows no bar.
const redrawPeriod = 200 * time.Millisecond

func newProgress(terminal io.Writer, run *scenarios.Run) *progress {
	if terminal == nil || run.Done() {
		return nil
	}
	first := run.Clock().Tick
	bar := progressbar.NewOptions64(run.Ticks()-first,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetDescription(run.Scenario.Spec.Name),
		progressbar.OptionClearOnFinish())
	return &progress{bar, run, first, time.Now()}
}

func (p *progress) update() {
	if p != nil && time.Since(p.drawn) >= redrawPeriod {
		_ = p.bar.Set64(p.run.Clock().Tick - p.first) // a terminal that has gone must not end the run
		p.drawn = time.Now()
	}
}

func (p *progress) close() {
	if p != nil {
		_ = p.bar.Clear()
	}
}
