package pipeline

import (
	"fmt"
	"slices"

	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/report"
	"clew/internal/verify"
	"clew/search"
)

// A scope is the code whose coverage counts in the search of one class.
type scope struct {
	// subject is the class and its nested classes. classes has those of the indirect target too.
	subject, classes []*classfile.Class
	coverage         *cover.Map
	// line is the one that the user has named, or nil.
	line *cover.Line
	// loaded is the module's classpath, and notes what the search reads of it.
	loaded *recordingPath

	// progress holds the control-flow graphs, and is nil if nothing needs them. bodies are those of the methods to test.
	progress *flow.Progress
	bodies   []*flow.Body
	// tracksBlocks says that the strategy or the target paths need to know which blocks each run passes.
	tracksBlocks bool
}

// loadScope loads the classes of c.scope, numbers their coverage goals, and writes the exports that need no search.
func (c *class) loadScope() error {
	opts, path := c.opts, c.module.path
	indirect, err := c.module.indirectTarget()
	if err != nil {
		return err
	}
	s := &scope{subject: c.module.withNested(c.target.Class)}
	s.classes = slices.Concat(s.subject, indirect)
	s.loaded = newRecordingPath(path, s.classes)
	if opts.Verification.On && opts.isAuto() && !opts.reportsCoverage() {
		for _, class := range verify.Asserting(path, c.target.Class) {
			if !slices.Contains(s.classes, class) {
				s.classes = append(s.classes, class)
			}
		}
	}
	s.coverage, err = cover.New(s.classes)
	if err != nil {
		return err
	}
	c.scope = s
	if number := c.target.Spot.Line; number > 0 {
		defer func() { s.line = s.coverage.AddLine(s.subject, number) }() // It must come after the paths.
	}
	components, _ := c.run.strategies.components() // startStrategy reports the error.
	s.tracksBlocks = opts.PathLength != 0 || slices.ContainsFunc(components, func(c searchconfig.Component) bool { return !strategy.IgnoresBlocks(c.Name) })
	if !s.tracksBlocks && !opts.Exports.needGraphs() {
		return nil
	}
	graph := flow.New(s.classes)
	s.bodies = bodiesToTest(graph, opts.Method, indirect)
	if opts.PathLength != 0 {
		graph.SetPaths(s.bodies, opts.PathLength)
		graph.FirstProbe = s.coverage.Probes()
		for _, b := range s.bodies {
			s.coverage.AddPaths(b.File, b.EndPath-b.FirstPath)
			if b.TooManyPaths {
				opts.Log.Warn(fmt.Sprintf("%s.%s has too many paths; only the first %d are targets\nuse a short --path-length-coverage to have them all",
					b.Class, b.Name, b.EndPath-b.FirstPath))
			}
		}
	}
	s.progress = flow.NewProgress(graph)
	return c.exportMethods()
}

// bodiesToTest returns the methods that tests can call, and the methods that those call in turn.
// If a selector is given, tests call only the methods that it matches, and those of the indirect target.
func bodiesToTest(graph *flow.Graph, selector string, indirect []*classfile.Class) []*flow.Body {
	var roots []*search.Method
	for _, b := range graph.Bodies {
		selected := selector == "" || b.File.Matches(selector) || slices.Contains(indirect, b.ClassFile)
		// A constructor that decides nothing gets no test of its own, so a class of static methods never runs it.
		isPlainConstructor := b.Name == "<init>" && len(b.Blocks) <= 2
		if selected && !isPlainConstructor && b.File.Flags&(classfile.Private|classfile.Synthetic) == 0 {
			roots = append(roots, b.Method)
		}
	}
	called := flow.Called(roots)
	return slices.DeleteFunc(slices.Clone(graph.Bodies), func(b *flow.Body) bool { return !called[b.Method] })
}

// reachable returns the goals that the selected methods can reach.
func (s *scope) reachable(selector string) cover.Set {
	var roots []*classfile.Method
	for _, class := range s.subject {
		for _, method := range class.Methods {
			if method.Matches(selector) {
				roots = append(roots, method)
			}
		}
	}
	return s.coverage.Reachable(roots)
}

// countCoverage puts in a summary what some probes cover. If the summary is of selected methods, only what they can reach counts.
func (s *scope) countCoverage(summary *report.Class, probes cover.Set) {
	coverage := s.coverage
	if summary.Method == "" {
		counts := coverage.Count(probes)
		summary.Branches, summary.BranchesCovered = counts.Branches, counts.BranchesCovered
		summary.Instructions, summary.InstructionsCovered = counts.Instructions, counts.InstructionsCovered
		return
	}
	summary.Branches, summary.BranchesCovered, summary.Instructions, summary.InstructionsCovered = 0, 0, 0, 0
	covered, reachable := coverage.Goals(probes), s.reachable(summary.Method)
	for goal := range coverage.GoalCount() {
		// All of an indirect target counts.
		if class, _, _ := coverage.Describe(goal); !reachable.Has(goal) && slices.Contains(s.subject, class) {
			continue
		}
		branches, instructions := 0, coverage.Instructions(goal)
		if coverage.IsBranch(goal) {
			branches = 1
		}
		summary.Branches, summary.Instructions = summary.Branches+branches, summary.Instructions+instructions
		if covered.Has(goal) {
			summary.BranchesCovered, summary.InstructionsCovered = summary.BranchesCovered+branches, summary.InstructionsCovered+instructions
		}
	}
}
