package demand

import "github.com/aftermath/aftermath/world/roads"

// VehicleType is a kind of vehicle with its driver. The parameters are those of SUMO's vType.
type VehicleType struct {
	Name     string
	Class    roads.Access // a single class
	Length   float32      // m
	Width    float32      // m
	MinGap   float32      // m left to the vehicle ahead when standing
	MaxSpeed float32      // m/s
	Accel    float32      // m/s²
	Decel    float32      // m/s², the hardest braking that the driver plans for
	Tau      float32      // s of headway; a longer step takes its place
	Sigma    float32      // dawdling, from 0 for none to 1
	// SpeedFactor is how fast its drivers go, as a multiple of the limit.
	SpeedFactor Normal
}

// Normal is a normal distribution cut off at Min and Max.
type Normal struct{ Mean, Deviation, Min, Max float32 }

// DefaultType returns SUMO's default vehicle of a class, named after the class.
func DefaultType(class roads.Access) VehicleType {
	b := bodyOf(class)
	t := VehicleType{
		Name: class.String(), Class: class,
		Length: b.length, Width: b.width, MaxSpeed: b.kmh / 3.6, Accel: b.accel, Decel: b.decel,
		MinGap: 2.5, Tau: 1, Sigma: 0.5,
		SpeedFactor: Normal{Mean: 1, Deviation: speedDeviation(class), Min: 0.2, Max: 2},
	}
	switch class {
	case roads.Pedestrian:
		t.MinGap = 0.25
	case roads.Bicycle:
		t.MinGap = 0.5
	case roads.Tram:
		t.Sigma = 0
	case roads.RailUrban, roads.Rail, roads.RailElectric, roads.RailFast:
		t.MinGap, t.Sigma = 5, 0
	default:
	}
	return t
}

// body is the size and performance that a class has by default.
type body struct{ length, width, kmh, accel, decel float32 }

func bodyOf(class roads.Access) body {
	switch class {
	case roads.Bus:
		return body{12, 2.5, 100, 1.2, 4}
	case roads.Coach:
		return body{14, 2.6, 100, 2, 4}
	case roads.Delivery, roads.Emergency:
		return body{6.5, 2.16, 200, 2.6, 4.5}
	case roads.Truck:
		return body{7.1, 2.4, 130, 1.3, 4}
	case roads.Trailer:
		return body{16.5, 2.55, 130, 1.1, 4}
	case roads.Motorcycle:
		return body{2.2, 0.9, 200, 6, 10}
	case roads.Moped:
		return body{2.1, 0.78, 60, 1.1, 7}
	case roads.Bicycle:
		return body{1.6, 0.65, 20, 1.2, 3}
	case roads.Pedestrian:
		return body{0.215, 0.478, 5, 1.5, 2}
	case roads.Tram:
		return body{22, 2.4, 80, 1, 3}
	case roads.RailUrban:
		return body{109.5, 3, 100, 1, 3}
	case roads.Rail:
		return body{135, 2.84, 160, 0.25, 1.3}
	case roads.RailElectric:
		return body{200, 2.95, 220, 0.5, 1.3}
	case roads.RailFast:
		return body{200, 2.95, 330, 0.5, 1.3}
	case roads.Ship:
		return body{17, 4, 14.85, 0.1, 0.15}
	default:
		return body{5, 1.8, 200, 2.6, 4.5}
	}
}

// speedDeviation returns how much a class's drivers differ in speed. Professionals differ less.
func speedDeviation(class roads.Access) float32 {
	const (
		rail    = roads.Tram | roads.RailUrban | roads.Rail | roads.RailElectric | roads.RailFast
		uniform = rail | roads.Bus | roads.Emergency | roads.Authority | roads.Army | roads.Ignoring
		steady  = roads.Taxi | roads.Coach | roads.Delivery | roads.Truck | roads.Trailer
	)
	switch {
	case uniform.Admits(class):
		return 0
	case steady.Admits(class):
		return 0.05
	}
	return 0.1
}
