package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"clew/internal/explore/strategy"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/pipeline"
	"clew/internal/project"
)

const completionUsage = "clew completion bash|zsh|fish|powershell"

// newCompletion replaces cobra's command, which succeeds on an unknown shell.
func newCompletion() *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use: "completion", Short: "Print a script that completes commands, flags and classes", ValidArgs: shells, DisableFlagParsing: true,
		Long: "Print a script that completes Clew's commands, flags and classes.\n\nUsage:\n  " + completionUsage +
			"\n\nExample:\n  source <(clew completion bash)\n",
		RunE: func(cmd *cobra.Command, args []string) error {
			root, out := cmd.Root(), cmd.OutOrStdout()
			switch strings.Join(args, " ") {
			case "-h", "--help":
				return printText(cmd, cmd.Long)
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return fmt.Errorf("name one shell: %s\n  usage: %s", oneOf(shells), completionUsage)
		},
	}
}

// addCompletions teaches a command the values of its flags, and the classes.
func addCompletions(cmd *cobra.Command) {
	var shipped strategy.Catalog
	strategies, heuristics := append([]string{pipeline.StrategyAuto}, strategy.Names(shipped.Strategies())...), strategy.Names(shipped.Heuristics())
	for name, values := range map[string][]string{
		"strategy": strategies, "heuristic": heuristics, "junit-version": {"JUnit4", "JUnit5", "JUnit6"}, "log-level": levelNames, "error-type-to-find": errorTypes,
	} {
		// It fails only for a flag that the command lacks.
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	_ = cmd.RegisterFlagCompletionFunc("class-name", completeClasses)
	if cmd.HasParent() {
		cmd.ValidArgsFunction = completeClasses
	}
}

// completeClasses offers the next word of a name. Asking a build tool would take seconds, so it looks where they usually compile to.
// The first argument of a comparison is a revision instead.
func completeClasses(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if old := cmd.Flags().Lookup("old"); old != nil && !old.Changed && len(args) == 0 {
		return slices.DeleteFunc(project.Revisions(cmd.Context()), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
	}
	entries := cmd.Flags().Lookup("classpath").Value.String()
	if entries == "" {
		var usual []string
		children, _ := os.ReadDir(".") // Then there are no modules.
		for _, module := range append([]string{"."}, namesOf(children)...) {
			usual = append(usual, module+"/target/classes", module+"/build/classes/java/main")
		}
		entries = project.JoinPath(usual...)
	}
	jdk, err := classpath.FindJDK()
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	path, err := classpath.Open(jdk, entries)
	if err != nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	defer path.Close()
	var words []string
	directive := cobra.ShellCompDirectiveDefault
	for _, name := range path.Names() {
		if rest, ok := strings.CutPrefix(classfile.JavaName(name), typed); ok && !strings.Contains(name, "$") {
			if dot := strings.IndexByte(rest, '.'); dot >= 0 {
				rest, directive = rest[:dot+1], cobra.ShellCompDirectiveNoSpace
			}
			words = append(words, typed+rest)
		}
	}
	return slices.Compact(words), directive
}

func namesOf(entries []os.DirEntry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
