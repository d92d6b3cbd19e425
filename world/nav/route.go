package nav

import (
	"image"

	"github.com/aftermath/aftermath/world/geom"
)

// Route appends the few waypoints of a way between two world positions. It snaps both to open
// ground, finds a shortest path within a budget as [Finder.Find] does, and pulls it taut.
//
// The first waypoint is the first place to walk to, and the last is the goal as [Map.Nearest] gives
// it. A position that is not finite has no route.
func (f *Finder) Route(waypoints []geom.Vec2, from, to geom.Vec2, budget int) ([]geom.Vec2, Outcome) {
	start, startOK := f.m.snapPosition(from)
	goal, goalOK := f.m.Nearest(to)
	if !startOK || !goalOK {
		return waypoints, NoRoute
	}
	path := f.Find(start, f.m.CellAt(goal), budget)
	if path.Outcome != Found {
		return waypoints, path.Outcome
	}
	turns := f.m.Pull(path.Turns)
	// A body that hugs a wall need not back away from it if it can walk straight on.
	if here := f.m.CellAt(from); len(turns) > 1 && isFree(f.m.rock, here) && canSlide(f.m.rock, here, turns[1]) {
		turns = turns[1:]
	}
	for _, turn := range turns[:len(turns)-1] {
		waypoints = append(waypoints, f.m.Centre(turn))
	}
	return append(waypoints, goal), Found
}

// Pull drops, in place, each turn of a path that a clear line can bypass, and returns the rest.
func (m *Map) Pull(turns []image.Point) []image.Point {
	kept := turns[:min(1, len(turns))]
	for _, turn := range turns[len(kept):] {
		for len(kept) > 1 && m.Clear(kept[len(kept)-2], turn) {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, turn)
	}
	return kept
}
