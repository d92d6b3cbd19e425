package horde

import (
	"image"
	"math"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
)

// steering is the system in which bodies choose their forces for a substep. It reads the fields and the
// bodies, and writes forces and who is hostile. A seeker writes to no other, so they run in parallel.
type steering struct {
	*stage
	player *player
	flow   *flow
	fires  *fires
	crowd  *crowd
	alarm  *alarm

	substep int64
	lures   [MaxFields]lure
	prey    lure        // the player, whom idle seekers notice
	noticed [][]rng.Key // by part: the packs that did
	job     func(part int)
}

// lure is a target as it stands in this substep.
type lure struct {
	at     geom.Vec2
	exists bool
	field  *nav.Field // nil until something hunts it
}

func newSteering(s *stage, p *player, f *flow, burning *fires, c *crowd, a *alarm) *steering {
	st := &steering{stage: s, player: p, flow: f, fires: burning, crowd: c, alarm: a, noticed: make([][]rng.Key, s.world.Workers().MaxParts())}
	for i := range st.noticed {
		st.noticed[i] = roomy[rng.Key]()
	}
	st.job = st.steerShare
	return st
}

func (s *steering) run(substep int64) {
	s.player.steer(substep)
	if s.roster.call(); s.roster.count == 0 {
		return
	}
	s.substep = substep
	s.prey.at, s.prey.exists = s.player.locate(command.Target{})
	for id, in := range s.flow.inputs {
		s.lures[id] = lure{}
		if s.lures[id].at, s.lures[id].exists = s.player.locate(in.Target); in.Live {
			s.lures[id].field = s.flow.caches[id].Field
		}
	}
	s.crowd.measure(substep)
	s.world.Workers().Run(s.roster.parts(), s.job)
	for part, packs := range s.noticed {
		s.alarm.raise(packs...)
		s.noticed[part] = packs[:0]
	}
	s.alarm.sound()
}

// steerShare has a loop for each behaviour. Short loops let the processor overlap one seeker's cache
// misses and square roots with those of the next.
func (s *steering) steerShare(part int) {
	for batch := range s.roster.share(part) {
		s.seek(&batch, &s.noticed[part])
		s.wander(&batch)
		s.separate(&batch)
		s.fires.repel(&batch)
	}
}

// seek leaves in each force the way to the point that the seeker makes for, or zero if it only wanders.
func (s *steering) seek(t *rows, noticed *[]rng.Key) {
	var cells [batchSize]image.Point
	for i := range t.bodies {
		cells[i] = s.walls.cellAt(t.bodies[i].Position)
	}
	// Those of a batch were mostly spawned together, and so share a field.
	if field := s.lures[t.seekers[0].Field].field; field != nil {
		field.Warm(cells[:len(t.bodies)])
	}
	for i := range t.bodies {
		body, seeker := &t.bodies[i], &t.seekers[i]
		if s.hunts(seeker) {
			var aim geom.Vec2
			aim, seeker.Guided = s.aim(&s.lures[seeker.Field], cells[i])
			body.Force = aim.Sub(body.Position)
			continue
		}
		tuning, pack := &s.kinds[seeker.Preset].Pack, &t.packs[i]
		if body.Force, seeker.Guided = (geom.Vec2{}), false; !within(body.Position, pack.Home, tuning.Leash) {
			body.Force = pack.Home.Sub(body.Position)
		}
		if !seeker.Hostile && s.prey.exists && within(body.Position, s.prey.at, tuning.Aggro) {
			*noticed = append(*noticed, pack.Key)
		}
	}
}

func (s *steering) hunts(seeker *components.Seeker) bool {
	return seeker.Hostile && s.lures[seeker.Field].exists
}

// aim returns the point that a hunter seeks: along the field, or the target itself if that is in plain
// sight or the field does not know the way.
func (s *steering) aim(l *lure, from image.Point) (aim geom.Vec2, guided bool) {
	if l.field == nil {
		return l.at, false
	}
	cell, advice := l.field.GuideCell(from)
	if advice == nav.Follow {
		return s.walls.Centre(cell), true
	}
	return l.at, advice == nav.InSight
}

// wander lets each seeker's point drift round its circle, and turns the ways to that point and to the one
// that it seeks into a force.
func (s *steering) wander(t *rows) {
	for i := range t.seekers {
		seeker, draw := &t.seekers[i], t.ids[i].Key.With(uint64(s.substep))
		tuning := &s.kinds[seeker.Preset].Wander
		jitter := geom.Vec2{X: float64(int32(draw)), Y: float64(int32(draw >> 32))}.Scale(tuning.Jitter * 0x1p-31)
		seeker.Wander = withLength(seeker.Wander.Add(jitter), tuning.Radius)
	}
	pressures := s.crowd.pressures[t.first:]
	for i := range t.bodies {
		body, seeker := &t.bodies[i], &t.seekers[i]
		k := &s.kinds[seeker.Preset]
		urge, strength := k.urge(pressures[i]), k.Wander.GuidedForce
		if body.Force == (geom.Vec2{}) && !s.hunts(seeker) {
			strength = k.Force
		}
		// Even a jammed seeker wanders a little, which parts those that stand on one spot or one line.
		const restless = 0.25
		drift := withLength(body.Facing.Scale(k.Wander.Distance).Add(seeker.Wander), geom.Lerp(restless, 1, urge)*strength)
		body.Force = withLength(body.Force, urge*k.Force).Add(drift)
	}
}

// separate adds the push of each seeker's neighbours. One that a wall has pushed gets no force at all.
func (s *steering) separate(t *rows) {
	pressures, unit := s.crowd.pressures[t.first:], s.crowd.bins.side/(binUnits*kernelUnit)
	for i := range t.bodies {
		body, seeker, p := &t.bodies[i], &t.seekers[i], pressures[i]
		k := &s.kinds[seeker.Preset]
		push := geom.Vec2{X: float64(p.x), Y: float64(p.y)}.Scale(unit)
		if excess := float64(p.weight) - geom.Mul(2, k.jammed); excess > 0 {
			// In a crush the pushes cancel, or pin a seeker to a wall, so each also bolts its own way.
			const bolt = 0.25 // as if the excess stood this part of the separation distance behind it
			push = push.Add(withLength(seeker.Wander, bolt*k.Separation*excess/kernelUnit))
		}
		body.Force = body.Force.Add(push.Scale(k.Force / math.Sqrt(max(push.Dot(push), k.Separation*k.Separation))))
		if seeker.Pushed > 0 {
			body.Force = geom.Vec2{}
		}
	}
}

// urge returns how hard a seeker presses on: fully until it is half jammed, and not at all once it is.
func (k *kind) urge(p pressure) float64 { return geom.Clamp(2-2*float64(p.weight)/k.jammed, 0, 1) }

// withLength returns a vector scaled to a length; zero stays zero.
func withLength(v geom.Vec2, length float64) geom.Vec2 {
	const tiny = 0x1p-200 // lost in any sum but that with zero
	return v.Scale(length / math.Sqrt(v.Dot(v)+tiny))
}

func within(a, b geom.Vec2, distance float64) bool {
	apart := a.Sub(b)
	return apart.Dot(apart) <= distance*distance
}
