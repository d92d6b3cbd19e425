package document

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/aftermath/aftermath/world/geom"
	"github.com/aftermath/aftermath/world/input"
)

func decodeScalar(node *Node, into reflect.Value, tags reflect.StructTag) error {
	if node.Kind != Scalar {
		return fmt.Errorf("expected a single value, found %s", node.describe())
	}
	switch target := into.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return target.UnmarshalText([]byte(node.Text))
	case *Path:
		*target = node.Resolve(node.Text)
		return nil
	case *bool:
		word := strings.ToLower(node.Text)
		*target = slices.Contains([]string{"true", "yes", "on"}, word)
		if !*target && !slices.Contains([]string{"false", "no", "off"}, word) {
			return fmt.Errorf("expected true or false, found %s", quote(node.Text))
		}
		return nil
	}
	if into.Kind() == reflect.String {
		into.SetString(node.Text)
		return OneOf(node.Text, strings.Fields(tags.Get("oneof")))
	}
	return decodeNumber(node.Text, into, tags)
}

// OneOf refuses a word that is not among the given ones, if there are any.
func OneOf(word string, words []string) error {
	if len(words) == 0 || slices.Contains(words, word) {
		return nil
	}
	return fmt.Errorf("%s is not one of %s%s", quote(word), strings.Join(words, ", "), input.Suggest(word, words))
}

func decodeNumber(text string, into reflect.Value, tags reflect.StructTag) error {
	digits := strings.ReplaceAll(text, "_", "")
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || !geom.Finite(number) {
		return fmt.Errorf("expected a finite number, found %s", quote(text))
	}
	if err := checkBounds(number, tags); err != nil {
		return fmt.Errorf("%w, found %s", err, quote(text))
	}
	const exact = 1 << 53 // whole numbers up to here survive as floats
	whole := number >= -exact && number <= exact && number == float64(int64(number))
	large, err := strconv.ParseUint(digits, 10, 64)
	switch {
	case into.CanFloat() && !into.OverflowFloat(number):
		into.SetFloat(number)
	case into.CanUint() && err == nil && !into.OverflowUint(large):
		into.SetUint(large)
	case into.CanInt() && whole && !into.OverflowInt(int64(number)):
		into.SetInt(int64(number))
	case into.CanUint():
		return fmt.Errorf("expected a whole number from 0, found %s", quote(text))
	case into.CanInt() && !whole:
		return fmt.Errorf("expected a whole number, found %s", quote(text))
	default:
		return fmt.Errorf("%s is too large", quote(text))
	}
	return nil
}

func checkBounds(number float64, tags reflect.StructTag) error {
	if limit, ok := bound(tags, "above"); ok && number <= limit {
		return errors.New("must be above " + tags.Get("above"))
	}
	if limit, ok := bound(tags, "min"); ok && number < limit {
		return errors.New("must be at least " + tags.Get("min"))
	}
	if limit, ok := bound(tags, "max"); ok && number > limit {
		return errors.New("must be at most " + tags.Get("max"))
	}
	return nil
}
