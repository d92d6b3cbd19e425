package ecs

import (
	"cmp"
	"slices"
)

// resource is a part of the state that is a list of plain values.
type resource struct {
	layout
	fixed bool          // its length never changes
	get   func() []byte // good until the state changes
	set   func([]byte)
}

func keep[T any](w *World, name string, r resource) {
	r.layout = layoutOf[T](w, name)
	at, taken := slices.BinarySearchFunc(w.resources, name, func(r *resource, name string) int { return cmp.Compare(r.name, name) })
	switch {
	case taken:
		w.fail("resource %q is already registered", name)
	case r.size == 0:
		w.fail("resource %q holds no data", name)
	default:
		w.resources = slices.Insert(w.resources, at, &r)
	}
}

// KeepValue makes a value part of a world's state: hashed, saved and rolled back. Saves know it by
// its name. A fault is left in [World.Err].
func KeepValue[T any](w *World, name string, value *T) { KeepArray(w, name, one(value)) }

// KeepArray is [KeepValue] for a slice whose length and memory never change.
func KeepArray[T any](w *World, name string, values []T) {
	keep[T](w, name, resource{
		fixed: true,
		get:   func() []byte { return bytesOf(values) },
		set:   func(memory []byte) { copy(bytesOf(values), memory) },
	})
}

// KeepSlice is [KeepValue] for a slice that grows and shrinks.
func KeepSlice[T any](w *World, name string, values *[]T) {
	keep[T](w, name, resource{
		get: func() []byte { return bytesOf(*values) },
		set: func(memory []byte) { *values = fromBytes(*values, memory) },
	})
}

// fromBytes returns the values that memory holds, copied into dst's array if they fit.
func fromBytes[T any](dst []T, memory []byte) []T {
	var value T
	count := len(memory) / len(bytesOf(one(&value)))
	dst = slices.Grow(dst[:0], count)[:count]
	copy(bytesOf(dst), memory)
	return dst
}

// OnRestore registers a function that rebuilds a cache after a restore or a load. They run in the
// order of their registration.
func (w *World) OnRestore(rebuild func()) { w.onRestore = append(w.onRestore, rebuild) }
