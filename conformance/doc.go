// Package conformance tests the engine on real inputs that other people made. Its tests have the build
// tag "conformance", and read the folder named by AFTERMATH_DATA; `make conformance` runs them.
package conformance
