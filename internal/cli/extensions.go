package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"clew/internal/explore/plugin"
	"clew/internal/explore/strategy"
	"clew/internal/java/classpath"
	"clew/internal/platform/usertext"
	"clew/internal/project"
	"clew/search"
)

// extensionsKey finds a Go program's extensions in the context, which is all that every command is given.
type extensionsKey struct{}

func extensionsOf(ctx context.Context) search.Extensions {
	extensions, _ := ctx.Value(extensionsKey{}).(search.Extensions)
	return extensions
}

// extensionsHelp lists a Go program's own strategies and heuristics, for the help of a command that searches.
func extensionsHelp(cmd *cobra.Command) (help string) {
	if cmd.Flags().Lookup("strategy") == nil {
		return ""
	}
	extensions := extensionsOf(cmd.Root().Context())
	if names := strategy.Names(extensions.Strategies); len(names) > 0 {
		help += "\nThis program's own strategies: " + strings.Join(names, ", ") + "\n"
	}
	if names := strategy.Names(extensions.Heuristics); len(names) > 0 {
		help += "\nThis program's own heuristics: " + strings.Join(names, ", ") + "\n"
	}
	return help
}

func (s *settings) definePlugins(flags *pflag.FlagSet) {
	flags.Var(value[[]string]{
		field: &s.Plugins, placeholder: "JAR", format: func([]string) string { return "" },
		parse: func(path string) ([]string, error) {
			if path == "" {
				return nil, errors.New("it cannot be empty")
			}
			return append(s.Plugins, path), nil
		},
	}, "plugin", "JAR with Java strategies and heuristics, or a library that they need; may be repeated")
	flags.Var(seconds(&s.PluginTimeout, "no limit"), "plugin-timeout", "time after which a plugin's callback counts as hung; 0 for no limit")
}

const pluginAPIUsage = "clew plugin-api DIR"

func newPluginAPI() *cobra.Command {
	cmd := &cobra.Command{
		Use: "plugin-api",
		Long: "Write clew-api.jar, which Java strategies and heuristics are compiled against, and clew-api-sources.jar.\n\n" +
			"Usage:\n  " + pluginAPIUsage + "\n",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" || strings.HasSuffix(args[0], ".jar") {
				return fmt.Errorf("name the one directory that receives clew-api.jar\n  usage: %s", pluginAPIUsage)
			}
			if err := writeAPI(cmd, args[0]); err != nil {
				return runError{err}
			}
			return nil
		},
	}
	cmd.Flags().BoolP("help", "h", false, "show this help")
	return cmd
}

func writeAPI(cmd *cobra.Command, dir string) error {
	jdk, err := classpath.FindJDK()
	if err != nil {
		return err
	}
	classes, sources, err := plugin.API(cmd.Context(), jdk, slog.New(newLogHandler(cmd.ErrOrStderr(), slog.LevelInfo)))
	if err != nil {
		return err
	}
	stem := filepath.Join(dir, "clew-api")
	if err := cmp.Or(project.WriteFile(stem+".jar", classes), project.WriteFile(stem+"-sources.jar", sources)); err != nil {
		return err
	}
	return printText(cmd, usertext.Printable(stem+".jar")+"\n")
}
