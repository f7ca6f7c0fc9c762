package trace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"clew/internal/input/program"
)

// A Launch is a command line in the manner of java's.
type Launch struct {
	Classpath string
	// Main is the internal name of the main class.
	Main              string
	Args              []string
	DisableAssertions bool
	Seeds             [program.Kinds][]program.Value
	// The limits on a run.
	MaxSteps, MaxDecisions, MaxStringLength int
	// Unread lists the system properties that mean nothing to the interpreter.
	Unread []string
}

// The limits' properties.
const (
	stepsProperty     = "clew.max.steps"
	decisionsProperty = "clew.max.decisions"
	stringProperty    = "clew.max.string.length"
)

// The usual value of stringProperty, and its greatest.
const defaultStringLength, maxStringLength = 64, 100_000

// LaunchProperties lists the system properties that a launch reads.
func LaunchProperties() []string {
	names := []string{stepsProperty, decisionsProperty, stringProperty}
	for _, kind := range seedOrder {
		names = append(names, seedProperty(kind))
	}
	return names
}

// ParseLaunch reads java's options, a main class and its arguments. It also takes them as DSE passes them: some
// empty, and the rest joined in the last.
func ParseLaunch(args []string) (*Launch, error) {
	l := &Launch{Classpath: cmp.Or(os.Getenv("CLASSPATH"), "."), MaxSteps: 100_000_000, MaxDecisions: 1000, MaxStringLength: defaultStringLength}
	for split := false; len(args) > 0; {
		var err error
		if len(args) == 1 && !split {
			args, err = Words(args[0])
			if err != nil {
				return nil, err
			}
			split = true
			continue
		}
		arg := args[0]
		name, value, attached := strings.Cut(arg, "=")
		args = args[1:]
		switch {
		case arg == "":
		case arg[0] != '-':
			l.Main, l.Args = strings.ReplaceAll(arg, ".", "/"), args
			return l, nil
		case name == "-cp" || name == "-classpath" || name == "--class-path" || name == "--classpath":
			if !attached && len(args) == 0 {
				return nil, fmt.Errorf("%s needs a value: the directories and JARs that hold the program", name)
			} else if !attached {
				value, args = args[0], args[1:]
			}
			l.Classpath = value
		case arg == "-ea" || strings.HasPrefix(arg, "-ea:") || arg == "-enableassertions" || arg == "-da" || arg == "-disableassertions":
			l.DisableAssertions = arg[1] == 'd'
		case strings.HasPrefix(arg, "-D"):
			err = l.setProperty(name[2:], value)
		case arg == "-truffle" || strings.HasPrefix(arg, "-X"): // They tune a JVM.
		case strings.ContainsFunc(arg, unicode.IsSpace):
			err = fmt.Errorf("%q is one word, not several\nleave out the quotes around it; a properties file needs none", arg)
		default:
			err = fmt.Errorf("unknown option %s\nthe options are -cp, -ea, -da and -D; \"clew exec --help\" says more", arg)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errors.New("no main class is named\nput it after the options, as in: -cp classes Main")
}

func (l *Launch) setProperty(name, value string) (err error) {
	limit := func(field *int, most int) {
		*field, err = strconv.Atoi(value)
		if err != nil || *field < 1 || *field > most {
			err = fmt.Errorf("%q is not a number from 1 to %d", value, most)
		}
	}
	switch i := slices.IndexFunc(seedOrder[:], func(kind program.Kind) bool { return seedProperty(kind) == name }); {
	case i >= 0:
		l.Seeds[seedOrder[i]], err = parseSeeds(seedOrder[i], value)
	case name == stepsProperty:
		limit(&l.MaxSteps, 1<<50)
	case name == decisionsProperty:
		limit(&l.MaxDecisions, maxDecisions/2) // The rest is room for the assumptions that spelling adds.
	case name == stringProperty:
		limit(&l.MaxStringLength, maxStringLength)
	case name != "concolic.execution": // It turns SPouT on.
		l.Unread = append(l.Unread, name)
	}
	if err != nil {
		return fmt.Errorf("-D%s: %w", name, err)
	}
	return nil
}

// Words splits text at white space that is not in quotes. A backslash stands for itself, as in a path on Windows.
func Words(text string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	begun := false
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, begun = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		case begun:
			words, begun = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is not closed in: %s", quote, text)
	}
	return words, nil
}
