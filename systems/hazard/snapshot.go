package hazard

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/systems/event"
)

// Snapshot is the hazards as they stood at one point of the tick. It reads the hazard components,
// and is a cache of them.
type Snapshot struct {
	hazards *Hazards
	byKey   []event.Hazard
	byRow   []event.Hazard // to notice a change without sorting
	// revision counts changes. It never goes back, so it can be trusted across a rollback.
	revision int
}

// NewSnapshot returns an empty snapshot.
func NewSnapshot(hazards *Hazards) *Snapshot { return &Snapshot{hazards: hazards} }

// Freeze is the snapshot system.
func (s *Snapshot) Freeze() {
	count, changed := 0, false
	for identity, hazard := range s.hazards.Component.All() {
		if count == len(s.byRow) || s.byRow[count].Key != identity.Key || s.byRow[count].Hazard != *hazard {
			s.byRow, changed = append(s.byRow[:count], event.Hazard{Key: identity.Key, Hazard: *hazard}), true
		}
		count++
	}
	if changed || count < len(s.byRow) {
		s.byRow = s.byRow[:count]
		s.byKey = append(s.byKey[:0], s.byRow...)
		sortByKey(s.byKey)
		s.revision++
	}
}

// Hazards returns the frozen hazards, in order of key.
func (s *Snapshot) Hazards() []event.Hazard { return s.byKey }

// Revision changes whenever the hazards do. It differs between equal runs, so it may only spare work.
func (s *Snapshot) Revision() int { return s.revision }

func sortByKey(hazards []event.Hazard) {
	slices.SortFunc(hazards, func(a, b event.Hazard) int { return cmp.Compare(a.Key, b.Key) })
}
