// Package dse does what TU Dortmund's DSE does: it runs an executor, adds the run's decisions to a tree, solves for a
// way that no run has taken, and runs again.
//
// The tree (tree.go) knows a condition only as something to print and to hand to a solver. An external executor's go as
// text to Z3 or cvc5 (solver_text.go). The interpreter's have terms too, and go to Clew's own chain (solver_chain.go).
//
// Each worker has an executor and a solver. They hold the search's lock only to take a leaf and to enter its run.
package dse

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"clew/internal/dse/trace"
	"clew/internal/logic/solve"
	"clew/internal/platform/usertext"
)

type worker struct {
	executor trace.Executor
	solver   solver
}

// Run explores a program, and prints each run and then the tree. If ctx ends first, it prints the tree so far, with no
// [END OF OUTPUT], and returns ctx's error.
func Run(ctx context.Context, c *Config, out io.Writer, log *slog.Logger) error {
	workers, closeAll, err := c.hire(log)
	if err != nil {
		return err
	}
	defer closeAll()
	return explore(ctx, c, workers, out, log)
}

func (c *Config) hire(log *slog.Logger) (workers []worker, closeAll func(), err error) {
	solverPath, err := c.findSolver()
	if err != nil {
		return nil, nil, err
	}
	if c.executor != "" {
		command, err := trace.NewCommand(c.executor, c.args)
		if err != nil {
			return nil, nil, err
		}
		command.Timeout, command.Base64 = c.executorTimeout, c.base64
		for range c.workers {
			workers = append(workers, worker{command, newFlatSolver(newTextSolver(solverPath, c))})
		}
		return workers, func() {}, nil
	}

	java, err := openProgram(c.launch, log)
	if err != nil {
		return nil, nil, err
	}
	for range c.workers {
		interpreter, err := java.interpreter()
		if err != nil {
			java.close()
			return nil, nil, err
		}
		interpreter.Base64, interpreter.Args = c.base64, c.args
		workers = append(workers, worker{interpreter, newChainSolver(solverPath, c)})
	}
	return workers, java.close, nil
}

// A search is what the workers share.
type search struct {
	*Config
	bounds []int32
	log    *slog.Logger
	// ctx ends when the search should.
	ctx  context.Context
	stop context.CancelFunc

	mutex   sync.Mutex
	changed *sync.Cond // a leaf was released
	tree    *tree
	out     *bufio.Writer
	busy    int // the leaves taken and not released
	runs    int
	warned  map[string]bool
}

func explore(ctx context.Context, c *Config, workers []worker, out io.Writer, log *slog.Logger) error {
	s := &search{Config: c, bounds: c.bounds(), log: log, tree: newTree(c.order), out: bufio.NewWriterSize(out, 1<<16), warned: map[string]bool{}}
	s.changed = sync.NewCond(&s.mutex)
	s.ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()

	start := time.Now()
	var group sync.WaitGroup
	for _, w := range workers {
		group.Go(func() {
			defer w.solver.close()
			s.work(w)
		})
	}
	group.Wait()

	var leaves [decided]int
	fmt.Fprintln(s.out)
	s.tree.root.print(s.out, &leaves)
	if ctx.Err() == nil {
		fmt.Fprintln(s.out, "\n[END OF OUTPUT]")
	}
	if err := s.out.Flush(); err != nil {
		return fmt.Errorf("cannot print the tree: %w", err)
	}
	var counts []string
	for leaf, count := range leaves {
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %v", count, state(leaf)))
		}
	}
	log.Info(fmt.Sprintf("runs: %d in %.2f s; leaves: %s", s.runs, time.Since(start).Seconds(), strings.Join(counts, ", ")))
	return ctx.Err()
}

func (s *search) work(w worker) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.ctx.Err() == nil && s.mayRun() {
		target := s.tree.take()
		if target == nil && s.busy == 0 {
			return
		} else if target == nil {
			s.changed.Wait()
			continue
		}
		s.busy++
		s.visit(w, target)
		s.tree.release(target)
		s.busy--
		s.changed.Broadcast()
	}
}

func (s *search) mayRun() bool { return s.maxRuns == 0 || s.runs < s.maxRuns }

func (s *search) unlocked(f func()) {
	s.mutex.Unlock()
	defer s.mutex.Lock()
	f()
}

// visit solves for a leaf and runs the program. If the search ends meanwhile, the leaf stays open.
func (s *search) visit(w worker, target *node) {
	q, a := target.query(), answer{status: solve.Sat}
	if target.parent != nil {
		s.unlocked(func() { a = solveWithin(s.ctx, w.solver, q, s.bounds) })
	}
	switch {
	case s.ctx.Err() != nil:
	case a.status == solve.Unsat:
		target.close(unsat, q)
	case a.status == solve.Unknown:
		target.close(dontKnow, q)
		s.warnOnce("some leaves are DONT_KNOW: " + a.reason)
	case s.mayRun():
		s.run(w.executor, target, q, a.values)
	}
}

func (s *search) run(executor trace.Executor, target *node, q query, values trace.Valuation) {
	s.runs++
	command := usertext.Printable(executor.CommandLine(values))
	// The command is worth seeing while it runs, but the lines of one run must stay together.
	early := s.workers == 1 && s.executor != ""
	if early {
		fmt.Fprintln(s.out, command)
		s.flush()
	}
	var run *trace.Trace
	var err error
	s.unlocked(func() { run, err = executor.Run(s.ctx, values) })
	if err != nil && s.ctx.Err() != nil {
		s.runs--
		return
	}
	if !early {
		fmt.Fprintln(s.out, command)
	}
	printRun(s.out, run)
	s.flush()

	verdict, problem := buggy, fmt.Sprint("gave no trace: ", err)
	if run != nil {
		verdict, problem = s.tree.add(run, values, target), "reached a known decision with another branchCount"
		for _, reason := range run.Incomplete {
			s.warnOnce("paths may be missing, because of " + reason)
		}
	}
	if verdict == diverged {
		problem = "diverged from the path that they were solved for"
	}
	if verdict != ok {
		target.fail(verdict, values, q)
		if s.executor != "" && !s.base64 && strings.ContainsAny(values.String(), " \t\n") {
			problem += "\na string has white space in it; if the executor splits its arguments, set dse.b64encode=true"
		}
		s.log.Warn(fmt.Sprintf("the run on the values {%.200s} %s", usertext.Printable(values.String()), problem))
	}
	if verdict == buggy && s.stopOn.bug || run != nil && run.Ending == trace.Error && (s.stopOn.error || s.stopOn.assertion && isAssertion(run.Cause)) {
		s.stop()
	}
}

// flush ends the search if nothing can be printed. The last flush reports why.
func (s *search) flush() {
	if s.out.Flush() != nil {
		s.stop()
	}
}

func (s *search) warnOnce(message string) {
	const most = 100
	if !s.warned[message] && len(s.warned) < most {
		s.warned[message] = true
		s.log.Warn(message)
	}
}

// isAssertion takes the class with slashes or dots, and with or without a message.
func isAssertion(cause string) bool {
	class, _, _ := strings.Cut(strings.NewReplacer(".", "/", ":", " ").Replace(cause), " ")
	return class == "java/lang/AssertionError"
}

// isComplete reports whether a run's decisions are all that its path depends on.
func isComplete(run *trace.Trace) bool {
	return run.Ending != trace.Abort && !slices.ContainsFunc(run.Incomplete, func(reason string) bool { return !strings.HasPrefix(reason, trace.StringLimit) })
}
