package horde

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/components"
	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/rng"
)

// dt is the length of a substep in seconds.
const dt = 1.0 / 60

// substeps returns the number of whole substeps that cover some seconds.
func substeps(seconds float64) int {
	return int(ecs.Clock{Step: ecs.MinStep}.Ticks(ecs.Seconds(seconds)))
}

// catalog holds the presets and weapons of one simulation, in order of name.
type catalog struct {
	presetNames, weaponNames []string
	kinds                    []kind
	weapons                  []Weapon
	cell                     float64
	usual                    components.PresetID // the player's
	spawned                  uint64              // state: a bit for each preset that has been spawned
}

// kind is a preset with what follows from it.
type kind struct {
	Preset
	reach  int     // cells within which rock can touch the body or its probe during a substep
	turn   float64 // the part of its lag that the facing makes up in a substep
	jammed float64 // the weight of the neighbours of a seeker that has no room left
}

func newCatalog(world *ecs.World, config Config, player *Player, cell float64) (*catalog, error) {
	c := &catalog{cell: cell}
	ecs.KeepValue(world, "horde.presets", &c.spawned)
	names, presets, err := merge("preset", Presets(), config.Presets, MaxPresets)
	if err != nil {
		return nil, err
	}
	c.presetNames = names
	for _, preset := range presets {
		c.kinds = append(c.kinds, newKind(preset, cell))
	}
	usual, err := lookUp("preset", names, rng.Name(player.preset()))
	if err != nil {
		return nil, &PlayerError{fmt.Errorf("it cannot be a %q: %w", player.preset(), err)}
	}
	c.usual = components.PresetID(usual)
	c.weaponNames, c.weapons, err = merge("weapon", presets[usual].Weapons(), config.Weapons, MaxWeapons)
	return c, err
}

// merge lists built-in and custom entries in order of name, and validates them.
func merge[T interface{ Validate() error }](what string, builtin, custom map[string]T, most int) (names []string, entries []T, err error) {
	maps.Copy(builtin, custom)
	if len(builtin) > most {
		return nil, nil, fmt.Errorf("there are %d %ss, and the limit is %d", len(builtin), what, most)
	}
	names = slices.Sorted(maps.Keys(builtin))
	for _, name := range names {
		entries = append(entries, builtin[name])
		if fault := builtin[name].Validate(); fault != nil {
			err = errors.Join(err, fmt.Errorf("%s %q: %w", what, name, fault))
		}
	}
	return names, entries, err
}

func lookUp(what string, names []string, key rng.Key) (int, error) {
	i := slices.IndexFunc(names, func(name string) bool { return rng.Name(name) == key })
	if i < 0 {
		return 0, fmt.Errorf("there is no such %s; choose from: %s", what, strings.Join(names, ", "))
	}
	return i, nil
}

func newKind(p Preset, cell float64) kind {
	const neighbours = 6 // in the tightest packing
	stride := geom.Mul(p.Speed, dt)
	return kind{
		Preset: p,
		reach:  int(min(math.Ceil((max(p.Radius, geom.Mul(p.Length, 0.5))+stride)/cell), maxReach+1)),
		turn:   1 - root(0.01, substeps(p.FacingTime)),
		jammed: neighbours * kernelUnit * repulsion(p.Spacing/p.Separation),
	}
}

// root returns the nth root of a number between 0 and 1, by bisection; zero for n = 0.
func root(x float64, n int) (low float64) {
	for step := 0.5; n > 0 && step > 1e-12; step = geom.Mul(step, 0.5) {
		if float64(n)*geom.Log(low+step) < geom.Log(x) {
			low += step
		}
	}
	return low
}

// preset returns the preset that a command names, if its bodies suit the terrain.
func (c *catalog) preset(key rng.Key) (components.PresetID, error) {
	id := int(c.usual)
	if key != 0 {
		var err error
		if id, err = lookUp("preset", c.presetNames, key); err != nil {
			return 0, err
		}
	}
	if c.kinds[id].reach > maxReach {
		return 0, fmt.Errorf("preset %q is too large or fast for cells of %v: half a body and a substep must lie within %d cells",
			c.presetNames[id], c.cell, maxReach)
	}
	return components.PresetID(id), nil
}

// largest returns the most that a measure is for any preset that has been spawned.
func (c *catalog) largest(measure func(*kind) float64) (most float64) {
	for rest := c.spawned; rest != 0; rest &= rest - 1 {
		most = max(most, measure(&c.kinds[bits.TrailingZeros64(rest)]))
	}
	return most
}

// binSide returns the size of bin that puts all the neighbours of a seeker in the nine round it.
func (c *catalog) binSide() float64 {
	return max(c.cell, c.largest(func(k *kind) float64 { return k.Separation }))
}
