package main

import (
	"bufio"
	"fmt"
	"os"

	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/terrain"
)

type pathCommand struct {
	Map       string `arg:"" help:"A Moving AI .map file."`
	Scen      string `arg:"" help:"A Moving AI .scen file of problems on that map."`
	Clearance int    `placeholder:"N" help:"Cells to keep between the path and any wall."`
}

func (*pathCommand) Help() string {
	return `It prints the length of each shortest path, in cells, or -1 where there is none. Paths go in 8 directions and cut no corners.

Example:

	sim path brc202d.map brc202d.map.scen`
}

func (c *pathCommand) Run() error {
	grid, err := movingai.ReadMap(c.Map)
	if err != nil {
		return err
	}
	problems, err := c.problemsOn(grid)
	if err != nil {
		return err
	}
	m, err := nav.NewMap(grid, terrain.Frame{Cell: 1}, c.Clearance)
	if err != nil {
		return err
	}
	finder, out := m.NewFinder(), bufio.NewWriter(os.Stdout)
	for _, problem := range problems {
		if path := finder.Find(problem.Start, problem.Goal, 0); path.Outcome == nav.Found {
			fmt.Fprintf(out, "%.8f\n", path.Length)
		} else {
			fmt.Fprintln(out, -1)
		}
	}
	return out.Flush()
}

// problemsOn reads the problems, and refuses any that is for another map.
func (c *pathCommand) problemsOn(grid *terrain.Grid) ([]movingai.Problem, error) {
	problems, err := movingai.ReadScenario(c.Scen)
	for _, problem := range problems {
		if problem.Width != grid.Width() || problem.Height != grid.Height() {
			return nil, input.Errorf(c.Scen, problem.Line, "the problem is for a map of %d×%d cells, but %s has %d×%d",
				problem.Width, problem.Height, c.Map, grid.Width(), grid.Height())
		}
	}
	return problems, err
}
