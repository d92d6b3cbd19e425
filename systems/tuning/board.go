// Package tuning lets commands change the constants of the models while a simulation runs.
//
// Glossary:
//
//   - A knob is one number or switch of a config, named by its key in a scenario file.
//   - A board is the knobs of several configs.
//   - The tuner is the part of the commands system that turns them. What it has turned is state.
package tuning

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/systems/command"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/rng"
)

// Kind is the values that a knob takes.
type Kind uint8

// The kinds of knob.
const (
	Number Kind = iota
	Whole
	Switch // 0 or 1
)

// Knob is one tuning value.
type Knob struct {
	Name    string // as in "presets.cave.bump.strength"
	Section string // the part of Name that is its config's, as in "presets.cave"
	Kind    Kind
	Start   float64 // its value at time zero

	key    rng.Key
	field  reflect.Value
	config *config
}

type config struct {
	validate func() error
	changed  func()
	stale    bool // a knob has turned, and changed is still to be called
}

// Value returns what the knob is set to.
func (k *Knob) Value() float64 {
	switch {
	case k.field.CanFloat():
		return k.field.Float()
	case k.field.CanInt():
		return float64(k.field.Int())
	case k.field.Bool():
		return 1
	}
	return 0
}

// To returns the command that sets the knob.
func (k *Knob) To(value float64) command.Tune { return command.Tune{Knob: k.key, Value: value} }

func (k *Knob) set(value float64) {
	switch k.Kind {
	case Number:
		k.field.SetFloat(value)
	case Whole:
		k.field.SetInt(int64(value))
	case Switch:
		k.field.SetBool(value != 0)
	}
}

// Board is the knobs of some configs. The zero Board is empty.
type Board struct{ knobs []Knob }

// Add makes a knob of each number and switch with a json tag in a struct, except those tagged
// `tune:"fixed"`. Knobs write to the struct itself. A value is refused unless validate then passes, and
// changed, which may be nil, is called after new values have come to stay.
func (b *Board) Add(section string, pointer any, validate func() error, changed func()) {
	b.addFields(Knob{Name: section, Section: section, config: &config{validate: validate, changed: changed}}, reflect.ValueOf(pointer).Elem())
}

func (b *Board) addFields(parent Knob, values reflect.Value) {
	for field, value := range values.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" || field.Tag.Get("tune") == "fixed" {
			continue
		}
		knob := parent
		knob.Name += "." + key
		switch {
		case value.Kind() == reflect.Struct:
			b.addFields(knob, value)
			continue
		case value.CanInt():
			knob.Kind = Whole
		case value.Kind() == reflect.Bool:
			knob.Kind = Switch
		case !value.CanFloat():
			continue
		}
		knob.key, knob.field = rng.Name(knob.Name), value
		knob.Start = knob.Value()
		b.knobs = append(b.knobs, knob)
	}
}

// Knobs returns the knobs, to be read only, in the order of their configs and fields.
func (b *Board) Knobs() []Knob { return b.knobs }

// Named returns the knob with a name, or an error that suggests the nearest.
func (b *Board) Named(name string) (*Knob, error) {
	if knob := b.find(rng.Name(name)); knob != nil {
		return knob, nil
	}
	names := make([]string, len(b.knobs))
	for i := range b.knobs {
		names[i] = b.knobs[i].Name
	}
	return nil, fmt.Errorf("%q is not a value that can be tuned during a run%s", name, input.Suggest(name, names))
}

func (b *Board) find(key rng.Key) *Knob {
	if i := slices.IndexFunc(b.knobs, func(k Knob) bool { return k.key == key }); i >= 0 {
		return &b.knobs[i]
	}
	return nil
}

// Check says why the last of some commands could not follow the others. It changes nothing.
func (b *Board) Check(commands ...command.Tune) error {
	var last *Knob
	for _, c := range commands {
		if last = b.find(c.Knob); last == nil {
			return fmt.Errorf("this world has no tuning value with the key %#x", uint64(c.Knob))
		}
		if err := last.admits(c.Value); err != nil {
			return err
		}
		defer last.set(last.Value())
		last.set(c.Value)
	}
	if last == nil {
		return nil
	}
	if err := last.config.validate(); err != nil {
		return fmt.Errorf("%s: %w", last.Section, err)
	}
	return nil
}

func (k *Knob) admits(value float64) error {
	switch {
	case k.Kind == Switch && value != 0 && value != 1:
		return fmt.Errorf("%s must be 0 or 1, not %v", k.Name, value)
	case k.Kind == Whole && (value != math.Floor(value) || math.Abs(value) > math.MaxInt32 || k.field.OverflowInt(int64(value))):
		return fmt.Errorf("%s must be a whole number within its range, not %v", k.Name, value)
	case !(math.Abs(value) <= command.MaxCoordinate):
		return fmt.Errorf("%s must be a number within ±%g, not %v", k.Name, command.MaxCoordinate, value)
	}
	return nil
}

// turn sets each knob as a list that is sorted by key has it, or else to its start.
func (b *Board) turn(settings []command.Tune) {
	for i := range b.knobs {
		knob := &b.knobs[i]
		before := knob.Value()
		knob.set(knob.Start)
		if at, found := search(settings, knob.key); found {
			knob.set(settings[at].Value)
		}
		knob.config.stale = knob.config.stale || knob.Value() != before
	}
	for i := range b.knobs {
		if c := b.knobs[i].config; c.stale && c.changed != nil {
			c.stale = false
			c.changed()
		}
	}
}

func search(settings []command.Tune, key rng.Key) (at int, found bool) {
	return slices.BinarySearchFunc(settings, key, func(c command.Tune, key rng.Key) int { return cmp.Compare(c.Knob, key) })
}
