package horde

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
)

// Limits.
const (
	MaxSeekers = 5_000_000 // alive at once
	MaxPresets = 64
	MaxWeapons = 256
	MaxFields  = 64 // distinct pairs of target and field tuning in use at once
	MaxPellets = 1000
)

// Config adds presets and weapons to the built-in ones, or replaces those of the same name.
type Config struct {
	Presets map[string]Preset `json:"presets"`
	Weapons map[string]Weapon `json:"weapons"`
}

// Presets returns the built-in presets, "cave" and "street".
func Presets() map[string]Preset { return map[string]Preset{"cave": Cave(), "street": Street()} }

// Player is how the player starts.
type Player struct {
	// Position is moved to the nearest ground that the player fits on. Nil stands for the map's middle.
	Position *geom.Vec2
	Preset   string // "" for "cave"
	Weapon   string // "" for "shotgun"
}

// PlayerError says why a Player cannot start, so that a loader can name its line.
type PlayerError struct{ Cause error }

// Error returns the cause, as the player's.
func (e *PlayerError) Error() string { return "the player: " + e.Cause.Error() }

// Unwrap returns the cause.
func (e *PlayerError) Unwrap() error { return e.Cause }

func (p *Player) preset() string {
	if p == nil {
		return "cave"
	}
	return cmp.Or(p.Preset, "cave")
}

// Bounds on tuning values: far outside real use, and small enough for every product to stay finite.
const (
	shortest, longest = 1e-3, 1e6 // world units
	longestTime       = 600       // s
	mostDamping       = 1 / dt    // more would reverse a body within a substep
)

// ranges collects the values that are out of range.
type ranges struct{ faults []error }

func (r *ranges) check(name string, value, low, high float64) {
	if !(value >= low && value <= high) {
		r.faults = append(r.faults, fmt.Errorf("%s must be from %.6g to %.6g, not %v", name, low, high, value))
	}
}

// Validate reports each value that is out of its range.
func (p Preset) Validate() error {
	var r ranges
	r.check("radius", p.Radius, shortest, longest)
	r.check("length", p.Length, 0, longest)
	r.check("width", p.Width, 0, longest)
	r.check("speed", p.Speed, shortest, longest)
	r.check("force", p.Force, 0, longest)
	r.check("damping", p.Damping, 0, mostDamping)
	r.check("facing_time", p.FacingTime, 0, longestTime)
	r.check("separation", p.Separation, shortest, longest)
	r.check("spacing", p.Spacing, 0.1*p.Separation, 0.9*p.Separation)
	r.check("health", p.Health, shortest, longest)
	r.check("damage", p.Damage, 0, longest)
	r.check("attack_period", p.AttackPeriod, 0, longestTime)

	r.check("wander.distance", p.Wander.Distance, 0, longest)
	r.check("wander.radius", p.Wander.Radius, shortest, longest)
	r.check("wander.jitter", p.Wander.Jitter, 0, longest)
	r.check("wander.guided_force", p.Wander.GuidedForce, 0, longest)

	r.check("field.clearance", float64(p.Field.Clearance), 0, nav.MaxClearance)
	r.check("field.block", float64(p.Field.Block), 1, nav.MaxBlock)
	r.check("field.sight", p.Field.Sight, 0, longest)
	r.check("field.lookahead", p.Field.Lookahead, shortest, longest)
	r.check("field.reach", float64(p.Field.Reach), 0, longest)
	r.check("field.period", p.Field.Period, 0, longestTime)

	r.check("bump.strength", p.Bump.Strength, 0, longest)
	r.check("bump.duration", p.Bump.Duration, 0.01, 60)
	r.check("bump.levels", float64(p.Bump.Levels), 1, 16)
	r.check("bump.memory", p.Bump.Memory, 0, longestTime)
	r.check("bump.damping", p.Bump.Damping, 0, mostDamping/2)
	r.check("bump.flash", p.Bump.Flash, 0, longestTime)

	r.check("pack.count", float64(p.Pack.Count), 1, MaxSeekers)
	r.check("pack.min_size", float64(p.Pack.MinSize), 1, 1000)
	r.check("pack.max_size", float64(p.Pack.MaxSize), float64(p.Pack.MinSize), 1000)
	r.check("pack.distance", p.Pack.Distance, 0, longest)
	r.check("pack.leash", p.Pack.Leash, 0, longest)
	r.check("pack.aggro", p.Pack.Aggro, 0, longest)

	p.Player.check(&r)
	return errors.Join(r.faults...)
}

func (p *PlayerTuning) check(r *ranges) {
	r.check("player.speed", p.Speed, shortest, longest)
	r.check("player.turn_rate", p.TurnRate, 0.1, longest)
	r.check("player.aim_rate", p.AimRate, 0.1, longest)
	r.check("player.arrival (at least speed ÷ turn_rate)", p.Arrival, p.Speed/p.TurnRate, longest)
	r.check("player.repath_rate", p.RepathRate, 0.1, 1000)
	r.check("player.damping", p.Damping, 0.1, mostDamping)
	r.check("player.min_speed", p.MinSpeed, shortest, p.Speed)
	r.check("player.stun", p.Stun, 0, longestTime)
	r.check("player.health", p.Health, shortest, longest)
	r.check("player.weapon_scale", p.WeaponScale, shortest, 100)
}

// Validate reports each value that is out of its range.
func (w Weapon) Validate() error {
	var r ranges
	r.check("pellets", float64(w.Pellets), 1, MaxPellets)
	r.check("spread", w.Spread, 0, 6.2832)
	r.check("speed", w.Speed, shortest, 1e12)
	r.check("range", w.Range, shortest, 1e12)
	r.check("cooldown", w.Cooldown, 0, longestTime)
	r.check("damage", w.Damage, 0, longest)
	r.check("carve_radius", w.CarveRadius, 0, longest)
	return errors.Join(r.faults...)
}
