package ecs

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// System is one stage of the tick.
type System struct {
	Name string
	Run  func()
}

// Timing is the wall time that a system has taken, its flushes included. It is not state.
type Timing struct {
	Name  string
	Total time.Duration
}

// Schedule is the list of systems that a tick runs, in order.
type Schedule struct{ stages []stage }

type stage struct {
	System
	total time.Duration
}

// Append adds systems at the end of the tick.
func (s *Schedule) Append(systems ...System) error {
	for _, system := range systems {
		if err := s.put(len(s.stages), 0, system); err != nil {
			return err
		}
	}
	return nil
}

// Before adds a system just before a named one.
func (s *Schedule) Before(name string, system System) error { return s.beside(name, 0, 0, system) }

// After adds a system just after a named one.
func (s *Schedule) After(name string, system System) error { return s.beside(name, 1, 0, system) }

// Replace runs a system instead of a named one.
func (s *Schedule) Replace(name string, system System) error { return s.beside(name, 0, 1, system) }

func (s *Schedule) beside(name string, skip, replace int, system System) error {
	names := s.Names()
	at := slices.Index(names, name)
	if at < 0 {
		return fmt.Errorf("there is no system %q; the tick runs: %s", name, strings.Join(names, ", "))
	}
	return s.put(at+skip, replace, system)
}

func (s *Schedule) put(at, replace int, system System) error {
	if system.Name == "" || system.Run == nil {
		return fmt.Errorf("system %q needs both a name and a function", system.Name)
	}
	if slices.Contains(slices.Delete(s.Names(), at, at+replace), system.Name) {
		return fmt.Errorf("there is already a system %q", system.Name)
	}
	s.stages = slices.Replace(s.stages, at, at+replace, stage{System: system})
	return nil
}

// Names returns the systems' names in the order that they run.
func (s *Schedule) Names() []string {
	names := make([]string, len(s.stages))
	for i := range s.stages {
		names[i] = s.stages[i].Name
	}
	return names
}

// Timings returns each system's time so far, in the order that they run.
func (s *Schedule) Timings() []Timing {
	timings := make([]Timing, len(s.stages))
	for i := range s.stages {
		timings[i] = Timing{s.stages[i].Name, s.stages[i].total}
	}
	return timings
}

//nolint:forbidigo // The wall clock is only reported; it never reaches the state.
func (s *Schedule) run(w *World) {
	start := time.Now()
	var before time.Duration
	for i := range s.stages {
		s.stages[i].Run()
		w.Flush()
		after := time.Since(start)
		s.stages[i].total += after - before
		before = after
	}
}
