package roads

// Aspect is what a signal or sign tells the driver at a stop line.
type Aspect uint8

// The aspects, from the most permissive.
const (
	Go    Aspect = iota // has right of way
	Yield               // may go after giving way
	Halt                // must stop first, then give way
	Amber               // must stop if it can
	Red
)

// Open reports whether the aspect lets a vehicle enter.
func (a Aspect) Open() bool { return a < Amber }

// Signal is a program of phases that controls links at one or more junctions.
type Signal struct {
	Name   string
	Offset float64 // s; a time at which the first phase begins
	// Actuated lets a phase last from Min to Max, for as long as vehicles keep coming to its green.
	Actuated bool
	Phases   []Phase
}

// Phase is one step of a signal's program. The next in the list follows it.
type Phase struct {
	Duration float64  // s
	Min, Max float64  // s; read only if the signal is actuated and Max > Min
	Aspects  []Aspect // by the links' SignalIndex
}

// Cycle returns the time that the program takes at its phases' fixed durations, in seconds.
func (s *Signal) Cycle() float64 {
	cycle := 0.0
	for _, phase := range s.Phases {
		cycle += phase.Duration
	}
	return cycle
}

// OpenTogether reports whether two links are ever open at once. Links without a signal always are
// open, and those of different signals are taken to coincide sooner or later.
func (n *Network) OpenTogether(a, b LaneID) bool {
	first, second := &n.Links[a], &n.Links[b]
	if first.Signal == NoSignal || first.Signal != second.Signal {
		return true
	}
	for _, phase := range n.Signals[first.Signal].Phases {
		if phase.Aspects[first.SignalIndex].Open() && phase.Aspects[second.SignalIndex].Open() {
			return true
		}
	}
	return false
}
