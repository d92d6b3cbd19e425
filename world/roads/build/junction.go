package build

import (
	"cmp"
	"slices"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	cornerRadius = 4   // m of kerb that is rounded off where three or more streets meet
	bendRadius   = 1.5 // m, where only two do
	maxSetback   = 60  // m; streets that have not parted by then are left to overlap
)

// junction is a node while it is being built.
type junction struct {
	Node
	arms []*arm // anticlockwise, once measured: from a driver's rightmost exit to the leftmost
}

// measure orders the arms, and sets each back until it is clear of the others.
func (j *junction) measure() {
	fromNorth := func(a *arm) float64 { return geom.Vec2{X: -a.direction.X, Y: a.direction.Y}.Bearing() }
	slices.SortStableFunc(j.arms, func(a, b *arm) int { return cmp.Compare(fromNorth(a), fromNorth(b)) })
	margin := float64(cornerRadius)
	if len(j.arms) == 2 {
		// Lanes that begin or end here need a taper.
		a, b := j.arms[0], j.arms[1]
		margin = bendRadius + max(a.left-b.right, b.right-a.left, a.right-b.left, b.left-a.right)
	}
	for _, a := range j.arms {
		for _, other := range j.arms {
			if other != a {
				a.setback = max(a.setback, a.clearOf(other)+margin)
			}
		}
	}
}

// clearOf returns how far along the arm its asphalt stops overlapping another's.
func (a *arm) clearOf(other *arm) float64 {
	// Straight arms at a right angle or more part where the edges that face each other cross.
	facing := max(a.left, other.right)
	if a.direction.Cross(other.direction) < 0 {
		facing = max(a.right, other.left)
	}
	cos := min(a.direction.Dot(other.direction), 0)
	distance := geom.Mul(facing, geom.Sqrt(max(1+cos, 0)/(1-cos)))
	// At a sharper angle, or with bends, feel the way outwards.
	const stride = 1 // m
	for distance < min(maxSetback, a.length/2) && other.overlaps(a.slab(distance, distance+stride)) {
		distance += stride
	}
	return distance
}

// slab returns the asphalt between two distances along the arm, taken as straight.
func (a *arm) slab(from, to float64) geom.Box {
	start, _ := a.line.At(from)
	end, _ := a.line.At(to)
	return a.asphalt(geom.Segment{A: start.XY(), B: end.XY()})
}

func (a *arm) asphalt(along geom.Segment) geom.Box {
	const kerb = 0.01 // m; so that edges which only touch do not overlap through rounding
	box := geom.BoxAround(along, geom.Mul(a.left+a.right, 0.5)-kerb)
	box.Centre = box.Centre.Add(box.Axis.Left().Scale(geom.Mul(a.left-a.right, 0.5)))
	return box
}

// overlaps reports whether the part of the arm that is near its junction overlaps a box.
func (a *arm) overlaps(box geom.Box) bool {
	// The far half of a loop belongs to its other arm.
	reach := min(2*maxSetback, a.length)
	if a.From == a.To {
		reach = min(reach, a.length/3)
	}
	for i := 0; i < len(a.line)-1 && reach > 0; i++ {
		segment := a.line.Segment(i)
		if a.asphalt(segment).Overlaps(box) {
			return true
		}
		reach -= segment.A.Dist(segment.B)
	}
	return false
}

// plan adds the junction with its links and signal, once its streets are drawn.
func (j *junction) plan(plan *roads.Plan) {
	plan.Junctions = append(plan.Junctions, roads.Junction{Name: j.Name, Position: j.Position, Outline: j.outline()})
	links := j.links()
	j.regulate(links, plan)
	for _, l := range links {
		plan.Links = append(plan.Links, l.LinkPlan)
	}
}

// outline runs across the mouth of each arm, and along the kerb to the next.
func (j *junction) outline() geom.Polyline {
	var outline geom.Polyline
	for i, a := range j.arms {
		next := j.arms[(i+1)%len(j.arms)]
		from, outwards := a.corner(a.left)
		to, onwards := next.corner(-next.right)
		outline = append(outline, geom.Curve(from, outwards.Scale(-1), to, onwards)...)
	}
	return outline
}

// corner returns the point of the arm's mouth that lies some metres to the left of its line, and
// the arm's direction there.
func (a *arm) corner(metres float64) (geom.Vec3, geom.Vec2) {
	point, direction := a.line.At(a.setback)
	return point.XY().Add(direction.Left().Scale(metres)).At(point.Z), direction
}
