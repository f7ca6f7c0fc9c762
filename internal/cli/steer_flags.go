package cli

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"clew/internal/input/steer"
)

// defineSteering declares the flags that clew.toml has keys for.
func (s *settings) defineSteering(flags *pflag.FlagSet) {
	define := func(field *[]steer.Entry, name, placeholder, usage string, check func(string) error) {
		flags.Var(value[[]steer.Entry]{
			field: field, placeholder: placeholder, format: func([]steer.Entry) string { return "" },
			parse: func(text string) ([]steer.Entry, error) {
				e, found := steer.Entry{Text: text, Origin: "--" + name}, text != ""
				if strings.Contains(placeholder, "=") {
					e.Key, e.Text, found = strings.Cut(text, "=")
				}
				if !found {
					return nil, errors.New("use --" + name + " " + placeholder)
				}
				if check != nil {
					return append(*field, e), check(text)
				}
				return append(*field, e), nil
			},
		}, name, usage)
	}
	flags.Var(text(&s.ConfigFile, "FILE"), "config", `a steering file, or "none" (default the nearest `+steer.FileName+")")
	define(&s.Steering.JVMArgs, "jvm-arg", "OPTION", "an option or a -D property for the JVM that runs the classes", steer.CheckJVMArg)
	define(&s.Steering.NeverCall, "never-call", "METHOD", "a method, or a class, that nothing may call", nil)
	if s.isVerify {
		return
	}
	define(&s.Steering.Values, "value", "TYPE=VALUE", "a value for a type, or for CLASS.METHOD#PARAMETER", nil)
	define(&s.Steering.Factories, "factory", "TYPE=METHOD", "a static method or a constant that gives a type", nil)
	define(&s.Steering.SetUp, "setup", "METHOD", "a static method that each test calls first", nil)
	define(&s.Steering.Mock, "mock", "TYPE", "a type to mock wherever a test needs one", nil)
	flags.Var(value[[]string]{
		field: &s.ExistingCoverage, placeholder: "FILE", format: func([]string) string { return "" },
		parse: func(file string) ([]string, error) { return append(s.ExistingCoverage, file), nil },
	}, "existing-coverage", "JaCoCo's .exec or XML report of your own tests; write only the tests that add to it")
}
