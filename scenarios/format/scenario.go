// Package format declares the keys of a scenario file, as plain structs.
//
// Lengths are world units, which on roads are metres. Times count from the start of the run. The comment
// on each field is also its description in the JSON Schema. Package document says what the tags mean.
package format

import (
	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/systems/hazard"
	"github.com/aftermath/aftermath/systems/horde"
	"github.com/aftermath/aftermath/systems/traffic"
)

// Scenario is a whole file.
type Scenario struct {
	// What outputs call the scenario; by default, the name of its file.
	Name string `json:"name"`
	// One line on what it shows.
	Description string `json:"description"`
	// A scenario to start from: a built-in, a YAML file, a .sumocfg, a road network or a terrain map.
	Base string `json:"base"`
	// The source of every random number.
	Seed uint64 `json:"seed" default:"1"`
	// The length of a tick, from 1/60 s to 1 s; by default 0.5 s, or 1/60 s with seekers or a player.
	Step *Duration `json:"step"`
	// How long to run; by default, until 15 minutes after the last departure that has a set time, or
	// a minute without roads.
	Duration *Duration `json:"duration"`
	// How the times in SUMO files are read.
	SUMO SUMO `json:"sumo,omitzero"`

	// Where it happens.
	World World `json:"world"`
	// Who drives.
	Traffic Traffic `json:"traffic,omitzero"`
	// Whom seekers hunt, and whom move, aim and shoot command.
	Player *Player `json:"player"`
	// The seekers that are there at the start.
	Hordes []Horde `json:"hordes" most:"10000"`
	// Kinds of body, by name. An entry called cave or street changes that built-in one.
	Presets map[string]horde.Preset `json:"presets" most:"62"`
	// What the player can fire, by name. An entry called shotgun or dart changes that built-in one.
	Weapons map[string]horde.Weapon `json:"weapons" most:"254"`
	// The constants of the models.
	Tuning Tuning `json:"tuning"`
	// What happens, and when.
	Events []Event `json:"events" most:"10000"`
	// Roads to count traffic on, and areas to count seekers in.
	Probes []Probe `json:"probes" most:"1000"`
	// Conditions on the final metrics. A run that misses one fails.
	Expect []string `json:"expect" most:"1000"`

	// Named sets of changes, each a mapping from key paths to values.
	Variants *document.Node `json:"variants" most:"100"`
	// The variant to run.
	Variant string `json:"variant"`
	// What an earlier run was made with. Differences are reported.
	Provenance *Provenance `json:"provenance"`
}

// Defaults returns what a file is decoded into: the defaults that no tag holds.
func Defaults() *Scenario {
	return &Scenario{Tuning: Tuning{Traffic: traffic.DefaultConfig(), Hazards: hazard.DefaultConfig()}}
}

// SUMO is the span of time that a .sumocfg gives, on the clock of SUMO's files.
type SUMO struct {
	// The time in the files at which the run starts.
	Begin Duration `json:"begin,omitzero"`
	// The time up to which a flow that has a number, but no end or rate, spreads its vehicles.
	End Duration `json:"end,omitzero"`
}

// Tuning holds each family of systems' settings.
type Tuning struct {
	// How drivers behave.
	Traffic traffic.Config `json:"traffic,omitzero"`
	// How fires spread, and what the police do.
	Hazards hazard.Config `json:"hazards,omitzero"`
	// How rock breaks.
	Terrain *Carving `json:"terrain"`
}

// Probe counts the traffic on some roads, or the seekers in an area.
type Probe struct {
	// Its metrics are probes.NAME.entered and so on.
	Name string `json:"name" required:""`
	Place
	// With a position, it counts the seekers within this distance.
	Radius *float64 `json:"radius" above:"0" max:"1e12"`
	// [[x, y], [x, y]]: it counts the seekers between these opposite corners.
	Rect Rect `json:"rect"`
	// When it starts to count.
	From Duration `json:"from,omitzero"`
	// When it stops; by default, never.
	To *Duration `json:"to"`
}

// Provenance pins down a run, so that it can be repeated.
type Provenance struct {
	// The version of the engine.
	Version string `json:"version"`
	// The files that were read.
	Inputs []Input `json:"inputs" most:"1000"`
}

// Input is a file with the hash of its content.
type Input struct {
	// The file.
	File document.Path `json:"file" required:""`
	// Its SHA-256, in hex.
	SHA256 string `json:"sha256" required:""`
}
