package sumo

import (
	"fmt"
	"strings"
)

// Note reports something in a file that was read but is not simulated, or was dropped.
type Note struct {
	File  string
	What  string
	Count int // how often it occurs in the file
}

// String returns "file: what (count)".
func (n Note) String() string { return fmt.Sprintf("%s: %s (%d)", n.File, n.What, n.Count) }

// notebook counts notes, and keeps them in the order of their first occurrence.
type notebook struct {
	notes []Note
	index map[Note]int // by the note without its count
}

func (b *notebook) add(file, what string) {
	key := Note{File: file, What: what}
	i, seen := b.index[key]
	if !seen {
		if b.index == nil {
			b.index = map[Note]int{}
		}
		i, key.What = len(b.notes), strings.Clone(what)
		b.index[key] = i
		b.notes = append(b.notes, key)
	}
	b.notes[i].Count++
}

func (e *element) note(what string) { e.document.notes.add(e.document.path, what) }

// drop notes why an element is left out, and says no more about its content.
func (e *element) drop(why string) {
	e.note(why)
	e.ignore()
}

// ignore keeps an element's content out of the notes.
func (e *element) ignore() { e.attributes, e.children = e.attributes[:0], e.children[:0] }

// skip drops an element of a kind that has no counterpart here.
func (e *element) skip() { e.drop("<" + e.name + "> is not simulated") }

// noteUnread notes each attribute that nothing has asked for, so that no setting, misspelt or
// unsupported, is lost in silence.
func (e *element) noteUnread() {
	for _, a := range e.attributes {
		if !a.read && !cosmetic(a.name) {
			e.note("<" + e.name + "> attribute " + a.name + " is not simulated")
		}
	}
	for child := range e.all {
		child.noteUnread()
	}
}

// cosmetic reports whether an attribute only affects how SUMO draws or labels something.
func cosmetic(attribute string) bool {
	switch attribute {
	case "color", "guiShape", "imgFile", "osgFile", "name", "lines":
		return true
	}
	return false
}
