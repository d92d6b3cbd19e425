// Package automaton is the cellular automaton that turns noise into caverns.
package automaton

import (
	"fmt"
	"slices"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/mask"
)

// Rule says, by the rock among its eight neighbours, whether a cell is rock after a step. Each number is
// from 0, which is always, to 9, which is never.
type Rule struct {
	Birth    int // an open cell becomes rock with at least this many
	Survival int // rock stays rock with at least this many
}

// Pass runs a rule on a layer. All cells change at once, and outside counts as rock.
type Pass struct {
	Layer  string
	Rule   Rule
	Steps  int
	Margin int // the cells along each edge that every step leaves as rock
}

// Preset is a rule with the noise and the settings that suit it.
type Preset struct {
	Rock   float64 // the fraction of cells that start as rock
	Rule   Rule
	Steps  int
	Margin int
}

// Caverns makes rounded chambers inside a rim.
func Caverns() Preset {
	return Preset{Rock: 0.47, Rule: Rule{Birth: 5, Survival: 4}, Steps: 6, Margin: 2}
}

// Warrens makes narrower, settled passages whose margins may open. It starts 57% open; an open cell
// survives with 4 or more open neighbours, and is born with 6 or more.
func Warrens() Preset { return Preset{Rock: 0.43, Rule: Rule{Birth: 5, Survival: 3}, Steps: 50} }

// Pass returns the preset's automaton on a layer.
func (p Preset) Pass(layer string) Pass { return Pass{layer, p.Rule, p.Steps, p.Margin} }

// Pipeline returns the steps that add a layer of noise and run the preset on it.
func (p Preset) Pipeline(layer string, coarseness int) *gen.Pipeline {
	return &gen.Pipeline{Steps: []gen.Step{
		{Name: "noise", Pass: mask.Noise{Layer: layer, Coarseness: coarseness, Rock: p.Rock, Margin: p.Margin}},
		{Name: "automaton", Pass: p.Pass(layer)},
	}}
}

// Apply implements [gen.Pass].
func (p Pass) Apply(c *gen.Context) error {
	switch {
	case min(p.Rule.Birth, p.Rule.Survival) < 0 || max(p.Rule.Birth, p.Rule.Survival) > 9:
		return fmt.Errorf("birth and survival must be from 0 to 9 neighbours, not %d and %d", p.Rule.Birth, p.Rule.Survival)
	case p.Steps < 0 || p.Margin < 0:
		return fmt.Errorf("the steps and the margin must not be negative, as %d is", min(p.Steps, p.Margin))
	}
	layer, err := c.Layer(p.Layer)
	if err != nil {
		return err
	}
	next := layer.Cells.Clone()
	// What stays rock in the rows between the margins: their ends, and the bits past the last cell.
	next.Fill(next.Bounds(), false)
	mask.FillMargin(next, p.Margin)
	fixed, limits := slices.Clone(next.Row(next.Height()/2)), newLimits(p.Rule)
	for step := range p.Steps {
		if err := c.Progress(step, p.Steps); err != nil {
			return err
		}
		now := layer.Cells
		for y := range now.Height() {
			if min(y, now.Height()-1-y) < p.Margin {
				copy(next.Row(y), now.Row(-1))
			} else {
				limits.stepRow(next.Row(y), now.Row(y-1), now.Row(y), now.Row(y+1), fixed)
			}
		}
		layer.Cells, next = next, now
	}
	return nil
}
