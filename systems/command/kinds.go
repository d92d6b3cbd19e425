package command

import (
	"reflect"
	"strings"
)

// Kinds returns the zero value of each command. A recording can hold those that are listed here.
func Kinds() []Command {
	return []Command{
		Wreck{}, Fire{}, Rubble{}, Closure{}, Clear{},
		Carve{}, Build{},
		Spawn{}, Remove{}, Damage{}, Push{}, Move{}, Aim{}, Shoot{},
		Tune{},
	}
}

// Name returns what scenario files and recordings call a kind of command.
func Name(c Command) string { return strings.ToLower(reflect.TypeOf(c).Name()) }
