package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/compare"
	"clew/internal/pipeline"
)

const compareUsage = "clew compare -c CLASSPATH -o DIR -s STRATEGY -s STRATEGY... [flags] CLASS|PACKAGE..."

const compareHelp = `Run several searches over classes and seeds. Write CSV files, and a page with plots and statistics.
The same command resumes a comparison that was interrupted.

Usage:
  ` + compareUsage + `

Examples:
  clew compare -c classes -o results -s DFS -s BFS -s BFS,RPS -b 5 com.example
  clew compare -c classes -o results -s BFS --variant 'concrete=-s BFS -C' com.example.Cart

Each -s, --search-config and --variant is one configuration. The other flags are those of
"clew generate", and hold for every configuration.
`

// sharedOnly lists the flags that a variant cannot have, because its results could not be compared.
var sharedOnly = []string{"classpath", "class-name", "output-path", "method-name", "package-name", "seed", "time-budget", "max-steps", "log-level", "help", "version"}

// immaterial lists the flags whose text has no bearing on a stored result.
var immaterial = []string{"classpath", "class-name", "output-path", "seed", "log-level"}

// A repeated is the value of a flag that may be given many times. Its reader takes them from the arguments, in order.
type repeated string

func (repeated) Set(string) error { return nil }
func (repeated) String() string   { return "" }
func (r repeated) Type() string   { return string(r) }

func isRepeated(flag *pflag.Flag) bool {
	_, ok := flag.Value.(repeated)
	return ok
}

// newCompare returns a command that sorts its arguments into one command line of "clew generate" for each configuration.
func newCompare() *cobra.Command {
	level, seeds := slog.LevelInfo, 10
	cmd := &cobra.Command{Use: "compare", Long: compareHelp, DisableFlagParsing: true}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.VarP(repeated("NAME"), "strategy", "s", "a strategy to compare, or several joined by commas to interleave them")
	flags.Var(repeated("FILE"), "search-config", "a search configuration to compare")
	flags.Var(repeated("NAME=FLAGS"), "variant", "a configuration with flags of its own")
	flags.Var(integer(&seeds, 1, 1000), "seeds", "runs of each configuration on each class, with seeds from --seed up")
	flags.Var(integer(new(1), 1, 1024), "workers", "threads that search")
	flags.VarP(logLevel(&level), "log-level", "l", "OFF, ERROR, WARN, INFO, DEBUG or TRACE")
	flags.AddFlagSet(generateFlags())

	cmd.RunE = func(cmd *cobra.Command, typed []string) error {
		args, err := normalize(typed, flags)
		if err == nil {
			err = explainValue(flags.Parse(args))
		}
		switch {
		case err != nil:
			return err
		case flags.Changed("help"):
			return cmd.Help()
		case flags.Changed("version"):
			return printVersion(cmd)
		case flags.NArg() == 0 && !flags.Changed("class-name"):
			return fmt.Errorf("name a class or a package to compare on\n  usage: %s", compareUsage)
		}
		if err := require(cmd, compareUsage, "classpath", "output-path"); err != nil {
			return err
		}
		plan := compare.Plan{
			Seeds: seeds, Command: "clew compare " + quoteWords(typed),
			Log: slog.New(newLogHandler(cmd.ErrOrStderr(), level)), Table: cmd.OutOrStdout(),
		}
		if level == levelOff {
			plan.Table = io.Discard
		}
		if plan.Configurations, err = configurations(cmd.Context(), args, flags.Args()); err != nil {
			return err
		}
		if err := compare.Run(cmd.Context(), plan); err != nil {
			return runError{err}
		}
		return nil
	}
	return cmd
}

// generateFlags returns the flags of "clew generate" that make sense for many runs.
func generateFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	newGenerate(nil).Flags().VisitAll(func(flag *pflag.Flag) {
		if !strings.HasSuffix(flag.Name, "-profile") {
			flags.AddFlag(flag)
		}
	})
	return flags
}

// flagOf splits an argument that has been normalized. The name is "" if it is no flag.
func flagOf(arg string) (name, value string) {
	if flag, ok := strings.CutPrefix(arg, "--"); ok {
		name, value, _ = strings.Cut(flag, "=")
	}
	return name, value
}

func configurations(ctx context.Context, args, targets []string) ([]compare.Configuration, error) {
	var shared []string
	// Several workers would blur the order that a strategy picks.
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--workers=") }) {
		shared = []string{"--workers=1"}
	}
	var list []compare.Configuration
	for _, arg := range args {
		if arg == "--" {
			break
		}
		switch name, value := flagOf(arg); name {
		case "", "seeds":
		case "strategy":
			list = append(list, compare.Configuration{Name: value, Flags: []string{arg}})
		case "search-config":
			list = append(list, compare.Configuration{Name: strings.TrimSuffix(filepath.Base(value), ".json"), Flags: []string{arg}})
		case "variant":
			variant, err := parseVariant(value)
			if err != nil {
				return nil, fmt.Errorf("in --variant %q: %w", value, err)
			}
			list = append(list, variant)
		default:
			shared = append(shared, arg)
		}
	}
	if len(list) < 2 {
		return nil, fmt.Errorf("name at least two configurations, each with its own -s, --search-config or --variant\n  usage: %s", compareUsage)
	}
	for i := range list {
		c := &list[i]
		if slices.ContainsFunc(list[:i], func(other compare.Configuration) bool { return strings.EqualFold(other.Name, c.Name) }) {
			return nil, fmt.Errorf("two configurations are named %q\n  give one another name with --variant NAME=FLAGS", c.Name)
		}
		if err := resolve(ctx, c, shared, targets); err != nil {
			return nil, fmt.Errorf("configuration %s: %w", c.Name, err)
		}
	}
	if limits := list[0].Options; limits.Budget == 0 && limits.MaxSteps == 0 {
		return nil, errors.New("a comparison needs a limit on each run\n  give -b SECONDS or --max-steps N")
	}
	return list, nil
}

func parseVariant(text string) (c compare.Configuration, err error) {
	name, line, _ := strings.Cut(text, "=")
	if c.Name = strings.TrimSpace(name); c.Name == "" || c.Name[0] == '-' || strings.TrimSpace(line) == "" {
		return c, errors.New("it needs a name and flags\n  for example: --variant 'shallow=-s DFS -d 20'")
	}
	// These are the rules of a CSV row with spaces for commas. A shell's would take the backslashes out of a Windows path.
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\t", " ", "\r", " ", "\n", " ").Replace(strings.TrimSpace(line))))
	reader.Comma, reader.TrimLeadingSpace = ' ', true
	words, err := reader.Read()
	if err != nil {
		return c, errors.New("a quote is misplaced\n  put double quotes around a whole word: --plugin \"my plugin.jar\"")
	}
	if c.Flags, err = normalize(words, generateFlags()); err != nil {
		return c, err
	}
	for _, arg := range c.Flags {
		if name, _ := flagOf(arg); name == "" {
			return c, fmt.Errorf("unexpected argument %q\n  a variant has only flags; put double quotes around a value with spaces", arg)
		} else if slices.Contains(sharedOnly, name) {
			return c, fmt.Errorf("--%s must be the same for all configurations\n  give it outside the variant", name)
		}
	}
	return c, nil
}

// resolve adds the shared flags to a configuration's own, and has "clew generate" read them.
func resolve(ctx context.Context, c *compare.Configuration, shared, targets []string) error {
	c.Flags = slices.Concat(shared, c.Flags)
	root := newRoot(func(_ context.Context, opts pipeline.Options) error {
		c.Options = opts
		return nil
	})
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	root.SetArgs(slices.Concat([]string{"generate"}, c.Flags, []string{"--"}, targets))
	if err := root.ExecuteContext(ctx); err != nil {
		return err
	}

	c.Flags = slices.DeleteFunc(c.Flags, func(arg string) bool {
		name, _ := flagOf(arg)
		return slices.Contains(immaterial, name)
	})
	// The order of different flags means nothing, so it must not keep a comparison from resuming.
	slices.SortStableFunc(c.Flags, func(a, b string) int {
		first, _ := flagOf(a)
		second, _ := flagOf(b)
		return strings.Compare(first, second)
	})
	for _, arg := range c.Flags {
		if name, value := flagOf(arg); name == "search-config" || name == "plugin" {
			c.Files = append(c.Files, value)
		}
	}
	return nil
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// quoteWords joins words as a POSIX shell would read them.
func quoteWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
