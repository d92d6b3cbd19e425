package nav

import "math/bits"

// cost is a length of path. Its two steps are a convergent of √2 so close that comparing costs
// compares true lengths, for paths of up to 470,832 steps.
type cost int64

const (
	straightCost cost = 470832
	diagonalCost cost = 665857
)

// octile returns the cost between two cells on open ground.
func octile(a, b spot) cost {
	diagonal, straight := legs(a.cell().Sub(b.cell()))
	return cost(diagonal)*diagonalCost + cost(straight)*straightCost
}

// bucketShift turns a cost into a bucket of a little over one step.
const bucketShift = 19

// entry is a jump that waits to be followed.
type entry struct {
	cost cost // from the start
	jump jump
	next int32 // the entry below in its bucket, or -1
}

// queue is a ring of buckets that gives out entries in nearly the order of their estimates, at a
// constant cost. Within a bucket the last in is the first out, which favours going deep.
type queue struct {
	entries []entry
	tops    []int32  // by bucket; meaningful only where filled
	filled  []uint64 // a bit for each bucket
	lowest  uint     // the bucket in progress, not wrapped round the ring
	length  int
}

// newQueue returns a queue for estimates that lie within a span of the lowest, with room for some entries.
func newQueue(span cost, room int) queue {
	buckets := max(wordBits, 1<<bits.Len64(uint64(span>>bucketShift)+1))
	return queue{entries: make([]entry, 0, room), tops: make([]int32, buckets), filled: make([]uint64, buckets/wordBits)}
}

func (q *queue) reset(lowest cost) {
	clear(q.filled)
	q.entries, q.lowest, q.length = q.entries[:0], uint(lowest>>bucketShift), 0
}

// floor returns a cost that no estimate in the queue is under.
func (q *queue) floor() cost { return cost(q.lowest) << bucketShift }

func (q *queue) push(j jump, soFar, estimate cost) {
	bucket := uint(estimate>>bucketShift) & uint(len(q.tops)-1)
	word := &q.filled[bucket/wordBits]
	empty := int32(*word>>(bucket%wordBits)&1) - 1 // all ones or none, to spare a branch
	q.entries = append(q.entries, entry{cost: soFar, jump: j, next: q.tops[bucket] | empty})
	q.tops[bucket] = int32(len(q.entries) - 1)
	*word |= 1 << (bucket % wordBits)
	q.length++
}

// pop takes an entry from a queue that has one.
func (q *queue) pop() entry {
	mask := uint(len(q.tops) - 1)
	for q.filled[q.lowest&mask/wordBits]>>(q.lowest%wordBits) == 0 {
		q.lowest += wordBits - q.lowest%wordBits
	}
	word := &q.filled[q.lowest&mask/wordBits]
	q.lowest += uint(bits.TrailingZeros64(*word >> (q.lowest % wordBits)))
	top := &q.tops[q.lowest&mask]
	e := q.entries[*top]
	*top = e.next
	*word &^= uint64(uint32(e.next)>>31) << (q.lowest % wordBits)
	q.length--
	return e
}
