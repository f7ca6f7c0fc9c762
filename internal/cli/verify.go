package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/pipeline"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/verify"
)

const verifyUsage = "clew verify [-c CLASSPATH] [flags] [TARGET...]"

const verifyHelp = `Look for inputs that fail an assertion or throw an unexpected exception, or prove that there are none.
Each method ends as violated, verified or bounded. The exit code is 10 if any is violated.
A class whose main method draws its input from a Verifier is checked as a whole program.

Usage:
  ` + verifyUsage + `

Examples:
  clew verify -c target/classes com.example.Cart
  clew verify -c target/classes -o src/test/java --sarif clew.sarif com.example
  clew verify -c classes --property valid-assert.prp Main
`

// The exit codes of "clew verify" for a run that completed.
const (
	exitViolated exitCode = 10
	exitBounded  exitCode = 11
)

// verifySettings are the flags of verification that the pipeline need not know of.
type verifySettings struct {
	// isVerify says that the command is "clew verify", or "clew diff", which takes its flags.
	isVerify            bool
	sarif, propertyFile string
	failOnBounded       bool
}

func newVerify(run Engine) *cobra.Command {
	s := projectDefaults()
	s.isVerify, s.Verification.On = true, true
	return s.attach(&cobra.Command{Use: "verify", Short: "Find failing inputs, or prove that there are none", Long: verifyHelp}, verifyUsage, run)
}

// defineVerification declares the flags of verification.
func (s *settings) defineVerification(flags *pflag.FlagSet) {
	toggle(flags, &s.Verification.On, "verification", "look for violations, and write only the tests that show them")
	byDefault := "1"
	if s.isVerify {
		byDefault = "the first few of each method"
	}
	flags.Var(violations(&s.Verification.MaxViolations), "max-violations", "stop a class after N violations, or unlimited (default "+byDefault+")")
	flags.Var(errorType(&s.Verification.Property), "error-type-to-find", "what counts as a violation: "+oneOf(errorTypes))
	findings := "violations"
	if !s.isVerify && !s.PlainTests {
		findings = "possible bugs"
	}
	flags.Var(text(&s.sarif, "FILE"), "sarif", "write the "+findings+" as SARIF, for code review")
	toggle(flags, &s.failOnBounded, "fail-on-bounded", "exit with 11 if a method is neither violated nor verified")
	flags.Var(text(&s.propertyFile, "FILE"), "property", "check a program against a property file of SV-COMP, and print TRUE, FALSE or UNKNOWN")
	flags.Lookup("verification").Hidden = s.isVerify
	for _, name := range verifyOnly {
		flags.Lookup(name).Hidden = !s.isVerify
	}
}

// verifyOnly lists the flags that would change the exit codes or the output of another command.
var verifyOnly = []string{"fail-on-bounded", "property"}

func violations(field *int) pflag.Value {
	return value[int]{
		field: field, placeholder: "N",
		parse: func(text string) (n int, err error) {
			if strings.EqualFold(text, "unlimited") {
				return verify.Unlimited, nil
			}
			if integer(&n, 1, math.MaxInt32).Set(text) != nil {
				return 0, errors.New("use a whole number from 1 up, or unlimited")
			}
			return n, nil
		},
	}
}

var errorTypes = []string{verify.NoFailure: "any", verify.NoAssertionError: "AssertionError", verify.NoUnexpectedException: "UnexpectedException"}

func errorType(field *verify.Property) pflag.Value {
	return value[verify.Property]{
		field: field, placeholder: "TYPE", format: func(verify.Property) string { return errorTypes[verify.NoFailure] },
		parse: func(text string) (verify.Property, error) {
			if i := slices.IndexFunc(errorTypes, func(name string) bool { return strings.EqualFold(name, text) }); i >= 0 {
				return verify.Property(i), nil
			}
			return 0, notAmong(text, errorTypes, errorTypes)
		},
	}
}

// maxPropertySize keeps a wrong file, such as a device, from being read without end.
const maxPropertySize = 1 << 16

// readProperty reads the file of --property. Its main class is the target, unless another is named.
func (s *settings) readProperty() error {
	if s.propertyFile == "" {
		return nil
	}
	for _, name := range []string{"error-type-to-find", "method-name"} {
		if s.flags.Changed(name) {
			return fmt.Errorf("--property cannot be combined with %s\n  the file says what to check", label(s.flags.Lookup(name)))
		}
	}
	var data []byte
	file, err := os.Open(s.propertyFile)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, maxPropertySize))
	}
	if err != nil {
		return fmt.Errorf("cannot read the property file: %w\n  name one of SV-COMP's, such as valid-assert.prp", err)
	}
	property, main, err := verify.ParseProperty(data)
	if err != nil {
		return fmt.Errorf("cannot use the property file %q: %w", s.propertyFile, err)
	}
	s.Verification.Property = property
	if len(s.Targets) == 0 {
		s.Targets = []string{main}
	}
	return nil
}

// checkVerification refuses the flags that could have no effect, and fills in the defaults that depend on the command.
func (s *settings) checkVerification() error {
	for _, name := range verifyOnly {
		if s.flags.Changed(name) && !s.isVerify {
			return fmt.Errorf("--%s is a flag of clew verify\n  usage: %s", name, verifyUsage)
		}
	}
	s.ArraySizeGiven = s.flags.Changed("max-array-size")
	s.Verification.DeepenArrays = s.isVerify && !s.ArraySizeGiven
	if s.Verification.On && !s.isVerify && !s.flags.Changed("max-violations") {
		s.Verification.MaxViolations = 1
	}
	switch on := s.Verification.On; {
	case !on && s.isVerify:
		return errors.New("clew verify cannot have --verification=false\n  to write ordinary tests, use clew generate")
	case !on && s.flags.Changed("max-violations"):
		return errors.New("--max-violations needs verification\n  add --verification=true, or leave it out")
	case !on && s.sarif != "" && s.PlainTests:
		return errors.New("--sarif needs verification\n  add --verification=true, or leave it out")
	case s.Output == "" && s.Exports != pipeline.Exports{}:
		return errors.New("an export needs a directory\n  add --output-path (-o) DIR")
	}
	return checkReportFile("sarif", s.sarif, "clew.sarif")
}

// checkReportFile fails if a flag names a file that could not be written at the end of the run.
func checkReportFile(flag, file, example string) error {
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return fmt.Errorf("--%s names the directory %q\n  name a file, such as %s", flag, file, example)
	}
	if file != "" && project.Prepare(filepath.Dir(file)) != nil {
		return runError{fmt.Errorf("cannot write %q\n  give --%s a file in a directory that you can write to", file, flag)}
	}
	return nil
}

// writeSARIF is called even after a failed run, so that no file from an earlier one stays.
func writeSARIF(file string, findings report.SARIF) error {
	if file == "" {
		return nil
	}
	findings.Version, findings.Read = Version, project.ReadFromCheckout
	text, err := findings.JSON()
	if err != nil {
		return err
	}
	return project.WriteFile(file, text)
}

// printVerdict prints the last line of a verification that completed, and gives its exit code.
func (s *settings) printVerdict(stdout io.Writer, verdicts []report.Verdict) error {
	counts := report.CountVerdicts(verdicts)
	violated, bounded := counts[report.Violated] > 0, counts[report.Bounded] > 0
	var line string
	switch {
	case s.propertyFile != "" && violated:
		line = "FALSE\n"
	case s.propertyFile != "" && bounded:
		line = "UNKNOWN\n"
	case s.propertyFile != "":
		line = "TRUE\n"
	case s.isVerify || !s.Verification.On || s.logLevel == levelOff:
	case violated:
		line = "Verification: ERROR, a violation was found\n"
	default:
		line = "Verification: PASS, no violation was found\n"
	}
	_, err := io.WriteString(stdout, line)
	switch {
	case err != nil && line != "":
		return runError{err}
	case violated && s.isVerify:
		return exitViolated
	case bounded && s.failOnBounded:
		return exitBounded
	}
	return nil
}
