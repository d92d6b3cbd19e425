package sumo

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// maxChoices bounds a distribution, which could otherwise double at each level of nesting.
const maxChoices = 100_000

// listedChoices reads the members that a distribution lists by id, with their probabilities.
func listedChoices[T any](e *element, attribute string, named func(string) []demand.Choice[T]) []demand.Choice[T] {
	names, probabilities := strings.Fields(e.text(attribute)), strings.Fields(e.text("probabilities"))
	if len(probabilities) == 0 {
		probabilities = make([]string, len(names))
	}
	if len(probabilities) != len(names) {
		e.fail("has %d %s, but %d probabilities", len(names), attribute, len(probabilities))
		return nil
	}
	var choices []demand.Choice[T]
	for i, name := range names {
		choices = addChoices(e, choices, named(name), probabilities[i])
	}
	return choices
}

// addChoices appends members, which share a probability if one is given, and else keep their own.
func addChoices[T any](e *element, choices, members []demand.Choice[T], probability string) []demand.Choice[T] {
	if len(choices)+len(members) > maxChoices {
		e.fail("a distribution has more members than the limit of %d", maxChoices)
		return nil
	}
	if probability == "" {
		return append(choices, members...)
	}
	members = slices.Clone(certain(members))
	share, total := e.parse("probability", probability, amounts()), 0.0
	for _, member := range members {
		total += member.Weight
	}
	for i := range members {
		members[i].Weight = geom.Mul(share, members[i].Weight/total)
	}
	return append(choices, members...)
}

// certain makes a lone choice usable whatever its probability, which counts only in distributions.
func certain[T any](choices []demand.Choice[T]) []demand.Choice[T] {
	if len(choices) == 1 && choices[0].Weight == 0 {
		return demand.Only(choices[0].Value)
	}
	return choices
}
