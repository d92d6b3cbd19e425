package nav

import "image"

// edition counts the edits that a Map has seen, its making included. It only ever grows, also
// across a rollback.
type edition uint64

// journal remembers where the latest edits were, so that caches can catch up when next used.
type journal struct {
	now   edition
	boxes [256]image.Rectangle // the edit that ended edition e is at e modulo the length
}

func (j *journal) record(cells image.Rectangle) {
	j.boxes[j.now%edition(len(j.boxes))] = cells
	j.now++
}

// remembers reports whether every edit since an edition is still known.
func (j *journal) remembers(since edition) bool { return j.now-since <= edition(len(j.boxes)) }

// after returns the cells of the edit that ended an edition.
func (j *journal) after(e edition) image.Rectangle { return j.boxes[e%edition(len(j.boxes))] }

// spares reports whether the cells are known to be unchanged since an edition.
func (j *journal) spares(cells image.Rectangle, since edition) bool {
	if !j.remembers(since) {
		return false
	}
	for e := since; e < j.now; e++ {
		if j.after(e).Overlaps(cells) {
			return false
		}
	}
	return true
}
