package dse

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/dse/trace"
	"clew/internal/logic/smt"
	"clew/internal/logic/solve"
)

// A query asks for values that make all of path true and all of avoid false.
type query struct {
	path, avoid []*trace.Condition
	// hint satisfies path.
	hint trace.Valuation
	// tried are answers whose runs failed. The variables of avoid must differ from each.
	tried []trace.Valuation
	// optional says that there is an answer already, so a better one is worth little time.
	optional bool
}

// A solver may fill a string with any characters. Short strings of plain ones are preferred: people can read them, and they
// survive a shell script.
const (
	shortString = 12
	// These are ranges, each given by its first and its last character. plain has no space, comma or wildcard.
	plain, printable = "!)++->@Z]~", " ~"
)

func within(text []rune, ranges string) bool {
	return !slices.ContainsFunc(text, func(c rune) bool {
		for r := range slices.Chunk([]rune(ranges), 2) {
			if r[0] <= c && c <= r[1] {
				return false
			}
		}
		return true
	})
}

func variablesOf(conditions ...[]*trace.Condition) (variables []smt.Variable) {
	seen := map[smt.Variable]bool{}
	for _, c := range slices.Concat(conditions...) {
		for _, v := range c.Variables {
			if !seen[v] {
				seen[v], variables = true, append(variables, v)
			}
		}
	}
	return variables
}

// An answer has values if it is Sat, and a reason if it is Unknown.
type answer struct {
	status solve.Status
	values trace.Valuation
	reason string
}

// A solver belongs to one goroutine.
type solver interface {
	// solve keeps 32-bit integers within plus or minus bound, unless that is unbounded.
	solve(ctx context.Context, q query, bound int32) answer
	close()
}

const unbounded = -1

func isInt(v smt.Variable) bool {
	return v.Sort == smt.Bits(32) || v.Sort.Kind == smt.Int && strings.HasPrefix(v.Name, "__int_")
}

// solveWithin tries each bound, and then none.
func solveWithin(ctx context.Context, s solver, q query, bounds []int32) answer {
	if len(bounds) > 0 && slices.ContainsFunc(variablesOf(q.path, q.avoid), isInt) {
		for _, bound := range bounds {
			if a := s.solve(ctx, q, bound); a.status == solve.Sat {
				return a
			}
		}
	}
	return s.solve(ctx, q, unbounded)
}

// findSolver returns the path of the program that dse.dp names. It is empty only if none is needed.
func (c *Config) findSolver() (string, error) {
	names := []string{c.solver}
	switch lower := strings.ToLower(c.solver); lower {
	case "", "multi", "sequentialportfolio": // The last two are JConstraints' names for cvc5 and Z3 in turn.
		names = []string{"z3", "cvc5"}
	case "none":
		names = nil
	case "z3", "cvc5":
		names = []string{lower}
	default:
		if base := filepath.Base(lower); base == lower && !strings.Contains(base, "z3") && !strings.Contains(base, "cvc5") {
			return "", fmt.Errorf("dse.dp names the solver %q, which Clew does not support\nuse z3, cvc5, or the path of either", c.solver)
		}
	}
	for _, name := range names {
		if name == "z3" {
			name, _ = solve.Find("") // It also looks beside Clew, and gives no error.
		}
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	switch {
	case len(names) == 1:
		return "", fmt.Errorf("the solver %q was not found\ninstall it, or give its path in dse.dp", names[0])
	case c.executor != "":
		return "", errors.New("the traces of dse.executor need a solver\ninstall z3 or cvc5, or give the path of either in dse.dp")
	}
	return "", nil
}
