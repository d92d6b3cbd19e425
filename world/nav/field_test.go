package nav_test

import (
	"image"
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/nav"
)

var everywhere = math.Inf(1)

func drawConfig(t *rapid.T) nav.FieldConfig {
	return nav.FieldConfig{
		Block:     rapid.SampledFrom([]int{3, 1, 2, 3, 4, 5, nav.MaxBlock}).Draw(t, "block"),
		Lookahead: rapid.IntRange(0, 12).Draw(t, "lookahead"),
		Sight:     rapid.SampledFrom([]int{0, 10, 48}).Draw(t, "sight"),
	}
}

// reading is all that a field says about a cell.
type reading struct {
	cell, aim image.Point
	advice    nav.Advice
	distance  float64
	reached   bool
}

func read(w world, field *nav.Field) (readings []reading) {
	for _, cell := range cellsIn(w.Bounds()) {
		r := reading{cell: cell}
		r.aim, r.advice = field.GuideCell(cell)
		r.distance, r.reached = field.Distance(w.Centre(cell))
		readings = append(readings, r)
	}
	return readings
}

func requireSame(t require.TestingT, want, got []reading) {
	for i := range want {
		if want[i] != got[i] {
			require.Equal(t, want[i], got[i])
		}
	}
}

func TestRepairedFieldEqualsFresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 110)
		config := drawConfig(t)
		field, target := w.field(t, config), w.Centre(d.cell(w.Bounds()))
		reach := rapid.SampledFrom([]float64{everywhere, 60, 15, 0}).Draw(t, "reach")
		for range 6 {
			field.Update(target, reach)
			other := w.afresh(t)
			fresh := other.field(t, config)
			fresh.Update(target, reach)
			requireSame(t, read(other, fresh), read(w, field))
			d.edit(w)
			if d.below(5) == 0 {
				target = target.Add(geom.Vec2{X: float64(d.below(5) - 2), Y: 1})
			}
		}
	})
}

func TestFullResolutionFieldIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const reach = 40.001 // no way is exactly this long
		w, d := drawWorld(t, 70)
		field, target := w.field(t, nav.FieldConfig{Block: 1}), d.cell(w.Bounds())
		field.Update(w.Centre(target), reach)
		d.edit(w)
		field.Update(w.Centre(target), reach)
		goal, _ := w.Snap(target)
		want := w.distances(goal, 99.0/70)
		for _, got := range read(w, field) {
			if distance, connected := want[got.cell]; w.Open(got.cell) {
				require.Equal(t, connected && distance < reach, got.reached)
				require.True(t, !got.reached || math.Abs(distance-got.distance) < 1e-9, "%v, want %v", got, distance)
			}
		}
	})
}

// A field reaches exactly the cells that a body can come from, and never aims across a blocked one.
func TestFieldFindsEveryPassageAndNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 70)
		field, target := w.field(t, drawConfig(t)), d.cell(w.Bounds())
		field.Update(w.Centre(target), everywhere)
		goal, _ := w.Snap(target)
		want := w.distances(goal, math.Sqrt2)
		for _, got := range read(w, field) {
			require.Equal(t, got.reached, got.advice != nav.Beyond)
			require.True(t, !got.reached || w.grid.Visible(w.Centre(got.cell), w.Centre(got.aim)), "%+v", got)
			if _, connected := want[got.cell]; w.Open(got.cell) {
				require.Equal(t, connected, got.reached, "%+v", got)
				require.True(t, !connected || w.Clear(got.cell, got.aim), "%+v", got)
			}
		}
	})
}

// follow moves a point in short steps as a field advises, and returns how far it went to the goal.
// It gives up at a limit.
func follow(field *nav.Field, at geom.Vec2, limit float64) (travelled float64, end geom.Vec2) {
	const step = 0.2
	for ; travelled < limit; travelled += step {
		aim, advice := field.Guide(at)
		if advice == nav.InSight && aim.Dist(at) < 0.5 {
			break
		}
		at = at.Add(aim.Sub(at).Unit().Scale(step))
	}
	return travelled, at
}

func TestFollowersArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w, d := drawWorld(t, 60)
		field := w.field(t, drawConfig(t))
		goal, _ := w.Snap(d.cell(w.Bounds()))
		field.Update(w.Centre(goal), everywhere)
		shortest := w.distances(goal, math.Sqrt2)
		for range 50 {
			start := d.cell(w.Bounds())
			if length, connected := shortest[start]; connected {
				_, end := follow(field, w.Centre(start), 2*length+4*nav.MaxBlock)
				require.Equal(t, goal, w.CellAt(end), "from %v", start)
			}
		}
	})
}

func TestHeadingsAreSmooth(t *testing.T) {
	w := newWorld(t, emptyGrid(t, 200, 200), 1)
	field, target := w.field(t, nav.DefaultFieldConfig()), w.Centre(image.Pt(100, 100))
	field.Update(target, everywhere)
	for _, got := range read(w, field) {
		if at := w.Centre(got.cell); w.Open(got.cell) && at != target {
			require.Greater(t, w.Centre(got.aim).Sub(at).Unit().Dot(target.Sub(at).Unit()), math.Cos(4*math.Pi/180), "%+v", got)
		}
	}
}

// split returns a world with a one-cell wall down its middle, and a point on either side.
func split(t *testing.T, side, clearance int) (w world, left, right geom.Vec2) {
	w = newWorld(t, emptyGrid(t, side, side), clearance)
	w.fill(image.Rect(side/2, 0, side/2+1, side), true)
	return w, w.Centre(image.Pt(side/4, side/2)), w.Centre(image.Pt(3*side/4, side/2))
}

func TestBreachMustFitTheBody(t *testing.T) {
	for clearance := range 4 {
		for top := 20; top < 23; top++ { // every alignment with the blocks
			w, left, right := split(t, 62, clearance)
			field := w.field(t, nav.DefaultFieldConfig())
			for width := range 2*clearance + 2 {
				w.fill(image.Rect(31, top, 32, top+width), false)
				field.Update(right, everywhere)
				_, advice := field.Guide(left)
				assert.Equal(t, width > 2*clearance, advice != nav.Beyond, "clearance %d, gap of %d", clearance, width)
			}
		}
	}
}

func TestBodyAgainstAWallKeepsToItsSide(t *testing.T) {
	w, left, right := split(t, 62, 1)
	field, pressed := w.field(t, nav.DefaultFieldConfig()), w.Centre(image.Pt(30, 10))
	field.Update(right, everywhere)
	_, advice := field.Guide(pressed)
	assert.Equal(t, nav.Beyond, advice)
	field.Update(left, everywhere)
	_, advice = field.Guide(pressed)
	assert.Equal(t, nav.InSight, advice)
}

func TestWorkIsBounded(t *testing.T) {
	w := newWorld(t, emptyGrid(t, 600, 600), 0)
	field, target := w.field(t, nav.DefaultFieldConfig()), geom.Vec2{X: 301, Y: 301}
	assert.LessOrEqual(t, field.Update(target, 30), 21*21, "a reach of 10 blocks")
	whole := field.Update(target, everywhere)
	assert.GreaterOrEqual(t, whole, 200*200)
	assert.Zero(t, field.Update(target, everywhere), "nothing changed")

	for _, solid := range []bool{true, false} {
		w.fill(image.Rect(100, 200, 104, 204), solid)
		assert.Less(t, field.Update(target, everywhere), whole/100, "a small edit")
	}

	w.fill(image.Rect(290, 290, 310, 310), true)
	w.fill(image.Rect(297, 297, 306, 306), false)
	assert.LessOrEqual(t, field.Update(target.Add(geom.Vec2{X: 3}), everywhere), 9, "a target that is walled in")
}

func TestFieldOutlastsManyEdits(t *testing.T) {
	w, left, _ := split(t, 40, 0)
	field := w.field(t, nav.DefaultFieldConfig())
	field.Update(left, everywhere)
	read(w, field)
	w.fill(image.Rect(20, 35, 21, 36), false)
	for i := range 1000 {
		w.fill(image.Rect(1, 1, 2, 2), i%2 == 0)
	}
	field.Update(left, everywhere)
	fresh := w.field(t, nav.DefaultFieldConfig())
	fresh.Update(left, everywhere)
	requireSame(t, read(w, fresh), read(w, field))
}

func TestFieldWithNothingToLeadTo(t *testing.T) {
	w, left, _ := split(t, 40, 0)
	field := w.field(t, nav.DefaultFieldConfig())
	for name, update := range map[string]func(){
		"NaN target":     func() { field.Update(geom.Vec2{X: math.NaN()}, everywhere) },
		"NaN reach":      func() { field.Update(left, math.NaN()) },
		"negative reach": func() { field.Update(left, -1) },
	} {
		field.Update(left, everywhere)
		_, advice := field.Guide(left)
		require.Equal(t, nav.InSight, advice)
		update()
		_, advice = field.Guide(left)
		assert.Equal(t, nav.Beyond, advice, name)
	}
	field.Update(left, everywhere)
	for _, p := range []geom.Vec2{{X: math.NaN()}, {X: -1}, {Y: 1e300}} {
		_, advice := field.Guide(p)
		_, reached := field.Distance(p)
		assert.Equal(t, nav.Beyond, advice)
		assert.False(t, reached)
	}
}

func TestFieldConfigIsChecked(t *testing.T) {
	w, _, _ := split(t, 8, 0)
	for _, config := range []nav.FieldConfig{{}, {Block: 9}, {Block: 3, Lookahead: -1}, {Block: 3, Sight: 1 << 20}} {
		_, err := w.NewField(config)
		assert.ErrorContains(t, err, "must be from", "%+v", config)
	}
}

func TestGoroutinesShareAField(t *testing.T) {
	w, left, _ := split(t, 90, 1)
	w.fill(image.Rect(45, 10, 46, 15), false)
	shared, alone := w.field(t, nav.DefaultFieldConfig()), w.field(t, nav.DefaultFieldConfig())
	shared.Update(left, everywhere)
	alone.Update(left, everywhere)
	var readers sync.WaitGroup
	var results [4][]reading
	for i := range results {
		readers.Go(func() { results[i] = read(w, shared) })
	}
	readers.Wait()
	for _, got := range results {
		requireSame(t, read(w, alone), got)
	}
}

func TestSteadyFieldAllocatesNothing(t *testing.T) {
	w, left, right := split(t, 90, 1)
	field := w.field(t, nav.DefaultFieldConfig())
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for i, target := range [...]geom.Vec2{left, left, left, right} {
			w.fill(image.Rect(45, 10, 46, 15), i%2 == 0)
			field.Update(target, everywhere)
			field.Guide(right)
		}
	}))
}
