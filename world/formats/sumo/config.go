package sumo

import (
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// ReadConfig reads a .sumocfg. It resolves the paths in it against the file's folder, and checks
// that they exist. Options that would change SUMO's results, but have no effect here, become notes.
func ReadConfig(path string) (Files, error) {
	var (
		config configReader
		notes  notebook
	)
	err := readDocument(path, &notes, format{
		kind:  "a SUMO configuration",
		roots: []string{"configuration", "sumoConfiguration"},
		each:  config.section,
	})
	switch files := config.Files; {
	case err != nil:
		return Files{}, err
	case files.Net == "":
		return Files{}, input.Errorf(path, 0, "names no net-file")
	case config.endSource.line > 0 && files.End <= files.Begin:
		return Files{}, config.endSource.errorf("the end at %g s is not after the begin at %g s", files.End, files.Begin)
	}
	config.Notes = notes.notes
	return config.Files, nil
}

type configReader struct {
	Files
	endSource source
}

// section reads a group of options, or one that stands alone.
func (c *configReader) section(e *element) {
	switch {
	case e.name == "output" || e.name == "report" || e.name == "gui_only":
	case len(e.children) > 0:
		for child := range e.all {
			c.section(child)
		}
	case e.has("value"):
		c.option(e, "value")
	case e.has("v"):
		c.option(e, "v")
	}
}

func (c *configReader) option(e *element, value string) {
	switch e.name {
	case "net-file", "net", "n":
		if paths := existingPaths(e, value); len(paths) == 1 {
			c.Net = paths[0]
		} else {
			e.fail("must name one file")
		}
	case "route-files", "routes", "r":
		c.Routes = existingPaths(e, value)
	case "additional-files", "additional", "a":
		c.Additional = existingPaths(e, value)
	case "begin", "b":
		c.Begin = e.time(value, times())
	case "end", "e":
		const never = -1
		if end := e.time(value, span{never, demand.MaxTime}); end != never {
			c.End, c.endSource = end, e.source()
		}
	case "step-length":
		c.Step = e.time(value, span{0.001, 3600})
	case "seed", "srand":
		c.Seed = new(uint64(e.integer(value, 0, math.MaxInt)))
	default:
		e.note("option " + e.name + " has no effect")
	}
}

func existingPaths(e *element, value string) []string {
	// SUMO saves spaces escaped, and on Windows it saves backslashes.
	list := strings.NewReplacer("%20", " ", `\`, "/").Replace(e.text(value))
	var paths []string
	for name := range strings.SplitSeq(list, ",") {
		path := strings.TrimSpace(name)
		if path == "" {
			continue
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(filepath.Dir(e.document.path), path)
		}
		if _, err := os.Stat(path); err != nil {
			e.fail("%s", strings.TrimPrefix(err.Error(), "stat "))
		}
		paths = append(paths, path)
	}
	return paths
}
