package geom

import "math"

// Vec2 is a point or direction on the ground, in world units.
type Vec2 struct{ X, Y float64 }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec2) Scale(k float64) Vec2 { return Vec2{Mul(v.X, k), Mul(v.Y, k)} }

// Dot returns the scalar product.
func (v Vec2) Dot(w Vec2) float64 { return Mul(v.X, w.X) + Mul(v.Y, w.Y) }

// Cross is positive when w points to the left of v, with y up.
func (v Vec2) Cross(w Vec2) float64 { return Mul(v.X, w.Y) - Mul(v.Y, w.X) }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance between two points.
func (v Vec2) Dist(w Vec2) float64 { return v.Sub(w).Len() }

// Left returns v turned a quarter turn to the left, with y up.
func (v Vec2) Left() Vec2 { return Vec2{-v.Y, v.X} }

// Unit returns v scaled to length 1, or zero for zero.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Bearing returns the compass bearing of v with y as north: degrees clockwise, in [0, 360).
func (v Vec2) Bearing() float64 {
	degrees := Mul(Atan2(v.X, v.Y), 180/math.Pi)
	if degrees < 0 {
		degrees += 360
	}
	if degrees >= 360 {
		return 0
	}
	return degrees
}

// At returns the point at height z above v.
func (v Vec2) At(z float64) Vec3 { return Vec3{v.X, v.Y, z} }

// Vec3 is a point with a height.
type Vec3 struct{ X, Y, Z float64 }

// XY returns the point on the ground under v.
func (v Vec3) XY() Vec2 { return Vec2{v.X, v.Y} }

// Lerp returns v at t = 0 and w at t = 1.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 {
	return Vec3{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t), Lerp(v.Z, w.Z, t)}
}

// Finite reports whether no coordinate is NaN or infinite.
func (v Vec3) Finite() bool { return Finite(v.X) && Finite(v.Y) && Finite(v.Z) }
