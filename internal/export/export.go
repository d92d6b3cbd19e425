// Package export writes a generated world to a file, in the format that its extension names.
package export

import (
	"fmt"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/aftermath/aftermath/internal/picture"
	"github.com/aftermath/aftermath/internal/staging"
	"github.com/aftermath/aftermath/world/formats/movingai"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// Format writes a world that has a solid layer.
type Format func(out io.Writer, world *gen.World) error

// FormatOf returns the format for a file's name.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return writePicture, nil
	case ".map":
		return func(out io.Writer, world *gen.World) error { return movingai.WriteMap(out, world.Solid()) }, nil
	case ".json":
		return writeJSON, nil
	}
	return nil, fmt.Errorf("cannot write %s: the name must end in .png, .map or .json", path)
}

// Save writes a world to a file, which appears whole or not at all.
func (write Format) Save(path string, world *gen.World) error {
	var batch staging.Batch
	defer batch.Discard()
	out, err := batch.Create(path)
	if err != nil {
		return err
	}
	if err := write(out, world); err != nil {
		return err
	}
	return batch.Commit()
}

func writePicture(out io.Writer, world *gen.World) error {
	const (
		usualSide, longestSide = 1920, 4096 // pixels
		largestScale           = 12
	)
	ground, err := terrain.New(world.Solid(), terrain.DefaultConfig(1))
	if err != nil {
		return err
	}
	cells := float64(max(world.Width, world.Height))
	scale := min(math.Ceil(usualSide/cells), largestScale, longestSide/cells)
	return png.Encode(out, picture.Terrain(ground, scale))
}
