package ecs

import (
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
)

// This file holds the project's only uses of unsafe. They are sound because registration admits
// plain data alone, and because arche keeps each column of an archetype in one array.

func bytesAt(first unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(first), size) }

func bytesOf[T any](values []T) []byte {
	return bytesAt(unsafe.Pointer(unsafe.SliceData(values)), len(values)*int(unsafe.Sizeof(values[0])))
}

// sliceOf views memory that was allocated as count values of T. It returns nil for nil.
func sliceOf[T any](memory []byte, count int) []T {
	if memory == nil {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), count)
}

// elementOf is sliceOf for one element.
func elementOf[T any](memory []byte, index int) *T {
	if memory == nil {
		return nil
	}
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(memory)), uintptr(index)*unsafe.Sizeof(*new(T))))
}

func one[T any](value *T) []T { return unsafe.Slice(value, 1) }

// arche's handle is two 32-bit numbers in fields that neither an encoder nor a hash can reach.
// This stops compiling if its size changes.
var _ [unsafe.Sizeof(arche.Entity{})]byte = [unsafe.Sizeof(Entity(0))]byte{}

func (e Entity) arche() arche.Entity { return *(*arche.Entity)(unsafe.Pointer(&e)) }

func entityOf(handle arche.Entity) (e Entity) {
	*(*arche.Entity)(unsafe.Pointer(&e)) = handle
	return e
}
