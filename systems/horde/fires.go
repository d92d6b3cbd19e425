package horde

import (
	"image"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/systems/ground"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

// fireMargin is the cells that ways keep from a fire: enough for a hunter to turn back in.
const fireMargin = 2

// fires keeps bodies away from what burns on the ground. It reads the hazard snapshot, and writes the
// charts, on which a fire is as good as rock.
type fires struct {
	*stage
	// known is state, because bodies steer by the last tick's snapshot, which a restore does not bring back.
	known []terrain.Disc
	boxes []image.Rectangle // scratch
}

func newFires(s *stage) *fires {
	f := &fires{stage: s}
	ecs.KeepSlice(s.world, "horde.fires", &f.known)
	s.world.OnRestore(func() { f.chart() })
	return f
}

// learn takes up the fires among some hazards, and reports whether that changed the charts.
func (f *fires) learn(hazards []event.Hazard) bool {
	f.known = f.known[:0]
	for i := range hazards {
		if footprint := &hazards[i].Footprint; hazards[i].Kind == components.Fire && ground.Touches(footprint.Z) {
			corner := geom.Vec2{X: footprint.Box.HalfLength, Y: footprint.Box.HalfWidth}
			radius := geom.MulAdd(fireMargin, f.cell, max(footprint.Radius, corner.Len()))
			f.known = append(f.known, terrain.Disc{Centre: footprint.Box.Centre, Radius: radius})
		}
	}
	return f.chart()
}

// chart redraws the fires that have come or gone, and reports whether there were any.
func (f *fires) chart() bool {
	drawn := f.charts.fires
	if slices.Equal(drawn, f.known) {
		return false
	}
	f.boxes = f.boxes[:0]
	for _, lists := range [...][2][]terrain.Disc{{drawn, f.known}, {f.known, drawn}} {
		for _, fire := range lists[0] {
			if !slices.Contains(lists[1], fire) {
				f.boxes = append(f.boxes, f.walls.CellsUnder(fire.Bounds()))
			}
		}
	}
	f.charts.fires = append(f.charts.fires[:0], f.known...)
	f.charts.update(f.boxes...)
	return true
}

// repel drives out the seekers that are too near a fire. No field leads there, so those are unguided.
func (f *fires) repel(t *rows) {
	if len(f.known) == 0 {
		return
	}
	for i := range t.seekers {
		body, seeker := &t.bodies[i], &t.seekers[i]
		if seeker.Guided || seeker.Pushed > 0 {
			continue
		}
		if cell := f.walls.cellAt(body.Position); f.charts.shunned.Solid(cell.X, cell.Y) {
			const fear = 4 // times the force cap: more than its other three forces together
			body.Force = body.Force.Add(withLength(f.away(body.Position), fear*f.kinds[seeker.Preset].Force))
		}
	}
}

// away returns the way out of the fires round a position. The deeper it is in one, the more that counts.
func (f *fires) away(at geom.Vec2) (way geom.Vec2) {
	for _, fire := range f.known {
		// A cell burns if its centre does, so its corners reach farther.
		if reach := fire.Radius + f.cell; within(at, fire.Centre, reach) {
			way = way.Add(withLength(at.Sub(fire.Centre), reach-at.Dist(fire.Centre)))
		}
	}
	return way
}
