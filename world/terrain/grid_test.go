package terrain_test

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/terrain"
)

func TestWindowsAgreeWithSingleCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grid := anyGrid(t)
		left, row := rapid.IntRange(-70, grid.Width()+5).Draw(t, "x"), rapid.IntRange(-1, grid.Height()).Draw(t, "y")
		cells, want := rapid.Uint64().Draw(t, "cells"), grid.Clone()
		for i := range 64 {
			require.Equal(t, grid.Solid(left+i, row), grid.Window(left, row)>>i&1 == 1)
			want.Set(left+i, row, cells>>i&1 == 1)
		}
		grid.SetWindow(left, row, cells)
		require.True(t, want.Equal(grid))
	})
}

func TestOutsideStaysSolid(t *testing.T) {
	grid := rock(t, 70, 3)
	grid.Fill(image.Rect(-100, -100, 200, 200), false)
	grid.SetWindow(60, 1, 0)
	grid.Set(-1, 1, false)
	require.Equal(t, 210, grid.CountOpen())
	require.Equal(t, []uint64{0, math.MaxUint64 &^ 0b111111}, grid.Row(1))
	for _, far := range []int{math.MinInt, -64, 70, math.MaxInt} {
		require.Equal(t, uint64(math.MaxUint64), grid.Window(far, 1)&grid.Window(1, far)&grid.Row(far)[0])
	}
}

func TestSealedLooksAtEveryEdge(t *testing.T) {
	for x, y := range cellsOf(image.Rect(0, 0, 3, 3)) {
		grid := rock(t, 3, 3)
		grid.Set(x, y, false)
		require.Equal(t, x == 1 && y == 1, grid.Sealed())
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	for _, size := range [][2]int{{0, 5}, {5, -1}, {terrain.MaxSide + 1, 1}, {math.MaxInt, math.MaxInt}} {
		_, err := terrain.NewGrid(size[0], size[1])
		require.ErrorContains(t, err, "each side must be from 1 to 16384")
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for message, spoil := range map[string]func(*terrain.Config){
		"cell size": func(c *terrain.Config) { c.Cell = 0 },
		"jitter":    func(c *terrain.Config) { c.Jitter = math.NaN() },
		"cooling":   func(c *terrain.Config) { c.Cooling = -1 },
		"speck":     func(c *terrain.Config) { c.SpeckSize = 65 },
		"position":  func(c *terrain.Config) { c.Origin.X = math.Inf(1) },
	} {
		config := terrain.DefaultConfig(1)
		spoil(&config)
		_, err := terrain.New(rock(t, 2, 2), config)
		require.ErrorContains(t, err, message)
	}
}
