package scenery

import (
	"iter"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

// Beside returns the path that runs a distance to the left of another.
func Beside(path geom.Polyline, distance float64) geom.Polyline {
	const sharpest = 0.5 // cosine of the half turn past which a corner is cut short
	direction := func(i int) geom.Vec2 {
		if i < 0 || i >= len(path)-1 {
			return geom.Vec2{}
		}
		return path[i+1].XY().Sub(path[i].XY()).Unit()
	}
	moved := make(geom.Polyline, len(path))
	for i, point := range path {
		before, after := direction(i-1), direction(i)
		along := before.Add(after).Unit()
		mitre := distance / max(along.Dot(before), along.Dot(after), sharpest)
		moved[i] = point.XY().Add(along.Left().Scale(mitre)).At(point.Z)
	}
	return moved
}

// ByLevel cuts a path where it passes from one deck to another, and yields each piece with its level.
func ByLevel(path geom.Polyline) iter.Seq2[int, geom.Polyline] {
	const mostCuts = 16 // of one segment, however steep
	return func(yield func(int, geom.Polyline) bool) {
		level, piece := Level(path[0].Z), geom.Polyline{path[0]}
		for i := 1; i < len(path); i++ {
			from, to := path[i-1], path[i]
			climb := Level(to.Z) - level
			cuts := min(max(climb, -climb), mostCuts)
			for cut := range cuts {
				next := level + (Level(to.Z)-level)/(cuts-cut)
				boundary := (float64(level) + float64(next)) / 2 * roads.Headroom
				point := from.Lerp(to, geom.Clamp((boundary-from.Z)/(to.Z-from.Z), 0, 1))
				if !yield(level, append(piece, point)) {
					return
				}
				level, piece = next, geom.Polyline{point}
			}
			piece = append(piece, to)
		}
		yield(level, piece)
	}
}
