package gen

import (
	"context"
	"errors"

	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// Pipeline is a list of steps. They run in order, except that a step which another needs is brought
// forward, together with what is listed before it in its own pipeline. A pipeline holds no state: it may
// be run again with another seed or size, and by several goroutines at once.
type Pipeline struct {
	Steps []Step
	// Attempts is the most seeds to try while promises inside the pipeline are missed. When they run out,
	// or with zero, the pipeline round it takes over.
	Attempts int
}

// Step is a named pass or a named pipeline: exactly one of the two.
type Step struct {
	Name     string // unique in its pipeline, and without a slash
	Pass     Pass
	Pipeline *Pipeline
	// Needs lists the steps that must run first, by paths such as "smooth" or "cave/smooth". Each is
	// sought in the step's own pipeline, then in those round it.
	Needs []string
}

// Request is what to generate.
type Request struct {
	Seed          uint64
	Width, Height int            // in cells
	Progress      func(Progress) // may be nil
}

// Progress is how far a run has come.
type Progress struct {
	Pass     string  // the path of the pass at work
	Attempt  int     // from 1
	Fraction float64 // of this attempt, from 0 to 1
}

// Run builds a world. A pass that fails, is cancelled or misses its promise too often gives a
// [*PassError].
func (p *Pipeline) Run(ctx context.Context, request Request) (*World, error) {
	if err := terrain.CheckSize(request.Width, request.Height); err != nil {
		return nil, err
	}
	passes, err := plan(p)
	if err != nil {
		return nil, err
	}
	// Every attempt starts from nothing. The passes outside the pipeline that missed draw what they drew
	// before, which spares copying the world at the start of each pipeline.
	for attempt := 1; ; attempt++ {
		world := &World{Width: request.Width, Height: request.Height}
		failed, err := request.apply(ctx, passes, world, attempt)
		if err == nil {
			return world, nil
		}
		if missed, ok := errors.AsType[*MissedError](err); ok {
			if failed.retry() {
				continue
			}
			err = &MissedError{missed.Reason, attempt}
		}
		return nil, &PassError{failed.path, err}
	}
}

// apply runs passes until one fails, and returns that one.
func (r Request) apply(ctx context.Context, passes []*node, world *World, attempt int) (*node, error) {
	for i, pass := range passes {
		c := &Context{World: world, Key: pass.key(r.Seed), cancel: ctx, report: func(fraction float64) {
			if r.Progress != nil {
				r.Progress(Progress{pass.path, attempt, (float64(i) + fraction) / float64(len(passes))})
			}
		}}
		if err := c.Progress(0, 1); err != nil {
			return pass, err
		}
		if err := pass.Pass.Apply(c); err != nil {
			return pass, err
		}
		c.report(1)
	}
	return nil, nil
}

func (n *node) key(seed uint64) rng.Key {
	outer := rng.Seed(seed).For("generation")
	if n.parent != nil {
		outer = n.parent.key(seed)
	}
	return outer.For(n.Name).With(uint64(n.retries))
}

// retry gives a new seed to the nearest pipeline round a pass that has an attempt left, and reports
// whether there is one. Attempts are never refunded, so their sum bounds a run.
func (n *node) retry() bool {
	for outer := n.parent; outer != nil; outer = outer.parent {
		if outer.retries+1 < outer.Pipeline.Attempts {
			outer.retries++
			return true
		}
	}
	return false
}
