package terrain_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/terrain"
)

func pointOf(c terrain.Corner) geom.Vec2 { return at(float64(c.X), float64(c.Y)) }

// area is positive for a loop that runs clockwise with y down.
func area(loop terrain.Contour) (sum float64) {
	for from, to := range loop.Segments() {
		sum += pointOf(from.Corner).Cross(pointOf(to)) / 2
	}
	return sum
}

// rockOnRight reports whether a step of one cell has rock on its right and open ground on its left.
func rockOnRight(grid *terrain.Grid, from, to geom.Vec2) bool {
	middle, right := from.Add(to).Scale(0.5), to.Sub(from).Left().Scale(0.5) // y is down
	a, b := terrain.Frame{Cell: 1}.CellAt(middle.Add(right)), terrain.Frame{Cell: 1}.CellAt(middle.Sub(right))
	return from.Dist(to) == 1 && grid.Solid(a.X, a.Y) && !grid.Solid(b.X, b.Y)
}

func TestRockRunsClockwiseAndDiagonalNeighboursStayApart(t *testing.T) {
	var areas []float64
	for _, loop := range allContours(terrainOf(t, drawn(t, "......", ".@....", "..@@@.", "..@@@.", "......"))) {
		require.True(t, loop.Closed)
		require.Len(t, loop.Vertices, 4)
		for _, vertex := range loop.Vertices {
			require.Equal(t, area(loop) < 0, vertex.Perimeter)
		}
		areas = append(areas, area(loop))
	}
	require.ElementsMatch(t, []float64{1, 6, -30}, areas)
}

func TestStairsAreStraightenedAndNotchesKept(t *testing.T) {
	stairs := gridWhere(t, 30, 30, func(x, y int) bool { return x < 1 || y > 28 || x >= y })
	require.Len(t, allContours(terrainOf(t, stairs))[0].Vertices, 4, "a triangle with one blunt tip")

	notched := gridWhere(t, 30, 30, func(x, y int) bool { return y >= 20 && (x != 15 || y != 20) })
	require.True(t, slices.ContainsFunc(allContours(terrainOf(t, notched))[0].Vertices, func(v terrain.Vertex) bool { return v.Y == 21 }))
}

func TestChainsJoinExactlyAcrossChunks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, anyGrid(t))
		// At a saddle two contours share a corner, and both turn right.
		starts, ends := map[terrain.Corner][]geom.Vec2{}, map[terrain.Corner][]geom.Vec2{}
		for _, chain := range allContours(ground) {
			if chain.Closed {
				require.GreaterOrEqual(t, len(chain.Vertices), 3)
				continue
			}
			first, last := chain.Vertices[0].Corner, chain.Vertices[len(chain.Vertices)-1].Corner
			require.True(t, rockOnRight(ground.Grid(), pointOf(chain.Before), pointOf(first)))
			require.True(t, rockOnRight(ground.Grid(), pointOf(last), pointOf(chain.After)))
			starts[first] = append(starts[first], pointOf(first).Sub(pointOf(chain.Before)))
			ends[last] = append(ends[last], pointOf(chain.After).Sub(pointOf(last)))
		}
		require.Len(t, ends, len(starts))
		for corner, arrivals := range starts {
			require.Len(t, ends[corner], len(arrivals), "at %v", corner)
			for _, arriving := range arrivals {
				require.True(t, slices.ContainsFunc(ends[corner], func(leaving geom.Vec2) bool {
					return len(arrivals) == 1 && leaving.Dot(arriving) >= 0 || leaving == arriving.Left()
				}), "at %v", corner)
			}
		}
	})
}

func distanceToAny(segments []geom.Segment, p geom.Vec2) float64 {
	least := math.Inf(1)
	for _, segment := range segments {
		least = min(least, segment.At(segment.Nearest(p)).Dist(p))
	}
	return least
}

// segmentsOf returns a chunk's segments, and the length of those that are marked as perimeter.
func segmentsOf(ground *terrain.Terrain, id terrain.ChunkID) (segments []geom.Segment, perimeter float64) {
	for contour := range ground.Contours(id) {
		for from, to := range contour.Segments() {
			segments = append(segments, geom.Segment{A: pointOf(from.Corner), B: pointOf(to)})
			if from.Perimeter {
				perimeter += pointOf(from.Corner).Dist(pointOf(to))
			}
		}
	}
	return segments, perimeter
}

func TestContoursKeepToTheCellsEdges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ground := terrainOf(t, anyGrid(t))
		grid, id := ground.Grid(), terrain.ChunkID(rapid.IntRange(0, ground.ChunkCount()-1).Draw(t, "chunk"))
		segments, marked := segmentsOf(ground, id)
		perimeter := 0.0
		for x, y := range cellsOf(ground.ChunkCells(id)) {
			for _, next := range []image.Point{{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}} {
				if grid.Solid(x, y) || !grid.Solid(next.X, next.Y) {
					continue
				}
				middle := ground.Centre(next).Add(ground.Centre(image.Pt(x, y))).Scale(0.5)
				require.LessOrEqual(t, distanceToAny(segments, middle), terrain.Tolerance)
				if !grid.Contains(next.X, next.Y) {
					perimeter++
				}
			}
		}
		require.Equal(t, perimeter, marked)
	})
}
