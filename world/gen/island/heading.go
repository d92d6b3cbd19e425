package island

import (
	"image"
	"math/bits"

	"github.com/aftermath/aftermath/world/terrain"
)

// Heading is a direction on the map, where north is towards row 0.
type Heading uint8

// The headings, clockwise.
const (
	East Heading = iota
	South
	West
	North
	Headings // how many there are
)

// Step returns the way from a cell to its neighbour.
func (h Heading) Step() image.Point { return [...]image.Point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}[h] }

// Turn returns the heading after a move.
func (h Heading) Turn(m Move) Heading { return (h + Heading(m)) % Headings }

func (h Heading) String() string { return [...]string{"east", "south", "west", "north"}[h] }

// Move is a change of heading, in quarter turns clockwise.
type Move uint8

// The moves.
const (
	Ahead Move = iota
	Right
	Back
	Left
)

func (m Move) String() string { return [...]string{"straight", "right", "back", "left"}[m] }

// Exits is the set of headings in which a road cell has a road beside it.
type Exits uint8

// Has reports whether there is an exit.
func (e Exits) Has(h Heading) bool { return e>>h&1 != 0 }

// Count returns the number of exits.
func (e Exits) Count() int { return bits.OnesCount8(uint8(e)) }

// Shape classifies the cell.
func (e Exits) Shape() Shape {
	if e == 1<<East|1<<West || e == 1<<North|1<<South {
		return Straight
	}
	return [...]Shape{DeadEnd, DeadEnd, Corner, Tee, FourWay}[e.Count()]
}

func exitsAt(road *terrain.Grid, cell image.Point) (exits Exits) {
	for h := range Headings {
		if isRoad(road, cell.Add(h.Step())) {
			exits |= 1 << h
		}
	}
	return exits
}

// Shape is the class of a road cell.
type Shape uint8

// The shapes. No generated island has a dead end.
const (
	DeadEnd Shape = iota
	Straight
	Corner
	Tee
	FourWay
)

func (s Shape) String() string {
	return [...]string{"dead_end", "straight", "corner", "t", "four_way"}[s]
}
