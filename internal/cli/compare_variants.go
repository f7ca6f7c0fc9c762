package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/cli/compare"
	"clew/internal/explore/strategy"
	"clew/internal/pipeline"
)

// sharedOnly lists the flags that a variant cannot have, because its results could not be compared.
var sharedOnly = []string{"classpath", "class-name", "output-path", "method-name", "package-name", "seed", "time-budget", "max-steps", "log-level", "help", "version"}

// notInFingerprint lists the flags whose text may change without making a stored result stale.
var notInFingerprint = []string{"classpath", "class-name", "output-path", "seed", "log-level"}

// flagOf splits an argument that has been normalized. The name is "" if it is no flag.
func flagOf(arg string) (name, value string) {
	if flag, ok := strings.CutPrefix(arg, "--"); ok {
		name, value, _ = strings.Cut(flag, "=")
	}
	return name, value
}

// configurations makes one for each -s, --search-config and --variant among the normalized arguments.
func configurations(ctx context.Context, args, targets []string) ([]compare.Configuration, error) {
	var shared, heuristics []string
	// Several workers would blur the order that a strategy picks.
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--workers=") }) {
		shared = []string{"--workers=1"}
	}
	var list []compare.Configuration
	var probabilistic []int // the configurations that -u and -w are for
	for _, arg := range args {
		if arg == "--" {
			break
		}
		switch name, value := flagOf(arg); name {
		case "", "seeds":
		case "heuristic", "weight":
			heuristics = append(heuristics, arg)
		case "strategy":
			if slices.ContainsFunc(strings.Split(value, ","), strategy.TakesHeuristics) {
				probabilistic = append(probabilistic, len(list))
			}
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
	if len(heuristics) > 0 && len(probabilistic) == 0 {
		return nil, errors.New("--heuristic (-u) and --weight (-w) configure each -s that has PS, and there is none\n  add -s PS, or move them into a --variant")
	}
	for _, i := range probabilistic {
		list[i].Flags = append(list[i].Flags, heuristics...)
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
	c.Name = strings.TrimSpace(name)
	if c.Name == "" || c.Name[0] == '-' || strings.TrimSpace(line) == "" {
		return c, errors.New("it needs a name and flags\n  for example: --variant 'shallow=-s DFS -d 20'")
	}
	// These are the rules of a CSV row with spaces for commas. A shell's would take the backslashes out of a Windows path.
	reader := csv.NewReader(strings.NewReader(strings.NewReplacer("\t", " ", "\r", " ", "\n", " ").Replace(strings.TrimSpace(line))))
	reader.Comma, reader.TrimLeadingSpace = ' ', true
	words, err := reader.Read()
	if err != nil {
		return c, errors.New("a quote is misplaced\n  put double quotes around a whole word: --plugin \"my plugin.jar\"")
	}
	c.Flags, err = normalize(words, generateFlags())
	if err != nil {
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
		c.Options, c.Options.Incremental = opts, false
		// Each trial stands alone, and measures only the search.
		c.Options.Replace, c.Options.LastCheck = true, false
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
		return slices.Contains(notInFingerprint, name)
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
