package scenarios

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/aftermath/aftermath/scenarios/document"
	"github.com/aftermath/aftermath/scenarios/format"
	"github.com/aftermath/aftermath/systems/traffic"
)

// Version returns the version of the engine, as the Go toolchain stamped it into the program.
func Version() string {
	const module = "github.com/aftermath/aftermath"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(build.Deps, &build.Main) {
			if m.Path == module {
				return m.Version
			}
		}
	}
	return "(devel)"
}

// Resolved returns the scenario as one YAML file that gives the same run: with no base or variants,
// every default written out, the engine's version and the hash of each input.
func (s *Scenario) Resolved() ([]byte, error) {
	spec := *s.Spec
	spec.Base, spec.Variant = "", ""
	if !s.HasRoads() {
		spec.Tuning.Traffic = traffic.Config{} // so that it is left out
	}
	spec.Provenance = &format.Provenance{Version: Version()}
	for _, path := range s.inputs() {
		sum, err := hashFile(*path)
		if err != nil {
			return nil, err
		}
		spec.Provenance.Inputs = append(spec.Provenance.Inputs, format.Input{File: *path, SHA256: sum})
	}
	return document.Encode(&spec)
}

// inputs returns the addresses of the names of the files that the world and demand come from.
func (s *Scenario) inputs() []*document.Path {
	paths := addresses(s.Spec.Traffic.Demand)
	if source := s.Spec.World.Terrain; source != nil && source.File != "" {
		paths = append(paths, &source.File)
	}
	if source := s.Spec.World.Roads; source != nil && source.File != "" {
		return slices.Concat([]*document.Path{&source.File}, addresses(source.Additional), paths)
	}
	return paths
}

// checkInputs refuses a missing file, and warns of what has changed since the run that the scenario
// was resolved for.
func (s *Scenario) checkInputs() error {
	for _, path := range s.inputs() {
		if err := checkFile(string(*path)); err != nil {
			return s.errorf(path, "%w", err)
		}
	}
	earlier := s.Spec.Provenance
	if earlier == nil {
		return nil
	}
	if earlier.Version != "" && earlier.Version != Version() {
		s.warnf(&earlier.Version, "made with %s, and this is %s; results may differ", earlier.Version, Version())
	}
	for i := range earlier.Inputs {
		input := &earlier.Inputs[i]
		if sum, err := hashFile(input.File); err != nil || sum != input.SHA256 {
			s.warnf(input, "%s has changed; results may differ", input.File)
		}
	}
	return nil
}

func hashFile(path document.Path) (string, error) {
	if info, err := os.Stat(string(path)); err != nil || !info.Mode().IsRegular() {
		return "", err // a pipe cannot be read twice
	}
	file, err := os.Open(string(path))
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}
