//go:build linux

package main

import (
	"embed"
	"os"
	"path/filepath"
)

//go:embed drivers
var drivers embed.FS

// compile builds drivers/NAME.cpp against Debian's Recast and Detour, and returns the program's path.
func (r runner) compile(name string) (string, error) {
	sources, program := r.path(name+"-sources"), r.path(name)
	if err := os.CopyFS(sources, drivers); err != nil {
		return "", err
	}
	_, err := execute("g++", "-O2", "-std=c++17", "-o", program, filepath.Join(sources, "drivers", name+".cpp"),
		"-lDetourCrowd", "-lDetourTileCache", "-lDetour", "-lRecast")
	return program, err
}
