package geom_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
)

func point(t *rapid.T, label string) geom.Vec2 {
	metres := func(axis string) float64 { return float64(rapid.IntRange(-2000, 2000).Draw(t, label+axis)) / 100 }
	return geom.Vec2{X: metres("x"), Y: metres("y")}
}

func TestMathsAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(-50, 50).Draw(t, "angle")
		sin, cos := geom.SinCos(angle)
		require.InDelta(t, math.Sin(angle), sin, 1e-13)
		require.InDelta(t, math.Cos(angle), cos, 1e-13)

		p := point(t, "p")
		require.InDelta(t, math.Atan2(p.Y, p.X), geom.Atan2(p.Y, p.X), 1e-14)

		x := rapid.Float64Range(1e-300, 1e300).Draw(t, "x")
		require.InDelta(t, math.Log(x), geom.Log(x), 1e-12)
	})
}

func TestMulAddRoundsTwice(t *testing.T) {
	a := 1 + 0x1p-30
	assert.Equal(t, 0.0, geom.MulAdd(a, a, -(1+0x1p-29)))
	assert.Equal(t, 0x1p-60, math.FMA(a, a, -(1+0x1p-29)), "fused, it would keep the last term")
}

func TestBearingIsByTheCompass(t *testing.T) {
	for degrees, v := range map[float64]geom.Vec2{0: {Y: 1}, 90: {X: 2}, 180: {Y: -1}, 315: {X: -1, Y: 1}} {
		assert.InDelta(t, degrees, v.Bearing(), 1e-9)
	}
}

func TestSegmentInDiscMatchesSampling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, centre := geom.Segment{A: point(t, "a"), B: point(t, "b")}, point(t, "centre")
		radius := rapid.Float64Range(0.1, 15).Draw(t, "radius")
		from, to, ok := s.InDisc(centre, radius)
		for i := range 101 {
			fraction := float64(i) / 100
			if beyond := s.At(fraction).Dist(centre) - radius; math.Abs(beyond) > 1e-6 {
				require.Equal(t, beyond < 0, ok && from <= fraction && fraction <= to)
			}
		}
	})
}

func TestSegmentDistanceMatchesSampling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, u := geom.Segment{A: point(t, "a"), B: point(t, "b")}, geom.Segment{A: point(t, "c"), B: point(t, "d")}
		least := math.Inf(1)
		for i := range 1001 {
			p := s.At(float64(i) / 1000)
			least = min(least, u.At(u.Nearest(p)).Dist(p))
		}
		require.InDelta(t, least, s.Distance(u), 0.03)
	})
}

func TestSweptMatchesACrossbarAtEachPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := geom.Segment{A: point(t, "a"), B: point(t, "b")}
		if s.A == s.B {
			t.Skip("no direction")
		}
		sin, cos := geom.SinCos(rapid.Float64Range(0, 7).Draw(t, "angle"))
		box := geom.Box{Centre: point(t, "centre"), Axis: geom.Vec2{X: cos, Y: sin}, HalfLength: 8, HalfWidth: 3}
		from, to, ok := box.Swept(s, 1.3)
		for i := range 101 {
			fraction := float64(i) / 100
			bar := func(grown float64) geom.Box {
				return geom.Box{Centre: s.At(fraction), Axis: s.B.Sub(s.A).Unit(), HalfLength: grown, HalfWidth: 1.3 + grown}
			}
			if touches := box.Overlaps(bar(1e-6)); touches == box.Overlaps(bar(-1e-6)) {
				require.Equal(t, touches, ok && from <= fraction && fraction <= to)
			}
		}
	})
}

func TestPolylineMeasuresOnTheGround(t *testing.T) {
	line := geom.Polyline{{}, {X: 3, Z: 6}, {X: 3, Z: 6}, {X: 3, Y: 4, Z: 6}}
	assert.Equal(t, 7.0, line.Length())

	at, direction := line.At(1.5)
	assert.Equal(t, geom.Vec3{X: 1.5, Z: 3}, at)
	assert.Equal(t, geom.Vec2{X: 1}, direction)
	at, direction = line.At(99)
	assert.Equal(t, line[3], at)
	assert.Equal(t, geom.Vec2{Y: 1}, direction)

	at, along := line.Nearest(geom.Vec2{X: 9, Y: 1})
	assert.Equal(t, geom.Vec3{X: 3, Y: 1, Z: 6}, at)
	assert.Equal(t, 4.0, along)
	assert.Equal(t, 3.0, line.AppendBetween(nil, 2, 5).Length())
}

func TestCurveIsNearlyAnArc(t *testing.T) {
	for _, p := range geom.Curve(geom.Vec3{X: 10}, geom.Vec2{Y: 1}, geom.Vec3{Y: 10}, geom.Vec2{X: -1}) {
		assert.InDelta(t, 10, p.XY().Len(), 0.02)
	}
}
