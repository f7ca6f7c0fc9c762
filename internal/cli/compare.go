package cli

import (
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/cli/compare"
	"clew/internal/project"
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

// A repeated is the value of a flag that may be given many times. It stores nothing: configurations reads the values from the arguments, in order.
type repeated string

func (repeated) Set(string) error { return nil }
func (repeated) String() string   { return "" }
func (r repeated) Type() string   { return string(r) }

func isRepeated(flag *pflag.Flag) bool {
	_, ok := flag.Value.(repeated)
	return ok
}

// newCompare returns a command that sorts its arguments into one command line of "clew generate" for each configuration.
func newCompare(run Engine) *cobra.Command {
	level, seeds := slog.LevelInfo, 10
	cmd := &cobra.Command{Use: "compare", Short: "Compare searches over classes and seeds", Long: compareHelp, DisableFlagParsing: true}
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
		args, err := parseOwnFlags(typed, flags)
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
			Run: run, Seeds: seeds, Command: "clew compare " + quoteWords(typed),
			Log: slog.New(newLogHandler(cmd.ErrOrStderr(), level)), Table: cmd.OutOrStdout(),
		}
		if level == levelOff {
			plan.Table = io.Discard
		}
		plan.Configurations, err = configurations(cmd.Context(), args, flags.Args())
		if err != nil {
			return err
		}
		if err := compare.Run(cmd.Context(), plan); err != nil {
			return runError{err}
		}
		return nil
	}
	return cmd
}

// generateFlags returns the flags of "clew generate" that suit many runs of single classes, less the named ones.
// That rules out the flags of projects, of profiles and of verification, which measures no coverage.
func generateFlags(without ...string) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	unfit := pflag.NewFlagSet("", pflag.ContinueOnError)
	sharedDefaults().defineVerification(unfit)
	sharedDefaults().defineProject(unfit)
	newGenerate(nil).Flags().VisitAll(func(flag *pflag.Flag) {
		if !strings.HasSuffix(flag.Name, "-profile") && flag.Name != "stats" && unfit.Lookup(flag.Name) == nil && !slices.Contains(without, flag.Name) {
			flags.AddFlag(flag)
		}
	})
	return flags
}

// quoteWords joins words as a POSIX shell would read them.
func quoteWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = project.ShellWord(word)
	}
	return strings.Join(quoted, " ")
}
