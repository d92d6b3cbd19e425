package format

// Generator is the keys of a world that generate its terrain: at most one of them.
type Generator struct {
	// A sealed cave of one piece.
	Cave *Cave `json:"cave"`
	// Terrain from a list of passes.
	Pipeline *Pipeline `json:"pipeline"`
}

// Cave is the cave recipe at a size.
type Cave struct {
	// In cells.
	Width int `json:"width" default:"480" min:"64" max:"16384"`
	// In cells.
	Height int `json:"height" default:"270" min:"64" max:"16384"`
	// The side of a cell, in world units.
	Cell float64 `json:"cell" default:"3" min:"0.001" max:"10000"`
	CaveRecipe
}

// CaveRecipe is how a cave is made.
type CaveRecipe struct {
	Automaton
	// The fraction of the coarse grid that starts as rock; by default, the preset's.
	Rock *float64 `json:"rock" min:"0" max:"1"`
	// Cells along the side of one coarse cell. Larger makes wider caverns.
	Coarseness int `json:"coarseness" default:"3" min:"1" max:"1024"`
	// Steps of the automaton at full resolution.
	Smoothing int `json:"smoothing" default:"1" min:"0" max:"1000"`
	// Masses of rock with fewer cells are removed.
	MinIsland int `json:"min_island" default:"80" min:"0"`
	// The width of tunnels, in cells.
	TunnelWidth int `json:"tunnel_width" default:"5" min:"1" max:"64"`
	// The least fraction that is open. Tunnels are dug to reach it.
	MinOpen float64 `json:"min_open" default:"0.3" min:"0" max:"1"`
	// The greatest fraction that is open.
	MaxOpen float64 `json:"max_open" default:"0.65" min:"0" max:"1"`
	// The most seeds to try while a promise is missed.
	Attempts int `json:"attempts" default:"100" min:"1" max:"1000"`
}

// Automaton is a cellular automaton: a preset, with any changes to it.
type Automaton struct {
	// Where the automaton's other settings come from: caverns or warrens.
	Preset string `json:"preset" default:"caverns" oneof:"caverns warrens"`
	// An open cell becomes rock with at least this many rock neighbours.
	Birth *int `json:"birth" min:"0" max:"9"`
	// Rock stays rock with at least this many rock neighbours.
	Survival *int `json:"survival" min:"0" max:"9"`
	// How many times the rule is applied.
	Steps *int `json:"steps" min:"0" max:"1000"`
	// The cells along each edge of the automaton's grid that stay rock.
	Margin *int `json:"margin" min:"0" max:"8192"`
}

// Pipeline is a list of passes. The layer named solid becomes the terrain.
type Pipeline struct {
	// In cells.
	Width int `json:"width" required:"" min:"1" max:"16384"`
	// In cells.
	Height int `json:"height" required:"" min:"1" max:"16384"`
	// The side of a cell, in world units.
	Cell float64 `json:"cell" default:"1" min:"0.001" max:"10000"`
	// What to do, in order.
	Passes []Pass `json:"passes" required:"" most:"100"`
}

// Pass is a name, and one thing to do.
type Pass struct {
	// It keys the pass's random numbers, and names it in needs and in errors.
	Name string `json:"name" required:""`
	// The passes that must run first, by name, or by a path such as NAME/smooth into a cave.
	Needs []string `json:"needs" most:"100"`
	// The whole cave recipe.
	Cave *CaveRecipe `json:"cave"`
	// Add a layer in which each cell is rock by chance.
	Noise *Noise `json:"noise"`
	// Run a cellular automaton on a layer.
	Automaton *AutomatonPass `json:"automaton"`
	// Add a layer at full resolution that repeats the cells of a coarser one.
	Upscale *Upscale `json:"upscale"`
	// Make the cells along each edge rock.
	Seal *Seal `json:"seal"`
	// Dig from the largest open region to other pockets.
	Tunnel *Tunnel `json:"tunnel"`
	// Open the small masses of rock that do not reach the edge.
	RemoveIslands *RemoveIslands `json:"remove_islands"`
	// Fill all open regions but the largest.
	KeepLargest *KeepLargest `json:"keep_largest"`
}

// Noise adds a layer of random rock.
type Noise struct {
	// The layer to add.
	Layer string `json:"layer" default:"solid"`
	// The world's cells along the side of one of the layer's.
	Coarseness int `json:"coarseness" default:"1" min:"1" max:"1024"`
	// The chance of rock.
	Rock float64 `json:"rock" required:"" min:"0" max:"1"`
	// The cells along each edge that are all rock.
	Margin int `json:"margin,omitzero" min:"0" max:"8192"`
}

// AutomatonPass runs an automaton on a layer.
type AutomatonPass struct {
	// The layer to change.
	Layer string `json:"layer" default:"solid"`
	Automaton
}

// Upscale brings a coarse layer to full resolution.
type Upscale struct {
	// The coarse layer.
	From string `json:"from" default:"solid"`
	// The layer to add or replace.
	To string `json:"to" default:"solid"`
}

// Seal closes the edges of a layer.
type Seal struct {
	// The layer to change.
	Layer string `json:"layer" default:"solid"`
	// The thickness of the rim, in cells.
	Margin int `json:"margin" default:"1" min:"1" max:"8192"`
}

// Tunnel joins pockets to the largest open region, those behind the least rock first.
type Tunnel struct {
	// The layer to change.
	Layer string `json:"layer" default:"solid"`
	// Stop when the region is this fraction of the layer; 1 joins every pocket.
	Until float64 `json:"until" default:"1" min:"0" max:"1"`
	// In cells.
	Width int `json:"width" default:"5" min:"1" max:"64"`
	// The cells along each edge that are never dug.
	Margin int `json:"margin" default:"1" min:"0" max:"8192"`
}

// RemoveIslands opens small masses of rock.
type RemoveIslands struct {
	// The layer to change.
	Layer string `json:"layer" default:"solid"`
	// Masses with fewer cells are removed.
	Under int `json:"under" required:"" min:"0"`
}

// KeepLargest leaves one open region.
type KeepLargest struct {
	// The layer to change.
	Layer string `json:"layer" default:"solid"`
	// What exports call the region.
	Kind string `json:"kind" default:"cave"`
}
