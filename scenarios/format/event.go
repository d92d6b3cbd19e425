package format

// Event is one action, with when it happens.
type Event struct {
	// Lets clear, variants and --set refer to it. Its random draws go with the name.
	Name string `json:"name"`
	// False leaves it out.
	Enabled bool `json:"enabled" default:"true"`
	// When it happens, or starts to repeat, or starts to watch for its condition.
	At *Duration `json:"at"`
	// A condition on live metrics, tried each second. The event starts when it first holds.
	When string `json:"when"`
	// It repeats with this period.
	Every *Duration `json:"every"`
	// It repeats at random, this many times an hour on average.
	Rate float64 `json:"rate,omitzero" above:"0" max:"36000"`
	// The most times that it happens.
	Times int32 `json:"times,omitzero" min:"1"`
	// It does not happen after this time.
	Until *Duration `json:"until"`
	// Each time, it lands on a random spot within this distance of its place: of road, for a hazard.
	Within float64 `json:"within,omitzero" above:"0" max:"1000000"`

	// Drops a wrecked car on each lane of a place.
	Wreck *Wreck `json:"wreck"`
	// Starts a fire.
	Fire *Fire `json:"fire"`
	// Strews the road with rubble.
	Rubble *Fire `json:"rubble"`
	// Closes lanes, from an offset to their end. Those already inside drive out.
	Closure *Closure `json:"closure"`
	// Ends the hazards that the event of this name placed.
	Clear string `json:"clear"`

	// Bites a ragged disc out of the terrain.
	Carve *Carve `json:"carve"`
	// Fills a shape with rock, or clears it. Bodies that it buries move to open ground.
	Build *Shape `json:"build"`
	// Adds seekers. With every and times, they come in waves.
	Spawn *Spawn `json:"spawn"`
	// Takes away the seekers in an area, unharmed.
	Remove *Area `json:"remove"`
	// Hurts the bodies in an area, or the player.
	Damage *Damage `json:"damage"`
	// Shoves the bodies in an area, or the player.
	Push *Push `json:"push"`
	// Has the player walk to the open ground nearest a position.
	Move *Order `json:"move"`
	// Has the player turn to a position, and keep facing it.
	Aim *Aim `json:"aim"`
	// Has the player fire at a position, unless its last shot is still cooling.
	Shoot *Shoot `json:"shoot"`

	// Changes a tuning value for the rest of the run.
	Tune *Tune `json:"tune"`
}

// Hazardous reports whether the event places a hazard.
func (e *Event) Hazardous() bool {
	return e.Wreck != nil || e.Fire != nil || e.Rubble != nil || e.Closure != nil
}

// Actions returns the keys of the actions that the event was given.
func (e *Event) Actions() (keys []string) {
	for _, action := range []struct {
		key   string
		given bool
	}{
		{"wreck", e.Wreck != nil}, {"fire", e.Fire != nil}, {"rubble", e.Rubble != nil},
		{"closure", e.Closure != nil}, {"clear", e.Clear != ""},
		{"carve", e.Carve != nil}, {"build", e.Build != nil}, {"spawn", e.Spawn != nil}, {"remove", e.Remove != nil},
		{"damage", e.Damage != nil}, {"push", e.Push != nil}, {"move", e.Move != nil}, {"aim", e.Aim != nil},
		{"shoot", e.Shoot != nil}, {"tune", e.Tune != nil},
	} {
		if action.given {
			keys = append(keys, action.key)
		}
	}
	return keys
}

// Place is some roads, or a point: one of Road, Street and Position.
type Place struct {
	// The id of a road, which is one direction of a street, or a list of ids.
	Road []string `json:"road" most:"10000"`
	// The name of a street, for both its directions.
	Street string `json:"street"`
	// [x, y], in the network's coordinates.
	Position Point `json:"position"`
	// The height at position. It is needed where roads pass over one another.
	Z *float64 `json:"z" min:"-100000" max:"100000"`
}

// Hazard is what every action that blocks roads has.
type Hazard struct {
	Place
	// Metres along the road; by default half way, or for a closure the start.
	Offset *float32 `json:"offset" min:"0"`
	// Lanes of the road, from 0 at the kerb; by default, all.
	Lanes []int `json:"lanes" min:"0" max:"15" most:"16"`
	// The longest that it lasts; by default, until it is cleared.
	For *Duration `json:"for"`
	// How much drivers mind passing it, up to 1; by default 1 for a fire, and 0.3 for a wreck or rubble.
	Severity float32 `json:"severity,omitzero" above:"0" max:"1"`
}

// Wreck is wrecked cars.
type Wreck struct {
	Hazard
	// They are on fire, until they burn out or are put out.
	Burning bool `json:"burning,omitzero"`
}

// Fire is a disc of fire, or of rubble.
type Fire struct {
	Hazard
	// Metres; by default enough to span the lanes, or 4 at a position.
	Radius float64 `json:"radius,omitzero" above:"0" max:"100000"`
}

// Closure is an order to keep out.
type Closure struct {
	Hazard
	// Metres round a position within which lanes are closed; by default, 4.
	Radius float64 `json:"radius,omitzero" above:"0" max:"100000"`
	// The vehicle classes that may still enter.
	Allow []Class `json:"allow" most:"32"`
	// The police let long-waiting vehicles crawl through, where the lane is clear and nothing burns.
	WaveThrough bool `json:"wave_through,omitzero"`
	// Every driver knows of it from the start.
	Announced bool `json:"announced,omitzero"`
}
