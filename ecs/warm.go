package ecs

// Go has no prefetch instruction, and a world that outgrows the processor's cache makes branchy code
// wait for one miss after another, at about 150 ns each. A loop that only reads has dozens of misses
// under way at once. So a system that is about to work through a batch warms its data first. What
// these functions return means nothing; it keeps the compiler from dropping the reads.

const cacheLine = 64

// Warm brings a slice into the processor's cache.
//
//go:noinline
func Warm[T any](values []T) (sum byte) {
	memory := bytesOf(values)
	for i := 0; i < len(memory); i += cacheLine {
		sum += memory[i]
	}
	return sum
}

// Warm brings the lists from first up to but not including end into the processor's cache. It reads
// the first byte of each item, which no other worker may be writing.
//
//go:noinline
func (l *Lists[T]) Warm(first, end int) (sum byte) {
	for _, list := range l.Between(first, end) {
		for i := range list {
			sum += bytesOf(list[i : i+1])[0]
		}
	}
	return sum
}
