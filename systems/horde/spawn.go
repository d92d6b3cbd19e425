package horde

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/systems/event"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// spawner brings seekers into the world, wave after wave.
type spawner struct {
	*stage
	player  *player
	flow    *flow
	pending []wave
	recent  []batch // those of the latest tick that had any
}

// wave is a spawn command whose Waves count those still to come.
type wave struct {
	command.Spawn
	Due ecs.Time
}

type batch struct {
	Key rng.Key
	At  ecs.Time
}

// plan is a wave that has been found to fit.
type plan struct {
	preset            components.PresetID
	site              site
	cells             int
	packs             int
	smallest, largest int // sizes of pack; a horde that is given as a count has packs of one
}

func newSpawner(s *stage, p *player, f *flow) *spawner {
	sp := &spawner{stage: s, player: p, flow: f}
	ecs.KeepSlice(s.world, "horde.waves", &sp.pending)
	ecs.KeepSlice(s.world, "horde.batches", &sp.recent)
	return sp
}

// queue has the next run spawn a command's first wave, or says why it could not as things stand.
func (s *spawner) queue(c command.Spawn) error {
	switch {
	case min(c.Count, c.Packs, c.Waves) < 0:
		return fmt.Errorf("a spawn cannot have a count of %d, %d packs and %d waves", c.Count, c.Packs, c.Waves)
	case c.Count > 0 && c.Packs > 0:
		return errors.New("a spawn has a count or a number of packs, not both")
	case c.Waves > 1 && (c.Every <= 0 || c.Every >= ecs.Never):
		return fmt.Errorf("waves cannot come every %v", c.Every)
	}
	if err := cmp.Or(c.Area.Validate(), command.CheckPoints(c.Target.Point), command.CheckAmount("least distance", c.MinDistance)); err != nil {
		return err
	}
	if _, err := s.plan(&c); err != nil {
		return err
	}
	s.pending = append(s.pending, wave{c, s.world.Clock().Now()})
	return nil
}

func (s *spawner) plan(c *command.Spawn) (p plan, err error) {
	if p.preset, err = s.preset(c.Preset); err != nil {
		return p, err
	}
	if _, _, err = s.flow.find(p.preset, c.Target); err != nil {
		return p, err
	}
	k, keepAway := &s.kinds[p.preset], c.MinDistance
	p.packs, p.smallest, p.largest = c.Count, 1, 1
	if c.Count == 0 {
		p.packs, p.smallest, p.largest = cmp.Or(c.Packs, k.Pack.Count), k.Pack.MinSize, k.Pack.MaxSize
		keepAway = cmp.Or(keepAway, k.Pack.Distance)
	}
	most := geom.Mul(float64(p.packs), float64(p.largest))
	if alive := s.Seekers.Count(); most > float64(MaxSeekers-alive) {
		return p, fmt.Errorf("%.0f seekers and the %d alive would pass the limit of %d", most, alive, MaxSeekers)
	}
	p.site = site{chart: s.charts.of(k), area: c.Area}
	if s.player.exists() {
		p.site.player, p.site.keepAway = s.player.body().Position, keepAway
	}
	if goal, exists := s.player.locate(c.Target); exists && c.Reachable {
		p.site.goal, p.site.reachable = p.site.Snap(p.site.CellAt(goal))
	}
	// Seekers are soft, and there is room for them while their centres can be a radius apart.
	p.cells = p.site.size()
	if room := math.Ceil(float64(p.cells) * (s.cell / k.Radius) * (s.cell / k.Radius)); most > room {
		return p, fmt.Errorf("there is no room for %.0f seekers: the area has %d cells that are open to a %q%s, which hold %.0f",
			most, p.cells, s.presetNames[p.preset], p.site.conditions(), room)
	}
	return p, nil
}

func (s *site) conditions() (text string) {
	if s.keepAway > 0 {
		text += fmt.Sprintf(" and over %v from the player", s.keepAway)
	}
	if s.reachable {
		text += " and have a way to the target"
	}
	return text
}

// run spawns the waves that are due.
func (s *spawner) run() {
	now, later := s.world.Clock().Now(), s.pending[:0]
	for _, w := range s.pending {
		more := true
		if w.Due <= now {
			s.spawn(&w.Spawn)
			w.Waves, w.Due, more = w.Waves-1, w.Due+w.Every, w.Waves > 1
		}
		if more {
			later = append(later, w)
		}
	}
	s.pending = later
}

// spawn carries out one wave, or reports that it no longer fits.
func (s *spawner) spawn(c *command.Spawn) {
	s.world.Flush() // the plan must count those that have just come and gone
	p, err := s.plan(c)
	report := event.Spawn{Cause: c.Cause, Preset: p.preset, Refusal: err}
	if err == nil {
		field := must(s.flow.claim(p.preset, c.Target))
		report.Count = s.populate(&p, components.Seeker{Preset: p.preset, Field: field, Hostile: c.Aggro}, s.keyFor(c.Cause))
		s.spawned |= 1 << p.preset
		s.counts.Spawned += int64(report.Count)
		if s.world.Flush(); c.Aggro {
			s.flow.refresh(field)
		}
	}
	s.log.Spawns = append(s.log.Spawns, report)
}

// keyFor returns the key of a wave. Those of one cause and tick are told apart by a chain of keys.
func (s *spawner) keyFor(cause rng.Key) rng.Key {
	now := s.world.Clock().Now()
	s.recent = slices.DeleteFunc(s.recent, func(b batch) bool { return b.At != now })
	next := batch{s.seed.For("spawn").Of(cause).With(uint64(now)), now}
	for slices.Contains(s.recent, next) {
		next.Key = next.Key.For("again")
	}
	s.recent = append(s.recent, next)
	return next.Key
}

func (s *spawner) populate(p *plan, seeker components.Seeker, key rng.Key) (count int) {
	k, sizes := &s.kinds[p.preset], key.For("size")
	for i, home := range p.site.scatter(p.packs, p.cells, key.For("place")) {
		pack := components.Pack{Key: key.With(uint64(i)), Home: home}
		for n := range p.smallest + sizes.With(uint64(i)).Below(p.largest-p.smallest+1) {
			own, at := pack.Key.With(uint64(n)), home
			if n > 0 {
				at = p.site.beside(home, geom.Mul(k.Pack.Leash, 0.5), own)
			}
			facing := rotated(geom.Vec2{X: 1}, own.Between(0, 2*math.Pi))
			seeker.Wander = facing.Scale(k.Wander.Radius)
			e := s.world.Spawn(own)
			s.Bodies.Add(e, components.Body{Position: at, Previous: at, Facing: facing})
			s.Seekers.Add(e, seeker)
			s.Healths.Add(e, components.Health{Points: float32(k.Health)})
			s.Packs.Add(e, pack)
			s.Attacks.Add(e, components.Attack{})
			count++
		}
	}
	return count
}
