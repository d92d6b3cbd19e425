package roads

import (
	"encoding/binary"
	"math"

	"github.com/zeebo/xxh3"
)

// Fingerprint returns a hash of the network's lanes, rules, signals and bus stops. A save holds it,
// to tell whether its lane numbers mean the same in the network that it is loaded into.
func (n *Network) Fingerprint() uint64 {
	hasher := xxh3.New()
	var buffer []byte
	add := func(name string, numbers ...float64) {
		buffer = append(append(buffer[:0], name...), 0)
		for _, number := range numbers {
			buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(number))
		}
		_, _ = hasher.Write(buffer) // never fails
	}
	for id := range LaneID(len(n.Lanes)) {
		lane, link := &n.Lanes[id], &n.Links[id]
		add(n.LaneName(id), float64(lane.Length), float64(lane.Speed), float64(n.Width(id)), float64(lane.Allow),
			float64(lane.Road), float64(lane.Next), float64(link.Signal), float64(link.SignalIndex), float64(link.Rule))
		for _, point := range n.Shape(id) {
			add("", point.X, point.Y, point.Z)
		}
		for _, conflict := range n.Conflicts(id) {
			if conflict.Yields {
				add("", float64(conflict.Foe(id)))
			}
		}
	}
	for _, signal := range n.Signals {
		add(signal.Name, signal.Offset)
		for _, phase := range signal.Phases {
			add(string(phase.Aspects), phase.Duration)
			if signal.Actuated {
				add("", phase.Min, phase.Max)
			}
		}
	}
	for _, stop := range n.BusStops {
		add(stop.Name, float64(stop.Lane), float64(stop.From), float64(stop.To))
	}
	return hasher.Sum64()
}
