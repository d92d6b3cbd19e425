package scenarios

import (
	"slices"
	"strings"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/world/input"
)

// Setting overrides one value of a scenario.
type Setting struct {
	Key    string // a path such as "traffic.cars" or "events.NAME.at"
	Value  string // YAML, or @ and the name of a file of YAML
	Source string // what messages call it, such as the flag that gave it
}

// Set returns the setting of a key to a value.
func Set(key, value string) Setting { return Setting{key, value, key + "=" + value} }

func (s Setting) apply(root *document.Node) (*document.Node, error) {
	origin := document.Origin{File: s.Source}
	value, err := s.parse(origin)
	if err != nil {
		return nil, err
	}
	return set(root, s.Key, origin, value)
}

func (s Setting) parse(origin document.Origin) (*document.Node, error) {
	path, inFile := strings.CutPrefix(s.Value, "@")
	if strings.TrimSpace(path) == "" {
		return nil, origin.Errorf("the value is missing; null takes a value away")
	}
	if !inFile {
		return document.Parse(origin, strings.NewReader(s.Value))
	}
	if err := checkFile(path); err != nil {
		return nil, origin.Errorf("%w", err)
	}
	return parseFile(path)
}

func set(root *document.Node, key string, origin document.Origin, value *document.Node) (*document.Node, error) {
	if key == "" || key == "base" {
		return nil, origin.Errorf("expected the path of a key other than base, such as traffic.cars")
	}
	return document.Set(root, key, origin, value)
}

// read returns a scenario with only its Spec: the bases, then the file, then the variant, then the
// settings.
func read(name string, settings []Setting) (*Scenario, error) {
	var r reader
	file, err := r.open(name, document.Origin{})
	if err != nil {
		return nil, err
	}
	// Settings choose among the variants, and may define them, so they go first. The others may
	// reach into what a variant adds, so they go last.
	var last []Setting
	for _, setting := range settings {
		if first, _, _ := strings.Cut(setting.Key, "."); first != "variant" && first != "variants" {
			last = append(last, setting)
		} else if file, err = setting.apply(file); err != nil {
			return nil, err
		}
	}
	root, err := chooseVariant(file)
	for i := 0; i < len(last) && err == nil; i++ {
		root, err = last[i].apply(root)
	}
	if err != nil {
		return nil, err
	}
	s, err := decode(root)
	if err != nil {
		return nil, err
	}
	s.Variants, s.Notes = file.Get("variants").Keys(), r.notes
	return s, checkVariants(file)
}

func decode(root *document.Node) (s *Scenario, err error) {
	s = &Scenario{Spec: format.Defaults()}
	if s.sources, err = document.Decode(root, s.Spec); err != nil {
		return nil, err
	}
	s.settleIsland(root)
	return s, s.decodeCatalog(root)
}

func chooseVariant(file *document.Node) (*document.Node, error) {
	chosen, names := file.Get("variant"), file.Get("variants").Keys()
	switch {
	case chosen == nil || chosen.Kind != document.Scalar:
		return file, nil
	case !slices.Contains(names, chosen.Text):
		return nil, chosen.Errorf("the scenario has no variant named %q%s", chosen.Text, input.Suggest(chosen.Text, names))
	}
	return applyVariant(file, chosen.Text)
}

func applyVariant(file *document.Node, name string) (root *document.Node, err error) {
	changes := file.Get("variants").Get(name)
	if changes == nil {
		return file, nil
	}
	if changes.Kind != document.Mapping {
		return nil, changes.Errorf("variants.%s: expected a mapping from key paths to values", name)
	}
	root = file
	for _, change := range changes.Entries {
		if root, err = set(root, change.Key, change.Origin, change.Value); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// checkVariants finds a wrong key or value in any variant, chosen or not.
func checkVariants(file *document.Node) error {
	variants := file.Get("variants")
	if variants != nil && variants.Kind != document.Mapping {
		return variants.Errorf("variants: expected a mapping from names to changes")
	}
	for _, name := range variants.Keys() {
		root, err := applyVariant(file, name)
		if err != nil {
			return err
		}
		if _, err := decode(root); err != nil {
			return err
		}
	}
	return nil
}
