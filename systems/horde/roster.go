package horde

import (
	"iter"
	"slices"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
)

// Components is typed access to the family's components.
type Components struct {
	// Seekers and the player have these.
	Bodies  *ecs.Component[components.Body]
	Healths *ecs.Component[components.Health]
	// Seekers have these.
	Seekers *ecs.Component[components.Seeker]
	Packs   *ecs.Component[components.Pack]
	Attacks *ecs.Component[components.Attack]

	Players     *ecs.Component[components.Player]
	Projectiles *ecs.Component[components.Projectile]
}

func register(world *ecs.World) Components {
	return Components{
		Bodies:      ecs.Register[components.Body](world, "body"),
		Healths:     ecs.Register[components.Health](world, "health"),
		Seekers:     ecs.Register[components.Seeker](world, "seeker"),
		Packs:       ecs.Register[components.Pack](world, "pack"),
		Attacks:     ecs.Register[components.Attack](world, "attack"),
		Players:     ecs.Register[components.Player](world, "player"),
		Projectiles: ecs.Register[components.Projectile](world, "projectile"),
	}
}

// roster numbers the seekers of all tables in one sequence. A number is good until the next flush,
// and no result may depend on it.
type roster struct {
	Components
	world  *ecs.World
	tables []rows
	count  int
}

const batchSize = 128 // seekers

// rows is the columns of consecutive seekers in one table.
type rows struct {
	first   int // the number of the first
	ids     []ecs.Identity
	bodies  []components.Body
	seekers []components.Seeker
	healths []components.Health
	packs   []components.Pack
	attacks []components.Attack
}

// call resolves the columns. Each system does so before it uses them.
func (r *roster) call() {
	r.tables, r.count = r.tables[:0], 0
	for table := range r.Seekers.Tables() {
		t := rows{
			r.count, r.world.Identity().Column(table), r.Bodies.Column(table), r.Seekers.Column(table),
			r.Healths.Column(table), r.Packs.Column(table), r.Attacks.Column(table),
		}
		if t.bodies != nil && t.healths != nil && t.packs != nil && t.attacks != nil {
			r.tables, r.count = append(r.tables, t), r.count+len(t.ids)
		}
	}
}

// parts returns how many shares the workers should divide the seekers into.
func (r *roster) parts() int { return r.world.Workers().Parts(r.count) }

// share yields one of those shares, in batches small enough to stay in the cache from loop to loop.
func (r *roster) share(part int) iter.Seq[rows] {
	return func(yield func(rows) bool) {
		first, end := part*r.count/r.parts(), (part+1)*r.count/r.parts()
		for i := range r.tables {
			t := &r.tables[i]
			for a, last := max(first-t.first, 0), min(end-t.first, len(t.ids)); a < last; a += batchSize {
				b := min(a+batchSize, last)
				if !yield(rows{t.first + a, t.ids[a:b], t.bodies[a:b], t.seekers[a:b], t.healths[a:b], t.packs[a:b], t.attacks[a:b]}) {
					return
				}
			}
		}
	}
}

// member is one seeker's place in the roster.
type member struct {
	*rows
	row int
}

func (m member) id() ecs.Identity           { return m.ids[m.row] }
func (m member) body() *components.Body     { return &m.bodies[m.row] }
func (m member) seeker() *components.Seeker { return &m.seekers[m.row] }
func (m member) health() *components.Health { return &m.healths[m.row] }
func (m member) pack() *components.Pack     { return &m.packs[m.row] }

// all yields every seeker.
func (r *roster) all() iter.Seq[member] {
	return func(yield func(member) bool) {
		for i := range r.tables {
			for row := range r.tables[i].ids {
				if !yield(member{&r.tables[i], row}) {
					return
				}
			}
		}
	}
}

// member returns the seeker with a number.
func (r *roster) member(number int) member {
	i := len(r.tables) - 1
	for r.tables[i].first > number {
		i--
	}
	return member{&r.tables[i], number - r.tables[i].first}
}

// roomy returns an empty buffer for as many events as a busy substep brings, so that it does not go on
// growing one record at a time.
func roomy[T any]() []T { return make([]T, 0, 256) }

// resized returns count values of any content. It leaves room to grow, so that a steady simulation
// soon stops allocating.
func resized[T any](values []T, count int) []T {
	if cap(values) < count {
		values = slices.Grow(values[:0], count+count/2)
	}
	return values[:count]
}
