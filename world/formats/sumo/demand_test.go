package sumo_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// loadRoutes imports the test network with demand, for a run that begins at 100 s.
func loadRoutes(t *testing.T, elements string) *sumo.Import {
	t.Helper()
	return load(t, sumo.Files{Net: townPath, Additional: routeFile(t, elements), Begin: 100})
}

func TestVehicleTypes(t *testing.T) {
	d := loadRoutes(t, `
		<vType id="a" vClass="truck" length="9" width="2.5" minGap="3" maxSpeed="25" accel="1" decel="3" tau="1.5" sigma="0"
			speedFactor="normc(0.9, 0.2, 0.5, 1.1)" color="red"/>
		<vType id="b" speedFactor="1.2" speedDev="0" desiredMaxSpeed="30"><carFollowing-Krauss accel="3"/></vType>
		<vType id="DEFAULT_VEHTYPE" length="4"/>
		<trip id="car" depart="100" from="WC" to="EX"/>
		<trip id="bike" type="DEFAULT_BIKETYPE" depart="100" from="WC" to="EX"/>`).Demand
	assert.Equal(t, demand.VehicleType{
		Name: "a", Class: roads.Truck, Length: 9, Width: 2.5, MinGap: 3, MaxSpeed: 25, Accel: 1, Decel: 3, Tau: 1.5,
		SpeedFactor: demand.Normal{Mean: 0.9, Deviation: 0.2, Min: 0.5, Max: 1.1},
	}, d.Types[0])
	b := demand.DefaultType(roads.Passenger)
	b.Name, b.Accel, b.MaxSpeed, b.SpeedFactor.Mean, b.SpeedFactor.Deviation = "b", 3, 30, 1.2, 0
	assert.Equal(t, b, d.Types[1])
	assert.EqualValues(t, 4, d.Types[d.Flows[0].Types[0].Value].Length)
	assert.Equal(t, roads.Bicycle, d.Types[d.Flows[1].Types[0].Value].Class)
}

func TestDistributions(t *testing.T) {
	imported := loadRoutes(t, `
		<vType id="a" probability="0"/><vType id="b" probability="5"/>
		<vTypeDistribution id="mix" vTypes="a b" probabilities="1 2"><vType id="c" probability="3"/></vTypeDistribution>
		<route id="short" edges="WC"/>
		<routeDistribution id="any"><route refId="short" probability="4"/><route id="long" edges="WC CE"/></routeDistribution>
		<vehicle id="v" type="mix" route="any" depart="100"/>
		<vehicle id="w" type="a" route="long" depart="100"/>`)
	n, flows := imported.Network, imported.Demand.Flows
	assert.Equal(t, []demand.Choice[demand.TypeID]{{Value: 0, Weight: 1}, {Value: 1, Weight: 2}, {Value: 2, Weight: 3}}, flows[0].Types)
	assert.Equal(t, []demand.Choice[demand.Route]{
		{Value: demand.Route{Roads: route(t, n, "WC")}, Weight: 4}, {Value: demand.Route{Roads: route(t, n, "WC CE")}, Weight: 1},
	}, flows[0].Routes)
	assert.Equal(t, demand.Only[demand.TypeID](0), flows[1].Types)
}

func TestDepartureTimes(t *testing.T) {
	type timing struct {
		spacing            demand.Spacing
		begin, end, period float64
		count              int
	}
	never := math.Inf(1)
	for element, want := range map[string]timing{
		`trip depart="0:02:10"`:                       {demand.Once, 30, 0, 0, 0},
		`trip depart="begin"`:                         {demand.Once, 0, 0, 0, 0},
		`flow begin="110" end="200" period="5"`:       {demand.Even, 10, 100, 5, 0},
		`flow vehsPerHour="900"`:                      {demand.Even, 0, 86400, 4, 0},
		`flow end="200" period="exp(0.5)"`:            {demand.Poisson, 0, 100, 2, 0},
		`flow probability="0.25" number="7"`:          {demand.Bernoulli, 0, never, 4, 7},
		`flow begin="100" end="160" number="3"`:       {demand.Even, 0, never, 20, 3},
		`flow begin="0" period="30" number="10"`:      {demand.Even, 20, never, 30, 6},
		`flow begin="0" end="150" period="25"`:        {demand.Even, 0, 50, 25, 0},
		`flow begin="0" end="150" probability="0.02"`: {demand.Bernoulli, 0, 50, 50, 0},
	} {
		f := loadRoutes(t, "<"+element+` id="a" from="WC" to="EX"/>`).Demand.Flows[0]
		assert.Equal(t, want, timing{f.Spacing, f.Begin, f.End, f.Period, f.Count}, element)
	}
	f := loadRoutes(t, `<interval begin="120" end="180"><flow id="a" from="WC" to="EX" number="2"/></interval>`).Demand.Flows[0]
	assert.Equal(t, []float64{20, 30}, []float64{f.Begin, f.Period})
}

func TestDepartureAndArrival(t *testing.T) {
	flows := loadRoutes(t, `
		<trip id="a" depart="200" from="WC" to="CE" departLane="1" departPos="-10" departSpeed="5"
			arrivalLane="1" arrivalPos="20" arrivalSpeed="3" speedFactor="1.1"/>
		<trip id="b" depart="100" from="WC" to="CE" departLane="best" departPos="random_free" departSpeed="desired"
			arrivalLane="current" arrivalPos="random"/>`).Demand.Flows
	assert.Equal(t, demand.Departure{Lane: demand.GivenLane, LaneIndex: 1, Place: demand.GivenPlace, Offset: -10, Speed: 5}, flows[0].Depart)
	assert.Equal(t, demand.Arrival{Lane: demand.GivenLane, LaneIndex: 1, Place: demand.GivenPlace, Offset: 20, Speed: 3}, flows[0].Arrive)
	assert.Equal(t, float32(1.1), flows[0].SpeedFactor)
	assert.Equal(t, demand.Departure{Lane: demand.BestLane, Place: demand.FreePlace, Pace: demand.DesiredSpeed}, flows[1].Depart)
	assert.Equal(t, demand.Arrival{Place: demand.RandomPlace}, flows[1].Arrive)
}

func TestTripsPassTheirViasAndStops(t *testing.T) {
	const stopCE, stopCW = `<stop edge="CE" duration="1"/>`, `<stop edge="CW" duration="1"/>`
	for trip, want := range map[string]string{
		`from="WC" to="WC">`:                      "WC",
		`from="EX" to="RE">`:                      "EX RE", // there is no way, which is the engine's business
		`from="WC" via="EC" to="EX">` + stopCE:    "WC CE EC EX",
		`from="WC" via="EC CW" to="EX">` + stopCW: "WC EC CW EX",
		`from="WC" to="CE">` + stopCE + stopCW:    "WC CE CW CE",
		`>` + stopCE + stopCE + stopCW:            "CE CW",
	} {
		imported := loadRoutes(t, `<trip id="a" depart="100" `+trip+`</trip>`)
		assert.Equal(t, demand.Only(demand.Route{Roads: route(t, imported.Network, want), Waypoints: true}), imported.Demand.Flows[0].Routes, trip)
	}
}

func TestStops(t *testing.T) {
	imported := loadRoutes(t, `
		<busStop id="church" lane="WC_1" startPos="-30" endPos="120" friendlyPos="true"/>
		<parkingArea id="church" lane="EX_0" endPos="40"/>
		<flow id="a" begin="40" period="50" number="5"><route edges="WC CE EX">
			<stop busStop="church" until="90"/></route>
			<stop edge="CE" endPos="50" duration="0:01:00" parking="true"/>
			<stop parkingArea="church" duration="9"/>
		</flow>`)
	n := imported.Network
	kerb := road(t, n, "WC").Lane(1)
	assert.Equal(t, []roads.BusStop{{Name: "church", Lane: kerb, From: 70, To: 100}}, n.BusStops)
	assert.Equal(t, []demand.Stop{
		{Lane: kerb, From: 70, To: 100, Until: 90}, // for the third vehicle, which departs at 40 s of the run
		{Lane: road(t, n, "CE").Lane(1), From: 49.8, To: 50, Duration: 60, Parking: true},
		{Lane: road(t, n, "EX").Lane(0), To: 40, Duration: 9, Parking: true},
	}, imported.Demand.Flows[0].Stops)
}

func TestRepeatedRouteKeepsItsTimetableFromEachDeparture(t *testing.T) {
	imported := loadRoutes(t, `
		<route id="loop" edges="WC CE EC CW" repeat="1" cycleTime="200"><stop edge="CE" until="30"/></route>
		<vehicle id="a" route="loop" depart="105"/><vehicle id="b" route="loop" depart="150"/>`)
	for i, want := range [][]float64{{35, 235}, {80, 280}} {
		r := imported.Demand.Flows[i].Routes[0].Value
		assert.Equal(t, route(t, imported.Network, "WC CE EC CW WC CE EC CW"), r.Roads)
		assert.Equal(t, want, []float64{r.Stops[0].Until, r.Stops[1].Until})
	}
}

func TestWhatIsNotSimulatedIsCounted(t *testing.T) {
	n := loadNet(t, town(t)).Network
	d, notes, err := sumo.LoadDemand(n, routeFile(t, `
		<vType id="t" carFollowModel="IDM" lenght="4" color="red"/>
		<person id="p" depart="100"><walk edges="WC"/></person><person id="q" depart="100"/>
		<tlLogic id="lights" programID="off"/>
		<trip id="early" depart="99.9" from="WC" to="EX"/>
		<flow id="over" begin="0" end="100" period="1" from="WC" to="EX"/>
		<trip id="zones" depart="100" fromTaz="1" toTaz="2"/>
		<trip id="kept" depart="100" from="WC" to="EX" departSpeed="avg"><stop edge="CE" triggered="true"/></trip>`), 100)
	require.NoError(t, err)
	assert.Len(t, d.Flows, 1)
	assert.Equal(t, map[string]int{
		"car-following model IDM is replaced by the safe-speed model":      1,
		"<vType> attribute lenght is not simulated":                        1,
		"<person> is not simulated":                                        2,
		"<tlLogic> is not simulated":                                       1,
		"vehicles and flows that depart before the begin time are dropped": 2,
		"trips between districts, junctions or coordinates are dropped":    1,
		"departSpeed=avg is only approximated":                             1,
		"stops do not wait for passengers or freight":                      1,
	}, counts(notes))
}

func TestDemandFaults(t *testing.T) {
	const trip, vehicle, flow = `<trip id="a" depart="0" from="WC" to="EX" `, `<vehicle id="a" depart="0">`, `<flow id="a" from="WC" to="EX" `
	for elements, cause := range map[string]string{
		`<route id="r" edges="WC CEE"/>`: `route "r": unknown road "CEE"; did you mean "CE"?`,
		`<route id="r" edges="WC" repeat="9999999"/><route id="s" edges="WC" repeat="9"/>`: "limit",
		vehicle + `<route edges="WC EX"/></vehicle>`:                                       `road "WC" does not lead to "EX"`,
		vehicle + `<route edges="EC CS"/></vehicle>`:                                       "for class passenger",
		vehicle + `<route edges="CS"/></vehicle>`:                                          "does not admit class passenger",
		vehicle + `</vehicle>`:                                                             "has no route",
		vehicle + `<route edges="WC"/><stop edge="EX" until="1"/></vehicle>`:               "not on its route",
		trip + `><stop busStop="x" duration="1"/></trip>`:                                  `unknown busStop "x"`,
		trip + `><stop lane="CE_2" duration="1"/></trip>`:                                  "CE_0 to CE_1",
		trip + `><stop lane="CE_1" endPos="99" duration="1"/></trip>`:                      "no stretch of its lane",
		trip + `><stop lane="CE_1"/></trip>`:                                               "needs a duration",
		trip + `type="lorry"/>`:                                                            `unknown vehicle type "lorry"`,
		trip + `departLane="bets"/>`:                                                       `did you mean "best"?`,
		trip + `departLane="2"/>`:                                                          "only lanes 0 to 1",
		trip + `departSpeed="99"/>`:                                                        "does at most",
		trip + `/>` + trip + `/>`:                                                          "same id",
		`<trip id="a" depart="-1" from="WC" to="EX"/>`:                                     "depart",
		`<trip id="a" depart="0" from="WC"/>`:                                              `neither a route nor "to"`,
		flow + `/>`:                                                                        "needs a period",
		flow + `period="0"/>`:                                                              "period",
		flow + `probability="1.5"/>`:                                                       "probability",
		flow + `period="1" vehsPerHour="1"/>`:                                              "only one of",
		flow + `begin="9" end="8" period="1"/>`:                                            "before it begins",
		`<vType id="t" decel="0"/>`:                                                        "decel is 0",
		`<vType id="t" sigma="nan"/>`:                                                      "sigma",
		`<vType id="t" speedFactor="uniform(1,2)"/>`:                                       "normc",
		`<vType id="t"/><vType id="t"/>`:                                                   "already taken",
		`<vTypeDistribution id="d"/>`:                                                      "no vehicle types",
		`<tlLogic id="light"><phase duration="1" state="GG"/></tlLogic>`:                   `did you mean "lights"?`,
		`<busStop id="b" lane=":C_0_0"/>`:                                                  "not a road's",
	} {
		t.Run(cause, func(t *testing.T) {
			paths := routeFile(t, elements)
			_, err := sumo.Load(sumo.Files{Net: townPath, Additional: paths})
			assertFault(t, err, paths[0], 2, cause)
		})
	}
}
