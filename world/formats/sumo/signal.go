package sumo

import (
	"math"
	"strings"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// program is the tlLogic that a signal runs. It has no phases if there is none, or it is "off".
type program struct {
	roads.Signal
	id     string
	source source
}

// signalNamed returns an index into programs. A connection may name a signal that has none.
func (r *networkReader) signalNamed(name string) roads.SignalID {
	id, seen := r.signalIDs[name]
	if !seen {
		id, name = roads.SignalID(len(r.programs)), strings.Clone(name)
		r.signalIDs[name] = id
		r.programs = append(r.programs, program{Signal: roads.Signal{Name: name}})
	}
	return id
}

// readProgram reads a tlLogic, which replaces any that its signal had before.
func (r *networkReader) readProgram(e *element, begin float64) {
	signal := r.signalNamed(e.required("id"))
	current, id := &r.programs[signal], e.text("programID")
	phases := readPhases(e)
	switch {
	case len(phases) > 0 || id == "off":
		if current.Phases != nil {
			e.note("signal programs replace ones that were loaded earlier")
		}
		current.id, current.source = strings.Clone(id), e.source()
		current.Phases, current.Actuated = phases, actuated(e)
	case current.Phases == nil:
		e.fail("has no phases")
	case id != current.id:
		e.note("offsets of signal programs that do not run have no effect")
		return
	} // A tlLogic without phases only moves the offset of the program that it names.
	current.Offset = 0
	if cycle := current.Cycle(); cycle > 0 && e.text("offset") != "begin" {
		offset := e.timeOr("offset", span{-demand.MaxTime, demand.MaxTime}, 0)
		current.Offset = math.Mod(math.Mod(offset-begin, cycle)+cycle, cycle)
	}
}

func actuated(e *element) bool {
	switch kind := e.text("type"); kind {
	case "", "static":
		return false
	case "actuated":
	default:
		e.note("signal programs of type " + kind + " run as actuated ones")
	}
	return true
}

func readPhases(program *element) []roads.Phase {
	var phases []roads.Phase
	for e := range program.all {
		if e.name != "phase" {
			e.drop("<" + e.name + "> of a signal program is not simulated")
			continue
		}
		phase := roads.Phase{Duration: e.time("duration", span{0.001, demand.MaxTime}), Aspects: aspectsOf(e)}
		phase.Min = e.timeOr("minDur", times(), phase.Duration)
		phase.Max = max(phase.Min, e.timeOr("maxDur", times(), phase.Duration))
		if len(phases) > 0 && len(phase.Aspects) != len(phases[0].Aspects) {
			e.fail("state has %d letters, but the first phase's has %d", len(phase.Aspects), len(phases[0].Aspects))
		}
		e.noteUnread()
		phases = append(phases, phase)
	}
	return phases
}

func aspectsOf(phase *element) []roads.Aspect {
	state := phase.required("state")
	aspects := make([]roads.Aspect, len(state))
	for i, letter := range state {
		switch letter {
		case 'G', 'O':
			aspects[i] = roads.Go
		case 'g', 'o':
			aspects[i] = roads.Yield
		case 's':
			aspects[i] = roads.Halt
		case 'y', 'Y':
			aspects[i] = roads.Amber
		case 'r', 'R', 'u':
			aspects[i] = roads.Red
		default:
			phase.fail("state has %q, but may only have the letters G, g, s, y, Y, r, u, O and o", letter)
		}
	}
	return aspects
}

// planSignals puts the programs that run into the plan, and returns the id that each had there, or
// NoSignal. Only those programs remain in the reader.
func (r *networkReader) planSignals() []roads.SignalID {
	ids := make([]roads.SignalID, len(r.programs))
	var running []program
	for i, p := range r.programs {
		ids[i] = roads.NoSignal
		if len(p.Phases) > 0 {
			ids[i] = roads.SignalID(len(running))
			running, r.plan.Signals = append(running, p), append(r.plan.Signals, p.Signal)
		}
	}
	r.programs = running
	return ids
}
