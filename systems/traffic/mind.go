package traffic

import (
	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/roads"
)

// mind is the troubles as one driver knows and minds them. It is made when needed, and never stored.
// The zero mind knows of none.
type mind struct {
	*components.Awareness
	troubles *troubles
	now      ecs.Time
	class    roads.Access
	draws    rng.Key
	// lag is how long news takes to reach it, and reaction how long it takes to act on what it sees.
	lag, reaction ecs.Time
	wariness      float32 // times a toll that it reckons with
}

const (
	// A shut way is reckoned to cost as long again as it has been shut, within these seconds. Since that
	// is finite, a trip with no other way keeps its route, and waits.
	leastWait, mostWait = 600, 7200
	// grudge is how long a driver remembers a road that it has avoided.
	grudge = 3 * ecs.Minute
)

// mindOf returns a driver's mind.
func (p *planner) mindOf(e ecs.Entity, t trip) mind {
	if !p.config.Avoidance || !p.troubles.any() {
		return mind{}
	}
	const cautious, reckless = 1.6, 0.4
	draws := p.mindDraws.Of(t.identity.Key)
	recklessness, c := draws.Float(), p.config
	return mind{
		Awareness: p.awareness.Of(e), troubles: p.troubles, now: p.world.Clock().Now(), class: p.drivers[t.vehicle.Type].class, draws: draws,
		lag:      ecs.Seconds(geom.Lerp(c.NewsMin, c.NewsMax, recklessness)),
		reaction: ecs.Seconds(geom.Lerp(c.ReactionMin, c.ReactionMax, recklessness)),
		wariness: geom.Lerp(cautious, reckless, float32(recklessness)),
	}
}

// learns returns when the driver knows of something that began on a trouble's road at a time.
func (m *mind) learns(t *trouble, began ecs.Time) ecs.Time {
	at := began + m.lag
	if m.Seen.Of(t.Road) && m.Seen.At > began {
		at = min(at, m.Seen.At)
	}
	for _, avoided := range m.Avoided {
		if avoided.Of(t.Road) && avoided.At >= began {
			at = min(at, avoided.At)
		}
	}
	return at
}

// knowsShut reports whether the driver knows that it cannot pass a trouble, which may be nil.
func (m *mind) knowsShut(t *trouble) bool {
	return t != nil && t.Shut.Admits(m.class) && m.learns(t, t.ShutSince) <= m.now
}

// cost returns the seconds that the driver would give to avoid a trouble, which may be nil.
func (m *mind) cost(t *trouble) float32 {
	switch {
	case m.knowsShut(t):
		return float32(geom.Clamp((m.now - t.ShutSince).Seconds(), leastWait, mostWait))
	case t != nil && m.learns(t, t.Since) <= m.now:
		return geom.Mul(m.troubles.toll(t), m.wariness)
	}
	return 0
}

// turnCost and roadCost are the costs of the troubles on the way onto a road, and on it.
func (m *mind) turnCost(from, to roads.RoadID) float32 {
	if m.troubles == nil || m.troubles.starts[from] == 0 {
		return 0
	}
	return m.cost(m.troubles.between(from, to))
}

func (m *mind) roadCost(road roads.RoadID) float32 { return m.turnCost(road, roads.NoRoad) }

// avoided reports whether the driver has lately turned away from a road.
func (m *mind) avoided(road roads.RoadID) bool {
	for _, avoided := range m.Avoided {
		if avoided.Of(road) && m.now < avoided.At+grudge {
			return true
		}
	}
	return false
}

// avoid has the driver remember that it turns away from a road.
func (m *mind) avoid(road roads.RoadID) {
	last := 0
	for last < len(m.Avoided)-1 && !m.Avoided[last].Of(road) {
		last++
	}
	copy(m.Avoided[1:last+1], m.Avoided[:last])
	m.Avoided[0] = components.Recollection{Road: road, At: max(m.now, 1)}
}
