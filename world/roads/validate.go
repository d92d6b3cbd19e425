package roads

import (
	"errors"
	"fmt"
	"math"

	"github.com/aftermath/aftermath/world/geom"
)

// Element is a kind of entry in a [Plan].
type Element uint8

// The kinds of entry.
const (
	JunctionElement Element = iota
	RoadElement
	LinkElement
	SignalElement
	BusStopElement
)

// PlanError says which entry of a plan is at fault, so that an importer can name its line.
type PlanError struct {
	Element Element
	Index   int
	Cause   error
}

// Error returns the cause, which names the entry.
func (e *PlanError) Error() string { return e.Cause.Error() }

// Unwrap returns the cause.
func (e *PlanError) Unwrap() error { return e.Cause }

func (p *Plan) validate() error {
	for i, junction := range p.Junctions {
		if err := errors.Join(validPoints(junction.Outline...), validPoints(junction.Position)); err != nil {
			return &PlanError{JunctionElement, i, fmt.Errorf("junction %q: %w", junction.Name, err)}
		}
	}
	for i := range p.Roads {
		if err := p.validRoad(&p.Roads[i]); err != nil {
			return &PlanError{RoadElement, i, fmt.Errorf("road %q: %w", p.Roads[i].Name, err)}
		}
	}
	for i := range p.Signals {
		if err := validSignal(&p.Signals[i]); err != nil {
			return &PlanError{SignalElement, i, fmt.Errorf("signal %q: %w", p.Signals[i].Name, err)}
		}
	}
	linksAt := make([]int, len(p.Junctions))
	for i := range p.Links {
		link := &p.Links[i]
		if !p.has(link.From) || !p.has(link.To) {
			return &PlanError{LinkElement, i, fmt.Errorf("connection %d joins a lane that does not exist", i)}
		}
		junction := p.Roads[link.From.Road].To
		err := p.validLink(link)
		if linksAt[junction]++; linksAt[junction] > MaxLinks {
			err = fmt.Errorf("its junction has more than %d connections", MaxLinks)
		}
		if err != nil {
			return &PlanError{LinkElement, i,
				fmt.Errorf("connection from %q to %q: %w", p.lane(link.From).Name, p.lane(link.To).Name, err)}
		}
	}
	for i, stop := range p.BusStops {
		if !p.has(stop.Lane) || !(0 <= stop.From && stop.From <= stop.To && stop.From <= p.lane(stop.Lane).length()) {
			return &PlanError{BusStopElement, i, fmt.Errorf("bus stop %q does not lie on a lane", stop.Name)}
		}
	}
	return nil
}

func (p *Plan) validRoad(road *RoadPlan) error {
	if min(road.From, road.To) < 0 || int(max(road.From, road.To)) >= len(p.Junctions) {
		return errors.New("it joins a junction that does not exist")
	}
	if len(road.Lanes) == 0 || len(road.Lanes) > MaxLanes {
		return fmt.Errorf("it has %d lanes, and must have 1 to %d", len(road.Lanes), MaxLanes)
	}
	return validLanes(road.Lanes)
}

func (p *Plan) validLink(link *LinkPlan) error {
	if p.Roads[link.From.Road].To != p.Roads[link.To.Road].From {
		return errors.New("the roads do not meet at a junction")
	}
	for _, foe := range link.YieldsTo {
		if foe < 0 || int(foe) >= len(p.Links) {
			return fmt.Errorf("it yields to connection %d, which does not exist", foe)
		}
	}
	switch {
	case link.Signal == NoSignal:
		if !link.Rule.Open() {
			return errors.New("it is closed and has no signal to open it")
		}
	case link.Signal < 0 || int(link.Signal) >= len(p.Signals):
		return errors.New("its signal does not exist")
	default:
		signal := &p.Signals[link.Signal]
		for _, phase := range signal.Phases {
			if link.SignalIndex < 0 || link.SignalIndex >= min(len(phase.Aspects), math.MaxUint16) {
				return fmt.Errorf("signal %q has no index %d", signal.Name, link.SignalIndex)
			}
		}
	}
	return validLanes(link.Parts)
}

func validLanes(lanes []LanePlan) error {
	for i := range lanes {
		lane := &lanes[i]
		err := validPoints(lane.Shape...)
		switch {
		case err != nil:
		case len(lane.Shape) == 0:
			err = errors.New("it has no shape")
		case !(lane.Length >= 0 && max(lane.Length, lane.Shape.Length()) <= MaxLength):
			err = fmt.Errorf("its length must be from 0 to %d m", MaxLength)
		case !(lane.Speed > 0 && lane.Speed <= math.MaxFloat32):
			err = fmt.Errorf("its speed must be positive, not %v", lane.Speed)
		case !(lane.Width > 0 && lane.Width <= 100):
			err = fmt.Errorf("its width must be above 0 and at most 100 m, not %v", lane.Width)
		}
		if err != nil {
			return fmt.Errorf("lane %q: %w", lane.Name, err)
		}
	}
	return nil
}

func validPoints(points ...geom.Vec3) error {
	for _, p := range points {
		if !(max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= MaxCoordinate) {
			return fmt.Errorf("the point %v is not within %g m of the origin", p, MaxCoordinate)
		}
	}
	return nil
}

func validSignal(signal *Signal) error {
	for i, phase := range signal.Phases {
		if !(phase.Duration >= 0) || !geom.Finite(phase.Duration+phase.Min+phase.Max) {
			return fmt.Errorf("phase %d must last a finite time of zero or more", i)
		}
	}
	if !(signal.Cycle() >= 0.001) || !geom.Finite(signal.Offset) {
		return errors.New("it needs a finite offset and a phase that lasts some time")
	}
	return nil
}

func (p *Plan) has(ref LaneRef) bool {
	return ref.Road >= 0 && int(ref.Road) < len(p.Roads) && ref.Index >= 0 && ref.Index < len(p.Roads[ref.Road].Lanes)
}

func (p *Plan) lane(ref LaneRef) *LanePlan { return &p.Roads[ref.Road].Lanes[ref.Index] }

// length returns the lane's length for driving, which is never zero.
func (l *LanePlan) length() float64 {
	const shortest = 0.01
	if l.Length > 0 {
		return max(l.Length, shortest)
	}
	return max(l.Shape.Length(), shortest)
}
