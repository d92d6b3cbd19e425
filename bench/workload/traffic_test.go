package workload_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/formats/sumo"
)

func TestSUMOGetsTheSameDemand(t *testing.T) {
	work := workload.Sizes()[0]
	grid, err := work.Network()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "grid.rou.xml")
	require.NoError(t, work.WriteRoutes(path, grid, 1))

	imported, notes, err := sumo.LoadDemand(grid, []string{path}, 0)
	require.NoError(t, err)
	assert.Empty(t, notes)
	assert.Len(t, imported.Flows, work.Vehicles)
	assert.Equal(t, work.Demand(grid, 1).Flows, imported.Flows)
	assert.NotEqual(t, work.Demand(grid, 2).Flows, imported.Flows)
}
