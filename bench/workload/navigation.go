package workload

import (
	"fmt"
	"image"
	"path/filepath"

	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

// FieldMap is the Moving AI map that fields are measured on.
const FieldMap = "Berlin_0_1024"

// PathMaps returns the Moving AI maps that paths are measured on.
func PathMaps() []string { return []string{"brc202d", "Aftershock", FieldMap} }

// Navigation is a Moving AI map at clearance zero, with its problems.
type Navigation struct {
	Terrain  *terrain.Terrain
	Map      *nav.Map
	Problems []movingai.Problem

	key rng.Key
}

// LoadNavigation reads NAME.map and NAME.map.scen from a folder.
func LoadNavigation(folder, name string, seed uint64) (*Navigation, error) {
	path := filepath.Join(folder, name+".map")
	grid, err := movingai.ReadMap(path)
	if err != nil {
		return nil, err
	}
	n := &Navigation{key: rng.Seed(seed).For("bites")}
	if n.Problems, err = movingai.ReadScenario(path + ".scen"); err != nil {
		return nil, err
	}
	if len(n.Problems) == 0 {
		return nil, fmt.Errorf("%s.scen holds no problems", path)
	}
	if n.Terrain, err = terrain.New(grid, terrain.DefaultConfig(1)); err != nil {
		return nil, err
	}
	n.Map, err = nav.NewMap(n.Terrain.Grid(), n.Terrain.Frame, 0)
	return n, err
}

// Target returns a cell in the map's main region: the goal of its middle problem.
func (n *Navigation) Target() image.Point { return n.Problems[len(n.Problems)/2].Goal }

// Bite carves a small disc where a shot from the start of a random problem meets a wall, and returns
// the cells that changed, for the caller to update the map with.
func (n *Navigation) Bite() ([]image.Rectangle, error) {
	const radius, attempts = 2.5, 1000
	for range attempts {
		n.key = n.key.With(1)
		problem := n.Problems[n.key.Below(len(n.Problems))]
		hit, ok := n.Terrain.Cast(n.Map.Centre(problem.Start), n.Map.Centre(problem.Goal))
		if !ok {
			continue
		}
		if cleared, err := n.Terrain.Carve(hit.Point, radius, n.key); cleared > 0 || err != nil {
			return n.Terrain.Rebuild().Cells, err
		}
	}
	return nil, fmt.Errorf("none of %d shots met a wall", attempts)
}

// MoveBite mends every bite, carves a new one, and updates the map.
func (n *Navigation) MoveBite() error {
	mended, err := n.Terrain.Restore(&terrain.State{})
	if err != nil {
		return err
	}
	n.Map.Update(mended.Cells...)
	carved, err := n.Bite()
	n.Map.Update(carved...)
	return err
}
