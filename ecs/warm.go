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
		// A loop over each list would be mispredicted, which stops the reading ahead. The processor finds
		// the rest of a long list by itself.
		at := func(i int) byte { return bytesOf(list[i : i+1])[0] }
		last := len(list) - 1
		sum += at(0) + at(last/4) + at(last/2) + at(last-last/4) + at(last)
	}
	return sum
}

// Warm brings all of a component, and the index that finds it, into the processor's cache. It pays
// before a good share of its entities are looked up in no order.
func (c *Component[T]) Warm() (sum byte) {
	for _, column := range c.columns {
		sum += Warm(column)
	}
	return sum + Warm(c.world.rows)
}
