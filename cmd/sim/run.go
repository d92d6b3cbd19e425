package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/aftermath/aftermath/internal/headless"
	"github.com/aftermath/aftermath/internal/output"
	"github.com/aftermath/aftermath/scenarios"
	"github.com/aftermath/aftermath/scenarios/format"
)

var errMissed = errors.New("expectation failed")

type runCommand struct {
	scenarioFlags
	Workers *int             `placeholder:"N" help:"Threads to use; by default, one for each core. Results are the same."`
	JSON    bool             `help:"Print the summary as JSON."`
	Out     string           `placeholder:"DIR" help:"Write the summary, tables, events, picture and resolved scenario here."`
	Trace   *format.Duration `placeholder:"D" help:"With --out, write the position of every vehicle, seeker and player to trace.csv with this period."`
	Check   bool             `help:"Verify the invariants after every tick."`
	Save    string           `placeholder:"FILE" help:"Save the state at the end."`
	Load    string           `placeholder:"FILE" help:"Go on from a save until the duration."`
}

func (*runCommand) Help() string {
	return `Examples:

	sim run wreck-downtown --out out
	sim run wreck-downtown --set variant=calm --set traffic.cars=800 --seed 7
	sim run breach --set hordes.mob.count=100 --out out --trace 0.5s
	sim run city.sumocfg --check --json
	sim run town.net.xml.gz --duration 30m --out out --trace 1s
	sim run wreck-downtown --duration 1m --save warm.sav
	sim run wreck-downtown --load warm.sav --set events.crash.wreck.for=10m`
}

func (c *runCommand) Validate() error {
	const mostWorkers = 1024
	switch {
	case c.Workers != nil && (*c.Workers < 1 || *c.Workers > mostWorkers):
		return fmt.Errorf("--workers must be from 1 to %d", mostWorkers)
	case c.Trace != nil && *c.Trace == 0:
		return errors.New("--trace must be above 0")
	case c.Trace != nil && c.Out == "":
		return errors.New("--trace needs --out, for trace.csv to go in")
	}
	return nil
}

func (c *runCommand) Run() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	job := headless.Job{
		Options: scenarios.Options{Check: c.Check}, Began: time.Now(),
		Load: c.Load, Save: c.Save, Out: c.Out, Trace: c.Trace.Or(0),
	}
	if c.Workers != nil {
		job.Options.Workers = *c.Workers
	}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		job.Progress = os.Stderr
	}
	if job.Scenario, err = c.load(); err != nil {
		return err
	}
	for _, note := range job.Scenario.Notes {
		warn(note)
	}
	summary, err := job.Run(ctx)
	if err != nil {
		return err
	}
	if err := c.print(summary); err != nil {
		return err
	}
	return verdict(summary)
}

func (c *runCommand) print(summary *output.Summary) error {
	if c.JSON {
		return summary.WriteJSON(os.Stdout)
	}
	return summary.WriteText(os.Stdout, c.Out)
}

func verdict(summary *output.Summary) error {
	if summary.Partial {
		return context.Canceled
	}
	var missed []error
	for _, expectation := range summary.Missed() {
		missed = append(missed, fmt.Errorf("%w: %v", errMissed, expectation))
	}
	return errors.Join(missed...)
}
