package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clew/internal/dse"
	"clew/internal/dse/trace"
)

const (
	dseUsage  = "clew dse [-f FILE] [-DPROPERTY=VALUE]..."
	execUsage = "clew exec [OPTIONS] CLASS [ARGUMENT]..."
)

const dseHelp = `Explore every path of a program, with the properties, protocol and output of TU Dortmund's DSE.

Usage:
  ` + dseUsage + `

Examples:
  clew dse -Ddse.executor.args="-cp classes Main"
  clew dse -Ddse.executor=./executor.sh -Ddse.dp=cvc5 -Ddse.workers=4

Flags:
  -D PROPERTY=VALUE     set a property; this overrides any file
  -f FILE               read properties from a file
  -h                    show this help

Properties:
`

const execHelp = `Run a Java program once in Clew's interpreter, and print its trace in DSE's language.

Usage:
  ` + execUsage + `
  clew exec --stubs DIR

Example:
  clew exec -cp classes -Dconcolic.ints=41,7 Main

Options:
  -cp CLASSPATH                 the program's directories and JARs (default: $CLASSPATH, or .)
  -ea, -da                      turn assertions on (default) or off
  -Dconcolic.ints=LIST          what Verifier.nondetInt returns, call by call; likewise bools, bytes,
                                chars, shorts, longs, floats, doubles and strings
  -Dclew.max.steps=N            the instructions that the run may take (default 100000000)
  -Dclew.max.decisions=N        the decisions that it may make (default 1000)
  -Dclew.max.string.length=N    the longest string that the trace allows for (default 64)
  --stubs DIR                   write the source of the two Verifier classes, to compile against
`

// rawCommand returns a command that takes its arguments as they were typed, since they follow another tool's syntax.
func rawCommand(name, help string, run func(cmd *cobra.Command, args []string, log *slog.Logger) error) *cobra.Command {
	cmd := &cobra.Command{Use: name, DisableFlagParsing: true}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return run(cmd, args, slog.New(newLogHandler(cmd.ErrOrStderr(), slog.LevelInfo)))
	}
	// Cobra gives a help function no way to fail.
	cmd.SetHelpFunc(func(cmd *cobra.Command, _ []string) { _ = printText(cmd, help) })
	return cmd
}

func isHelp(arg string) bool { return arg == "-h" || arg == "--help" || arg == "-help" }

func failure(err error) error {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	if err != nil {
		return runError{err}
	}
	return nil
}

func newDSE() *cobra.Command {
	return rawCommand("dse", dseHelp+dse.Help(), func(cmd *cobra.Command, args []string, log *slog.Logger) error {
		if slices.ContainsFunc(args, isHelp) {
			return cmd.Help()
		}
		properties, err := readProperties(args)
		if err != nil {
			return err
		}
		config, err := dse.Configure(properties, log)
		if err != nil {
			return err
		}
		return failure(dse.Run(cmd.Context(), config, cmd.OutOrStdout(), log))
	})
}

// readProperties returns those of the files, and then those of -D. As in DSE, a flag's value may be attached or not.
func readProperties(args []string) ([]dse.Property, error) {
	var fromFiles, defined []dse.Property
	for i := 0; i < len(args); i++ {
		flag, value := args[i][:min(2, len(args[i]))], args[i][min(2, len(args[i])):]
		if flag != "-D" && flag != "-f" {
			return nil, fmt.Errorf("unexpected argument %q\nput a value that has spaces in quotes, as in -Ddse.executor.args=\"-cp classes Main\"\nusage: %s", args[i], dseUsage)
		}
		if value == "" && i+1 < len(args) {
			i++
			value = args[i]
		}
		value = strings.TrimPrefix(value, "=")
		if value == "" {
			return nil, fmt.Errorf("%s needs a value\nusage: %s", flag, dseUsage)
		}
		if flag == "-D" {
			key, value, given := strings.Cut(value, "=")
			if !given {
				value = "true"
			}
			defined = append(defined, dse.Property{Key: key, Value: value})
			continue
		}
		more, err := dse.ReadProperties(value)
		if err != nil {
			return nil, err
		}
		fromFiles = append(fromFiles, more...)
	}
	return append(fromFiles, defined...), nil
}

func newExec() *cobra.Command {
	return rawCommand("exec", execHelp, func(cmd *cobra.Command, args []string, log *slog.Logger) error {
		if len(args) > 0 && isHelp(args[0]) {
			return cmd.Help()
		}
		if len(args) > 0 && strings.HasPrefix(args[0]+"=", "--stubs=") {
			words := append(strings.SplitN(args[0], "=", 2), args[1:]...)
			if len(words) != 2 || words[1] == "" {
				return errors.New("--stubs takes one directory, and nothing else\nusage: clew exec --stubs DIR")
			}
			return failure(dse.WriteStubs(words[1], cmd.OutOrStdout()))
		}
		launch, err := trace.ParseLaunch(args)
		if err != nil {
			return err
		}
		return failure(dse.Exec(cmd.Context(), launch, cmd.OutOrStdout(), log))
	})
}
