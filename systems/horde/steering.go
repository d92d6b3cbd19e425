package horde

import (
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

func newSteering(s *stage, p *player, f *flow, c *crowd, a *alarm) *steering {
	st := &steering{stage: s, player: p, flow: f, crowd: c, alarm: a, noticed: make([][]rng.Key, s.world.Workers().MaxParts())}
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
	s.crowd.measure()
	s.world.Workers().Run(s.roster.parts(), s.job)
	for part, packs := range s.noticed {
		s.alarm.raise(packs...)
		s.noticed[part] = packs[:0]
	}
	s.alarm.sound()
}

func (s *steering) steerShare(part int) {
	for t := range s.roster.share(part) {
		pressures := s.crowd.pressures[t.first:]
		for i := range t.bodies {
			body, seeker := &t.bodies[i], &t.seekers[i]
			k := &s.kinds[seeker.Preset]
			if !seeker.Hostile && s.prey.exists && within(body.Position, s.prey.at, k.Pack.Aggro) {
				s.noticed[part] = append(s.noticed[part], t.packs[i].Key)
			}
			if seeker.Pushed > 0 {
				body.Force = geom.Vec2{}
				continue
			}
			drift := k.wander(seeker, body.Facing, t.ids[i].Key.With(uint64(s.substep)))
			var drive geom.Vec2
			seeker.Guided = false
			switch lure := &s.lures[seeker.Field%MaxFields]; {
			case seeker.Hostile && lure.exists:
				drive = withLength(s.aim(lure, seeker, body.Position).Sub(body.Position), k.Force).Add(withLength(drift, k.Wander.GuidedForce))
			case within(body.Position, t.packs[i].Home, k.Pack.Leash):
				drive = withLength(drift, k.Force)
			default:
				drive = withLength(t.packs[i].Home.Sub(body.Position), k.Force).Add(withLength(drift, k.Wander.GuidedForce))
			}
			body.Force = drive.Scale(k.urge(pressures[i])).Add(k.separation(pressures[i], s.crowd.bins.side))
		}
	}
}

// aim returns the point that a hunter seeks: along the field, or the target itself if that is in plain
// sight or the field does not know the way.
func (s *steering) aim(l *lure, seeker *components.Seeker, from geom.Vec2) geom.Vec2 {
	if l.field != nil {
		cell, advice := l.field.GuideCell(s.walls.CellAt(from))
		if seeker.Guided = advice != nav.Beyond; advice == nav.Follow {
			return s.walls.Centre(cell)
		}
	}
	return l.at
}

// wander lets a seeker's point drift round its circle, and returns the way to it.
func (k *kind) wander(seeker *components.Seeker, facing geom.Vec2, draw rng.Key) geom.Vec2 {
	jitter := geom.Vec2{X: float64(int32(draw)), Y: float64(int32(draw >> 32))}.Scale(k.Wander.Jitter * 0x1p-31)
	seeker.Wander = withLength(seeker.Wander.Add(jitter), k.Wander.Radius)
	return facing.Scale(k.Wander.Distance).Add(seeker.Wander)
}

// urge returns how hard a seeker presses on: fully until it is half jammed, and then less and less. The
// little that is always left parts seekers that stand on one spot.
func (k *kind) urge(p pressure) float64 {
	const least = 0.05
	return geom.Clamp(2-2*float64(p.weight)/k.jammed, least, 1)
}

// separation returns the force of a seeker's neighbours.
func (k *kind) separation(p pressure, binSide float64) geom.Vec2 {
	push := geom.Vec2{X: float64(p.x), Y: float64(p.y)}.Scale(binSide / (binUnits * kernelUnit) / k.Separation)
	return push.Scale(k.Force / math.Sqrt(max(push.Dot(push), 1)))
}

// withLength returns a vector scaled to a length; zero stays zero.
func withLength(v geom.Vec2, length float64) geom.Vec2 {
	const tiny = 0x1p-200 // lost in any sum but that with zero
	return v.Scale(length / math.Sqrt(v.Dot(v)+tiny))
}

func within(a, b geom.Vec2, distance float64) bool {
	apart := a.Sub(b)
	return apart.Dot(apart) <= distance*distance
}
