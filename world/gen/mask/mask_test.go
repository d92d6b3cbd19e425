package mask_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/mask"
)

const layer = gen.SolidLayer

// apply runs a pass on a world whose layer is drawn as text, and returns the layer afterwards.
func apply(t *testing.T, pass gen.Pass, request gen.Request, coarseness int, rows []string) (result []string) {
	draw := gen.PassFunc(func(c *gen.Context) error {
		drawn, err := c.AddLayer(layer, coarseness)
		for y, row := range rows {
			for x, symbol := range row {
				drawn.Cells.Set(x, y, symbol == '@')
			}
		}
		return err
	})
	world, err := (&gen.Pipeline{Steps: []gen.Step{{Name: "draw", Pass: draw}, {Name: "pass", Pass: pass}}}).Run(t.Context(), request)
	require.NoError(t, err)
	for y := range request.Height {
		result = append(result, world.Solid().RowText(y))
	}
	return result
}

func TestUpscaleRepeatsCellsUpToTheEdge(t *testing.T) {
	got := apply(t, mask.Upscale{From: layer, To: layer}, gen.Request{Width: 5, Height: 3}, 2, []string{"@.@", ".@."})
	require.Equal(t, []string{"@@..@", "@@..@", "..@@."}, got)
}

func TestPassesOnADrawing(t *testing.T) {
	pockets := []string{"@@@@@@@@@@@@@", "@.@@....@@@.@", "@@@@....@@@@@", "@@@@@@@@@@@@@"}
	for name, c := range map[string]struct {
		pass          gen.Pass
		before, after []string
	}{
		"seal": {mask.Seal{Layer: layer, Margin: 1}, []string{"...", "...", "..."}, []string{"@@@", "@.@", "@@@"}},
		"small islands go, but not from the edge": {
			mask.RemoveIslands{Layer: layer, Under: 3},
			[]string{"@.......", ".@@.@@@.", "........"}, []string{"@.......", "....@@@.", "........"},
		},
		"a corner does not join regions": {mask.KeepLargest{Layer: layer}, []string{".@@", "@.."}, []string{"@@@", "@.."}},
		"no tunnel is needed":            {mask.Tunnel{Layer: layer, Until: 8.0 / 52, Width: 1, Margin: 1}, pockets, pockets},
		"the nearest pocket is enough": {
			mask.Tunnel{Layer: layer, Until: 8.5 / 52, Width: 1, Margin: 1},
			pockets, []string{"@@@@@@@@@@@@@", "@.......@@@.@", "@@@@....@@@@@", "@@@@@@@@@@@@@"},
		},
		"wide tunnels spare the margin": {
			mask.Tunnel{Layer: layer, Until: 1, Width: 3, Margin: 1},
			pockets, []string{"@@@@@@@@@@@@@", "@...........@", "@...........@", "@@@@@@@@@@@@@"},
		},
	} {
		require.Equal(t, c.after, apply(t, c.pass, gen.Request{Width: len(c.before[0]), Height: len(c.before)}, 1, c.before), name)
	}
}

func TestNoiseHasItsShareOfRock(t *testing.T) {
	pipeline := gen.Pipeline{Steps: []gen.Step{{Name: "noise", Pass: mask.Noise{Layer: layer, Coarseness: 1, Rock: 0.3, Margin: 2}}}}
	world, err := pipeline.Run(t.Context(), gen.Request{Width: 204, Height: 204})
	require.NoError(t, err)
	require.InDelta(t, 0.7, float64(world.Solid().CountOpen())/(200*200), 0.01)
	require.True(t, world.Solid().Sealed())
}
