package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"clew/internal/pipeline"
)

// defineExports declares the flags for what a run writes besides its tests.
func (s *settings) defineExports(flags *pflag.FlagSet) {
	toggle(flags, &s.Exports.Summary, "export-summary", "write the statistics of each class to a CSV file")
	flags.Var(destination(&s.Exports.IR), "export-jimple", "export each method's three-address code, which is Clew's IR")
	flags.Var(destination(&s.Exports.Graphs), "export-hcfg", "export each method's high-level control-flow graph, for Graphviz")
	flags.Var(destination(&s.Exports.TargetPaths), "export-target-paths", "export each method's target paths")
	flags.Var(destination(&s.Exports.PathCoverage), "export-path-coverage", "export which target paths the tests cover")
}

func destination(field *pipeline.Destination) pflag.Value {
	names := []string{pipeline.Nowhere: "none", pipeline.ToFile: "file", pipeline.ToLog: "log"}
	return value[pipeline.Destination]{
		field: field, placeholder: "none|file|log",
		format: func(to pipeline.Destination) string { return names[to] },
		parse: func(text string) (pipeline.Destination, error) {
			if i := slices.Index(names, strings.ToLower(text)); i >= 0 {
				return pipeline.Destination(i), nil
			}
			return 0, errors.New("use none, file or log")
		},
	}
}
