package main_test

import (
	"encoding/json"
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	sim "github.com/aftermath/aftermath/cmd/sim"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"sim": sim.Main}) }

// TestCommand runs the scripts in testdata.
func TestCommand(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "hash": hash, "await": await},
	})
}

// exits runs "exits CODE PROGRAM ARGS...", and checks the exit code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, failed := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); failed {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// hash runs "hash NAME", which puts the hash of the JSON summary on stdout into a variable.
func hash(script *testscript.TestScript, _ bool, args []string) {
	var summary struct{ Hash string }
	script.Check(json.Unmarshal([]byte(script.ReadFile("stdout")), &summary))
	if summary.Hash == "" {
		script.Fatalf("the summary has no hash")
	}
	script.Setenv(args[0], summary.Hash)
}

// await runs "await PATTERN", which waits until a file that matches has some content.
func await(script *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		matches, err := filepath.Glob(script.MkAbs(args[0]))
		script.Check(err)
		if len(matches) > 0 && script.ReadFile(matches[0]) != "" {
			return
		}
	}
	script.Fatalf("nothing was written to %s", args[0])
}
