//go:build linux

package main

import (
	"embed"
	"os"
)

//go:embed drivers/*.cpp
var drivers embed.FS

// compile builds drivers/NAME.cpp against Debian's Recast and Detour, and returns the program's path.
func (r runner) compile(name string) (string, error) {
	source, err := drivers.ReadFile("drivers/" + name + ".cpp")
	if err != nil {
		return "", err
	}
	program := r.path(name)
	if err := os.WriteFile(program+".cpp", source, 0o600); err != nil {
		return "", err
	}
	_, err = execute("g++", "-O2", "-std=c++17", "-o", program, program+".cpp",
		"-lDetourCrowd", "-lDetourTileCache", "-lDetour", "-lRecast")
	return program, err
}
