package sumo_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
)

const townPath = "testdata/town.net.xml"

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// town returns the text of the test network, with each old string replaced by the new one after it.
func town(t testing.TB, edits ...string) string {
	t.Helper()
	content, err := os.ReadFile(townPath)
	require.NoError(t, err)
	for i := 0; i < len(edits); i += 2 {
		require.Contains(t, string(content), edits[i])
	}
	return strings.NewReplacer(edits...).Replace(string(content))
}

func load(t testing.TB, files sumo.Files) *sumo.Import {
	t.Helper()
	imported, err := sumo.Load(files)
	require.NoError(t, err)
	return imported
}

func loadNet(t testing.TB, text string) *sumo.Import {
	t.Helper()
	return load(t, sumo.Files{Net: write(t, "a.net.xml", text)})
}

// routeFile puts elements in a file from its second line on.
func routeFile(t testing.TB, elements string) []string {
	t.Helper()
	return []string{write(t, "a.rou.xml", "<routes>\n"+elements+"\n</routes>")}
}

func road(t testing.TB, n *roads.Network, name string) *roads.Road {
	t.Helper()
	return &n.Roads[route(t, n, name)[0]]
}

func route(t testing.TB, n *roads.Network, names string) []roads.RoadID {
	t.Helper()
	var ids []roads.RoadID
	for name := range strings.FieldsSeq(names) {
		id, ok := n.RoadNamed(name)
		require.True(t, ok, name)
		ids = append(ids, id)
	}
	return ids
}

// link returns the only connector from one road to another.
func link(t testing.TB, n *roads.Network, from, to string) roads.LaneID {
	t.Helper()
	var found []roads.LaneID
	for i, l := range n.Links {
		if n.Lanes[i].Connector() && n.Roads[n.Lanes[l.From].Road].Name == from && n.Roads[l.ToRoad].Name == to {
			found = append(found, roads.LaneID(i))
		}
	}
	require.Len(t, found, 1)
	return found[0]
}

func counts(notes []sumo.Note) map[string]int {
	byText := map[string]int{}
	for _, note := range notes {
		byText[note.What] += note.Count
	}
	return byText
}

func assertFault(t *testing.T, err error, file string, line int, cause string) {
	t.Helper()
	var fault *input.Error
	require.ErrorAs(t, err, &fault)
	assert.Equal(t, file, fault.File)
	assert.Equal(t, line, fault.Line, "%v", err)
	assert.Contains(t, fault.Cause.Error(), cause)
}

// lineOf returns the line on which a string first occurs.
func lineOf(text, marker string) int {
	before, _, _ := strings.Cut(text, marker)
	return 1 + strings.Count(before, "\n")
}
