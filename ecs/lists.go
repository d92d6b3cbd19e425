package ecs

import (
	"iter"
	"math/bits"
)

// Lists is a fixed number of ordered lists, most of them short or empty, such as the vehicles on
// each lane. They share one array and are packed back into order whenever it fills, so a pass over
// all of them reads memory from front to back. Only their contents are state, not where they lie.
type Lists[T any] struct {
	places       []listPlace
	items, spare []T
	occupied     []uint64 // a bit for each list that is not empty
	total        int
	lengths      []int32 // scratch for snapshots
}

type listPlace struct{ start, length, room int32 }

// NewLists adds count empty lists to a world's state. A fault is left in [World.Err].
func NewLists[T any](w *World, name string, count int) *Lists[T] {
	l := &Lists[T]{places: make([]listPlace, count), occupied: make([]uint64, (count+63)/64), lengths: make([]int32, count)}
	keep[int32](w, name+".lengths", resource{
		fixed: true,
		get: func() []byte {
			for i, place := range l.places {
				l.lengths[i] = place.length
			}
			return bytesOf(l.lengths)
		},
		set: func(memory []byte) { copy(bytesOf(l.lengths), memory) },
	})
	keep[T](w, name+".items", resource{
		get: func() []byte {
			l.spare = l.spare[:0]
			for _, list := range l.All() {
				l.spare = append(l.spare, list...)
			}
			return bytesOf(l.spare)
		},
		set: func(memory []byte) { l.items = fromBytes(l.items, memory) },
	})
	w.OnRestore(l.unflatten)
	return l
}

// unflatten finds the lists in items, where a restore has put them end to end.
func (l *Lists[T]) unflatten() {
	clear(l.occupied)
	l.total = 0
	for i, length := range l.lengths {
		l.places[i] = listPlace{int32(l.total), length, length}
		if length > 0 {
			l.occupied[i/64] |= 1 << (i % 64)
			l.total += int(length)
		}
	}
}

// Total returns the number of items in all the lists.
func (l *Lists[T]) Total() int { return l.total }

// Of returns one list, which may be changed in place. It is good until the next Insert into any
// list, or Remove from this one.
func (l *Lists[T]) Of(list int) []T {
	place := &l.places[list]
	return l.items[place.start : place.start+place.length]
}

// All yields each list that is not empty, in order.
func (l *Lists[T]) All() iter.Seq2[int, []T] { return l.Between(0, len(l.places)) }

// Between is [Lists.All] for the lists from first up to but not including end.
func (l *Lists[T]) Between(first, end int) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for base := first &^ 63; base < end; base += 64 {
			for word := l.occupied[base>>6] &^ (1<<max(first-base, 0) - 1); word != 0; word &= word - 1 {
				if list := base + bits.TrailingZeros64(word); list >= end || !yield(list, l.Of(list)) {
					return
				}
			}
		}
	}
}

// Append adds an item at the end of a list.
func (l *Lists[T]) Append(list int, item T) { l.Insert(list, int(l.places[list].length), item) }

// Insert puts an item at a position in a list.
func (l *Lists[T]) Insert(list, at int, item T) {
	place := &l.places[list]
	if place.length == place.room {
		l.move(place)
	}
	place.length++
	items := l.Of(list)
	if at < len(items)-1 {
		copy(items[at+1:], items[at:])
	}
	items[at] = item
	l.occupied[list>>6] |= 1 << (list & 63)
	l.total++
}

// Remove takes the item at a position out of a list.
func (l *Lists[T]) Remove(list, at int) {
	const cheapToShift = 4
	place, items := &l.places[list], l.Of(list)
	if at == 0 && len(items) > cheapToShift {
		place.start++
		place.room--
	} else if at < len(items)-1 {
		copy(items[at:], items[at+1:])
	}
	if place.length--; place.length == 0 {
		l.occupied[list>>6] &^= 1 << (list & 63)
	}
	l.total--
}

// move gives a full list more room, at the end of the array.
func (l *Lists[T]) move(place *listPlace) {
	room := place.length + place.length/2 + 2
	if cap(l.items)-len(l.items) < int(room) {
		l.pack(int(room))
	}
	start := len(l.items)
	l.items = l.items[:start+int(room)]
	copy(l.items[start:], l.items[place.start:place.start+place.length])
	place.start, place.room = int32(start), room
}

// pack lays the lists out in order, each with room for one more item, and leaves at least extra
// items free after them.
func (l *Lists[T]) pack(extra int) {
	const smallest = 1024
	needed := l.total + extra
	for _, word := range l.occupied {
		needed += bits.OnesCount64(word)
	}
	if cap(l.spare) < needed+needed/2 {
		l.spare = make([]T, 0, 3*needed+smallest)
	}
	packed := l.spare[:0]
	for i := range l.places {
		place := &l.places[i]
		if place.length == 0 {
			*place = listPlace{}
			continue
		}
		start := len(packed)
		packed = append(packed, l.Of(i)...)
		packed = packed[:len(packed)+1]
		place.start, place.room = int32(start), place.length+1
	}
	l.items, l.spare = packed, l.items
	if cap(l.spare) < cap(l.items) {
		l.spare = make([]T, 0, cap(l.items))
	}
}
