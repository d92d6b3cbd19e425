package movingai

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/world/terrain"
)

// ReadMap reads a .map file. Ground (. and G) and swamp or beach (S) are open; walls (@ and O), trees (T)
// and water (W) are solid.
func ReadMap(path string) (*terrain.Grid, error) { return parseFile(path, parseMap) }

func parseMap(l *lines) (*terrain.Grid, error) {
	width, height, err := parseHeader(l)
	if err != nil {
		return nil, err
	}
	grid, err := terrain.NewGrid(width, height)
	if err != nil {
		return nil, l.errorf("%w", err)
	}
	for y := range height {
		if !l.next() {
			return nil, l.errorf("the map is cut short: it has %d of its %d rows", y, height)
		}
		if err := parseRow(l, grid.Row(y), width); err != nil {
			return nil, err
		}
	}
	if l.next() {
		return nil, l.errorf("the map has more rows than its height of %d", height)
	}
	return grid, nil
}

// parseHeader reads up to the line that says "map".
func parseHeader(l *lines) (width, height int, err error) {
	for l.next() {
		words := strings.Fields(strings.ToLower(l.text))
		switch key, value := words[0], strings.Join(words[1:], " "); {
		case key == "type" && len(words) <= 2:
		case key == "width":
			width, err = parseSide(l, key, value)
		case key == "height":
			height, err = parseSide(l, key, value)
		case key != "map" || value != "":
			err = l.errorf("expected type, height, width or map, as in the header of a Moving AI map, not %.30q", l.text)
		case width == 0 || height == 0:
			err = l.errorf("the header must give both the height and the width")
		default:
			return width, height, nil
		}
		if err != nil {
			return 0, 0, err
		}
	}
	return 0, 0, l.errorf(`the file ends before the line "map" that closes its header`)
}

func parseSide(l *lines, key, value string) (int, error) {
	side, err := strconv.Atoi(value)
	if err != nil || side < 1 || side > terrain.MaxSide {
		return 0, l.errorf("the %s must be a whole number from 1 to %d, not %.30q", key, terrain.MaxSide, value)
	}
	return side, nil
}

// parseRow sets the solid cells of an open row.
func parseRow(l *lines, row []uint64, width int) error {
	for x, symbol := range l.text {
		switch symbol {
		case '.', 'G', 'S':
		case '@', 'O', 'T', 'W':
			if x < width {
				row[x/64] |= 1 << (x % 64)
			}
		default:
			return l.errorf("column %d holds %q, which is none of . G S @ O T W", x+1, symbol)
		}
	}
	if len(l.text) != width {
		return l.errorf("the row has %d cells, but the width is %d", len(l.text), width)
	}
	return nil
}

// WriteMap writes a grid as a .map file, with . for open cells and @ for solid ones.
func WriteMap(out io.Writer, grid *terrain.Grid) error {
	buffer := bufio.NewWriter(out)
	fmt.Fprintf(buffer, "type octile\nheight %d\nwidth %d\nmap\n", grid.Height(), grid.Width())
	for y := range grid.Height() {
		fmt.Fprintln(buffer, grid.RowText(y))
	}
	return buffer.Flush()
}
