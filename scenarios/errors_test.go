package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/world/input"
)

// fault is a scenario with the line and cause of what is wrong in it.
type fault struct {
	text  string
	line  int
	cause string
}

func (f fault) check(t *testing.T, path string, err error) {
	t.Helper()
	var found *input.Error
	require.ErrorAs(t, err, &found)
	assert.Equal(t, path, found.File)
	assert.Equal(t, f.line, found.Line, "%v", err)
	assert.ErrorContains(t, err, f.cause)
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	const (
		events = town + "events:\n  - "
		flows  = "world: {grid: {size: 3}}\ntraffic:\n  flows:\n    - "
		inline = "world:\n  roads:\n    junctions: [{name: A, position: [0, 0]}, {name: B, position: [90, 0]}]\n    ways:\n"
	)
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, c := range []fault{
		{"", 1, "expected a scenario"},
		{"- a\n", 1, "expected a scenario"},
		{town + "name: a: b\n", 3, "not valid YAML"},
		{town + "---\nname: b\n", 4, "a second document"},
		{town + "traffic: {}\n", 3, `key "traffic" is given twice`},
		{town + "name: " + strings.Repeat("[", 40) + strings.Repeat("]", 40), 3, "nested deeper"},
		{town + "name: &a [*a]\n", 3, "nested deeper"},
		{bomb, 1, "more than the limit of 1000000 values"},
		{town + "#" + strings.Repeat(" ", 4<<20), 0, "larger than the limit"},

		{town + "duraton: 5m\n", 3, `unknown key "duraton"; did you mean "duration"?`},
		{town + "cars: 5\n", 3, `it belongs inside "traffic"`},
		{town + "tuning:\n  traffic:\n    nonsense: 1\n", 5, `tuning.traffic: unknown key "nonsense"; did you mean`},
		{town + "duration: soon\n", 3, "duration: expected a time"},
		{town + "duration: 0\n", 3, "must be above 0"},
		{town + "duration: -5s\n", 3, "must be from 0"},
		{town + "duration: nan\n", 3, "must be from 0"},
		{town + "step: 2s\n", 3, "must be from 1/60 to 1s"},
		{town + "seed: -1\n", 3, "whole number from 0"},
		{town + "seed: [1]\n", 3, "expected a single value, found a list"},
		{town + "base: wrek-downtown\n", 3, `did you mean "wreck-downtown"?`},
		{town + "base: s.yaml\n", 3, "a cycle"},
		{town + "variant: x\n", 3, `no variant named "x"`},
		{town + "variants:\n  unused:\n    traffic.carz: 1\n", 5, `did you mean "cars"?`},

		{"name: x\n", 1, "give roads, grid or island"},
		{"world:\n  grid:\n    size: 2.5\n", 3, "expected a whole number"},
		{"world:\n  grid:\n    block: .inf\n", 3, "expected a finite number"},
		{"world:\n  grid: {size: 3, columns: 4, rows: 5}\n", 2, "has no effect"},
		{"world:\n  grid: {size: 9000}\n", 2, "over the limit"},
		{"world:\n  grid:\n    control: signal\n", 3, `did you mean "signals"?`},
		{"world:\n  roads:\n    file: gone.net.xml\n", 3, "gone.net.xml: no such file"},
		{inline + "      - {from: A, to: b}\n", 5, `no junction is named "b"; did you mean "B"?`},
		{inline + "      - {from: A, to: B}\n      - {from: A, to: B}\n", 6, "already taken"},
		{inline + "      - {from: A}\n", 5, "to is missing"},

		{"world: {grid: {}}\ntraffic:\n  cars: 1e9\n", 3, "from 0 to 5000000"},
		{"world: {grid: {}}\ntraffic: {cars: 5e6, taxis: 1}\n", 2, "more than the limit of 5000000"},
		{town + "tuning:\n  traffic:\n    bus_dwell: 1\n    patience: -1\n", 6, "patience must be from"},
		{flows + "{from: A0B0, to: B0C9}\n", 4, `no road is named "B0C9"`},
		{flows + "{route: [A0B0, B1C1]}\n", 4, `road "A0B0" does not lead to "B1C1"`},
		{flows + "{from: A0B0}\n", 4, "give either from and to"},
		{flows + "{route: A0B0, type: buss}\n", 4, `did you mean "bus"?`},
		{flows + "{route: A0B0, depart_lane: 2}\n", 4, "has no lane 2"},
		{flows + "{route: A0B0, count: 5}\n", 4, "go with per_hour"},
		{flows + "{route: A0B0, stops: [{road: B1C1, for: 5}]}\n", 4, "is not in the route"},

		{events + "{wreck: {road: A0B0}}\n", 4, "say when it happens"},
		{events + "{at: 1}\n", 4, "give one of wreck, fire, closure, clear, carve"},
		{events + "{at: 1, for: 5, wreck: {road: A0B0}}\n", 4, `it belongs inside "wreck"`},
		{events + "{at: 1, times: 2, wreck: {road: A0B0}}\n", 4, "goes with every or rate"},
		{events + "{every: 0, wreck: {road: A0B0}}\n", 4, "must be above 0"},
		{events + "at: 1\n    wreck:\n      road:\n        - A0B0\n        - a0b1\n", 8, `no road is named "a0b1"; did you mean`},
		{events + "{at: 1, enabled: false, wreck: {road: X}}\n", 4, `no road is named "X"`},
		{events + "{at: 1, wreck: {road: A0B0, offset: 500}}\n", 4, "past the end"},
		{events + "{at: 1, wreck: {road: A0B0, lanes: [2]}}\n", 4, "has no lane 2"},
		{events + "{at: 1, wreck: {road: A0B0, position: [1, 2]}}\n", 4, "give one of road, street and position"},
		{events + "{at: 1, fire: {position: [1]}}\n", 4, "expected [x, y]"},
		{events + "{at: 1, fire: {position: [1, 2], radius: 0}}\n", 4, "must be above 0"},
		{events + "{at: 1, closure: {position: [100, 100]}}\n", 4, "no road passes within 4 m"},
		{events + "{at: 1, clear: nothing}\n", 4, `no wreck, fire or closure is named "nothing"`},
		{events + "{when: traffic.runing > 1, wreck: {road: A0B0}}\n", 4, `did you mean "traffic.running"?`},
		{"base: overpass\nevents:\n  - {at: 1, fire: {position: [0, 0]}}\n", 3, "2 levels; add z: 0.0 for lane"},
		{"base: overpass\nevents:\n  - {at: 1, closure: {street: Hi Bridge}}\n", 3, `did you mean "High Bridge"?`},

		{town + "probes:\n  - {name: p, road: A0B0}\n  - {name: p, road: A0B0}\n", 5, "a name of its own"},
		{town + "probes:\n  - {name: p, road: A0B0, from: 9, to: 8}\n", 4, "must be after from"},
		{town + "expect:\n  - ticks > 0\n  - probes.p.entered > 0\n", 5, `unknown metric "probes.p.entered"`},
		{town + "expect: traffic.arrived + 1\n", 3, "not a condition"},
		{town + "expect: traffic.arrived >\n", 3, "unexpected token"},
		{town + "expect: len(1..999999999) > 0\n", 3, "is not allowed"},
	} {
		t.Run(c.cause, func(t *testing.T) {
			path := write(t, "s.yaml", c.text)
			_, err := scenarios.Load(path)
			c.check(t, path, err)
		})
	}
}

func TestFaultInABaseNamesTheBase(t *testing.T) {
	_, err := scenarios.Load(write(t,
		"top.yaml", "base: parts/under.yaml\nseed: 4\n",
		"parts/under.yaml", town+"probes:\n  - {name: p, road: nowhere}\n"))
	assert.ErrorContains(t, err, `under.yaml:4: probes.p.road: no road is named "nowhere"`)
}

func TestCycleOfBasesIsShown(t *testing.T) {
	_, err := scenarios.Load(write(t, "a.yaml", "base: b.yaml\n", "b.yaml", "base: a.yaml\n"))
	require.Error(t, err)
	assert.Regexp(t, `b\.yaml:1: base: a cycle: .*a\.yaml -> .*b\.yaml -> .*a\.yaml`, err.Error())
}

func TestFaultInASettingNamesTheSetting(t *testing.T) {
	for _, c := range [][3]string{
		{"traffic.carz", "1", `traffic: unknown key "carz"; did you mean "cars"?`},
		{"events.crsh.at", "1", `no entry is named or numbered "crsh" in this list of 1; did you mean "crash"?`},
		{"events.crash.wreck.road", "C2D9", `events.crash.wreck.road: no road is named "C2D9"`},
		{"events.crash.at", "[", "not valid YAML"},
		{"variant", "clam", `the scenario has no variant named "clam"; did you mean "calm"?`},
		{"seed", "", "the value is missing"},
		{"events", "@gone.yaml", "gone.yaml: no such file"},
	} {
		_, err := scenarios.Load("wreck-downtown", scenarios.Set(c[0], c[1]))
		assert.ErrorContains(t, err, c[0]+"="+c[1]+": "+c[2])
	}
}
