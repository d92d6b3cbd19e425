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
	t := VehicleType{
		Name: class.String(), Class: class,
		Length: 5, Width: 1.8, MinGap: 2.5, MaxSpeed: 200 / 3.6, Accel: 2.6, Decel: 4.5, Tau: 1, Sigma: 0.5,
		SpeedFactor: Normal{Mean: 1, Deviation: 0.1, Min: 0.2, Max: 2},
	}
	return t
}
