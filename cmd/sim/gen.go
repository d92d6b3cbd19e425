package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/aftermath/aftermath/internal/export"
	"github.com/aftermath/aftermath/scenarios"
)

type genCommand struct {
	World string   `arg:"" help:"A kind of world (cave or island), or a scenario that has terrain."`
	Out   string   `required:"" placeholder:"FILE" help:"The file to write: .png, .map or .json."`
	Seed  *string  `placeholder:"N" help:"The source of every random number."`
	Set   []string `placeholder:"KEY=VALUE" sep:"none" help:"Set a key, such as world.cave.width, to YAML or to @FILE. Repeatable."`
}

func (*genCommand) Help() string {
	return `Examples:

	sim gen cave --seed 7 --out cave.png
	sim gen cave --set width=1024 --set height=1024 --out big.map
	sim gen mine.yaml --out mine.json`
}

func (c *genCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	format, err := export.FormatOf(c.Out)
	if err != nil {
		return err
	}
	settings, err := (&scenarioFlags{Seed: c.Seed, Set: c.Set}).settings()
	if err != nil {
		return err
	}
	world, err := scenarios.Generate(ctx, c.World, settings...)
	if err != nil {
		return err
	}
	if err := format.Save(c.Out, world.World); err != nil {
		return err
	}
	open := float64(world.Solid().CountOpen()) / float64(world.Width*world.Height)
	fmt.Printf("%s: %d×%d cells, %.1f%% open\n", c.Out, world.Width, world.Height, 100*open)
	return nil
}
