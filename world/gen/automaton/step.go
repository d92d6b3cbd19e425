package automaton

// The arithmetic here is bit-sliced: a word holds one binary digit of a number for each of 64 cells.

const allRock = ^uint64(0)

// limits is a rule as the four digits of a number that, added to one more than the rock in a cell's 3×3
// block, carries out of the top digit exactly if the cell is to be rock.
type limits struct {
	open   [4]uint64 // the digits for an open cell
	differ [4]uint64 // where those for rock differ
}

func newLimits(rule Rule) *limits {
	var l limits
	open, rock := uint64(15-rule.Birth), uint64(15-(rule.Survival+1)) // rock counts itself
	for digit := range l.open {
		l.open[digit], l.differ[digit] = -(open >> digit & 1), -((open ^ rock) >> digit & 1)
	}
	return &l
}

// add returns the two digits of the sum of three.
func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// carry returns what is carried out of one digit when the limits of some cells are added to their counts.
func (l *limits) carry(digit int, cells, count, carried uint64) uint64 {
	_, carried = add(count, carried, l.open[digit]^cells&l.differ[digit])
	return carried
}

// stepRow writes the next state of a row, with the bits of fixed set.
func (l *limits) stepRow(next, above, row, below, fixed []uint64) {
	above, row, below, fixed = above[:len(next)], row[:len(next)], below[:len(next)], fixed[:len(next)]
	// The rock in each column of three, for the words to the left, in hand and to the right.
	leftOnes, leftTwos := allRock, allRock
	ones, twos := add(above[0], row[0], below[0])
	for i := range next {
		rightOnes, rightTwos := allRock, allRock
		if right := i + 1; right < len(next) {
			rightOnes, rightTwos = add(above[right], row[right], below[right])
		}
		count1, carried := add(ones<<1|leftOnes>>63, ones, ones>>1|rightOnes<<63)
		sum2, sum4 := add(twos<<1|leftTwos>>63, twos, twos>>1|rightTwos<<63)
		count2, carried := sum2^carried, sum2&carried
		count4, count8 := sum4^carried, sum4&carried

		cells := row[i]
		rock := l.carry(0, cells, count1, allRock)
		rock = l.carry(1, cells, count2, rock)
		rock = l.carry(2, cells, count4, rock)
		next[i] = l.carry(3, cells, count8, rock) | fixed[i]
		leftOnes, leftTwos, ones, twos = ones, twos, rightOnes, rightTwos
	}
}
