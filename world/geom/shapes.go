package geom

import "math"

// Rect is an axis-aligned rectangle that includes its edges.
type Rect struct{ Min, Max Vec2 }

// EmptyRect returns the rectangle that overlaps nothing, to be grown with [Rect.With].
func EmptyRect() Rect {
	inf := math.Inf(1)
	return Rect{Vec2{inf, inf}, Vec2{-inf, -inf}}
}

// With returns the smallest rectangle that holds r and p.
func (r Rect) With(p Vec2) Rect {
	return Rect{Vec2{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Vec2{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
}

// Grow returns r with a margin added on every side.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Min.Sub(Vec2{margin, margin}), r.Max.Add(Vec2{margin, margin})}
}

// Size returns the width and height.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

// Overlaps reports whether the rectangles share a point.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Segment is the straight line from A to B. A fraction along it is 0 at A and 1 at B.
type Segment struct{ A, B Vec2 }

// At returns the point at a fraction along the segment.
func (s Segment) At(fraction float64) Vec2 { return s.A.Add(s.B.Sub(s.A).Scale(fraction)) }

// Bounds returns the smallest rectangle round the segment.
func (s Segment) Bounds() Rect { return Rect{s.A, s.A}.With(s.B) }

// Nearest returns the fraction along the segment that is nearest to p.
func (s Segment) Nearest(p Vec2) float64 {
	d := s.B.Sub(s.A)
	if d == (Vec2{}) {
		return 0
	}
	return Clamp(p.Sub(s.A).Dot(d)/d.Dot(d), 0, 1)
}

// Distance returns the least distance between two segments.
func (s Segment) Distance(t Segment) float64 {
	straddles := func(s, t Segment) bool {
		along := s.B.Sub(s.A)
		return along.Cross(t.A.Sub(s.A))*along.Cross(t.B.Sub(s.A)) < 0
	}
	if straddles(s, t) && straddles(t, s) {
		return 0
	}
	toPoint := func(s Segment, p Vec2) float64 { return s.At(s.Nearest(p)).Dist(p) }
	return min(toPoint(s, t.A), toPoint(s, t.B), toPoint(t, s.A), toPoint(t, s.B))
}

// InDisc returns the fractions between which the segment lies within radius of centre.
func (s Segment) InDisc(centre Vec2, radius float64) (from, to float64, ok bool) {
	d, toCentre := s.B.Sub(s.A), centre.Sub(s.A)
	a, b, c := d.Dot(d), d.Dot(toCentre), toCentre.Dot(toCentre)-Mul(radius, radius)
	if a == 0 {
		return 0, 1, c <= 0
	}
	discriminant := Mul(b, b) - Mul(a, c)
	if discriminant < 0 {
		return 0, 0, false
	}
	root := math.Sqrt(discriminant)
	from, to = max((b-root)/a, 0), min((b+root)/a, 1)
	return from, to, from <= to
}

// Box is a rectangle at any angle.
type Box struct {
	Centre     Vec2
	Axis       Vec2 // unit vector along the length
	HalfLength float64
	HalfWidth  float64
}

// BoxAround returns the box that has s as its centre line.
func BoxAround(s Segment, halfWidth float64) Box {
	return Box{s.At(0.5), s.B.Sub(s.A).Unit(), Mul(s.A.Dist(s.B), 0.5), halfWidth}
}

// Extent returns how far the box reaches from its centre in a unit direction.
func (b Box) Extent(direction Vec2) float64 {
	return Mul(b.HalfLength, math.Abs(b.Axis.Dot(direction))) + Mul(b.HalfWidth, math.Abs(b.Axis.Cross(direction)))
}

// Bounds returns the smallest axis-aligned rectangle round the box.
func (b Box) Bounds() Rect {
	reach := Vec2{b.Extent(Vec2{X: 1}), b.Extent(Vec2{Y: 1})}
	return Rect{b.Centre.Sub(reach), b.Centre.Add(reach)}
}

// Overlaps reports whether the boxes share some area. Boxes that only touch do not.
func (b Box) Overlaps(c Box) bool {
	between := c.Centre.Sub(b.Centre)
	for _, axis := range [...]Vec2{b.Axis, b.Axis.Left(), c.Axis, c.Axis.Left()} {
		if math.Abs(between.Dot(axis)) >= b.Extent(axis)+c.Extent(axis) {
			return false
		}
	}
	return true
}

// Swept returns the fractions of s between which a crossbar, carried along s and reaching halfWidth
// to either side, cuts the box.
func (b Box) Swept(s Segment, halfWidth float64) (from, to float64, ok bool) {
	travel := s.B.Sub(s.A)
	bar := Box{Axis: travel.Unit(), HalfWidth: halfWidth}
	from, to = 0, 1
	for _, axis := range [...]Vec2{b.Axis, b.Axis.Left(), bar.Axis, bar.Axis.Left()} {
		apart, rate := b.Centre.Sub(s.A).Dot(axis), travel.Dot(axis)
		reach := b.Extent(axis) + bar.Extent(axis)
		if rate == 0 {
			if math.Abs(apart) >= reach {
				return 0, 0, false
			}
			continue
		}
		first, last := (apart-reach)/rate, (apart+reach)/rate
		from, to = max(from, min(first, last)), min(to, max(first, last))
	}
	return from, to, from < to
}

// Reaches reports whether the box comes nearer to a point than a distance.
func (b Box) Reaches(p Vec2, distance float64) bool {
	to := p.Sub(b.Centre)
	outside := Vec2{X: max(math.Abs(to.Dot(b.Axis))-b.HalfLength, 0), Y: max(math.Abs(to.Cross(b.Axis))-b.HalfWidth, 0)}
	return outside.Dot(outside) < Mul(distance, distance)
}
