package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/internal/java/flow"
	"clew/internal/pipeline"
	"clew/search"
)

// defineSearch declares the flags that choose and shape the search.
func (s *settings) defineSearch(flags *pflag.FlagSet) {
	flags.VarP(&strategies{field: &s.Strategy}, "strategy", "s",
		"search strategy, or several to interleave: "+pipeline.StrategyAuto+", "+spellings(strategy.Catalog{}.Strategies()))
	flags.VarP(list(&s.Heuristics, "NAMES", parseName), "heuristic", "u", "heuristics for PS (default UH): "+spellings(strategy.Catalog{}.Heuristics()))
	flags.VarP(list(&s.Weights, "NUMBERS", parseWeight), "weight", "w", "relative weights of the heuristics (default 1)")
	flags.Var(text(&s.SearchConfig, "FILE"), "search-config", "JSON file of strategies and their options, in place of -s, -u and -w")
	s.definePlugins(flags)
	flags.VarPF(boolean(&s.Concrete), "concrete-driven", "C", "run inputs to their end, one method at a time, and negate their branches").NoOptDefVal = "true"
	toggle(flags, &s.RandomSeeding, "random-seeding", "start a concrete-driven search from random inputs")
	flags.Var(integer(&s.ReplaySteps, 1, math.MaxInt64), "max-replay-steps", "instructions of one run to follow symbolically")
	flags.VarPF(value[bool]{
		field: &s.KeepWrites, placeholder: "bool",
		format: func(keep bool) string { return strconv.FormatBool(!keep) },
		parse: func(text string) (bool, error) {
			skip, err := parseBoolean(text)
			return !skip, err
		},
	}, "skip-IO-writes", "", "accepted for MAZE's sake: the search always discards what the subject prints").NoOptDefVal = "true"
	toggle(flags, new(bool), "do-not-close-z3-context", "accepted for MAZE's sake, and ignored")
	flags.Var(text(&s.IndirectTarget, "CLASS"), "indirect-target", "another class whose coverage counts")
	flags.Var(integer(&s.PathLength, flow.Prime, math.MaxInt32), "path-length-coverage", "also cover the paths of N edges in each method; -1 for prime paths")
	flags.Var(aging(&s.PathAging), "target-path-aging", "drop a target path after N picks toward it; 0 for the number of instructions, -1 for never")
}

// checkSearch refuses the flags of a search that contradict one another, and names that nothing can resolve.
func (s *settings) checkSearch() error {
	flags := s.flags
	for _, name := range []string{"strategy", "heuristic", "weight"} {
		if flags.Changed("search-config") && flags.Changed(name) {
			return fmt.Errorf("--search-config cannot be combined with %s\n  the file names the strategies, the heuristics and the weights", label(flags.Lookup(name)))
		}
	}
	if s.SearchConfig != "" {
		return nil
	}
	if s.Concrete && !flags.Changed("strategy") {
		s.Strategy = "DFS"
	}
	// Only the run can tell which classes the plugins have.
	catalog, mayBePlugin := strategy.Catalog{Extensions: s.Extensions}, flags.Changed("plugin")
	names := strings.Split(s.Strategy, ",")
	for i, name := range names {
		if strings.EqualFold(name, pipeline.StrategyAuto) {
			names[i] = pipeline.StrategyAuto
		} else if r, err := catalog.Strategy(name); err == nil {
			names[i] = r.Name
		} else if !mayBePlugin {
			return fmt.Errorf("--strategy (-s): %w", err)
		}
	}
	s.Strategy = strings.Join(names, ",")
	for _, name := range s.Heuristics {
		if _, err := catalog.Heuristic(name); err != nil && !mayBePlugin {
			return fmt.Errorf("--heuristic (-u): %w", err)
		}
	}

	switch isAuto := slices.Contains(names, pipeline.StrategyAuto); {
	case isAuto && len(names) > 1:
		return errors.New("auto cannot be interleaved, since it has no frontier to share\n  use -s auto alone, or leave it out")
	case isAuto && s.Concrete:
		return errors.New("the strategy auto has no concrete-driven mode\n  leave out --concrete-driven (-C), or use another, such as -s BFS")
	case len(s.Heuristics)+len(s.Weights) > 0 && !slices.ContainsFunc(names, strategy.TakesHeuristics):
		return fmt.Errorf("--heuristic (-u) and --weight (-w) configure the strategy PS, not %s\n  add -s PS, or leave them out", s.Strategy)
	case len(s.Weights) > max(1, len(s.Heuristics)):
		return fmt.Errorf("--weight (-w) has %d values, and --heuristic (-u) only %d\n  give at most one weight for each heuristic", len(s.Weights), max(1, len(s.Heuristics)))
	}
	return nil
}

// spellings lists shipped components for the help, as "DFS (DepthFirst), ...".
func spellings[T any](shipped []search.Registration[T]) string {
	var names []string
	for _, r := range shipped {
		names = append(names, r.Name+" ("+r.Aliases[0]+")")
	}
	return strings.Join(names, ", ")
}

// listFlags take several values: joined by commas, by repeating the flag or, where a command has no other arguments, by spaces.
var listFlags = []string{"strategy", "heuristic", "weight"}

func list[T any](field *[]T, placeholder string, parse func(string) (T, error)) pflag.Value {
	return value[[]T]{
		field: field, placeholder: placeholder, format: func([]T) string { return "" },
		parse: func(text string) ([]T, error) {
			items := *field
			for item := range strings.SplitSeq(text, ",") {
				parsed, err := parse(strings.TrimSpace(item))
				if err != nil {
					return nil, err
				}
				items = append(items, parsed)
			}
			return items, nil
		},
	}
}

// strategies is a list of names that replaces a default, and is kept joined by commas.
type strategies struct {
	field *string
	names []string
}

func (s *strategies) String() string { return *s.field }
func (s *strategies) Type() string   { return "NAMES" }

func (s *strategies) Set(text string) error {
	err := list(&s.names, "", parseName).Set(text)
	if err == nil {
		*s.field = strings.Join(s.names, ",")
	}
	return err
}

func parseName(text string) (string, error) {
	if text == "" {
		return "", errors.New("a name is missing; put single commas between the names")
	}
	return text, nil
}

func parseWeight(text string) (float64, error) {
	weight, err := strconv.ParseFloat(text, 64)
	if err != nil || !searchconfig.IsWeight(weight) {
		return 0, errors.New("use finite numbers above 0, with commas between them: 0.7,0.3")
	}
	return weight, nil
}

func aging(field **int) pflag.Value {
	return value[*int]{
		field: field, placeholder: "N",
		format: func(picks *int) string {
			if picks == nil {
				return "-1"
			}
			return strconv.Itoa(*picks)
		},
		parse: func(text string) (*int, error) {
			picks := new(int)
			if err := integer(picks, -1, math.MaxInt32).Set(text); err != nil || *picks < 0 {
				return nil, err
			}
			return picks, nil
		},
	}
}
