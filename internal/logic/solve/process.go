package solve

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"clew/internal/logic/term"
)

// A Process is an SMT solver that runs beside us. It starts on its first query,
// and again after it dies or is killed. One Chain at a time may use it.
type Process struct {
	path     string
	memoryMB int
	dialect  dialect
	child    *child
	deaths   atomic.Int64
}

// DefaultMemoryMB is the cap on a solver's heap.
const DefaultMemoryMB = 120

const (
	// grace is how long a solver may overrun its time limit. Z3 does not look at
	// the clock while it builds a floating-point circuit.
	grace     = 250 * time.Millisecond
	startTime = 2 * time.Second
)

// NewProcess returns a solver that is not yet running, or nil if the path is
// empty. If memoryMB is not positive, DefaultMemoryMB applies.
func NewProcess(path string, memoryMB int) *Process {
	if path == "" {
		return nil
	}
	if memoryMB <= 0 {
		memoryMB = DefaultMemoryMB
	}
	return &Process{path: path, memoryMB: memoryMB, dialect: dialectOf(path)}
}

// Close ends the solver, if it runs. A nil Process may be closed.
func (p *Process) Close() {
	if p != nil && p.child != nil {
		p.child.kill()
		p.child = nil
	}
}

// Deaths returns how often the solver has crashed, failed to start or made no
// sense. Reaching a limit on time or memory does not count.
func (p *Process) Deaths() int {
	if p == nil {
		return 0
	}
	return int(p.deaths.Load())
}

// check decides a script. Its model, if any, has not been evaluated.
func (p *Process) check(ctx context.Context, script term.Script, l limit) Result {
	result, healthy := p.converse(ctx, script, l)
	if !healthy {
		p.Close()
	}
	if result.Reason == ReasonDied || result.Reason == ReasonGarbage {
		p.deaths.Add(1)
	}
	return result
}

// start returns the reason for a failure, or "".
func (p *Process) start(ctx context.Context) string {
	arguments := p.dialect.arguments
	if p.dialect.memoryFlag != "" {
		arguments = append([]string{fmt.Sprintf(p.dialect.memoryFlag, p.memoryMB)}, arguments...)
	}
	var err error
	p.child, err = startChild(p.path, arguments)
	if err != nil {
		return ReasonDied
	}
	reply, failure := p.child.ask(ctx, p.dialect.prelude, startTime)
	switch {
	case failure == ReasonTimeout:
		return ReasonDied
	case failure == "" && reply != "":
		return ReasonGarbage
	}
	return failure
}

// converse also reports whether the solver is fit for another query.
func (p *Process) converse(ctx context.Context, script term.Script, l limit) (result Result, healthy bool) {
	// The last query's scope is closed now, which saves a round trip.
	opening := "(pop 1)\n(push 1)\n"
	if p.child == nil {
		if failure := p.start(ctx); failure != "" {
			return Result{Reason: failure}, false
		}
		opening = "(push 1)\n"
	}
	option, check := p.dialect.timeOption, p.dialect.checkBits
	amount := int(l.time.Milliseconds())
	if l.steps > 0 {
		option, amount = p.dialect.stepsOption, l.steps
	}
	if script.Floats {
		check = p.dialect.checkFloats
	}
	// Z3 would apply a limit that is left on to the commands around the check too.
	request := opening + script.Text + fmt.Sprintf(option, amount) + check + fmt.Sprintf(option, 0)
	reply, failure := p.child.ask(ctx, request, l.time+grace)
	switch {
	case strings.Contains(reply, "memory"):
		return Result{Reason: ReasonMemory}, false
	case failure != "":
		return Result{Reason: failure}, false
	case reply == "unsat":
		return Result{Status: Unsat}, true
	case reply == "unknown", strings.Contains(reply, "canceled"), strings.Contains(reply, "resource limit"):
		// A fresh solver gives back the memory that the hard query took.
		return Result{Reason: ReasonTimeout}, false
	case reply != "sat":
		return Result{Reason: ReasonGarbage}, false
	}
	reply, failure = p.child.ask(ctx, "(get-value ("+strings.Join(script.Names, " ")+"))\n", startTime)
	if failure != "" {
		return Result{Reason: failure}, false
	}
	model, ok := parseModel(reply, script)
	if !ok {
		return Result{Reason: ReasonGarbage}, false
	}
	return Result{Status: Sat, Model: model}, true
}

var assignment = regexp.MustCompile(`\(\s*(\w+)\s+(true|false|#x[[:xdigit:]]+|#b[01]+)\s*\)`)

// parseModel reads the reply to get-value.
func parseModel(reply string, script term.Script) (term.Model, bool) {
	matches := assignment.FindAllStringSubmatch(reply, -1)
	if len(matches) != len(script.Vars) {
		return nil, false
	}
	literal := strings.NewReplacer("#", "0", "true", "1", "false", "0")
	model := make(term.Model, len(matches))
	for k, match := range matches {
		value, err := strconv.ParseUint(literal.Replace(match[2]), 0, 64)
		if err != nil || match[1] != script.Names[k] {
			return nil, false
		}
		v := script.Vars[k]
		model[v.VarID()] = v.Sort().Canonical(value)
	}
	return model, true
}
