package table_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/internal/table"
)

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"-4942389#1_0": "-4942389#1_0", "-E0.12_1": "-E0.12_1", ":J1_0_0": ":J1_0_0", "a,\"b\"\nc": "a,\"b\"\nc",
		"=1+1": "'=1+1", "+1": "'+1", "@SUM(A1)": "'@SUM(A1)", "-1+cmd|'x'!A0": "'-1+cmd|'x'!A0", "\t=1": "'\t=1",
	} {
		var out strings.Builder
		table.New(&out, text, "next")
		row, err := csv.NewReader(strings.NewReader(out.String())).Read()
		require.NoError(t, err)
		assert.Equal(t, []string{want, "next"}, row)
	}
}

func TestNumbersAreRoundedAndShort(t *testing.T) {
	var out strings.Builder
	rows := table.New(&out, "x")
	for _, x := range []float64{0, 10, -0.0004, 0.05, -1.2345678, 0.9996, 452000.125, 1e30} {
		rows.Float(x, 3)
	}
	rows.Empty()
	rows.Int(-7)
	rows.EndRow()
	assert.Equal(t, "x\n0,10,0,0.05,-1.235,1,452000.125,1e+30,,-7\n", out.String())
}
