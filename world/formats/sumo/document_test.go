package sumo_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/input"
)

func TestSpellingsOfOneFileGiveOneNetwork(t *testing.T) {
	want := loadNet(t, town(t)).Network
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(town(t, "UTF-8", "UTF-16"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"byte order mark": "\ufeff" + town(t),
		"CRLF":            town(t, "\n", "\r\n"),
		"Latin-1":         town(t, "UTF-8", "ISO-8859-1", "&#201;", "\xc9"),
		"UTF-16":          utf16,
		"single quotes":   town(t, `"`, `'`),
		"loose":           town(t, `="`, " =\n\t\"", ` 108,`, "\n108,"),
		"long comment":    town(t, "<location", "<!--"+strings.Repeat("<edge>", 50_000)+"--><location"),
	} {
		assert.Equal(t, want, loadNet(t, text).Network, name)
	}

	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err = writer.Write([]byte(town(t)))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	assert.Equal(t, want, load(t, sumo.Files{Net: write(t, "a.net.xml.gz", packed.String())}).Network)
}

// Files are read in windows of 64 KiB, which may end anywhere.
func TestLongFilesKeepTheirContentAndLines(t *testing.T) {
	want, path := loadNet(t, town(t)).Network, write(t, "a.net.xml", "")
	good, bad := town(t), town(t, `dir="t"`, "\n\ndir='?'", ` 108,`, "\n108,")
	rapid.Check(t, func(rt *rapid.T) {
		padding := 64<<10 - rapid.IntRange(0, len(good)).Draw(rt, "overlap")
		padded := func(text string) (*sumo.Import, error) {
			text = strings.Replace(text, "<net", strings.Repeat("\n", padding)+"<net", 1)
			require.NoError(rt, os.WriteFile(path, []byte(text), 0o600))
			return sumo.Load(sumo.Files{Net: path})
		}
		imported, err := padded(good)
		require.NoError(rt, err)
		assert.Equal(rt, want, imported.Network)

		var fault *input.Error
		_, err = padded(bad)
		require.ErrorAs(rt, err, &fault)
		assert.Equal(rt, padding+lineOf(bad, `from="CW" to="WC"`), fault.Line)
	})
}

func TestMalformedFiles(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		cause string
	}{
		{"", 0, "this is not a SUMO network: it holds no XML"},
		{`{"net": 1}`, 0, "it holds no XML"},
		{"\x89PNG\x00\x00", 1, "binary data"},
		{"\n<osm/>", 2, "it begins with <osm>, not <net>"},
		{"<net/>", 0, "has no roads"},
		{"<net>\n<edge id='a'>\n", 3, "cut short: <edge> from line 2"},
		{"<net>\n<edge id='a", 2, "cut short"},
		{"<net>\n<edge>\n</net>", 3, "</net> comes before <edge> from line 2"},
		{"<net>\n<edge id=a/>", 2, "needs a value in quotes"},
		{"<net/>\n<net/>", 2, "follows the end"},
		{"</net>", 1, "closes nothing"},
		{"<net>" + strings.Repeat("<a>", 100), 1, "nested deeper"},
		{"<?xml version='1.0' encoding='morse'?><net/>", 1, "unknown encoding"},
	} {
		path := write(t, "a.net.xml", c.text)
		_, err := sumo.Load(sumo.Files{Net: path})
		assertFault(t, err, path, c.line, c.cause)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	text, path := strings.TrimSpace(town(t)), write(t, "a.net.xml", "")
	rapid.Check(t, func(rt *rapid.T) {
		kept := len(text) - rapid.IntRange(1, len(text)).Draw(rt, "lost")
		require.NoError(rt, os.WriteFile(path, []byte(text[:kept]), 0o600))
		_, err := sumo.Load(sumo.Files{Net: path})
		require.Error(rt, err)
		assert.Regexp(rt, "cut short|holds no XML", err.Error())
	})
}

func TestDamagedFilesLoadOrNameTheFault(t *testing.T) {
	demand, err := os.ReadFile("testdata/town.rou.xml")
	require.NoError(t, err)
	texts := []string{town(t), string(demand)}
	paths := []string{write(t, "a.net.xml", ""), write(t, "a.rou.xml", "")}
	words := regexp.MustCompile(`[^\s"<>=/]+|["<>=/]`)
	rapid.Check(t, func(rt *rapid.T) {
		damaged := rapid.IntRange(0, 1).Draw(rt, "file")
		for i, text := range texts {
			if i == damaged {
				at := rapid.SampledFrom(words.FindAllStringIndex(text, -1)).Draw(rt, "word")
				text = text[:at[0]] + rapid.OneOf(
					rapid.SampledFrom([]string{"", "0", "-1", "1e300", "NaN", "99999999999", "\x00"}),
					rapid.SampledFrom(words.FindAllString(text, -1)),
				).Draw(rt, "replacement") + text[at[1]:]
			}
			require.NoError(rt, os.WriteFile(paths[i], []byte(text), 0o600))
		}
		if _, err := sumo.Load(sumo.Files{Net: paths[0], Additional: paths[1:]}); err != nil {
			var fault *input.Error
			require.ErrorAs(rt, err, &fault)
			assert.Contains(rt, paths, fault.File)
		}
	})
}
