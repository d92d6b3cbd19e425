// Package geom holds vectors, polylines and maths that gives the same bits on every platform.
//
// Go may fuse a*b+c into one instruction, which rounds once instead of twice, and its
// transcendental functions differ between processors. Simulation code therefore multiplies through
// [Mul] or [MulAdd] wherever a product feeds a sum, and takes its sines and logarithms from here.
package geom

import "math"

// Float is either width of floating-point number.
type Float interface{ ~float32 | ~float64 }

// Mul returns a*b, rounded, so that it cannot fuse with a sum that it feeds.
func Mul[F Float](a, b F) F { return F(a * b) } //nolint:unconvert // The conversion is what forbids fusing.

// MulAdd returns a*b + c with both roundings.
func MulAdd[F Float](a, b, c F) F { return Mul(a, b) + c }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp[F Float](a, b, t F) F { return Mul(b-a, t) + a }

// Clamp returns x limited to [low, high].
func Clamp[F Float](x, low, high F) F { return max(low, min(x, high)) }

// Sqrt returns the correctly rounded square root.
func Sqrt[F Float](x F) F { return F(math.Sqrt(float64(x))) }

// Finite reports whether x is neither NaN nor infinite.
func Finite[F Float](x F) bool { return math.Abs(float64(x)) <= math.MaxFloat64 }

// SinCos returns the sine and cosine of an angle in radians, to about 1e-15 within a few turns of
// zero.
func SinCos(angle float64) (sin, cos float64) {
	quarters := math.Floor(MulAdd(angle, 2/math.Pi, 0.5))
	x := angle - Mul(quarters, math.Pi/2)
	// Taylor series in nested form, innermost term first; |x| <= π/4.
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - x*x*sin/(n*(n+1))
		cos = 1 - x*x*cos/(n*(n-1))
	}
	sin = Mul(sin, x)
	switch quarters - Mul(4, math.Floor(quarters/4)) {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of (x, y) from the x axis, in (-π, π], and zero for the origin.
func Atan2(y, x float64) float64 {
	small, large := min(math.Abs(x), math.Abs(y)), max(math.Abs(x), math.Abs(y))
	if large == 0 {
		return 0
	}
	// Halving the angle twice brings the tangent under 0.2, where the series is short.
	t := small / large
	for range 2 {
		t /= 1 + math.Sqrt(MulAdd(t, t, 1))
	}
	angle := Mul(4, oddSeries(t, -Mul(t, t)))
	if math.Abs(y) > math.Abs(x) {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// Log returns the natural logarithm of a positive, finite x.
func Log(x float64) float64 {
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = mantissa+mantissa, exponent-1
	}
	t := (mantissa - 1) / (mantissa + 1)
	return Mul(2, oddSeries(t, Mul(t, t))) + Mul(float64(exponent), math.Ln2)
}

// oddSeries returns t(1 + q/3 + q²/5 + ...), which is atanh t for q = t² and atan t for q = -t².
// It is exact to rounding for |t| < 0.2.
func oddSeries(t, q float64) float64 {
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = MulAdd(sum, q, 1/n)
	}
	return Mul(t, sum)
}
