package ecs

import (
	"runtime"
	"sync/atomic"
)

const (
	// MaxWorkers is the most goroutines that one simulation runs on.
	MaxWorkers = 256
	// DefaultGrain is the fewest items that repay the hand-over to another core.
	DefaultGrain = 2000
	// partsPerWorker lets a worker that finishes early take over from one that is behind.
	partsPerWorker = 4
)

// Workers runs the parts of a job at the same time. For a result that does not depend on their
// number, let each part fill its own buffer, and merge the buffers in order.
type Workers struct {
	count, grain int

	job     func(part int)
	parts   atomic.Int32
	waiting []atomic.Bool // by part: nobody has taken it yet
	pending atomic.Int32  // parts not finished
	round   atomic.Uint32
	wake    []chan struct{} // one for each helper; nil until the first job that needs them
}

// NewWorkers returns count workers, the caller being one, or one for each core if count is zero.
// Each is given at least grain items, or DefaultGrain if that is zero.
func NewWorkers(count, grain int) *Workers {
	if count <= 0 {
		count = runtime.GOMAXPROCS(0)
	}
	if grain <= 0 {
		grain = DefaultGrain
	}
	w := &Workers{count: min(count, MaxWorkers), grain: grain}
	w.waiting = make([]atomic.Bool, w.MaxParts())
	return w
}

// MaxParts returns the most parts that a job can have.
func (w *Workers) MaxParts() int { return w.count * partsPerWorker }

// Parts returns how many parts to split a job of so many items into. It is 1 for a small job.
func (w *Workers) Parts(items int) int {
	if useful := min(w.count, items/w.grain); useful > 1 {
		return useful * partsPerWorker
	}
	return 1
}

// Run calls job with each number below parts, which comes from [Workers.Parts], and waits for them
// all. It allocates nothing, so long as job is not a closure made for this call.
func (w *Workers) Run(parts int, job func(part int)) {
	if parts == 1 {
		job(0)
		return
	}
	for len(w.wake) < parts/partsPerWorker-1 {
		wake := make(chan struct{}, 1)
		w.wake = append(w.wake, wake)
		go w.help(len(w.wake), wake)
	}
	w.job = job
	w.parts.Store(int32(parts))
	w.pending.Store(int32(parts))
	for part := range parts {
		w.waiting[part].Store(true)
	}
	w.round.Add(1)
	for _, wake := range w.wake {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	w.work(0)
	for w.pending.Load() > 0 {
		runtime.Gosched()
	}
}

// work takes a worker's own parts, whose data its core still holds, and then what is left of others'.
func (w *Workers) work(worker int) {
	for part := worker * partsPerWorker; part < (worker+1)*partsPerWorker; part++ {
		w.take(part)
	}
	for part := int(w.parts.Load()) - 1; part >= 0; part-- {
		w.take(part)
	}
}

func (w *Workers) take(part int) {
	if w.waiting[part].CompareAndSwap(true, false) {
		w.job(part)
		w.pending.Add(-1)
	}
}

func (w *Workers) help(worker int, wake <-chan struct{}) {
	// Waking a sleeping thread takes as long as a small job, so a helper stays awake for the serial
	// part of a typical tick: about a millisecond.
	const patience = 10_000
	for range wake {
		done := w.round.Load()
		w.work(worker)
		for spins := 0; spins < patience && w.round.Load() == done; spins++ {
			runtime.Gosched()
		}
	}
}

// Close stops the helpers. A later job starts them again.
func (w *Workers) Close() {
	for _, wake := range w.wake {
		close(wake)
	}
	w.wake = nil
}
