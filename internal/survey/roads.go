package survey

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/aftermath/aftermath/internal/scenery"
	"github.com/aftermath/aftermath/internal/table"
	"github.com/aftermath/aftermath/world/roads"
)

// Filter picks roads. The zero value picks all.
type Filter struct {
	Name    string // a part of the street's name or the road's id, in any letter case
	Bridges bool   // only those that pass over another road
}

// Roads lists a network's roads as CSV. The level and position are those of a road's middle.
func Roads(out io.Writer, network *roads.Network, filter Filter) error {
	buffer := bufio.NewWriter(out)
	rows := table.New(buffer, "id", "name", "level", "from", "to", "length", "lanes", "speed", "x", "y", "z")
	for i := range network.Roads {
		road := &network.Roads[i]
		if !filter.picks(network, road) {
			continue
		}
		middle, _ := network.PointAt(road.FirstLane, road.Length/2)
		rows.Text(road.Name)
		rows.Text(road.Street)
		rows.Int(int64(scenery.Level(middle.Z)))
		rows.Text(network.Junctions[road.From].Name)
		rows.Text(network.Junctions[road.To].Name)
		for _, value := range [...]float64{
			float64(road.Length), float64(road.LaneCount), float64(road.Speed), middle.X, middle.Y, middle.Z,
		} {
			rows.Float(value, 2)
		}
		rows.EndRow()
	}
	return cmp.Or(rows.Err(), buffer.Flush())
}

func (f Filter) picks(network *roads.Network, road *roads.Road) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(f.Name)) }
	return (has(road.Street) || has(road.Name)) && (!f.Bridges || passesOver(network, road))
}

func passesOver(network *roads.Network, road *roads.Road) bool {
	const stride = 2 // m, which is less than the width of a lane beneath
	for offset := float32(0); offset <= road.Length; offset += stride {
		point, _ := network.PointAt(road.FirstLane, offset)
		beneath := func(level roads.Level) bool { return level.Z <= point.Z-roads.Headroom }
		if slices.ContainsFunc(network.Levels(point.XY(), 0), beneath) {
			return true
		}
	}
	return false
}
