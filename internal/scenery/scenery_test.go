package scenery_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/aftermath/aftermath/internal/scenery"
	"github.com/aftermath/aftermath/world/geom"
)

func TestRampIsCutWhereItChangesDeck(t *testing.T) {
	var levels []int
	var ends []float64
	for level, piece := range scenery.ByLevel(geom.Polyline{{X: 0, Z: 6}, {X: 60, Z: 0}, {X: 80, Z: 0}}) {
		levels, ends = append(levels, level), append(ends, piece[0].X, piece[len(piece)-1].X)
	}
	assert.Equal(t, []int{2, 1, 0}, levels)
	assert.InDeltaSlice(t, []float64{0, 15, 15, 45, 45, 80}, ends, 1e-9)
}

func TestPathBesideKeepsItsDistanceRoundACorner(t *testing.T) {
	moved := scenery.Beside(geom.Polyline{{}, {X: 10}, {X: 10, Y: 10}}, 2)
	for i, want := range []geom.Vec2{{Y: 2}, {X: 8, Y: 2}, {X: 8, Y: 10}} {
		assert.InDelta(t, 0, moved[i].XY().Dist(want), 1e-9)
	}
}
