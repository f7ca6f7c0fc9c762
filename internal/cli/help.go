package cli

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// A flagGroup is a section of the help.
type flagGroup struct{ title, names string }

// flagGroups puts first what most people need. A flag is listed in the first group that names it.
var flagGroups = []flagGroup{
	{"Most used", "variant seeds old classpath output-path method-name time-budget total-budget exclude changed-since accept report"},
	{"What to check", "property fail-on-bounded verification max-violations error-type-to-find"},
	{"What to work on", "class-name all-methods force existing-coverage shard runtime-classpath build-arg jvm-arg"},
	{"How the tests are written", "package-name junit-version release test-timeout minimization suppress-regression-oracles propagate-unexpected-exceptions last-check"},
	{"Inputs", "config value factory mock setup never-call max-array-size check-division-by-zero constrain-fp-params-to-normal-numbers allow-field-changes-by-reflection"},
	{"Limits", "seed workers max-steps max-depth max-memory solver"},
	{"Output", "json sarif markdown log-level stats cpu-profile heap-profile"},
	{"Search strategies, for research", strategyFlags},
	{"Exports, for research", exportFlags},
}

const (
	strategyFlags = "strategy heuristic weight search-config plugin plugin-timeout concrete-driven random-seeding max-replay-steps " +
		"indirect-target path-length-coverage target-path-aging skip-IO-writes do-not-close-z3-context"
	exportFlags = "export-summary export-jimple export-hcfg export-target-paths export-path-coverage"
)

// flagsHelp lists a command's flags, in groups if there are many.
func flagsHelp(flags *pflag.FlagSet) string {
	const width, mostUngrouped = 110, 30
	var rest []*pflag.Flag
	flags.VisitAll(func(flag *pflag.Flag) { rest = append(rest, flag) })
	var help strings.Builder
	section := func(title string, members []*pflag.Flag) {
		group := pflag.NewFlagSet(title, pflag.ContinueOnError)
		group.SortFlags = false
		for _, flag := range members {
			group.AddFlag(flag)
		}
		if group.HasAvailableFlags() {
			help.WriteString("\n" + title + ":\n" + group.FlagUsagesWrapped(width))
		}
	}
	if len(rest) <= mostUngrouped {
		section("Flags", rest)
		return help.String()
	}
	for _, group := range flagGroups {
		var members []*pflag.Flag
		for _, name := range strings.Fields(group.names) {
			if i := slices.IndexFunc(rest, func(flag *pflag.Flag) bool { return flag.Name == name }); i >= 0 {
				members = append(members, rest[i])
				rest = slices.Delete(rest, i, i+1)
			}
		}
		section(group.title, members)
	}
	section("Other flags", rest)
	return help.String()
}
