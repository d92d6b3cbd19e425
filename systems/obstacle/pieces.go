package obstacle

import (
	"iter"
	"math"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/roads"
)

const (
	// usualRadius is that of the largest body, in metres, that need look only in the cell of its centre.
	usualRadius = 1
	// verge is the metres beside a lane's sweep within which a body is still noted.
	verge = 1.5
	// tileCells is the cells along each side of a tile.
	tileCells = 16
)

// piece is a straight part of a lane.
type piece struct {
	geom.Segment
	direction         geom.Vec2
	length, halfSweep float64
	z, slope          float64
	start, scale      float64 // the offset of A, and offsets to the metre
	lane              roads.LaneID
	visit             uint64 // the last query that met it
}

// offset converts metres from A to an offset on the lane.
func (p *piece) offset(along float64) float32 { return float32(geom.MulAdd(along, p.scale, p.start)) }

func (p *piece) level(along, z float64) bool {
	return math.Abs(geom.MulAdd(along, p.slope, p.z)-z) < roads.Headroom
}

// tile lists the pieces that pass near each of its cells.
type tile [tileCells * tileCells][]*piece

// pieceIndex finds the pieces near a point. The network's own index has whole lanes in cells of 25 m or
// more, which is too coarse to ask for each of a crowd in every tick. This one has cells of about a lane's
// width, in tiles that are made when something first comes to them.
type pieceIndex struct {
	network       *roads.Network
	bounds        geom.Rect
	cell, perCell float64 // m, and its inverse
	columns       int     // of tiles
	tiles         []*tile
	visit         uint64
}

func newPieceIndex(network *roads.Network) pieceIndex {
	const smallestCell, beyondLanes = 4, 5 // m
	x := pieceIndex{network: network, bounds: network.Bounds.Grow(beyondLanes)}
	// A map that is nearly all empty gets larger cells, so that it has no more tiles than this.
	const mostTiles = 1 << 20
	size := x.bounds.Size()
	x.cell = max(smallestCell, max(geom.Sqrt(size.X*size.Y/mostTiles), size.X/mostTiles, size.Y/mostTiles)/tileCells)
	x.perCell = 1 / x.cell
	return x
}

// cellAt returns the column and row of the cell nearest to a point.
func (x *pieceIndex) cellAt(at geom.Vec2) (column, row uint) {
	low, high := x.bounds.Min, x.bounds.Max
	return uint((geom.Clamp(at.X, low.X, high.X) - low.X) * x.perCell), uint((geom.Clamp(at.Y, low.Y, high.Y) - low.Y) * x.perCell)
}

// cells yields the pieces of each cell that an area reaches, unless it has none.
func (x *pieceIndex) cells(area geom.Rect) iter.Seq[[]*piece] {
	return func(yield func([]*piece) bool) {
		if !area.Overlaps(x.bounds) {
			return
		}
		left, bottom := x.cellAt(area.Min)
		right, top := x.cellAt(area.Max)
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				if cell := x.tileAt(column/tileCells, row/tileCells)[row%tileCells*tileCells+column%tileCells]; len(cell) > 0 && !yield(cell) {
					return
				}
			}
		}
	}
}

func (x *pieceIndex) tileAt(column, row uint) *tile {
	if x.tiles == nil {
		right, top := x.cellAt(x.bounds.Max)
		x.columns = int(right/tileCells + 1)
		x.tiles = make([]*tile, x.columns*int(top/tileCells+1))
	}
	t := &x.tiles[int(row)*x.columns+int(column)]
	if *t == nil {
		*t = x.newTile(x.bounds.Min.Add(geom.Vec2{X: float64(column), Y: float64(row)}.Scale(geom.Mul(x.cell, tileCells))))
	}
	return *t
}

func (x *pieceIndex) newTile(corner geom.Vec2) *tile {
	const margin = usualRadius + verge
	t, side := new(tile), geom.Mul(x.cell, tileCells)
	area := geom.Rect{Min: corner, Max: corner.Add(geom.Vec2{X: side, Y: side})}.Grow(2 * margin)
	for _, lane := range x.network.AppendNear(nil, area) {
		for p := range piecesOf(x.network, lane) {
			if !p.Bounds().Overlaps(area) {
				continue
			}
			reach := geom.BoxAround(p.Segment, p.halfSweep+margin)
			reach.HalfLength += usualRadius
			for i := range t {
				centre := corner.Add(geom.Vec2{X: float64(i%tileCells) + 0.5, Y: float64(i/tileCells) + 0.5}.Scale(x.cell))
				if half := geom.Mul(x.cell, 0.5); reach.Overlaps(geom.Box{Centre: centre, Axis: geom.Vec2{X: 1}, HalfLength: half, HalfWidth: half}) {
					t[i] = append(t[i], p)
				}
			}
		}
	}
	return t
}

// piecesOf yields the pieces of a lane, unless it is a footway.
func piecesOf(network *roads.Network, lane roads.LaneID) iter.Seq[*piece] {
	return func(yield func(*piece) bool) {
		if !network.Lanes[lane].Allow.Admits(roads.Everyone &^ (roads.Pedestrian | roads.Ignoring)) {
			return
		}
		shape, distance, start := network.Shape(lane), 0.0, 0.0
		for i := range len(shape) - 1 {
			segment := shape.Segment(i)
			length := segment.A.Dist(segment.B)
			if length == 0 {
				continue
			}
			distance += length
			end := float64(network.OffsetAt(lane, distance))
			if !yield(&piece{
				Segment: segment, direction: segment.B.Sub(segment.A).Unit(), length: length, halfSweep: network.HalfSweep(lane),
				z: shape[i].Z, slope: (shape[i+1].Z - shape[i].Z) / length, start: start, scale: (end - start) / length, lane: lane,
			}) {
				return
			}
			start = end
		}
	}
}
