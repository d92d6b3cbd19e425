// Package bench holds the benchmarks that need nothing but Go:
//
//	go test -run '^$' -bench . ./bench
//
// Package workload defines what they measure, and command peers runs the same work beside SUMO.
package bench
