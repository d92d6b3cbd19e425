package sumo

import (
	"slices"
	"strconv"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// keyword is a word that an attribute may have in place of a number.
type keyword[Rule any] struct {
	word    string
	rule    Rule
	inexact bool // the rule is only the nearest that there is
}

func readDeparture(e *element) demand.Departure {
	var d demand.Departure
	d.Lane, d.LaneIndex = readLaneRule(e, "departLane", []keyword[demand.LaneRule]{
		{word: "first", rule: demand.KerbLane},
		{word: "random", rule: demand.RandomLane},
		{word: "free", rule: demand.FreeLane},
		{word: "allowed", rule: demand.FreeLane},
		{word: "best", rule: demand.BestLane},
		{word: "best_prob", rule: demand.BestLane, inexact: true},
	})
	d.Place, d.Offset = readRule(e, "departPos", demand.GivenPlace, offsets(), []keyword[demand.PlaceRule]{
		{word: "base", rule: demand.UsualPlace},
		{word: "random", rule: demand.RandomPlace},
		{word: "free", rule: demand.FreePlace},
		{word: "random_free", rule: demand.FreePlace},
		{word: "last", rule: demand.LastPlace},
		{word: "stop", rule: demand.StopPlace},
	})
	d.Pace, d.Speed = readRule(e, "departSpeed", demand.GivenSpeed, amounts(), []keyword[demand.SpeedRule]{
		{word: "random", rule: demand.RandomSpeed},
		{word: "max", rule: demand.MaxSpeed},
		{word: "desired", rule: demand.DesiredSpeed},
		{word: "speedLimit", rule: demand.LimitSpeed},
		{word: "last", rule: demand.MaxSpeed, inexact: true},
		{word: "avg", rule: demand.MaxSpeed, inexact: true},
	})
	return d
}

func readArrival(e *element) demand.Arrival {
	var a demand.Arrival
	a.Lane, a.LaneIndex = readLaneRule(e, "arrivalLane", []keyword[demand.LaneRule]{
		{word: "current"}, {word: "first", inexact: true}, {word: "random", inexact: true},
	})
	a.Place, a.Offset = readRule(e, "arrivalPos", demand.GivenPlace, offsets(), []keyword[demand.PlaceRule]{
		{word: "max", rule: demand.UsualPlace},
		{word: "random", rule: demand.RandomPlace},
		{word: "center", rule: demand.RandomPlace, inexact: true},
	})
	a.Pace, a.Speed = readRule(e, "arrivalSpeed", demand.GivenSpeed, amounts(), []keyword[demand.SpeedRule]{{word: "current"}})
	return a
}

func readLaneRule(e *element, attribute string, keywords []keyword[demand.LaneRule]) (demand.LaneRule, int) {
	rule, _ := readRule(e, attribute, demand.GivenLane, amounts(), keywords)
	if rule != demand.GivenLane {
		return rule, 0
	}
	return rule, e.integer(attribute, 0, roads.MaxLanes-1)
}

// readRule reads an attribute that is a keyword, or a number that goes with the rule given. If it
// is absent, the rule is the zero one.
func readRule[Rule any](e *element, attribute string, given Rule, valid span, keywords []keyword[Rule]) (rule Rule, number float32) {
	text := e.text(attribute)
	if text == "" {
		return rule, 0
	}
	if i := slices.IndexFunc(keywords, func(k keyword[Rule]) bool { return k.word == text }); i >= 0 {
		if keywords[i].inexact {
			e.note(attribute + "=" + text + " is only approximated")
		}
		return keywords[i].rule, 0
	}
	if _, err := strconv.ParseFloat(text, 64); err != nil {
		words := make([]string, len(keywords))
		for i, k := range keywords {
			words[i] = k.word
		}
		e.failUnknown(attribute, text, words)
	}
	return given, float32(e.parse(attribute, text, valid))
}
