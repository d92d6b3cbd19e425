package scenarios_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/scenarios/format"
)

// street is a SUMO network of one two-way street, a kilometre long.
const street = `<net version="1.9">
  <edge id="010" from="a" to="b"><lane id="010_0" index="0" speed="10" length="1000" shape="0,-1.6 1000,-1.6"/></edge>
  <edge id="1e3" from="b" to="a"><lane id="1e3_0" index="0" speed="10" length="1000" shape="1000,1.6 0,1.6"/></edge>
  <junction id="a" type="dead_end" x="0" y="0" incLanes="1e3_0" intLanes=""/>
  <junction id="b" type="dead_end" x="1000" y="0" incLanes="010_0" intLanes=""/>
</net>`

func resolved(t *testing.T, scenario *scenarios.Scenario) string {
	t.Helper()
	text, err := scenario.Resolved()
	require.NoError(t, err)
	return string(text)
}

func TestEveryWayOfSavingAFileReadsTheSame(t *testing.T) {
	const clean = town + "duration: 90\nprobes:\n  - {name: p, road: [A0B0]}\n"
	want := resolved(t, load(t, clean))
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"---\n# a comment\n" + strings.Replace(clean, "90", "1m30s # and another", 1) + "...\n",
		town + "duration: 90s\nprobes:\n  - <<: {road: A0B0}\n    name: p\n",
		`{` + "\n\t" + `"world": {"grid": {"size": 3.0}}, "traffic": {"cars": 20}, "duration": "1.5m",
			"probes": [{"name": "p", "road": "A0B0", "to": null}]}`,
	} {
		assert.Equal(t, want, resolved(t, load(t, text)))
	}
}

func TestDurationsSurviveBeingWritten(t *testing.T) {
	for text, want := range map[string]ecs.Time{
		"1/60": ecs.MinStep, "0.5s": ecs.Second / 2, "10s": 10 * ecs.Second, "1m30s": 90 * ecs.Second,
		"10m": 10 * ecs.Minute, "1h": ecs.Hour, "1h0m10s": ecs.Hour + 10*ecs.Second, "2h10m": 130 * ecs.Minute,
	} {
		var span format.Duration
		require.NoError(t, span.UnmarshalText([]byte(text)))
		assert.Equal(t, want, span.Time())
		assert.Equal(t, text, span.String())
	}
}

func TestIdsStayAsTyped(t *testing.T) {
	scenario, err := scenarios.Load(write(t,
		"s.yaml", "base: maps/Street.NET.XML\nprobes: [{name: 007, road: [010, 1e3]}]\n", "maps/Street.NET.XML", street))
	require.NoError(t, err)
	for _, s := range []*scenarios.Scenario{scenario, load(t, resolved(t, scenario))} {
		assert.Equal(t, []scenarios.Placement{{Owner: "probe 007", Where: "roads 010 1e3"}}, s.Places)
	}
}

func TestBareNetworkGetsAPopulation(t *testing.T) {
	scenario, err := scenarios.Load(write(t, "street.net.xml", street))
	require.NoError(t, err)
	assert.Equal(t, "street", scenario.Spec.Name)
	assert.EqualValues(t, 8, scenario.Spec.Traffic.Cars)
	assert.True(t, scenario.Synthetic)
}

func TestSumoConfigurationGivesTimesAndDemand(t *testing.T) {
	path := write(t, "city.sumocfg", `<configuration>
		<net-file value="street.net.xml"/><route-files value="cars.rou.xml"/>
		<begin value="1000"/><end value="1300"/><step-length value="0.25"/></configuration>`,
		"street.net.xml", street,
		"cars.rou.xml", `<routes><vehicle id="v" depart="1010"><route edges="010"/></vehicle></routes>`)
	scenario, err := scenarios.Load(path)
	require.NoError(t, err)
	assert.Equal(t, 300*ecs.Second, scenario.Spec.Duration.Time())
	assert.Equal(t, ecs.Second/4, scenario.Spec.Step.Time())
	assert.Equal(t, 10.0, scenario.Demand.Flows[0].Begin)
	assert.False(t, scenario.Synthetic)

	endless, err := scenarios.Load(path, scenarios.Set("duration", "null"))
	require.NoError(t, err)
	assert.Equal(t, 10*ecs.Second+15*ecs.Minute, endless.Spec.Duration.Time())

	pinned := resolved(t, scenario)
	again := load(t, pinned)
	assert.Equal(t, scenario.Demand, again.Demand)
	assert.Empty(t, again.Warnings)
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "street.net.xml"), []byte(street+"\n"), 0o666))
	warnings := load(t, pinned).Warnings
	require.Len(t, warnings, 1)
	assert.ErrorContains(t, warnings[0], "street.net.xml has changed")
}

func TestLaterLayersWin(t *testing.T) {
	const text = `base: wreck-downtown
world: {grid: {lanes: 3}}
traffic: {cars: 1, buses: 1, taxis: 1, trips: null}
variants: {mine: {traffic.buses: 2, traffic: {taxis: 2}, events.crash.wreck.for: 1m}}
`
	spec := load(t, text, scenarios.Set("traffic.taxis", "3"), scenarios.Set("variant", "mine"),
		scenarios.Set("events.0.at", "@"+write(t, "at.yaml", "45s"))).Spec
	assert.Equal(t, "s", spec.Name)
	assert.Equal(t, []int{5, 3}, []int{spec.World.Grid.Size, spec.World.Grid.Lanes})
	assert.Equal(t, format.Traffic{Cars: 1, Buses: 2, Taxis: 3, Avoidance: new(true)}, spec.Traffic)
	assert.Equal(t, 45*ecs.Second, spec.Events[0].At.Time())
	assert.Equal(t, ecs.Minute, spec.Events[0].Wreck.For.Time())
	assert.Equal(t, []string{"C2D2"}, spec.Events[0].Wreck.Road)
}

func TestNullMetricFailsItsExpectation(t *testing.T) {
	run := start(t, load(t, town+`duration: 1
probes: [{name: main-street, road: A0B0}]
expect:
  - traffic.mean_duration_s != 5
  - not (traffic.mean_duration_s > 5)
  - probes["main-street"].entered >= 0 and time == 1 and abs(ticks - 2) < 0.5
`), scenarios.Options{})
	play(t, run, ecs.Never)
	var holds []bool
	for _, verdict := range run.Verdicts() {
		holds = append(holds, verdict.Holds)
	}
	assert.Equal(t, []bool{false, false, true}, holds)
}

func TestFlowServesStopsOffItsFastestWay(t *testing.T) {
	run := start(t, load(t, `world: {grid: {size: 3}}
traffic:
  flows:
    - {from: A0B0, to: B0C0, type: bus, per_hour: 360, count: 2, stops: [{road: B1C1, for: 5}, {road: B0C0, for: 5}]}
    - {from: A0B0, to: B0C0, per_hour: 0}
`), scenarios.Options{Check: true})
	play(t, run, ecs.Never)
	traffic := run.Metrics().Traffic
	assert.Equal(t, []int64{2, 2, 4}, []int64{traffic.Loaded, traffic.Arrived, traffic.Stops})
}
