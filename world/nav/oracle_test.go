package nav_test

import (
	"container/heap"
	"image"
	"math"
	"strings"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/nav"
	"github.com/aftermath/aftermath/world/rng"
	"github.com/aftermath/aftermath/world/terrain"
)

var unit = terrain.Frame{Cell: 1}

// world is a grid with a map that follows its edits.
type world struct {
	*nav.Map
	grid *terrain.Grid
}

func newWorld(t require.TestingT, grid *terrain.Grid, clearance int) world {
	m, err := nav.NewMap(grid, unit, clearance)
	require.NoError(t, err)
	return world{m, grid}
}

func emptyGrid(t require.TestingT, width, height int) *terrain.Grid {
	grid, err := terrain.NewGrid(width, height)
	require.NoError(t, err)
	return grid
}

// sketch returns a grid drawn in text, with # for rock.
func sketch(t require.TestingT, text string) *terrain.Grid {
	rows := strings.Fields(text)
	grid := emptyGrid(t, len(rows[0]), len(rows))
	for _, cell := range cellsIn(grid.Bounds()) {
		grid.Set(cell.X, cell.Y, rows[cell.Y][cell.X] == '#')
	}
	return grid
}

func (w world) fill(box image.Rectangle, solid bool) {
	w.grid.Fill(box, solid)
	w.Update(box)
}

// afresh returns a world with the same cells and no past.
func (w world) afresh(t require.TestingT) world { return newWorld(t, w.grid.Clone(), w.Clearance()) }

func (w world) field(t require.TestingT, config nav.FieldConfig) *nav.Field {
	field, err := w.NewField(config)
	require.NoError(t, err)
	return field
}

func cellsIn(box image.Rectangle) (cells []image.Point) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cells = append(cells, image.Pt(x, y))
		}
	}
	return cells
}

// dice spreads draws evenly over a map, where rapid's own favour small values.
type dice struct{ key rng.Key }

func drawDice(t *rapid.T) *dice { return &dice{rng.Seed(rapid.Uint64().Draw(t, "seed"))} }

func (d *dice) below(n int) int {
	d.key = d.key.With(1)
	return d.key.Below(n)
}

func (d *dice) cell(bounds image.Rectangle) image.Point {
	return image.Pt(d.below(bounds.Dx()), d.below(bounds.Dy()))
}

// box returns a thin wall or a small lump.
func (d *dice) box(bounds image.Rectangle) image.Rectangle {
	size := [...]image.Point{{1, 1 + d.below(40)}, {1 + d.below(40), 1}, {1 + d.below(7), 1 + d.below(7)}}[d.below(3)]
	corner := d.cell(bounds).Sub(size.Div(2))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// edit carves or builds in a few places.
func (d *dice) edit(w world) {
	for range 1 + d.below(3) {
		w.fill(d.box(w.Bounds()), d.below(2) == 0)
	}
}

// drawWorld returns a world of walls, lumps and specks, from empty to nearly impassable.
func drawWorld(t *rapid.T, side int) (world, *dice) {
	d := drawDice(t)
	grid := emptyGrid(t, 1+d.below(side), 1+d.below(side))
	clearance := rapid.SampledFrom([]int{0, 0, 0, 1, 1, 2}).Draw(t, "clearance")
	room := grid.Width() * grid.Height() / (1 + 4*clearance*clearance)
	for range room * rapid.IntRange(0, 20).Draw(t, "walls") / 1000 {
		grid.Fill(d.box(grid.Bounds()), true)
	}
	for range room * rapid.IntRange(0, 35).Draw(t, "specks") / 100 {
		cell := d.cell(grid.Bounds())
		grid.Set(cell.X, cell.Y, true)
	}
	return newWorld(t, grid, clearance), d
}

func (w world) legal(from, step image.Point) bool {
	return w.Open(from) && w.Open(from.Add(step)) && w.Open(from.Add(image.Pt(step.X, 0))) && w.Open(from.Add(image.Pt(0, step.Y)))
}

// distances is the oracle: Dijkstra's algorithm, cell by cell. Cells with no way are left out.
func (w world) distances(from image.Point, diagonal float64) map[image.Point]float64 {
	settled, steps := map[image.Point]float64{}, cellsIn(image.Rect(-1, -1, 2, 2))
	for open := (&frontier{{from, 0}}); open.Len() > 0 && w.Open(from); {
		at := heap.Pop(open).(visit)
		if _, done := settled[at.cell]; done {
			continue
		}
		settled[at.cell] = at.distance
		for _, step := range steps {
			if _, done := settled[at.cell.Add(step)]; !done && w.legal(at.cell, step) {
				heap.Push(open, visit{at.cell.Add(step), at.distance + math.Max(1, diagonal*math.Abs(float64(step.X*step.Y)))})
			}
		}
	}
	return settled
}

type visit struct {
	cell     image.Point
	distance float64
}

type frontier []visit

func (f *frontier) Len() int           { return len(*f) }
func (f *frontier) Less(i, j int) bool { return (*f)[i].distance < (*f)[j].distance }
func (f *frontier) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *frontier) Push(v any)         { *f = append(*f, v.(visit)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
