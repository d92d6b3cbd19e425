// Package table writes CSV quickly, and so that spreadsheets run nothing in it.
package table

import (
	"bytes"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Writer builds rows a cell at a time. Unlike encoding/csv, it needs no string for a number.
type Writer struct {
	out io.Writer
	row []byte // each cell is followed by a comma
	err error
}

// New returns a writer that has written a header. Give it a buffered destination.
func New(out io.Writer, columns ...string) *Writer {
	w := &Writer{out: out}
	for _, column := range columns {
		w.Text(column)
	}
	w.EndRow()
	return w
}

// Text adds a cell of text. One that a spreadsheet would run gets an apostrophe in front.
func (w *Writer) Text(text string) {
	if isFormula(text) {
		text = "'" + text
	}
	for i := range len(text) {
		if c := text[i]; c == '"' || c == ',' || c == ';' || c < ' ' {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			break
		}
	}
	w.row = append(append(w.row, text...), ',')
}

// isFormula spares what begins with a minus but is a plain id, such as -4942389#1_0: those are
// common in real networks, must match them, and can call nothing.
func isFormula(text string) bool {
	if text == "" {
		return false
	}
	switch text[0] {
	case '=', '+', '@', '\t', '\r', '\n':
		return true
	case '-':
		return strings.ContainsFunc(text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_#.:/[]", r)
		})
	}
	return false
}

// Empty adds an empty cell.
func (w *Writer) Empty() { w.row = append(w.row, ',') }

// Int adds a whole number.
func (w *Writer) Int(n int64) { w.row = append(strconv.AppendInt(w.row, n, 10), ',') }

// Float adds a number rounded to at most a number of decimals, from 1 to 9.
func (w *Writer) Float(x float64, decimals int) {
	unit := math.Pow10(decimals)
	scaled := math.Round(math.Abs(x) * unit)
	if !(scaled < 1<<62) {
		w.row = append(strconv.AppendFloat(w.row, x, 'g', -1, 64), ',')
		return
	}
	if x < 0 && scaled > 0 {
		w.row = append(w.row, '-')
	}
	whole, fraction := int64(scaled)/int64(unit), int64(scaled)%int64(unit)
	w.row = strconv.AppendInt(w.row, whole, 10)
	if fraction > 0 {
		// Adding the unit keeps the leading zeros, and its 1 makes room for the point.
		point := len(w.row)
		w.row = bytes.TrimRight(strconv.AppendInt(w.row, int64(unit)+fraction, 10), "0")
		w.row[point] = '.'
	}
	w.row = append(w.row, ',')
}

// EndRow writes the row, which must have a cell.
func (w *Writer) EndRow() {
	w.row[len(w.row)-1] = '\n'
	if w.err == nil {
		_, w.err = w.out.Write(w.row)
	}
	w.row = w.row[:0]
}

// Err returns the first fault in writing.
func (w *Writer) Err() error { return w.err }
