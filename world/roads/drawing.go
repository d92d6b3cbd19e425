package roads

import "github.com/aftermath/aftermath/world/geom"

// drawing is where a lane lies and what it is called: what driving itself seldom reads.
type drawing struct {
	shape geom.Polyline
	// parts are the planned lanes that it is made of. Each has its own name and scale.
	parts                        []part
	width                        float32
	keepFromKerb, keepFromCentre Access
}

type part struct {
	name          string
	length, drawn float32 // in offsets, and along the shape
}

// Shape returns a lane's centre line.
func (n *Network) Shape(lane LaneID) geom.Polyline { return n.drawings[lane].shape }

// Width returns a lane's width.
func (n *Network) Width(lane LaneID) float32 { return n.drawings[lane].width }

// maxHalfWidth is half the width of the widest road vehicle.
const maxHalfWidth = 1.3

// HalfSweep returns how far to either side of a lane's centre line its vehicles may reach.
func (n *Network) HalfSweep(lane LaneID) float64 {
	const paint = 0.05
	return min(maxHalfWidth, geom.Mul(float64(n.Width(lane)), 0.5)-paint)
}

// LaneName returns a lane's id in the input, or that of a connector's first part.
func (n *Network) LaneName(lane LaneID) string { return n.drawings[lane].parts[0].name }

// InputPlace returns a place as the input would give it: the id of the lane or connector part
// there, and the offset along that.
func (n *Network) InputPlace(lane LaneID, offset float32) (name string, partOffset float32) {
	parts := n.drawings[lane].parts
	for len(parts) > 1 && offset > parts[0].length {
		offset, parts = offset-parts[0].length, parts[1:]
	}
	return parts[0].name, offset
}

// DistanceAt converts an offset to a distance along the lane's shape.
func (n *Network) DistanceAt(lane LaneID, offset float32) float64 {
	distance := 0.0
	for _, p := range n.drawings[lane].parts {
		distance += float64(geom.Mul(p.drawn, geom.Clamp(offset/p.length, 0, 1)))
		offset -= p.length
	}
	return distance
}

// OffsetAt converts a distance along the lane's shape to an offset.
func (n *Network) OffsetAt(lane LaneID, distance float64) float32 {
	offset, rest := float32(0), float32(distance)
	for _, p := range n.drawings[lane].parts {
		if rest < p.drawn {
			return offset + geom.Mul(p.length, max(rest, 0)/p.drawn)
		}
		offset, rest = offset+p.length, rest-p.drawn
	}
	return offset
}

// PointAt returns the point at an offset along a lane, limited to its ends, and the unit direction
// of travel there.
func (n *Network) PointAt(lane LaneID, offset float32) (geom.Vec3, geom.Vec2) {
	point, direction := n.Shape(lane).At(n.DistanceAt(lane, offset))
	// A lane drawn as a point takes its direction from those that follow it.
	for hops := 0; direction == (geom.Vec2{}) && n.Lanes[lane].NextCount > 0 && hops < 4; hops++ {
		lane = n.Lanes[lane].Next
		_, direction = n.Shape(lane).At(0)
	}
	if direction == (geom.Vec2{}) {
		direction.X = 1
	}
	return point, direction
}

// MayChange reports whether a class may change from a road's lane to the one beside it, on side -1
// for the kerb or +1 for the centre.
func (n *Network) MayChange(lane LaneID, side int, class Access) bool {
	from := &n.Lanes[lane]
	if index := int(from.Index) + side; index < 0 || index >= int(from.LaneCount) {
		return false
	}
	return n.Lanes[int(lane)+side].Allow.Admits(class)
}

// SolidLine reports whether the marking on one side of a lane tells a class to stay in it.
func (n *Network) SolidLine(lane LaneID, side int, class Access) bool {
	if side < 0 {
		return n.drawings[lane].keepFromKerb.Admits(class)
	}
	return n.drawings[lane].keepFromCentre.Admits(class)
}
