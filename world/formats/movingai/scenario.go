package movingai

import (
	"image"
	"strconv"
	"strings"
)

// Problem is one line of a .scen file: a path to find.
type Problem struct {
	Line          int // in the file, from 1
	Width, Height int // of the map that it is for
	Start, Goal   image.Point
	Length        float64 // of the shortest 8-connected path that cuts no corner, in cells
}

// ReadScenario reads a .scen file.
func ReadScenario(path string) ([]Problem, error) { return parseFile(path, parseScenario) }

func parseScenario(l *lines) ([]Problem, error) {
	if !l.next() {
		return nil, l.errorf("the file is empty")
	}
	more := true
	if words := strings.Fields(l.text); strings.EqualFold(words[0], "version") {
		if len(words) != 2 {
			return nil, l.errorf("expected a line with only the version, not %.30q", l.text)
		}
		more = l.next()
	}
	var problems []Problem
	for ; more; more = l.next() {
		problem, err := parseProblem(l)
		if err != nil {
			return nil, err
		}
		problems = append(problems, problem)
	}
	return problems, nil
}

func parseProblem(l *lines) (Problem, error) {
	// A tab parts the fields, and lets the map's name hold spaces. Older files have only spaces.
	fields := strings.Fields(l.text)
	if strings.Contains(l.text, "\t") {
		fields = strings.Split(l.text, "\t")
	}
	if len(fields) != 9 {
		return Problem{}, l.errorf(
			"expected 9 fields (bucket, map, width, height, start x and y, goal x and y, length), not %d", len(fields))
	}
	p := Problem{Line: l.number}
	var err error
	for i, number := range []*int{&p.Width, &p.Height, &p.Start.X, &p.Start.Y, &p.Goal.X, &p.Goal.Y} {
		if *number, err = strconv.Atoi(strings.TrimSpace(fields[2+i])); err != nil {
			name := [...]string{"width", "height", "start's x", "start's y", "goal's x", "goal's y"}[i]
			return Problem{}, l.errorf("the %s must be a whole number, not %.30q", name, fields[2+i])
		}
	}
	if p.Length, err = strconv.ParseFloat(strings.TrimSpace(fields[8]), 64); err != nil {
		return Problem{}, l.errorf("the length must be a number, not %.30q", fields[8])
	}
	return p, nil
}
