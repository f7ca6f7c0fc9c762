package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"math"

	"github.com/spf13/pflag"

	"clew/internal/pipeline"
)

// settings are what the flags of one command write to. The values that they hold when the flags are defined are the defaults.
type settings struct {
	pipeline.Options
	verifySettings
	projectSettings
	flags                   *pflag.FlagSet
	hasProjectFlags         bool // the command takes many classes, and the flags that go with them
	className               string
	logLevel                slog.Level
	cpuProfile, heapProfile string
	version                 bool
}

// define declares the flags. The help groups them by [flagGroups].
func (s *settings) define(flags *pflag.FlagSet) {
	s.flags, flags.SortFlags = flags, false

	flags.VarP(text(&s.Classpath, "PATH"), "classpath", "c", "directories and JARs of compiled classes, joined as for java -cp")
	flags.VarP(text(&s.className, "CLASS"), "class-name", "n", "qualified name of the class to test")
	flags.VarP(text(&s.Output, "DIR"), "output-path", "o", "directory that receives the tests")
	flags.VarP(methods(&s.Method), "method-name", "m", "test only these methods: names, or a signature such as 'add(int, String)'")
	flags.VarP(packageName(&s.Package), "package-name", "p", `package of the tests; "" for none`)
	flags.VarP(junitVersion(&s.JUnit), "junit-version", "j", "JUnit4, JUnit5 or JUnit6")
	flags.VarP(seconds(&s.TestTimeout, "no timeout"), "test-timeout", "t", "timeout to attach to each test; 0 for none")
	toggle(flags, &s.Minimize, "minimization", "keep only the tests that add coverage")
	toggle(flags, &s.SuppressOracles, "suppress-regression-oracles", "comment out the assertions on observed behaviour")
	toggle(flags, &s.PropagateUnexpected, "propagate-unexpected-exceptions", "let an unexpected exception fail its test")
	toggle(flags, &s.LastCheck, "last-check", "compile and run the new tests before they are written")

	if s.hasProjectFlags {
		s.defineProject(flags)
	}
	s.defineVerification(flags)
	s.defineSearch(flags)
	flags.VarP(seconds(&s.Budget, "no budget"), "time-budget", "b", "search time for each class; 0 for no limit")
	flags.VarP(integer(&s.MaxDepth, 1, math.MaxInt32), "max-depth", "d", "most symbolic decisions on a path")
	flags.Var(integer(&s.MaxArraySize, 0, 1000), "max-array-size", "longest input array")
	toggle(flags, &s.CheckDivisionByZero, "check-division-by-zero", "search for zero divisors")
	toggle(flags, &s.NormalFloats, "constrain-fp-params-to-normal-numbers", "give floating-point parameters only normal numbers")
	toggle(flags, &s.Reflection, "allow-field-changes-by-reflection", "let tests set the subject's fields by reflection")
	flags.Var(seed(&s.Seed), "seed", "seed of every random choice (default 0)")
	flags.Var(integer(&s.Workers, 1, 1024), "workers", "threads that search")
	flags.Var(integer(&s.MaxSteps, 0, math.MaxInt64), "max-steps", "instructions to interpret for each class; replaces the default time budget")
	flags.Var(memory(&s.MaxMemory), "max-memory", "limit on Clew's own heap, such as 512m or 2g")
	flags.Var(text(&s.Solver, "PATH"), "solver", `the Z3 or cvc5 program, or "none" (default z3 on PATH)`)

	s.defineExports(flags)
	flags.VarP(logLevel(&s.logLevel), "log-level", "l", "OFF, ERROR, WARN, INFO, DEBUG or TRACE")
	toggle(flags, &s.Stats, "stats", "report where the time of each class went")
	flags.Var(text(&s.cpuProfile, "FILE"), "cpu-profile", "write a CPU profile, for go tool pprof")
	flags.Var(text(&s.heapProfile, "FILE"), "heap-profile", "write a heap profile, for go tool pprof")
	flags.BoolP("help", "h", false, "show this help")
	flags.BoolVarP(&s.version, "version", "V", false, "show the version")
}

// toggle declares a boolean flag, which is true if it has no value.
func toggle(flags *pflag.FlagSet, field *bool, name, usage string) {
	flags.VarPF(boolean(field), name, "", usage).NoOptDefVal = "true"
}

// formerSpellings maps the names that flags had in earlier versions of MAZE.
var formerSpellings = map[string]string{
	"classname":                             "class-name",
	"surpress-regression-oracles":           "suppress-regression-oracles", //nolint:misspell // MAZE spelled it so
	"check-divbyZero":                       "check-division-by-zero",
	"constrain-FP-params-to-normal-numbers": "constrain-fp-params-to-normal-numbers",
}

// singleUse gives the remedy for each flag whose repetition looks like a list.
// Letting the last value win, as other flags do, would drop part of that list.
var singleUse = map[string]string{
	"classpath":       "join the entries in one value, as for java -cp",
	"old":             "join the entries in one value, as for java -cp",
	"class-name":      "for several classes, use: " + generateUsage,
	"search-config":   "list all the strategies in one file",
	"indirect-target": "name one class; its nested classes count too",
}

// label names a flag in a message, by both its spellings.
func label(flag *pflag.Flag) string {
	if flag.Shorthand == "" {
		return "--" + flag.Name
	}
	return fmt.Sprintf("--%s (-%s)", flag.Name, flag.Shorthand)
}

// explainValue rewords pflag's complaint about a value as cause and remedy.
func explainValue(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("invalid value %q for %s\n  %w", invalid.GetValue(), label(invalid.GetFlag()), invalid.Unwrap())
	}
	return err
}
