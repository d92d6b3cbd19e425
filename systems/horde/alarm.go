package horde

import (
	"slices"

	"github.com/aftermath/aftermath/world/rng"
)

// alarm turns whole packs hostile.
type alarm struct {
	*stage
	flow  *flow
	packs []rng.Key
}

func newAlarm(s *stage, f *flow) *alarm {
	s.log.Wakes = roomy[rng.Key]()
	return &alarm{s, f, roomy[rng.Key]()}
}

func (a *alarm) raise(packs ...rng.Key) { a.packs = append(a.packs, packs...) }

// sound wakes every member of the packs that were raised.
func (a *alarm) sound() {
	if len(a.packs) == 0 {
		return
	}
	slices.Sort(a.packs)
	a.packs = slices.Compact(a.packs)
	for m := range a.roster.all() {
		if seeker := m.seeker(); !seeker.Hostile {
			_, seeker.Hostile = slices.BinarySearch(a.packs, m.pack().Key)
		}
	}
	a.log.Wakes, a.packs = append(a.log.Wakes, a.packs...), a.packs[:0]
	a.flow.rouse()
}
