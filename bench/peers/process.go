//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/aftermath/aftermath/bench/workload"
)

// runner runs the simulators, and keeps their files in one folder.
type runner struct {
	folder string
	seed   uint64
}

// run is what one process did and cost.
type run struct {
	output  []byte
	seconds float64 // from start to exit
	memory  float64 // MB resident at the peak
	load    float64 // s
	rate    float64 // vehicle updates a second, loading excluded
	hash    string
}

func (r runner) path(name string) string { return filepath.Join(r.folder, name) }

func execute(program string, arguments ...string) (run, error) {
	// A child's peak memory starts from its parent's, so shrink, and have the kernel forget the peak.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		return run{}, err
	}
	var complaints bytes.Buffer
	command := exec.Command(program, arguments...)
	command.Stderr = &complaints
	began := time.Now()
	output, err := command.Output()
	if err != nil {
		return run{}, fmt.Errorf("%v: %w\n%s", command, err, &complaints)
	}
	kibibytes := command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return run{output: output, seconds: time.Since(began).Seconds(), memory: float64(kibibytes) * 1024 / 1e6}, nil
}

// sumo runs SUMO with nothing that would slow it: no validation, warnings or outputs.
func (r runner) sumo(config string, extra ...string) (run, error) {
	result, err := execute("sumo", append([]string{
		"--configuration-file", config, "--seed", fmt.Sprint(r.seed), "--step-length", fmt.Sprint(workload.Step.Seconds()),
		"--verbose", "--no-step-log", "--no-warnings",
		"--xml-validation", "never", "--xml-validation.net", "never", "--xml-validation.routes", "never",
	}, extra...)...)
	if err != nil {
		return run{}, err
	}
	result.load = sum(result.output, `Loading .* done \((\d+)ms\)`) / 1000
	if result.rate = sum(result.output, `UPS: ([\d.]+)`); result.rate == 0 {
		return run{}, fmt.Errorf("SUMO reported no updates a second:\n%s", result.output)
	}
	return result, nil
}

// sum adds up the numbers that a pattern captures.
func sum(text []byte, pattern string) float64 {
	total := 0.0
	for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
		number, _ := strconv.ParseFloat(string(match[1]), 64) // the pattern admits only numbers
		total += number
	}
	return total
}

func (r runner) sim(config string, workers int) (run, error) {
	result, err := execute(r.path("sim"), "run", config, "--json",
		"--seed", fmt.Sprint(r.seed), "--step", workload.Step.String(), "--workers", strconv.Itoa(workers))
	if err != nil {
		return run{}, err
	}
	var summary struct {
		Hash    string
		Traffic struct{ Updates float64 }
		Timing  struct {
			Load float64 `json:"load_s"`
			Run  float64 `json:"run_s"`
		}
	}
	err = json.Unmarshal(result.output, &summary)
	result.hash, result.load, result.rate = summary.Hash, summary.Timing.Load, summary.Traffic.Updates/summary.Timing.Run
	return result, err
}
