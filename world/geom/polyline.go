package geom

// Polyline is a path through one or more points. Distances along it are measured on the ground.
type Polyline []Vec3

// Segment returns the stretch from point i to point i+1.
func (p Polyline) Segment(i int) Segment { return Segment{p[i].XY(), p[i+1].XY()} }

// Length returns the distance from end to end.
func (p Polyline) Length() float64 {
	length := 0.0
	for i := 1; i < len(p); i++ {
		length += p[i-1].XY().Dist(p[i].XY())
	}
	return length
}

// Bounds returns the smallest rectangle round the path.
func (p Polyline) Bounds() Rect {
	bounds := EmptyRect()
	for _, point := range p {
		bounds = bounds.With(point.XY())
	}
	return bounds
}

// At returns the point a distance along the path, limited to its ends, and the unit direction
// there. A path of no length has direction zero.
func (p Polyline) At(distance float64) (point Vec3, direction Vec2) {
	for i := 1; i < len(p); i++ {
		step := p[i].XY().Sub(p[i-1].XY())
		length := step.Len()
		if length == 0 {
			continue
		}
		direction = Vec2{step.X / length, step.Y / length}
		if distance <= length {
			return p[i-1].Lerp(p[i], max(distance, 0)/length), direction
		}
		distance -= length
	}
	return p[len(p)-1], direction
}

// Nearest returns the point of the path that is nearest to q on the ground, and its distance along
// the path.
func (p Polyline) Nearest(q Vec2) (point Vec3, distance float64) {
	point = p[0]
	travelled := 0.0
	for i := range len(p) - 1 {
		segment := p.Segment(i)
		fraction, length := segment.Nearest(q), segment.A.Dist(segment.B)
		if candidate := p[i].Lerp(p[i+1], fraction); candidate.XY().Dist(q) < point.XY().Dist(q) {
			point, distance = candidate, MulAdd(fraction, length, travelled)
		}
		travelled += length
	}
	return point, distance
}

// AppendBetween appends to dst the part of the path between two distances along it.
func (p Polyline) AppendBetween(dst Polyline, from, to float64) Polyline {
	start, _ := p.At(from)
	dst = append(dst, start)
	travelled := 0.0
	for i := 1; i < len(p)-1; i++ {
		travelled += p[i-1].XY().Dist(p[i].XY())
		if from < travelled && travelled < to {
			dst = append(dst, p[i])
		}
	}
	end, _ := p.At(to)
	return append(dst, end)
}

// Curve returns a smooth path that leaves from in one unit direction and reaches to in another.
func Curve(from Vec3, leaving Vec2, to Vec3, arriving Vec2) Polyline {
	const pieces = 6
	chord := to.XY().Sub(from.XY())
	if along := chord.Unit(); min(along.Dot(leaving), along.Dot(arriving)) > 0.9999 {
		return Polyline{from, to}
	}
	// A cubic Bézier curve. These handles are near those of a circular arc at every angle: a
	// third of the chord for a slight bend, two thirds for a U-turn.
	halfTurnCos := Sqrt(max(0, Mul(1+leaving.Dot(arriving), 0.5)))
	handle := Mul(chord.Len(), 2.0/3) / (1 + halfTurnCos)
	b := from.XY().Add(leaving.Scale(handle)).At(Lerp(from.Z, to.Z, 1.0/3))
	c := to.XY().Sub(arriving.Scale(handle)).At(Lerp(from.Z, to.Z, 2.0/3))
	curve := append(make(Polyline, 0, pieces+1), from)
	for i := 1; i < pieces; i++ {
		t := float64(i) / pieces
		ab, bc, cd := from.Lerp(b, t), b.Lerp(c, t), c.Lerp(to, t)
		curve = append(curve, ab.Lerp(bc, t).Lerp(bc.Lerp(cd, t), t))
	}
	return append(curve, to)
}
