package movingai_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/movingai"
)

const header = "type octile\nheight 2\nwidth 4\nmap\n"

func file(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAMapIsReadHoweverItWasSaved(t *testing.T) {
	const clean = header + ".@GO\nTSW.\n"
	for name, content := range map[string]string{
		"clean":           clean,
		"Windows":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", " \n\n"),
		"no last newline": strings.TrimSpace(clean),
		"width first":     "Width 4\nHeight\t2\nmap\n.@GO\nTSW.\n",
	} {
		grid, err := movingai.ReadMap(file(t, content))
		require.NoError(t, err, name)
		var written strings.Builder
		require.NoError(t, movingai.WriteMap(&written, grid))
		require.Equal(t, header+".@.@\n@.@.\n", written.String(), name)
	}
}

func TestABadMapNamesItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                `: the file ends before the line "map"`,
		"<net>":                           ":1: expected type, height, width or map",
		"height 2\nmap\n":                 ":2: the header must give both",
		"height 2\nwidth 16385\nmap\n":    `:2: the width must be a whole number from 1 to 16384, not "16385"`,
		header + "....\n":                 ":5: the map is cut short: it has 1 of its 2 rows",
		header + "....\n\n..":             ":7: the row has 2 cells, but the width is 4",
		header + strings.Repeat("@", 200): ":5: the row has 200 cells, but the width is 4",
		header + "....\n....\n....\n":     ":7: the map has more rows than its height of 2",
		header + "..é.\n":                 ":5: column 3 holds 'é'",
		header + strings.Repeat(".", 1e5): ":5: the line is longer",
	} {
		path := file(t, content)
		_, err := movingai.ReadMap(path)
		require.ErrorContains(t, err, path+want)
	}
}

func TestProblemsAreRead(t *testing.T) {
	for _, content := range []string{
		"version 1\n0\tmy city.map\t40\t30\t1\t2\t3\t4\t2.82842712\n",
		"\ufeffversion 1.0\r\n0 city.map 40 30 1 2 3 4 2.82842712\r\n\r\n",
		"\n0 city.map 40 30 1 2 3 4 2.82842712",
	} {
		problems, err := movingai.ReadScenario(file(t, content))
		require.NoError(t, err)
		require.Equal(t, []movingai.Problem{{Line: 2, Width: 40, Height: 30, Start: image.Pt(1, 2), Goal: image.Pt(3, 4), Length: 2.82842712}}, problems)
	}
}

func TestABadProblemNamesItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"\n":                               ":1: the file is empty",
		"version 1\r0 a 40 30 1 2 3 4 5":   `:1: expected a line with only the version, not "version 1\r0 a`,
		header:                             ":1: expected 9 fields",
		"version 1\n0 a.map 40 30 1 2":     ":2: expected 9 fields",
		"version 1\n0 a 40 30 1 2.5 3 4 5": `:2: the start's y must be a whole number, not "2.5"`,
		"version 1\n0 a 40 30 1 2 3 4 far": `:2: the length must be a number, not "far"`,
	} {
		path := file(t, content)
		_, err := movingai.ReadScenario(path)
		require.ErrorContains(t, err, path+want)
	}
}
