package bench_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/bench/workload"
	"github.com/aftermath/aftermath/world/gen"
	"github.com/aftermath/aftermath/world/gen/automaton"
)

// BenchmarkAutomaton runs the same steps 64 cells to a word, and as a branch-free loop over bytes.
func BenchmarkAutomaton(b *testing.B) {
	const side, steps = 1024, 50
	rock, err := workload.Cave(side, seed)
	require.NoError(b, err)
	rule := automaton.Caverns().Rule
	report := func(b *testing.B) {
		b.ReportMetric(side*side*steps*float64(b.N)/b.Elapsed().Seconds()/1e6, "Mcells/s")
	}
	b.Run("words", func(b *testing.B) {
		pipeline := gen.Pipeline{Steps: []gen.Step{
			{Name: "load", Pass: gen.PassFunc(func(c *gen.Context) error {
				c.Layers = []*gen.Layer{{Name: gen.SolidLayer, Coarseness: 1, Cells: rock.Clone()}}
				return nil
			})},
			{Name: "automaton", Pass: automaton.Pass{Layer: gen.SolidLayer, Rule: rule, Steps: steps}},
		}}
		for b.Loop() {
			_, err := pipeline.Run(b.Context(), gen.Request{Width: side, Height: side})
			require.NoError(b, err)
		}
		report(b)
	})
	b.Run("bytes", func(b *testing.B) {
		const stride = side + 2
		now, next := make([]byte, stride*stride), make([]byte, stride*stride)
		for i := range now {
			if rock.Solid(i%stride-1, i/stride-1) {
				now[i], next[i] = 1, 1
			}
		}
		for b.Loop() {
			for range steps {
				stepBytes(next, now, stride, rule)
				now, next = next, now
			}
		}
		report(b)
	})
}

// stepBytes is one step on a square of bytes that has a border of rock.
func stepBytes(next, now []byte, stride int, rule automaton.Rule) {
	outcomes := uint32(0x1ff<<rule.Birth&0x1ff | 0x1ff<<rule.Survival&0x1ff<<16) // by 16 × cell + neighbours
	for y := 1; y < stride-1; y++ {
		above, row, below, out := now[(y-1)*stride:][:stride], now[y*stride:][:stride], now[(y+1)*stride:][:stride], next[y*stride:][:stride]
		for x := 2; x < len(row); x++ {
			neighbours := above[x-2] + above[x-1] + above[x] + row[x-2] + row[x] + below[x-2] + below[x-1] + below[x]
			out[x-1] = byte(outcomes >> ((row[x-1]<<4 + neighbours) & 31) & 1)
		}
	}
}

func BenchmarkCave(b *testing.B) {
	for _, side := range workload.CaveSides() {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				_, err := workload.Cave(side, seed)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
		})
	}
}
