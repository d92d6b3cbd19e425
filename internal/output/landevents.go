package output

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

const (
	// tallyPeriod is the span over which frequent events are counted.
	tallyPeriod = ecs.Second
	// mostInDetail is how many events of one type get a line each in a period. A horde can raise
	// millions, so one more line counts the rest.
	mostInDetail = 20
)

// landRecord is the part of a line of events.jsonl that tells of terrain and bodies.
type landRecord struct {
	Source string  `json:"source,omitempty"`
	Target string  `json:"target,omitempty"`
	Amount float32 `json:"amount,omitempty"`
	Preset string  `json:"preset,omitempty"`
	Weapon string  `json:"weapon,omitempty"`
	Pack   string  `json:"pack,omitempty"`
	Cells  *int    `json:"cells,omitempty"`
	Of     string  `json:"of,omitempty"` // the type of the events that a line counts
	Count  int     `json:"count,omitempty"`
}

// tally counts the events of each type in the running period, in order of first appearance.
type tally []typeCount

type typeCount struct {
	kind  string
	count int
}

// add counts some events, and returns how many of them get a line each.
func (t *tally) add(kind string, count int) (detailed int) {
	i := slices.IndexFunc(*t, func(c typeCount) bool { return c.kind == kind })
	if i < 0 {
		i, *t = len(*t), append(*t, typeCount{kind: kind})
	}
	detailed = min(count, max(mostInDetail-(*t)[i].count, 0))
	(*t)[i].count += count
	return detailed
}

// writeTally ends a period, and says how many of its events got no line.
func (e *events) writeTally() {
	for _, c := range e.tally {
		if c.count > mostInDetail {
			e.write(e.run.Clock().Now(), record{Type: "more", landRecord: landRecord{Of: c.kind, Count: c.count - mostInDetail}})
		}
	}
	e.tally = e.tally[:0]
}

// writeSome writes the first events of a type in a period, and counts the rest.
func writeSome[T any](e *events, kind string, list []T, describe func(*T, *record)) {
	if len(list) == 0 {
		return
	}
	for i := range e.tally.add(kind, len(list)) {
		line := record{Type: kind}
		describe(&list[i], &line)
		e.write(e.run.Clock().Now(), line)
	}
}

func (e *events) writeLand(log *event.Terrain) {
	actor := func(actor *event.Actor, line *record) { line.Target = idOf(*actor) }
	harm := func(harm *event.Harm, line *record) {
		line.Source, line.Target, line.Position, line.Amount = idOf(harm.Source), idOf(harm.Target), pair(harm.Place), harm.Amount
	}
	writeSome(e, "remove", log.Removals, actor)
	writeSome(e, "spawn", log.Spawns, func(wave *event.Spawn, line *record) {
		line.Event, line.Count = e.names[wave.Cause], wave.Count
		line.Preset, _ = e.run.Horde().Preset(wave.Preset)
	})
	writeSome(e, "wake", log.Wakes, func(pack *rng.Key, line *record) { line.Pack = fmt.Sprintf("%016x", uint64(*pack)) })
	writeSome(e, "shot", log.Shots, func(shot *event.Shot, line *record) {
		line.Position = pair(shot.From)
		line.Weapon, _ = e.run.Horde().Weapon(shot.Weapon)
	})
	writeSome(e, "hit", log.Hits, harm)
	writeSome(e, "contact", log.Contacts, harm)
	for i, death := range log.Deaths {
		// The player's death has a type of its own, so that no massacre hides it.
		kind := [...]string{event.Seeker: "death", event.Player: "player_death"}[death.Target.Kind]
		writeSome(e, kind, log.Deaths[i:i+1], harm)
	}
	for i, edit := range log.Edits {
		kind := "carve"
		if edit.Solid {
			kind = "build"
		}
		writeSome(e, kind, log.Edits[i:i+1], func(edit *event.Edit, line *record) { line.Position, line.Cells = pair(edit.Place), &edit.Cells })
	}
	writeSome(e, "evict", log.Evictions, actor)
	if e.run.Clock().Every(tallyPeriod) {
		e.writeTally()
	}
}

// idOf returns what outputs call an actor. A seeker's id has a letter in front, so that it stays text.
func idOf(actor event.Actor) string {
	if actor.Kind == event.Seeker {
		return fmt.Sprintf("s%016x", uint64(actor.Key))
	}
	return actor.Kind.String()
}

func pair(point geom.Vec2) []float64 { return []float64{millimetres(point.X), millimetres(point.Y)} }
