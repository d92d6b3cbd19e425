package components

import "github.com/aftermath/aftermath/world/terrain"

// Chunk is a square of the terrain. Its contours and fill runs are a cache of the cells, and are read
// from the terrain by its ID.
type Chunk struct {
	ID terrain.ChunkID
	// Rebuilds counts those since the first build. A rollback takes it back, so a cache of drawings
	// should go by the terrain's own revisions.
	Rebuilds int32
}
