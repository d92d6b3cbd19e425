package format

import (
	"github.com/aftermath/aftermath/world/gen/island"
)

// Island is a generated town, with its own roads and buildings.
type Island struct {
	// Cells along each side; by default, 50.
	Size int `json:"size,omitzero" min:"9" max:"2048"`
	// Cells from west to east, if not size.
	Width int `json:"width,omitzero" min:"9" max:"2048"`
	// Cells from north to south, if not size.
	Height int `json:"height,omitzero" min:"9" max:"2048"`
	IslandRecipe
	// The side of a cell, in metres; by default, enough for the lanes and two pavements.
	Cell float64 `json:"cell,omitzero" min:"11" max:"200"`
	// Lanes in each direction.
	Lanes int `json:"lanes" default:"1" min:"1" max:"4"`
	// The limit, m/s.
	Speed float64 `json:"speed" default:"13.89" above:"0" max:"100"`
	// What settles who goes first at 4-ways: priority, signals, all_way_stop or equal.
	Control Control `json:"control" default:"signals"`
	// An elevated freeway crosses from west to east, with ramps from the ring road.
	Freeway bool `json:"freeway,omitzero"`
	// The buildings are destructible terrain; by default, if anything in the scenario needs terrain.
	Terrain *bool `json:"terrain"`
	// The walk that the generator takes through the streets, as a patrolling truck would.
	Route Route `json:"route"`
}

// IslandRecipe is how an island's streets are laid out.
type IslandRecipe struct {
	Subdivide
	Bend
	// The most seeds to try while a promise is missed.
	Attempts int `json:"attempts" default:"100" min:"1" max:"1000"`
}

// Subdivide cuts the inside of a ring road into blocks.
type Subdivide struct {
	// The least side of a block, in cells.
	MinBlock int `json:"min_block" default:"4" min:"1" max:"2048"`
	// The chance of cutting a block both ways at once.
	Cross float64 `json:"cross" default:"0.4" min:"0" max:"1"`
}

// Bend takes out streets, so that others bend.
type Bend struct {
	// The fraction of the inner segments to remove.
	Remove float64 `json:"remove" default:"0.05" min:"0" max:"1"`
}

// Route is a walk from one decision point of an island to the next.
type Route struct {
	// The column of the road cell in which it starts.
	X int `json:"x" default:"2" min:"0" max:"2048"`
	// The row of that cell, counted from the north.
	Y int `json:"y" default:"2" min:"0" max:"2048"`
	// The way in which it sets out.
	Heading string `json:"heading" default:"east" oneof:"east south west north"`
	// How many decision points it passes.
	Steps int `json:"steps" default:"200" min:"0" max:"1000000"`
}

// Recipe returns what the keys ask for.
func (r *IslandRecipe) Recipe() island.Recipe {
	return island.Recipe{Subdivide: island.Subdivide(r.Subdivide), Bend: island.Bend(r.Bend), Attempts: r.Attempts}
}

// Streets returns how the island's roads are built.
func (i *Island) Streets(leftHand bool) island.Streets {
	return island.Streets{Cell: i.Cell, Lanes: i.Lanes, Speed: i.Speed, Control: i.Control.Control, Freeway: i.Freeway, LeftHand: leftHand}
}
