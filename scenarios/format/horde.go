package format

// Player is how the player starts.
type Player struct {
	// [x, y]. It starts on the nearest ground that it fits on; by default, near the middle of the
	// largest open region.
	Position Spot `json:"position"`
	// Its size and motion: cave, street or one of presets. By default street, or cave on cells of 2 or more.
	Preset string `json:"preset"`
	// What it fires: shotgun, dart or one of weapons.
	Weapon string `json:"weapon" default:"shotgun"`
}

// Horde is seekers that are there at the start.
type Horde struct {
	// Lets variants and --set refer to it. Its random draws go with the name.
	Name string `json:"name"`
	Spawn
}

// Spawn is seekers spread over the open ground of an area.
type Spawn struct {
	// Their kind: cave, street or one of presets; by default, the player's.
	Preset string `json:"preset"`
	// How many, each on its own; auto gives one to 100 cells of the largest open region.
	Count *Population `json:"count"`
	// How many packs, instead of a count; by default, the preset's pack.count.
	Packs int `json:"packs,omitzero" min:"1" max:"5000000"`
	Area
	// They start at least this far from the player; by default 0, or for packs the preset's pack.distance.
	MinDistance float64 `json:"min_distance,omitzero" min:"0" max:"1e12"`
	// They start only where there is a way to their target.
	Reachable bool `json:"reachable,omitzero"`
	// They hunt from the start.
	Aggro bool `json:"aggro,omitzero"`
	// [x, y] of a point that they hunt instead of the player.
	Target Spot `json:"target"`
}

// Bodies is the player, or every body in an area.
type Bodies struct {
	Area
	// The player alone, wherever it is, instead of an area.
	Player bool `json:"player,omitzero"`
}

// Damage is harm done to bodies.
type Damage struct {
	Bodies
	// The health that each loses.
	Amount float64 `json:"amount" required:"" above:"0" max:"1e12"`
}

// Push is a shove. Bodies lose control until they come to rest, and walls stop them.
type Push struct {
	Bodies
	// How far it carries a body.
	Distance float64 `json:"distance" required:"" above:"0" max:"1e12"`
	// [x, y], of any length; by default, away from the middle of the area.
	Direction Spot `json:"direction"`
}

// Aim is a point for the player to face.
type Aim struct {
	// [x, y], on the map or off it.
	Position Spot `json:"position" required:""`
}

// Order is a press of a button at a point.
type Order struct {
	Aim
	// The button was already down: paths follow at the preset's rate, and shots do not snap to the aim.
	Held bool `json:"held,omitzero"`
}

// Shoot is one shot.
type Shoot struct {
	Order
	// By default, the player's own.
	Weapon string `json:"weapon"`
}
