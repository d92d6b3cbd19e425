package search

// queue holds cells in one list for each distance, first in, first out. Unlike a ring of buckets, it can go
// back to distance zero when a source is added.
type queue struct {
	lists   []list  // by distance
	entries []entry // counted from 1, so that 0 is none
	spare   int32   // the first of the entries that are free
	nearest int32   // no list before this one has an entry
	length  int
}

type list struct{ first, last int32 }

type entry struct{ cell, next int32 }

func (q *queue) clear() { *q = queue{lists: q.lists[:0], entries: q.entries[:0]} }

func (q *queue) push(cell, distance int32) {
	for int(distance) >= len(q.lists) {
		q.lists = append(q.lists, list{})
	}
	if q.spare == 0 {
		q.entries = append(q.entries, entry{})
		q.spare = int32(len(q.entries))
	}
	id, l := q.spare, &q.lists[distance]
	q.spare, q.entries[id-1] = q.entries[id-1].next, entry{cell: cell}
	if l.first == 0 {
		l.first = id
	} else {
		q.entries[l.last-1].next = id
	}
	l.last, q.nearest, q.length = id, min(q.nearest, distance), q.length+1
}

func (q *queue) pop() (cell, distance int32, ok bool) {
	if q.length == 0 {
		return 0, 0, false
	}
	for q.lists[q.nearest].first == 0 {
		q.nearest++
	}
	l := &q.lists[q.nearest]
	id := l.first
	e := &q.entries[id-1]
	l.first, e.next, q.spare, q.length = e.next, q.spare, id, q.length-1
	return e.cell, q.nearest, true
}
