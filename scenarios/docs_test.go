package scenarios_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/ecs"
	"github.com/aftermath/aftermath/scenarios"
)

func TestExamplesInTheManualRun(t *testing.T) {
	manual, err := os.ReadFile("../docs/scenarios.md")
	require.NoError(t, err)
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(manual, -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		scenario, err := scenarios.Load(write(t, "example.yaml", string(example[1]),
			"city.net.xml", street, "signals.add.xml", "<additional/>", "stops.add.xml", "<additional/>"))
		require.NoError(t, err, "%s", example[1])
		assert.Empty(t, scenario.Warnings)
		play(t, start(t, scenario, scenarios.Options{Workers: 1}), 5*ecs.Minute)
	}
	for _, name := range scenarios.Builtins() {
		assert.Contains(t, string(manual), "| `"+name+"` |")
	}
}
