package components

import "github.com/aftermath/aftermath/world/geom"

// Obstacle is an upright body that drivers brake for, wherever it reaches a lane at its own level. Any
// entity may have one, and any system may move it.
type Obstacle struct {
	Position geom.Vec3 // of its feet
	Radius   float64   // m
}
