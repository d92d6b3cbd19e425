// Package rng makes random numbers by hashing.
//
// A draw is a pure function of the seed, its purpose, whom it is for and when:
//
//	rng.Seed(1).For("turn").With(vehicle).With(leg).Float()
//
// There is no stream to advance, so adding a draw shifts no other, and there is nothing to save.
package rng

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/aftermath/aftermath/world/geom"
)

// Key is 64 well-mixed bits. It names an entity or a draw, and is the source of further keys.
type Key uint64

// Seed returns the root key of a run.
func Seed(seed uint64) Key { return Key(0).With(seed) }

// Name returns the key of a text, such as a trip's id.
func Name(text string) Key { return Key(xxh3.HashString(text)) }

// For returns the key under k for a named purpose. Derive it once, outside hot loops.
func (k Key) For(purpose string) Key { return k.Of(Name(purpose)) }

// Of returns the key under k for another key, such as an entity's.
func (k Key) Of(owner Key) Key { return k.With(uint64(owner)) }

// With returns the key under k for a tick or a counter.
func (k Key) With(n uint64) Key {
	// The SplitMix64 generator, started at k, at position n.
	x := uint64(k) + (n+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return Key(x ^ x>>31)
}

// Float returns the key as a uniform number in [0, 1).
func (k Key) Float() float64 { return geom.Mul(float64(int64(k>>11)), 0x1p-53) }

// Float32 returns the key as a uniform number in [0, 1).
func (k Key) Float32() float32 { return geom.Mul(float32(int32(k>>40)), 0x1p-24) }

// Between returns the key as a uniform number from low to high.
func (k Key) Between(low, high float64) float64 { return geom.Lerp(low, high, k.Float()) }

// Below returns the key as a uniform integer in [0, n). n must be positive.
func (k Key) Below(n int) int {
	high, _ := bits.Mul64(uint64(k), uint64(n))
	return int(high)
}

// Exponential returns the key as an exponentially distributed number of mean 1.
func (k Key) Exponential() float64 { return -geom.Log(1 - k.Float()) }

// Normal returns the key as a normally distributed number of mean 0 and deviation 1.
func (k Key) Normal() float64 {
	const turn = 6.283185307179586
	_, cos := geom.SinCos(k.With(0).Between(0, turn))
	return geom.Mul(geom.Sqrt(geom.Mul(2, k.Exponential())), cos)
}

// Pick returns an index in [0, n) with a chance in proportion to its weight, or -1 if no weight is
// positive.
func (k Key) Pick(n int, weight func(i int) float64) int {
	total := 0.0
	for i := range n {
		total += max(weight(i), 0)
	}
	rest, picked := geom.Mul(k.Float(), total), -1
	for i := 0; i < n && rest >= 0; i++ {
		if w := weight(i); w > 0 {
			rest, picked = rest-w, i
		}
	}
	return picked
}
