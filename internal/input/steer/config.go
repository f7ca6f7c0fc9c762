// Package steer reads what users tell Clew about their code, from flags and from clew.toml, and resolves it against a classpath.
//
// Reading checks only the form. Names are checked by [Config.Resolve], since each module of a build has other classes.
// Every entry remembers where it came from, so that an error can name the line or the flag.
package steer

import (
	"errors"
	"slices"
	"strings"
)

// An Entry is one thing that the user has said.
type Entry struct {
	// Key is the type or the parameter, in the tables that have one.
	Key, Text string
	// IsBare says that the file had a number or a boolean, and not a string.
	IsBare bool
	// Origin is as "clew.toml:7" or "--mock".
	Origin string `json:"-"`
}

// A Config is all that the user has said.
type Config struct {
	Values, Factories []Entry
	// SetUp may have several entries, of which the last counts.
	SetUp, Mock, NeverCall, JVMArgs []Entry
	// Style has no bearing on which tests are found.
	Style Style `json:"-"`
	// Accepted has the reason, or "", for the key of each possible bug that the team lives with. It calls for no new search.
	Accepted map[string]string `json:"-"`
}

// Then returns the entries of both, the other's last. No flag sets the style or accepts a bug, so those are the first one's.
func (c Config) Then(other Config) Config {
	return Config{
		slices.Concat(c.Values, other.Values), slices.Concat(c.Factories, other.Factories), slices.Concat(c.SetUp, other.SetUp),
		slices.Concat(c.Mock, other.Mock), slices.Concat(c.NeverCall, other.NeverCall), slices.Concat(c.JVMArgs, other.JVMArgs),
		c.Style, c.Accepted,
	}
}

// NamesCode reports whether tests are to call code that may be among the project's own tests.
func (c Config) NamesCode() bool { return len(c.Factories)+len(c.SetUp) > 0 }

// CheckJVMArg refuses what is no option, and what would replace the worker or its classpath. Its error is a remedy.
func CheckJVMArg(arg string) error {
	name, _, _ := strings.Cut(arg, "=")
	switch {
	case lookAlikeIn(name) != "":
		return errors.New("it has " + lookAlikeIn(name))
	case !strings.HasPrefix(arg, "-") || strings.Contains(arg, "\x00"):
		return errors.New("give one option, such as -Dmode=test, -Xss4m or --add-opens=java.base/java.lang=ALL-UNNAMED")
	case slices.Contains([]string{"-cp", "-classpath", "--class-path", "-Djava.class.path", "-jar", "-m", "--module"}, name):
		return errors.New("the worker's classpath comes from --classpath")
	}
	return nil
}

// Options returns the JVM's arguments, and the system properties that they set.
func (c Config) Options() (args []string, properties map[string]string) {
	properties = map[string]string{}
	for _, e := range c.JVMArgs {
		args = append(args, e.Text)
		if property, ok := strings.CutPrefix(e.Text, "-D"); ok {
			name, value, _ := strings.Cut(property, "=")
			properties[name] = value
		}
	}
	return args, properties
}
