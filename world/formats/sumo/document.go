package sumo

import (
	"bufio"
	"errors"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aftermath/aftermath/world/input"
)

const (
	firstWindow = 64 << 10 // bytes lexed at a time, until a longer tag turns up
	maxTag      = 64 << 20 // bytes in one tag or comment
	maxDepth    = 32       // elements inside one another
)

// format is a kind of XML file, and what to do with its content.
type format struct {
	kind  string   // as in "this is not ..."
	roots []string // the names that its outermost element may have
	root  func(*element)
	// each gets the root's children in turn, each complete with its own. They are reused afterwards.
	each func(*element)
}

// document streams an XML file through a format. It holds only a window of the text and one child
// of the root at a time. Its lexer is four times as fast as encoding/xml, which alone would take
// most of the time that loading may.
type document struct {
	format
	path  string
	notes *notebook
	err   error // the first fault; reading stops at it

	charset *encoding.Decoder // nil for Unicode
	line    int               // of the first byte that is not consumed yet
	top     element           // stands above the root
	open    []*element        // from top inwards
	rooted  bool
	scratch []byte
}

func readDocument(path string, notes *notebook, f format) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	d := &document{format: f, path: path, notes: notes, line: 1}
	d.open = []*element{&d.top}
	d.stream(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if !d.rooted {
		d.fail(0, "this is not %s: it holds no XML", d.kind)
	}
	if inner := d.innermost(); inner != &d.top {
		d.fail(d.line, "the file is cut short: <%s> from line %d is never closed", inner.name, inner.line)
	}
	return d.err
}

func (d *document) fail(line int, format string, args ...any) {
	if d.err == nil {
		d.err = input.Errorf(d.path, line, format, args...)
	}
}

func (d *document) innermost() *element { return d.open[len(d.open)-1] }

func (d *document) stream(source io.Reader) {
	buffer := bufio.NewReaderSize(source, firstWindow)
	for last := false; !last && d.err == nil; {
		window, err := buffer.Peek(buffer.Size())
		if last = errors.Is(err, io.EOF); err != nil && !last {
			d.err = err
			return
		}
		consumed := d.lex(window, last)
		_, _ = buffer.Discard(consumed) // cannot fail: they are buffered
		if consumed == 0 && !last {
			if buffer.Size() >= maxTag {
				d.fail(d.line, "a tag, text or comment is longer than the limit of %d MiB", maxTag>>20)
			}
			buffer = bufio.NewReaderSize(buffer, 2*buffer.Size())
		}
	}
}

// lex handles the markup in a window, and returns how many bytes that took. Whatever touches the
// window's end may go on beyond it, and is left for the next one.
func (d *document) lex(window []byte, last bool) (consumed int) {
	// The lexer overwrites line breaks and appends a terminator, so it gets a copy. Names and values
	// are slices of text, which costs one allocation for all of them.
	text := string(window)
	d.scratch = append(slices.Grow(d.scratch[:0], len(window)+1), window...)
	cursor := parse.NewInputBytes(d.scratch)
	lexer := xml.NewLexer(cursor)
	var tag *element
	for d.err == nil {
		token, _ := lexer.Next()
		end := cursor.Offset()
		if end >= len(text) && !last {
			break
		}
		switch token {
		case xml.ErrorToken:
			d.checkEnd(text[consumed:], text[end:])
			return consumed
		case xml.StartTagToken, xml.StartTagPIToken:
			tag = d.innermost().draftChild(d, text[end-len(lexer.Text()):end])
			continue
		case xml.AttributeToken:
			if end < len(text) { // or else the file is cut short, as the next token shows
				d.addAttribute(tag, text[:end], len(lexer.Text()), len(lexer.AttrVal()))
			}
			continue
		case xml.StartTagCloseToken:
			d.enter(tag)
		case xml.StartTagCloseVoidToken:
			d.enter(tag)
			d.leave(tag.name)
		case xml.StartTagClosePIToken:
			d.declare(tag)
		case xml.EndTagToken:
			if text[end-1] != '>' {
				continue
			}
			d.leave(string(lexer.Text()))
		default: // text and comments say nothing in SUMO's formats
		}
		d.line += strings.Count(text[consumed:end], "\n")
		consumed = end
	}
	return consumed
}

// checkEnd is given what the lexer left unfinished, and the part of that which it did not reach.
func (d *document) checkEnd(unfinished, unreached string) {
	switch {
	case unreached != "":
		d.fail(d.line, "this is not %s: it holds binary data", d.kind)
	case unfinished != "":
		d.fail(d.line, "the file is cut short in the middle of a tag")
	}
}

// addAttribute adds the attribute that ends text, given the sizes of its name and quoted value.
func (d *document) addAttribute(tag *element, text string, nameSize, valueSize int) {
	value, before := text[len(text)-valueSize:], text[:len(text)-valueSize]
	nameEnd := len(before)
	for valueSize > 0 && (before[nameEnd-1] == '=' || before[nameEnd-1] <= ' ') && nameEnd > nameSize {
		nameEnd--
	}
	name := before[nameEnd-nameSize : nameEnd]
	if len(value) < 2 || value[0] != '"' && value[0] != '\'' {
		d.fail(d.line, "this is not well-formed XML: %.40q in <%.40s> needs a value in quotes", name, tag.name)
		return
	}
	value = value[1 : len(value)-1]
	if d.charset != nil {
		value, _ = d.charset.String(value) // it replaces what it cannot decode
	}
	tag.attributes = append(tag.attributes, attribute{name: name, value: html.UnescapeString(value)})
}

// declare takes up the encoding that the XML declaration names.
func (d *document) declare(tag *element) {
	label := strings.ToLower(tag.text("encoding"))
	if tag.name != "xml" || label == "" || strings.HasPrefix(label, "utf") {
		return
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		tag.fail("unknown encoding %q", label)
		return
	}
	d.charset = charset.NewDecoder()
}

func (d *document) enter(tag *element) {
	parent := d.innermost()
	parent.children = parent.children[:len(parent.children)+1]
	d.open = append(d.open, tag)
	switch {
	case len(d.open) > maxDepth:
		d.fail(d.line, "elements are nested deeper than the limit of %d", maxDepth)
	case parent != &d.top:
	case d.rooted:
		d.fail(d.line, "this is not well-formed XML: <%.40s> follows the end of the outermost element", tag.name)
	case !slices.Contains(d.roots, tag.name):
		d.fail(d.line, "this is not %s: it begins with <%.40s>, not <%s>", d.kind, tag.name, d.roots[0])
	default:
		d.rooted = true
		if d.root != nil {
			d.root(tag)
		}
	}
}

func (d *document) leave(name string) {
	closed := d.innermost()
	switch {
	case closed == &d.top:
		d.fail(d.line, "this is not well-formed XML: </%.40s> closes nothing", strings.Clone(name))
		return
	case closed.name != name:
		d.fail(d.line, "this is not well-formed XML: </%.40s> comes before <%.40s> from line %d is closed",
			strings.Clone(name), closed.name, closed.line)
		return
	}
	d.open = d.open[:len(d.open)-1]
	if len(d.open) == 2 && d.err == nil {
		d.each(closed)
		d.innermost().children = d.innermost().children[:0]
	}
}
