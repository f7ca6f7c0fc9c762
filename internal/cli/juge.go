package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"clew/internal/cli/juge"
	"clew/internal/pipeline"
)

const jugeUsage = "clew juge [--experiment NAME] [flags]"

const jugeHelp = `Speak JUGE's runtool protocol on standard input and output.

Usage:
  ` + jugeUsage + `

An experiment is the directory experiments/NAME, with a search.json and the JARs of its plugins.
The other flags are those of "clew generate"; JUGE gives the classpath, the classes and the budget.
`

// setByJUGE lists the flags whose values come from the protocol, and not from the user.
var setByJUGE = []string{"classpath", "class-name", "output-path", "junit-version", "time-budget", "version"}

func newJUGE(run Engine) *cobra.Command {
	cmd := &cobra.Command{Use: "juge", Short: "Speak JUGE's runtool protocol", Long: jugeHelp, DisableFlagParsing: true}
	experiment, flags := os.Getenv("CLEW_EXPERIMENT"), cmd.Flags()
	flags.SortFlags = false
	flags.Var(text(&experiment, "NAME"), "experiment", "the experiment to run; CLEW_EXPERIMENT sets it too")
	flags.AddFlagSet(generateFlags(setByJUGE...))

	cmd.RunE = func(cmd *cobra.Command, typed []string) error {
		args, err := parseOwnFlags(typed, flags)
		switch {
		case err != nil:
			return err
		case flags.Changed("help"):
			return cmd.Help()
		case flags.NArg() > 0:
			return fmt.Errorf("unexpected argument %q\n  usage: %s", flags.Arg(0), jugeUsage)
		}
		args = slices.DeleteFunc(args, func(arg string) bool {
			name, _ := flagOf(arg)
			return name == "experiment" || arg == "--"
		})
		if experiment != "" {
			more, err := juge.Experiment(experiment)
			if err != nil {
				return runError{err}
			}
			args = append(args, more...)
		}
		// Flags that contradict one another should fail before JUGE starts its clock.
		checkFlags := jugeTool(cmd, args, func(context.Context, pipeline.Options) error { return nil })
		if err := checkFlags(cmd.Context(), juge.Task{Class: "A", Classpath: ".", Output: "."}); err != nil {
			return err
		}
		log := slog.New(newLogHandler(cmd.ErrOrStderr(), slog.LevelError))
		if err := juge.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), jugeTool(cmd, args, run), log); err != nil {
			return runError{err}
		}
		return nil
	}
	return cmd
}

// jugeTool runs "clew generate" for each task. Standard output belongs to the protocol.
func jugeTool(cmd *cobra.Command, flags []string, run Engine) juge.Tool {
	return func(ctx context.Context, task juge.Task) error {
		root := newRoot(func(ctx context.Context, opts pipeline.Options) error {
			opts.NoAssertThrows = true // JUGE compiles against JUnit 4.12.
			opts.Replace, opts.PlainTests = true, true
			return run(ctx, opts)
		})
		root.SetOut(cmd.ErrOrStderr())
		root.SetErr(cmd.ErrOrStderr())
		args := slices.Concat([]string{"generate", "--classpath=" + task.Classpath, "--output-path=" + task.Output, "--junit-version=4"}, flags)
		if task.Budget > 0 {
			args = append(args, "--time-budget="+strconv.FormatFloat(task.Budget.Seconds(), 'f', -1, 64))
		}
		root.SetArgs(append(args, "--", task.Class))
		return root.ExecuteContext(ctx)
	}
}
