package export

import (
	"encoding/json"
	"io"

	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/terrain"
)

// document is a world as JSON. Positions are in cells, with y down, and no list is null.
type document struct {
	Width    int       `json:"width"`
	Height   int       `json:"height"`
	Layers   []layer   `json:"layers"`
	Regions  []region  `json:"regions"`
	Graph    []link    `json:"graph"`
	Markers  []marker  `json:"markers"`
	Contours []contour `json:"contours"`
}

type layer struct {
	Name       string   `json:"name"`
	Coarseness int      `json:"coarseness"`
	Rows       []string `json:"rows"`
}

type region struct {
	Kind string     `json:"kind"`
	Size int        `json:"size"`
	Runs [][3]int16 `json:"runs"` // x, y and length
}

type link struct {
	From gen.RegionID `json:"from"`
	To   gen.RegionID `json:"to"`
	Door *[2]int      `json:"door"`
}

type marker struct {
	Type     string     `json:"type"`
	Tags     []string   `json:"tags"`
	Position [2]float64 `json:"position"`
}

type contour struct {
	Chunk     terrain.ChunkID `json:"chunk"`
	Closed    bool            `json:"closed"`
	Points    [][2]int16      `json:"points"`
	Perimeter []int           `json:"perimeter"`       // the points at which a segment of the map's edge begins
	Before    *[2]int16       `json:"before,omitzero"` // the ghost vertices of an open chain
	After     *[2]int16       `json:"after,omitzero"`
}

func writeJSON(out io.Writer, world *gen.World) error {
	ground, err := terrain.New(world.Solid(), terrain.DefaultConfig(1))
	if err != nil {
		return err
	}
	d := document{
		Width: world.Width, Height: world.Height, Layers: each(world.Layers, layerOf), Regions: each(world.Regions, regionOf),
		Graph: each(world.Graph, linkOf), Markers: each(world.Markers, markerOf), Contours: []contour{},
	}
	for id := range ground.Chunks() {
		for c := range ground.Contours(id) {
			d.Contours = append(d.Contours, contourOf(id, c))
		}
	}
	return json.NewEncoder(out).Encode(d)
}

func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}

func layerOf(l *gen.Layer) layer {
	rows := make([]string, l.Cells.Height())
	for y := range rows {
		rows[y] = l.Cells.RowText(y)
	}
	return layer{l.Name, l.Coarseness, rows}
}

func regionOf(r gen.Region) region {
	return region{r.Kind, r.Size, each(r.Runs, func(run terrain.Run) [3]int16 { return [3]int16{run.X, run.Y, run.Length} })}
}

func linkOf(l gen.Link) link {
	if l.Door == nil {
		return link{l.From, l.To, nil}
	}
	return link{l.From, l.To, &[2]int{l.Door.X, l.Door.Y}}
}

func markerOf(m gen.Marker) marker {
	return marker{m.Type, append([]string{}, m.Tags...), [2]float64{m.Position.X, m.Position.Y}}
}

func contourOf(id terrain.ChunkID, c terrain.Contour) contour {
	pair := func(c terrain.Corner) [2]int16 { return [2]int16{c.X, c.Y} }
	result := contour{Chunk: id, Closed: c.Closed, Perimeter: []int{}}
	for i, vertex := range c.Vertices {
		if result.Points = append(result.Points, pair(vertex.Corner)); vertex.Perimeter {
			result.Perimeter = append(result.Perimeter, i)
		}
	}
	if !c.Closed {
		result.Before, result.After = new(pair(c.Before)), new(pair(c.After))
	}
	return result
}
