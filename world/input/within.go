package input

import "fmt"

// Within reports a named setting that is NaN or outside a range.
func Within(name string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, low, high, value)
}
