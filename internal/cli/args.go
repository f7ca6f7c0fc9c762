package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"clew/internal/platform/spelling"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// normalize rewrites every flag in args as --name=value. It reads what picocli
// reads ("--minimization true", "-c=", "-b30", "-Cb 1"), drops the JVM's -ea, and refuses
// what pflag would misread, such as "-cp x" for the classpath "p". If subcommands
// are given and args names none of them, it can have no arguments but flags.
func normalize(args []string, flags *pflag.FlagSet, subcommands ...*cobra.Command) ([]string, error) {
	onlyFlags := len(subcommands) > 0 && !slices.ContainsFunc(subcommands, func(c *cobra.Command) bool { return slices.Contains(args, c.Name()) })
	// Not nil: cobra would take that as a request to read os.Args.
	out := []string{}
	seen := map[string]bool{}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return append(out, args[i:]...), nil
		case arg == "-ea" || arg == "-enableassertions":
			continue
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			out = append(out, arg)
			continue
		}

		switches, arg := splitCluster(arg, flags)
		out = append(out, switches...)
		flag, value, attached, err := splitFlag(arg, flags)
		if err != nil {
			return nil, err
		}
		if remedy, single := singleUse[flag.Name]; single && seen[flag.Name] && !isRepeated(flag) {
			return nil, fmt.Errorf("%s is given twice\n  %s", label(flag), remedy)
		}
		seen[flag.Name] = true

		switch {
		case attached:
		case i+1 < len(args) && isValueOf(flag, args[i+1], flags):
			i++
			value = args[i]
		case flag.NoOptDefVal != "":
			value = flag.NoOptDefVal
		default:
			return nil, fmt.Errorf("%s needs a value\n  --%s %s: %s", label(flag), flag.Name, flag.Value.Type(), flag.Usage)
		}
		out = append(out, "--"+flag.Name+"="+value)
		// Where a class could follow, "-s BFS DFS" would be ambiguous.
		for onlyFlags && slices.Contains(listFlags, flag.Name) && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			out = append(out, "--"+flag.Name+"="+args[i])
		}
	}
	return out, nil
}

// prepareArgs expands the argument files of a command line, and normalizes it for the command that it then names.
func prepareArgs(root *cobra.Command, typed []string) ([]string, error) {
	args, err := expandArgFiles(typed)
	if err != nil {
		return nil, err
	}
	cmd := commandOf(root, args)
	if cmd.DisableFlagParsing {
		return args, nil
	}
	return normalize(args, cmd.Flags(), root.Commands()...)
}

// parseOwnFlags parses the arguments of a command that cobra leaves alone, and returns them normalized.
func parseOwnFlags(typed []string, flags *pflag.FlagSet) ([]string, error) {
	args, err := normalize(typed, flags)
	if err != nil {
		return nil, err
	}
	return args, explainValue(flags.Parse(args))
}

// splitCluster takes the leading switches off a cluster of short flags: "-Cb1" is "-C" and "-b1".
func splitCluster(arg string, flags *pflag.FlagSet) (switches []string, rest string) {
	if spelling, _, _ := strings.Cut(arg, "="); flags.Lookup(spelling[1:]) != nil {
		return nil, arg // A long flag lacks a dash.
	}
	for len(arg) > 2 {
		flag := lookup(arg[:2], flags)
		if flag == nil || flag.NoOptDefVal == "" || flags.ShorthandLookup(arg[2:3]) == nil {
			break
		}
		switches, arg = append(switches, "--"+flag.Name+"="+flag.NoOptDefVal), "-"+arg[2:]
	}
	return switches, arg
}

// splitFlag finds the flag that arg names, and the value attached to it, if any.
func splitFlag(arg string, flags *pflag.FlagSet) (_ *pflag.Flag, value string, attached bool, err error) {
	spelling, value, attached := strings.Cut(arg, "=")
	if flag := lookup(spelling, flags); flag != nil {
		return flag, value, attached, nil
	}
	if strings.HasPrefix(arg, "--") {
		return nil, "", false, unknownFlag(spelling, flags)
	}
	if spelling == "-cp" || flags.Lookup(spelling[1:]) != nil {
		return nil, "", false, unknownFlag(spelling, flags)
	}
	_, size := utf8.DecodeRuneInString(arg[1:])
	short, value := arg[:1+size], arg[1+size:]
	if flag := lookup(short, flags); flag != nil && flag.NoOptDefVal == "" {
		return flag, value, true, nil
	}
	return nil, "", false, unknownFlag(spelling, flags)
}

func lookup(spelling string, flags *pflag.FlagSet) *pflag.Flag {
	if name, long := strings.CutPrefix(spelling, "--"); long {
		if current, renamed := formerSpellings[name]; renamed {
			name = current
		}
		return flags.Lookup(name)
	}
	if len(spelling) == 2 && spelling[0] == '-' {
		return flags.ShorthandLookup(spelling[1:])
	}
	return nil
}

// isValueOf reports whether the argument after a flag belongs to it.
func isValueOf(flag *pflag.Flag, next string, flags *pflag.FlagSet) bool {
	if flag.NoOptDefVal != "" {
		_, err := parseBoolean(next)
		return err == nil
	}
	if flag.Name == "jvm-arg" {
		return lookup(next, flags) == nil // Its values look like flags.
	}
	// An unset shell variable leaves "-o -b 2", which must not write to "-b".
	spelling, _, _ := strings.Cut(next, "=")
	return !strings.HasPrefix(next, "--") && next != "-ea" && lookup(spelling, flags) == nil
}

func unknownFlag(written string, flags *pflag.FlagSet) error {
	var known []string
	flags.VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })

	name := strings.TrimLeft(written, "-")
	if newGenerate(nil).Flags().Lookup(name) != nil && flags.Lookup(name) == nil {
		return fmt.Errorf("unknown flag --%s\n  it belongs to: %s", name, generateUsage)
	}
	var near []string
	switch {
	case name == "cp":
		near = []string{"classpath"}
	case name == "v":
		near = []string{"version"}
	case len(name) == 1 && flags.ShorthandLookup(name) != nil:
		near = []string{flags.ShorthandLookup(name).Name}
	default:
		near = spelling.Nearest(name, known)
	}
	if len(near) == 0 {
		return fmt.Errorf("unknown flag %s\n  \"clew --help\" lists the flags", written)
	}
	for i := range near {
		near[i] = "--" + near[i]
	}
	return fmt.Errorf("unknown flag %s%s", written, spelling.DidYouMean(near))
}
