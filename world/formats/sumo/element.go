package sumo

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
	"github.com/aftermath/aftermath/world/roads"
	"github.com/aftermath/aftermath/world/roads/demand"
)

// element is an XML element with typed access to its attributes. An accessor that meets a fault
// records it with the document and returns a harmless value, so callers read straight on.
//
// Its strings are slices of a large window of the file. Clone one to keep it.
type element struct {
	document   *document
	name       string
	line       int
	attributes []attribute
	children   []element
}

type attribute struct {
	name, value string
	read        bool
}

// source is where something was defined, for faults that show only later.
type source struct {
	file string
	line int
}

func (s source) errorf(format string, args ...any) error {
	return input.Errorf(s.file, s.line, format, args...)
}

// draftChild returns a blank element in the slot after the last child, reusing its storage.
func (e *element) draftChild(d *document, name string) *element {
	e.children = slices.Grow(e.children, 1)
	child := &e.children[:len(e.children)+1][len(e.children)]
	*child = element{d, name, d.line, child.attributes[:0], child.children[:0]}
	return child
}

// all yields the children.
func (e *element) all(yield func(*element) bool) {
	for i := range e.children {
		if !yield(&e.children[i]) {
			return
		}
	}
}

func (e *element) source() source { return source{e.document.path, e.line} }

func (e *element) failed() bool { return e.document.err != nil }

func (e *element) fail(format string, args ...any) {
	if e.failed() {
		return
	}
	subject := e.name
	if id := e.text("id"); id != "" {
		subject += fmt.Sprintf(" %.80q", id)
	}
	e.document.fail(e.line, "%s: %s", subject, fmt.Sprintf(format, args...))
}

// failUnknown refuses a name that is none of the valid ones.
func (e *element) failUnknown(what, name string, valid []string) {
	if !e.failed() {
		e.fail("unknown %s %.80q%s", what, name, input.Suggest(name, valid))
	}
}

// find returns what a name stands for, and refuses it if it is unknown.
func find[T any](e *element, what, name string, known map[string]T) (T, bool) {
	value, ok := known[name]
	if !ok && !e.failed() {
		e.failUnknown(what, name, slices.Sorted(maps.Keys(known)))
	}
	return value, ok
}

// define gives the element's id a meaning, and returns the id. It refuses one that is taken.
func define[T any](e *element, known map[string]T, value T) string {
	id := e.id()
	if _, taken := known[id]; taken {
		e.fail("this id is already taken")
	}
	known[id] = value
	return id
}

// text returns an attribute's value, or nothing if it is absent.
func (e *element) text(name string) string {
	for i := range e.attributes {
		if a := &e.attributes[i]; a.name == name {
			a.read = true
			return strings.TrimSpace(a.value)
		}
	}
	return ""
}

func (e *element) has(name string) bool { return e.text(name) != "" }

func (e *element) required(name string) string {
	value := e.text(name)
	if value == "" && !e.failed() {
		e.fail("%s is missing or empty", name)
	}
	return value
}

// id returns the element's id, in a form that may be kept.
func (e *element) id() string { return strings.Clone(e.required("id")) }

// flag returns an attribute that is true or false, and false if it is absent.
func (e *element) flag(name string) bool {
	switch value := e.text(name); strings.ToLower(value) {
	case "1", "true", "yes", "on", "x", "t":
		return true
	case "", "0", "false", "no", "off", "-", "f":
	default:
		e.fail("%s is %.40q, but must be true or false", name, value)
	}
	return false
}

// span is the values that a number may take, its ends included.
type span struct{ low, high float64 }

func (s span) holds(value float64) bool { return value >= s.low && value <= s.high }

func (s span) String() string { return fmt.Sprintf("from %g to %g", s.low, s.high) }

func amounts() span     { return span{0, 1e9} }
func times() span       { return span{0, demand.MaxTime} }
func offsets() span     { return span{-roads.MaxLength, roads.MaxLength} }
func coordinates() span { return span{-roads.MaxCoordinate, roads.MaxCoordinate} }

// parse reads a number that is all or part of an attribute.
func (e *element) parse(name, text string, valid span) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !valid.holds(value) {
		e.fail("%s has %.40q where it needs a number %v", name, text, valid)
		return valid.high
	}
	return value
}

func (e *element) number(name string, valid span) float64 {
	return e.parse(name, e.required(name), valid)
}

func (e *element) numberOr(name string, valid span, absent float64) float64 {
	if text := e.text(name); text != "" {
		return e.parse(name, text, valid)
	}
	return absent
}

// integer returns a required whole number from low to high.
func (e *element) integer(name string, low, high int) int {
	text := e.required(name)
	value, err := strconv.Atoi(text)
	if err != nil || value < low || value > high {
		e.fail("%s is %.40q, but must be a whole number from %d to %d", name, text, low, high)
		return low
	}
	return value
}

// time returns a required time in seconds. It may be written as seconds, H:M:S or D:H:M:S.
func (e *element) time(name string, valid span) float64 {
	text := e.required(name)
	if !strings.Contains(text, ":") {
		return e.parse(name, text, valid)
	}
	clock, negative := strings.CutPrefix(text, "-")
	fields, units := strings.Split(clock, ":"), []float64{24 * 3600, 3600, 60, 1}
	if len(fields) != 3 && len(fields) != 4 {
		e.fail("%s is %.40q, but must be seconds, H:M:S or D:H:M:S", name, text)
		return valid.high
	}
	seconds := 0.0
	for i, unit := range units[len(units)-len(fields):] {
		seconds += geom.Mul(unit, e.parse(name, fields[i], times()))
	}
	if negative {
		seconds = -seconds
	}
	if !valid.holds(seconds) {
		e.fail("%s is %.40q, but must be %v s", name, text, valid)
	}
	return seconds
}

func (e *element) timeOr(name string, valid span, absent float64) float64 {
	if e.has(name) {
		return e.time(name, valid)
	}
	return absent
}

// shape returns the points of the shape attribute. One without a height is on the ground.
func (e *element) shape() geom.Polyline {
	text := e.text("shape")
	if text == "" {
		return nil
	}
	shape := make(geom.Polyline, 0, strings.Count(text, " ")+1)
	for field := range strings.FieldsSeq(text) {
		x, rest, _ := strings.Cut(field, ",")
		y, z, raised := strings.Cut(rest, ",")
		point := geom.Vec3{X: e.parse("shape", x, coordinates()), Y: e.parse("shape", y, coordinates())}
		if raised {
			point.Z = e.parse("shape", z, coordinates())
		}
		shape = append(shape, point)
	}
	return shape
}

// call splits text such as "norm(1, 0.1)" into a function's name and arguments.
func call(text string) (function string, arguments []string, ok bool) {
	function, rest, opened := strings.Cut(text, "(")
	rest, closed := strings.CutSuffix(rest, ")")
	if !opened || !closed {
		return "", nil, false
	}
	return function, strings.Split(strings.ReplaceAll(rest, " ", ""), ","), true
}
