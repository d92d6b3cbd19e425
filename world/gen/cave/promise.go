package cave

import (
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// What the default recipe promises at the default size.
const (
	usualMinOpen, usualMaxOpen     = 0.45, 0.57
	usualMinMasses, usualMaxMasses = 15, 30
)

// promise makes a check of the rock a pass.
func promise(check func(rock *terrain.Grid) error) gen.Promise {
	return func(w *gen.World) error {
		layer, err := w.Layer(gen.SolidLayer)
		if err != nil {
			return err
		}
		return check(layer.Cells)
	}
}

// usual reports whether a cave has the default size and recipe, however many attempts it may take.
func (r Recipe) usual(rock *terrain.Grid) bool {
	usual := DefaultConfig()
	usual.Attempts = r.Attempts
	return Config{rock.Width(), rock.Height(), r} == usual
}

func (r Recipe) openFraction(rock *terrain.Grid) error {
	least, most := r.MinOpen, r.MaxOpen
	if r.usual(rock) {
		least, most = usualMinOpen, usualMaxOpen
	}
	if open := float64(rock.CountOpen()) / float64(rock.Width()*rock.Height()); open < least || open > most {
		return gen.Missed("%.1f%% of the cave is open, not %.4g to %.4g%%", 100*open, 100*least, 100*most)
	}
	return nil
}

func (r Recipe) rockMasses(rock *terrain.Grid) error {
	if !r.usual(rock) {
		return nil
	}
	if masses := len(gen.FindRegions(rock, true)); masses < usualMinMasses || masses > usualMaxMasses {
		return gen.Missed("the cave has %d masses of rock, not %d to %d", masses, usualMinMasses, usualMaxMasses)
	}
	return nil
}

func oneRegion(rock *terrain.Grid) error {
	if regions := len(gen.FindRegions(rock, false)); regions != 1 {
		return gen.Missed("the cave has %d open regions, not one", regions)
	}
	return nil
}

func sealedRim(rock *terrain.Grid) error {
	if !rock.Sealed() {
		return gen.Missed("the rim has an opening")
	}
	return nil
}
