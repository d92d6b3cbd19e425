package nav

import (
	"image"
	"math/bits"

	"github.com/aftermath/aftermath/world/terrain"
)

// node is one part of one block: the part's number times the number of blocks, plus the block's
// index. Nearly every node is thus a block's index, and its neighbours lie at fixed offsets.
type node int32

// links holds a bit for each heading in which a block's first part leads to another first part.
type links uint16

const (
	// irregular marks a node that may have links from or to a later part. Those are too rare to store.
	irregular links = 1 << (8 + iota)
	// plain marks a block that is wholly open, as are all 8 round it.
	plain
)

// The costs of going from block to block. Their ratio is √2 to one part in 20,000.
const (
	blockStraight = 70
	blockDiagonal = 99
)

func (h heading) blockCost() int32 { return blockStraight + int32(h&1)*(blockDiagonal-blockStraight) }

// link is a way from one node to another. It can be taken in both directions.
type link struct {
	to      node
	heading heading
}

// maxLinks is the most links that a node can have: one for each cell round its block.
const maxLinks = 4*MaxBlock + 4

// inverseBits is enough for a multiplication to divide any coordinate by any block size exactly.
const inverseBits = 17

// blocks is the graph that fields run on. All fields with one Map and block size share it.
type blocks struct {
	blocked *terrain.Grid
	size    int             // cells along a block's side
	inverse int             // 1/size, rounded up to inverseBits binary places
	bounds  image.Rectangle // in blocks
	pitch   int             // indices from one row of blocks to the next
	count   node            // of indices
	whole   uint64          // all the cells of a block
	layers  node            // the most parts that any block has had
	offsets [headings]node
	parts   []uint8 // by block: how many it has
	// cells holds each node's cells, with cell (x, y) of the block at bit 8y + x.
	cells []uint64
	links []links // by node
}

func newBlocks(m *Map, size int) *blocks {
	b := &blocks{blocked: m.blocked, size: size, inverse: 1<<inverseBits/size + 1, bounds: cover(m.Bounds(), size), layers: 1}
	// Rows a large power of two apart would all compete for a few cache lines.
	b.pitch = b.bounds.Dx() | 16
	b.count = node(b.pitch * b.bounds.Dy())
	b.whole = (1<<size - 1) * leftColumn >> (8 * (MaxBlock - size))
	for h := range headings {
		b.offsets[h] = b.first(h.step())
	}
	nodes := int(b.count) * ((size*size + 1) / 2) // a chequerboard has the most parts
	b.parts, b.cells, b.links = make([]uint8, b.count), make([]uint64, nodes), make([]links, nodes)
	b.update(m.Bounds())
	return b
}

// first returns a block's first node.
func (b *blocks) first(block image.Point) node { return node(block.Y*b.pitch + block.X) }

func (b *blocks) blockOf(n node) image.Point {
	index, pitch := uint32(n)%uint32(b.count), uint32(b.pitch)
	return image.Pt(int(index%pitch), int(index/pitch))
}

// locate returns the block that holds a cell, and the cell's bit in it.
func (b *blocks) locate(cell image.Point) (block image.Point, bit uint64) {
	x, y := cell.X*b.inverse>>inverseBits, cell.Y*b.inverse>>inverseBits
	return image.Pt(x, y), 1 << (((cell.Y-y*b.size)*8 + cell.X - x*b.size) & 63)
}

// cellAt returns the first of some cells of a block.
func (b *blocks) cellAt(block image.Point, cells uint64) image.Point {
	bit := bits.TrailingZeros64(cells)
	return block.Mul(b.size).Add(image.Pt(bit%8, bit/8))
}

// nodeAt returns the node that holds an open cell.
func (b *blocks) nodeAt(cell image.Point) node {
	block, bit := b.locate(cell)
	n := b.first(block)
	for b.cells[n]&bit == 0 {
		n += b.count
	}
	return n
}

// affected returns the blocks whose parts or links depend on the cells.
func (b *blocks) affected(cells image.Rectangle) image.Rectangle {
	return cover(cells, b.size).Inset(-1).Intersect(b.bounds)
}

func (b *blocks) update(cells image.Rectangle) {
	for block := range pointsOf(cover(cells, b.size)) {
		b.split(block)
	}
	for block := range pointsOf(b.affected(cells)) {
		b.join(block)
	}
}

// split finds a block's parts. As steps cut no corners, they connect through sides alone.
func (b *blocks) split(block image.Point) {
	var rest uint64
	origin := block.Mul(b.size)
	for y := range b.size {
		rest |= ^b.blocked.Window(origin.X, origin.Y+y) & (1<<b.size - 1) << (8 * y)
	}
	first := b.first(block)
	for part := range node(b.parts[first]) {
		b.cells[first+part*b.count], b.links[first+part*b.count] = 0, 0
	}
	b.parts[first] = 0
	for n := first; rest != 0; n += b.count {
		part := rest & -rest
		for grown := spread(part) & rest; grown != part; grown = spread(part) & rest {
			part = grown
		}
		b.cells[n], rest = part, rest&^part
		b.parts[first]++
	}
	b.layers = max(b.layers, node(b.parts[first]))
}

// The cells on a block's left, and on the right of one of 8 by 8.
const (
	leftColumn  = 0x0101010101010101
	rightColumn = leftColumn << 7
)

// spread returns a block's cells together with those that share a side with them.
func spread(cells uint64) uint64 {
	return cells | cells<<8 | cells>>8 | cells&^rightColumn<<1 | cells&^leftColumn>>1
}

// join finds the links of a block's parts.
func (b *blocks) join(block image.Point) {
	first := b.first(block)
	if b.parts[first] == 0 {
		return
	}
	var found links
	whole := b.cells[first] // what is open in every block round here
	for h := range headings {
		if !block.Add(h.step()).In(b.bounds) {
			continue
		}
		if b.doors(block, first, link{first + b.offsets[h], h}) != 0 {
			found |= 1 << h
		}
		if b.parts[first+b.offsets[h]] > 1 {
			found |= irregular
		}
		whole &= b.cells[first+b.offsets[h]]
	}
	if found == 1<<headings-1 && whole == b.whole {
		found |= plain
	}
	b.links[first] = found
	for part := node(1); part < node(b.parts[first]); part++ {
		b.links[first+part*b.count] = irregular
	}
}

// doors returns the cells of a node from which one step takes a link, if there is such a link.
func (b *blocks) doors(block image.Point, from node, way link) uint64 {
	// Bring the near edge or corner of the other block onto the far one of this.
	step, beyond, last := way.heading.step(), b.cells[way.to], uint(b.size-1)&7
	switch step.X {
	case 1:
		beyond = beyond & leftColumn << last
	case -1:
		beyond = beyond >> last & leftColumn
	}
	switch step.Y {
	case 1:
		beyond = beyond & 0xff << (8 * last)
	case -1:
		beyond = beyond >> (8 * last) & 0xff
	}
	doors := b.cells[from] & beyond
	if doors != 0 && way.heading.diagonal() && !canStep(b.blocked, b.cellAt(block, doors), step) {
		return 0
	}
	return doors
}

// appendLinks appends all the links of a node.
func (b *blocks) appendLinks(ways []link, n node) []link {
	if b.links[n]&irregular == 0 {
		for rest := uint8(b.links[n]); rest != 0; rest &= rest - 1 {
			h := heading(bits.TrailingZeros8(rest))
			ways = append(ways, link{n + b.offsets[h], h})
		}
		return ways
	}
	block := b.blockOf(n)
	for h := range headings {
		if beside := block.Add(h.step()); beside.In(b.bounds) {
			first := b.first(beside)
			for part := range node(b.parts[first]) {
				if way := (link{first + part*b.count, h}); b.doors(block, n, way) != 0 {
					ways = append(ways, way)
				}
			}
		}
	}
	return ways
}
