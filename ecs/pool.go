package ecs

import (
	"math/bits"
	"slices"
)

// Span is a list in a [Pool]. Unlike a slice it is plain data, so a component can hold it. The zero
// Span is the empty list.
type Span struct{ Start, Len int32 }

// Pool holds lists of any length for components. It is part of the state, so add and free in an
// order that does not depend on rows or workers.
type Pool[T any] struct {
	items []T
	// A list takes a block of blockUnit << class items. The free blocks of a class form a chain:
	// each link is 1 + the number of the unit at which the next begins, or zero.
	firstFree [32]int32
	nextFree  []int32 // by unit
}

const blockUnit = 8

// NewPool adds an empty pool to a world's state. A fault is left in [World.Err].
func NewPool[T any](w *World, name string) *Pool[T] {
	p := &Pool[T]{}
	KeepSlice(w, name+".items", &p.items)
	KeepValue(w, name+".first_free", &p.firstFree)
	KeepSlice(w, name+".next_free", &p.nextFree)
	return p
}

func blockClass(length int32) int { return bits.Len32(uint32(length-1) / blockUnit) }

// Add stores a copy of items.
func (p *Pool[T]) Add(items []T) Span {
	span := Span{Len: int32(len(items))}
	if span.Len == 0 {
		return span
	}
	class := blockClass(span.Len)
	if unit := p.firstFree[class] - 1; unit >= 0 {
		span.Start = unit * blockUnit
		p.firstFree[class], p.nextFree[unit] = p.nextFree[unit], 0
	} else {
		span.Start = int32(len(p.items))
		p.items, p.nextFree = extend(p.items, blockUnit<<class), extend(p.nextFree, 1<<class)
	}
	copy(p.Get(span), items)
	return span
}

// extend adds count zero values. It doubles, so that a steady simulation soon stops allocating.
func extend[T any](values []T, count int) []T {
	if cap(values)-len(values) < count {
		values = slices.Grow(values, max(count, len(values)))
	}
	values = values[:len(values)+count]
	clear(values[len(values)-count:])
	return values
}

// Get returns a list, which may be changed in place. It is good until the next Add.
func (p *Pool[T]) Get(s Span) []T { return p.items[s.Start : s.Start+s.Len : s.Start+s.Len] }

// Free gives back a list's memory. Free each Span once.
func (p *Pool[T]) Free(s Span) {
	if s.Len == 0 {
		return
	}
	clear(p.Get(s))
	class, unit := blockClass(s.Len), s.Start/blockUnit
	p.firstFree[class], p.nextFree[unit] = unit+1, p.firstFree[class]
}
