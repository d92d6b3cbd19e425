package format

import "github.com/aftermath/aftermath/scenarios/document"

// World is an island, or else roads, terrain or both: at most one of Roads and Grid, and one source of terrain.
type World struct {
	// Roads from a file, or written out.
	Roads *Roads `json:"roads"`
	// A chequerboard of two-way streets.
	Grid *Grid `json:"grid"`
	// A generated town on an island, whose buildings can be terrain.
	Island *Island `json:"island"`
	Generator
	// Traffic keeps left. A network file says this itself.
	LeftHand bool `json:"left_hand,omitzero"`
	// Where buses halt. A network file takes these from its additional files.
	BusStops []BusStop `json:"bus_stops" most:"100000"`

	// Destructible ground from a file, or an open field.
	Terrain *Terrain `json:"terrain"`
	// Shapes stamped on the terrain before the run, in order.
	Shapes []Shape `json:"shapes" most:"10000"`
}

// Roads is a network file, or junctions and the ways between them.
type Roads struct {
	// A SUMO network: .net.xml or .net.xml.gz.
	File document.Path `json:"file"`
	// SUMO additional files, with signal programs, bus stops, vehicle types or vehicles.
	Additional []document.Path `json:"additional" most:"1000"`
	// Where ways meet or end.
	Junctions []Junction `json:"junctions" most:"100000"`
	// The streets between junctions.
	Ways []Way `json:"ways" most:"100000"`
}

// Grid is a chequerboard city. Junctions are named by a column letter and a row number from the
// south-west corner, and roads by their two ends, as in C2D2.
type Grid struct {
	// Junctions along each side; by default, 8.
	Size int `json:"size,omitzero" min:"2" max:"10000"`
	// Junctions from west to east, if not size.
	Columns int `json:"columns,omitzero" min:"2" max:"10000"`
	// Junctions from south to north, if not size.
	Rows int `json:"rows,omitzero" min:"2" max:"10000"`
	// Metres from one junction to the next.
	Block float64 `json:"block" default:"200" min:"30" max:"10000"`
	// Lanes in each direction.
	Lanes int `json:"lanes" default:"2" min:"1" max:"8"`
	// The limit, m/s.
	Speed float64 `json:"speed" default:"13.89" above:"0" max:"100"`
	// What settles who goes first at each junction: priority, signals, all_way_stop or equal.
	Control Control `json:"control" default:"signals"`
}

// Junction is a place where ways meet or end.
type Junction struct {
	// Its id.
	Name string `json:"name" required:""`
	// [x, y], or [x, y, z].
	Position Point `json:"position" required:""`
	// What settles who goes first: auto, priority, signals, zipper, all_way_stop or equal.
	Control Control `json:"control" default:"auto"`
	// The length of each green phase of a signal.
	Green Duration `json:"green,omitzero"`
	// The length of each amber phase of a signal.
	Amber Duration `json:"amber,omitzero"`
}

// Way is a street between two junctions: a road there and, unless it is one-way, a road back.
type Way struct {
	// The junction where it starts.
	From string `json:"from" required:""`
	// The junction where it ends.
	To string `json:"to" required:""`
	// The id of the road there; by default, the two junctions' names joined.
	Name string `json:"name"`
	// The id of the road back; by default, name with a minus in front, or the junctions' names joined.
	BackName string `json:"back_name"`
	// What people call it. Many ways may share a street.
	Street string `json:"street"`
	// Points that it bends through, each [x, y] or [x, y, z].
	Via []Point `json:"via" most:"10000"`
	// Lanes of the road there.
	Lanes int `json:"lanes" default:"1" min:"1" max:"16"`
	// Lanes of the road back: 0 for a one-way street; by default as many, or none on a roundabout.
	BackLanes *int `json:"back_lanes" min:"0" max:"16"`
	// The limit, m/s.
	Speed float64 `json:"speed" default:"13.89" above:"0" max:"100"`
	// Its place in the hierarchy of roads.
	Class string `json:"class" default:"street" oneof:"street ramp highway"`
	// At a priority junction, the way with the higher number goes first.
	Priority int `json:"priority,omitzero" min:"-1000" max:"1000"`
	// It is part of a roundabout's ring.
	Roundabout bool `json:"roundabout,omitzero"`
	// The vehicle classes that may use it; by default, every motor vehicle.
	Allow []Class `json:"allow" most:"32"`
}

// BusStop is a stretch of kerb where buses halt.
type BusStop struct {
	// Its id.
	Name string `json:"name" required:""`
	// The road that it is on.
	Road string `json:"road" required:""`
	// Where it starts, in metres along the road.
	From float64 `json:"from" required:"" min:"0"`
	// Where it ends.
	To float64 `json:"to" required:"" above:"0"`
}
