package scenarios

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/world/formats/sumo"
	"github.com/aftermath/aftermath/world/input"
)

// maxBases is the longest chain of scenarios, each the base of the one before.
const maxBases = 16

// reader turns each kind of scenario into a document, laid over its bases.
type reader struct {
	chain []string // the scenarios being read, outermost first
	notes []sumo.Note
}

// open reads the scenario that a name stands for. from is where the name was typed, and is zero for
// a name that the caller gave.
func (r *reader) open(name string, from document.Origin) (*document.Node, error) {
	if text, err := Builtin(name); err == nil {
		root, err := document.Parse(document.Origin{File: name, Line: 1}, bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		return r.overBase(name, root)
	}
	path := string(from.Resolve(name))
	if err := checkFile(path); err != nil {
		if !strings.ContainsAny(name, `./\`) {
			err = fmt.Errorf("no file or built-in scenario is named %q%s", name, input.Suggest(name, Builtins()))
		}
		if from.File != "" {
			err = from.Errorf("base: %w", err)
		}
		return nil, err
	}
	root, err := r.readFile(path)
	if err != nil {
		return nil, err
	}
	if root.Get("name") == nil {
		root = document.Merge(root, root.Under("name", root.Scalar(stem(path))))
	}
	return r.overBase(path, root)
}

func (r *reader) readFile(path string) (*document.Node, error) {
	extension := strings.ToLower(filepath.Ext(path))
	switch extension {
	case ".sumocfg", ".cfg":
		return r.readConfig(path)
	case ".xml", ".gz":
		at := document.Origin{File: path}
		return document.Merge(at.Under("world.roads.file", at.Scalar(path)), at.Under("traffic.cars", at.Scalar("auto"))), nil
	case ".map", ".png":
		at := document.Origin{File: path}
		chase, err := document.Parse(at, strings.NewReader("{player: {}, hordes: [{count: auto, reachable: true, aggro: true}]}"))
		if err != nil {
			return nil, err
		}
		return document.Merge(at.Under("world.terrain.file", at.Scalar(path)), chase), nil
	}
	root, err := parseFile(path)
	if err == nil && root.Kind != document.Mapping {
		err = root.Errorf("expected a scenario, with keys such as name, world and traffic")
	}
	if err != nil && !slices.Contains([]string{".yaml", ".yml", ".json"}, extension) {
		err = fmt.Errorf("%w (a scenario is a built-in, a YAML file, a .sumocfg, a .net.xml, a .map or a .png)", err)
	}
	return root, err
}

func (r *reader) overBase(name string, root *document.Node) (*document.Node, error) {
	base := root.Get("base")
	if base == nil || base.Kind != document.Scalar {
		return root, nil // decoding refuses a base of the wrong shape
	}
	r.chain = append(r.chain, name)
	if next := string(base.Resolve(base.Text)); slices.Contains(r.chain, next) {
		return nil, base.Errorf("base: a cycle: %s", strings.Join(append(r.chain, next), " -> "))
	}
	if len(r.chain) > maxBases {
		return nil, base.Errorf("base: a cycle, or more than the limit of %d bases", maxBases)
	}
	under, err := r.open(base.Text, base.Origin)
	if err != nil {
		return nil, err
	}
	return document.Merge(under, root), nil
}

// readConfig returns the scenario that a .sumocfg amounts to.
func (r *reader) readConfig(path string) (*document.Node, error) {
	files, err := sumo.ReadConfig(path)
	if err != nil {
		return nil, err
	}
	r.notes = append(r.notes, files.Notes...)
	at := document.Origin{File: path}
	seconds := func(s float64) *document.Node { return at.Scalar(strconv.FormatFloat(s, 'f', -1, 64)) }
	root := at.Under("world.roads.file", at.Scalar(files.Net))
	add := func(key string, value *document.Node) { root = document.Merge(root, at.Under(key, value)) }
	add("world.roads.additional", at.List(files.Additional))
	add("traffic.demand", at.List(files.Routes))
	add("sumo.begin", seconds(files.Begin))
	if files.End > 0 {
		add("sumo.end", seconds(files.End))
		add("duration", seconds(files.End-files.Begin))
	}
	if files.Step > 0 {
		add("step", seconds(files.Step))
	}
	if files.Seed != nil {
		add("seed", at.Scalar(strconv.FormatUint(*files.Seed, 10)))
	}
	return root, nil
}

func parseFile(path string) (*document.Node, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return document.Parse(document.Origin{File: path, Line: 1, Dir: filepath.Dir(path)}, file)
}

// checkFile refuses a path that is not a file's, and names the nearest that is.
func checkFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		siblings, _ := os.ReadDir(filepath.Dir(path)) // with none, there is no suggestion
		var names []string
		for _, sibling := range siblings {
			if strings.EqualFold(filepath.Ext(sibling.Name()), filepath.Ext(path)) {
				names = append(names, sibling.Name())
			}
		}
		return fmt.Errorf("%s: no such file%s", path, input.Suggest(filepath.Base(path), names))
	case err == nil && info.IsDir():
		return fmt.Errorf("%s: a folder, not a file", path)
	}
	return err
}

// stem returns a file's name without its folder and extensions.
func stem(path string) string {
	name := filepath.Base(path)
	for range 3 {
		extension := filepath.Ext(name)
		if !slices.Contains(strings.Fields(".yaml .yml .json .sumocfg .cfg .net .xml .gz .map .png"), strings.ToLower(extension)) {
			break
		}
		name = strings.TrimSuffix(name, extension)
	}
	return name
}
