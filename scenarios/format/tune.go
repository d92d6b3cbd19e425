package format

// Tune is a new value for one of the models' constants.
type Tune struct {
	// Its path under tuning, presets or weapons, such as tuning.traffic.patience or presets.cave.speed.
	Key string `json:"key" required:""`
	// A number; 0 or 1 for a switch.
	Value float64 `json:"value" required:""`
}
