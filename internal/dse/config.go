package dse

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/dse/trace"
	"clew/internal/platform/spelling"
)

// A Config is the meaning of the dse.* properties.
type Config struct {
	executor, args  string
	launch          *trace.Launch // if there is no executor
	base64          bool
	order           order
	stopOn          struct{ assertion, error, bug bool }
	solver          string
	incremental     bool
	bounded         bool
	step, attempts  int
	fibonacci       bool
	workers         int
	maxRuns         int
	executorTimeout time.Duration
	solverTimeout   time.Duration
}

type setting struct {
	key, help string
	set       func(value string) error
}

func (c *Config) settings() []setting {
	return []setting{
		{"dse.executor", "the command that prints a trace; without it, Clew runs a Java program itself", text(&c.executor)},
		{"dse.executor.args", "its arguments, such as: -cp classes Main", text(&c.args)},
		{"dse.b64encode", "encode the values given to the executor in base64: true or false (default)", boolean(&c.base64)},
		{"dse.explore", "inorder, bfs or dfs (default)", choice(&c.order, []string{"inorder", "bfs", "dfs"}, inOrder, breadthFirst, depthFirst)},
		{"dse.terminate.on", "any of assertion, error, bug and completion (default), joined by |", c.setStopOn},
		{"dse.dp", "the solver: z3, cvc5, the path of either, or multi (default): the first that is installed", text(&c.solver)},
		{"dse.dp.incremental", "keep the solver's state between queries: true or false (default)", boolean(&c.incremental)},
		{"dse.bounds", "try small values of 32-bit integers first: true or false (default)", boolean(&c.bounded)},
		{"dse.bounds.step", "how much the bound grows with each attempt (default 200)", number(&c.step, 0, math.MaxInt32)},
		{"dse.bounds.iter", "how many attempts have a bound (default 1)", number(&c.attempts, 0, 10_000)},
		{"dse.bounds.type", "linear (default), or fibonacci for the bounds 1, 2, 3, 5, ...", choice(&c.fibonacci, []string{"linear", "fibonacci"}, false, true)},
		{"dse.workers", "how many executors run at once (default 1)", number(&c.workers, 1, 1024)},
		{"dse.max.runs", "stop after this many runs (default 0: no limit)", number(&c.maxRuns, 0, math.MaxInt32)},
		{"dse.executor.timeout", "the seconds that one run of dse.executor may take (default 30; 0: no limit)", seconds(&c.executorTimeout)},
		{"dse.dp.timeout", "the seconds that one query may take (default 10; 0: no limit)", seconds(&c.solverTimeout)},
	}
}

// Help describes each property on a line.
func Help() string {
	var b strings.Builder
	for _, s := range new(Config).settings() {
		fmt.Fprintf(&b, "  %-22s%s\n", s.key, s.help)
	}
	return b.String()
}

// Configure reads properties, of which a later one overrides an earlier. It warns of those that it does not know.
func Configure(properties []Property, log *slog.Logger) (*Config, error) {
	c := &Config{step: 200, attempts: 1, workers: 1, executorTimeout: 30 * time.Second, solverTimeout: 10 * time.Second}
	settings, last := c.settings(), map[string]int{}
	var keys []string
	for _, s := range settings {
		keys = append(keys, s.key)
	}
	for i, p := range properties {
		last[p.Key] = i
	}
	for i, p := range properties {
		if p.Origin != "" {
			p.Origin += ": "
		}
		value := strings.TrimSpace(p.Value)
		switch known := slices.Index(keys, p.Key); {
		case last[p.Key] != i:
		case known < 0:
			// A file may hold the keys of other tools too.
			if near := nearKeys(p.Key, keys); len(near) > 0 || strings.Contains(strings.ToLower(p.Key), "dse.") {
				log.Warn(fmt.Sprintf("%sunknown property %s%s", p.Origin, p.Key, spelling.DidYouMean(near)))
			}
		case value != "":
			if err := settings[known].set(value); err != nil {
				return nil, fmt.Errorf("%s%s cannot be %q\n%w", p.Origin, p.Key, value, err)
			}
		}
	}
	if c.executor != "" {
		return c, nil
	}
	return c, c.readLaunch(log)
}

// nearKeys leaves out the prefix that all keys have, which would make any two look alike.
func nearKeys(typed string, keys []string) []string {
	rest, prefixed := strings.CutPrefix(strings.TrimPrefix(typed, "-D"), "dse.")
	if !prefixed {
		return spelling.Nearest(typed, keys)
	}
	var ends []string
	for _, key := range keys {
		ends = append(ends, strings.TrimPrefix(key, "dse."))
	}
	near := spelling.Nearest(rest, ends)
	for i := range near {
		near[i] = "dse." + near[i]
	}
	return near
}

func (c *Config) readLaunch(log *slog.Logger) (err error) {
	if c.args == "" {
		return errors.New("there is no program to explore\n" + `name a Java program with -Ddse.executor.args="-cp classes Main", or an executor with -Ddse.executor`)
	}
	c.launch, err = trace.ParseLaunch([]string{c.args})
	if err != nil {
		return fmt.Errorf("dse.executor.args: %w", err)
	}
	if len(slices.Concat(c.launch.Seeds[:]...)) > 0 {
		return errors.New("dse.executor.args gives -Dconcolic values, which are for the search to pick\nto run the program on them, use clew exec")
	}
	warnUnread(c.launch, log)
	return nil
}

func (c *Config) setStopOn(value string) error {
	for word := range strings.SplitSeq(value, "|") {
		var flag *bool
		set := choice(&flag, []string{"assertion", "error", "bug", "completion"}, &c.stopOn.assertion, &c.stopOn.error, &c.stopOn.bug, new(bool))
		word = strings.TrimSpace(word)
		if word == "" {
			continue
		}
		if err := set(word); err != nil {
			return fmt.Errorf("%w, or several joined by |", err)
		}
		*flag = true
	}
	return nil
}

func text(field *string) func(string) error {
	return func(value string) error {
		*field = value
		return nil
	}
}

func choice[T any](field *T, names []string, meanings ...T) func(string) error {
	return func(value string) error {
		i := slices.Index(names, strings.ToLower(value))
		if i < 0 {
			return fmt.Errorf("use one of %s", strings.Join(names, ", "))
		}
		*field = meanings[i]
		return nil
	}
}

func boolean(field *bool) func(string) error {
	return choice(field, []string{"true", "false"}, true, false)
}

func number(field *int, low, high int) func(string) error {
	return func(value string) (err error) {
		*field, err = strconv.Atoi(value)
		if err != nil || *field < low || *field > high {
			return fmt.Errorf("use a whole number from %d to %d", low, high)
		}
		return nil
	}
}

func seconds(field *time.Duration) func(string) error {
	return func(value string) error {
		const most = 1e9
		s, err := strconv.ParseFloat(value, 64)
		if err != nil || !(s >= 0 && s <= most) {
			return errors.New("use a number of seconds, such as 30 or 0.5")
		}
		*field = time.Duration(math.Ceil(s * float64(time.Second)))
		return nil
	}
}

// bounds returns the bound of each attempt at a query that has one.
func (c *Config) bounds() (bounds []int32) {
	for i, previous, fibonacci := int64(1), int64(1), int64(1); c.bounded && i <= int64(c.attempts); i++ {
		bound := i * int64(c.step)
		if c.fibonacci {
			bound, previous, fibonacci = fibonacci, fibonacci, previous+fibonacci
		}
		if bound > math.MaxInt32 {
			break
		}
		bounds = append(bounds, int32(bound))
	}
	return bounds
}
