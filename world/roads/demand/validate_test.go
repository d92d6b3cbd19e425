package demand_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/build"
	"github.com/aftermath/aftermath/world/roads/demand"
)

func TestEveryClassHasAValidDefault(t *testing.T) {
	for class := roads.Passenger; class <= roads.Ship; class <<= 1 {
		require.NoError(t, demand.DefaultType(class).Validate())
	}
	bus := demand.DefaultType(roads.Bus)
	assert.Equal(t, []float32{12, 1.2, 4, 0}, []float32{bus.Length, bus.Accel, bus.Decel, bus.SpeedFactor.Deviation})
	assert.ErrorContains(t, demand.DefaultType(roads.Bus|roads.Taxi).Validate(), "exactly one class")
}

func TestValidate(t *testing.T) {
	layout, err := build.Grid{Columns: 2, Rows: 2, Block: 100, Lanes: 1, Speed: 10}.Layout()
	require.NoError(t, err)
	n, err := layout.Build()
	require.NoError(t, err)
	var lap []roads.RoadID
	for _, name := range []string{"A0B0", "B0B1", "B1A1", "A1A0"} {
		road, _ := n.RoadNamed(name)
		lap = append(lap, road)
	}
	laps := demand.Only(demand.Route{Roads: slices.Repeat(lap, 50)})
	with := func(change func(*demand.Flow)) *demand.Demand {
		good := demand.Flow{Name: "a", Types: demand.Only[demand.TypeID](0), Routes: laps, Spacing: demand.Even, Period: 2, End: math.Inf(1)}
		changed := good
		changed.Name = "b"
		change(&changed)
		return &demand.Demand{
			Types: []demand.VehicleType{demand.DefaultType(roads.Passenger), demand.DefaultType(roads.Tram)},
			Flows: []demand.Flow{good, changed},
		}
	}
	via := func(ids ...roads.RoadID) []demand.Choice[demand.Route] { return demand.Only(demand.Route{Roads: ids}) }
	stopOn := func(road int) demand.Stop { return demand.Stop{Lane: n.Roads[lap[road]].FirstLane, To: 5} }

	require.NoError(t, with(func(f *demand.Flow) { f.Stops = []demand.Stop{stopOn(1), stopOn(0)} }).Validate(n))
	require.NoError(t, with(func(f *demand.Flow) { f.Routes = nil }).Validate(n))
	for cause, change := range map[string]func(*demand.Flow){
		"same id":                   func(f *demand.Flow) { f.Name = "a" },
		"has no vehicle type":       func(f *demand.Flow) { f.Types = nil },
		"no vehicle type 7":         func(f *demand.Flow) { f.Types = demand.Only[demand.TypeID](7) },
		"does not admit class tram": func(f *demand.Flow) { f.Types = demand.Only[demand.TypeID](1) },
		"probability above zero":    func(f *demand.Flow) { f.Types = make([]demand.Choice[demand.TypeID], 2) },
		"first departure is NaN":    func(f *demand.Flow) { f.Begin = math.NaN() },
		"period is 0":               func(f *demand.Flow) { f.Period = 0 },
		"probability above 1":       func(f *demand.Flow) { f.Spacing, f.Period = demand.Bernoulli, 0.5 },
		"no roads":                  func(f *demand.Flow) { f.Routes = via() },
		"no road 99":                func(f *demand.Flow) { f.Routes = via(99) },
		"does not lead":             func(f *demand.Flow) { f.Routes = via(lap[0], lap[2]) },
		"only lanes 0 to 0":         func(f *demand.Flow) { f.Arrive = demand.Arrival{Lane: demand.GivenLane, LaneIndex: 1} },
		"no lane -1":                func(f *demand.Flow) { f.Stops = []demand.Stop{{Lane: roads.NoLane}} },
		"out of order":              func(f *demand.Flow) { f.Routes, f.Stops = via(lap...), []demand.Stop{stopOn(1), stopOn(0)} },
		"stops but no route":        func(f *demand.Flow) { f.Routes, f.Stops = nil, []demand.Stop{stopOn(0)} },
	} {
		var fault *demand.FlowError
		require.ErrorAs(t, with(change).Validate(n), &fault, cause)
		assert.Equal(t, 1, fault.Index)
		assert.ErrorContains(t, fault, cause)
	}
}
