package cli

import (
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"clew/internal/pipeline"
	"clew/internal/platform/spelling"
)

const generateUsage = "clew generate [-c CLASSPATH -o DIR] [flags] [TARGET...]"

const overview = `Clew writes JUnit tests for compiled Java classes.

Usage:
  ` + generateUsage + `
  ` + verifyUsage + `
  ` + diffUsage + `
  ` + mcpUsage + `
  ` + mazeUsage + `      (MAZE's command line)
  ` + mergeUsage + `
  ` + compareUsage + `
  ` + pluginAPIUsage + `
  ` + dseUsage + `
  ` + execUsage + `
  ` + jugeUsage + `
  ` + doctorUsage + `
  ` + completionUsage + `

Examples:
  clew generate      (in a compiled Maven or Gradle project)
  clew generate -c target/classes -o src/test/java com.example.Cart
  clew diff origin/main

"clew generate --help" lists the flags; "clew --help" does so with MAZE's defaults.
`

const generateHelp = `Write JUnit tests. A target is a class, a package, a glob, a directory, a JAR,
a source file or a line of one.
In a Maven or Gradle project, Clew asks the build for whatever you leave out.

Usage:
  ` + generateUsage + `

Examples:
  clew generate --total-budget 300 --report target/clew
  clew generate --changed-since origin/main
  clew generate Cart.java:42
  clew generate -c target/classes -o src/test/java com.example.Cart
  clew generate -c 'lib/*' -o tests -b 2 -j JUnit4 app.jar --exclude '*Dto'
`

// sharedDefaults are those of every command that searches.
func sharedDefaults() *settings {
	return &settings{
		logLevel: slog.LevelInfo,
		Options: pipeline.Options{
			MaxArraySize:  20,
			SearchOptions: pipeline.SearchOptions{PluginTimeout: 10 * time.Second},
			Workers:       runtime.GOMAXPROCS(0),
			MaxMemory:     128 * megabyte * int64(max(2, runtime.GOMAXPROCS(0))),
		},
	}
}

// projectDefaults are those of "clew generate" and "clew verify".
func projectDefaults() *settings {
	s := sharedDefaults()
	s.hasProjectFlags = true
	s.Strategy, s.Budget = pipeline.StrategyAuto, 10*time.Second
	s.Minimize, s.CheckDivisionByZero, s.LastCheck = true, true, true
	return s
}

// newRoot returns the command "clew", with its subcommands.
func newRoot(run Engine) *cobra.Command {
	root := newMAZE(run)
	root.Long, root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = overview, true, true, true
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return explainValue(err) })
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) {
		// Cobra gives a help function no way to fail.
		_ = printText(cmd, cmd.Long+flagsHelp(cmd.Flags())+extensionsHelp(cmd))
	})
	root.AddCommand(newGenerate(run), newVerify(run), newDiff(), newMCP(run), newMerge(), newCompare(run), newPluginAPI())
	root.AddCommand(newDSE(), newExec(), newJUGE(run), newDoctor(), newCompletion())
	root.SetHelpCommand(newHelp())
	return root
}

func newGenerate(run Engine) *cobra.Command {
	return projectDefaults().attach(&cobra.Command{Use: "generate", Short: "Write JUnit tests", Long: generateHelp}, generateUsage, run)
}

// attach gives a command the flags of s, and has it run on the targets that are its arguments.
func (s *settings) attach(cmd *cobra.Command, usage string, run Engine) *cobra.Command {
	s.define(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, targets []string) error {
		if s.version {
			return printVersion(cmd)
		}
		if err := s.checkProject(cmd, usage, targets); err != nil {
			return err
		}
		return s.start(cmd, run)
	}
	return cmd
}

// newHelp replaces cobra's help command, which succeeds on an unknown topic.
func newHelp() *cobra.Command {
	return &cobra.Command{
		Use:  "help",
		Long: "Show the help for a command.\n\nUsage:\n  clew help [COMMAND]\n",
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err != nil || len(rest) > 0 {
				return strayArgument(cmd.Root(), args[len(args)-1])
			}
			return topic.Help()
		},
	}
}

func printVersion(cmd *cobra.Command) error { return printText(cmd, "clew "+Version+"\n") }

func printText(cmd *cobra.Command, text string) error {
	if _, err := fmt.Fprint(cmd.OutOrStdout(), text); err != nil {
		return runError{err}
	}
	return nil
}

func require(cmd *cobra.Command, usage string, names ...string) error {
	var missing []string
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); !flag.Changed {
			missing = append(missing, label(flag))
		}
	}
	if len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("missing %s\n  usage: %s", strings.Join(missing, ", "), usage)
}

// strayArgument explains a word that is neither a command nor a flag's value.
func strayArgument(root *cobra.Command, word string) error {
	if file, ok := strings.CutPrefix(word, "@"); ok {
		return fmt.Errorf("there is no argument file %q\n  give its path from the working directory", file)
	}
	var commands []string
	for _, cmd := range root.Commands() {
		commands = append(commands, cmd.Name())
	}
	if near := spelling.Nearest(word, commands); len(near) > 0 {
		return fmt.Errorf("unknown command %q%s", word, spelling.DidYouMean(near))
	}
	if root.Flags().Changed("class-name") {
		return fmt.Errorf("unexpected argument %q\n  MAZE's form takes one class, after -n; for several, use: %s", word, generateUsage)
	}
	return fmt.Errorf("unknown command %q\n  to write tests, use: %s", word, generateUsage)
}
