package pipeline

import (
	"fmt"
	"slices"

	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/project"
	"clew/internal/verify"
	"clew/search"
)

// tracked is the code whose coverage counts in one class's search, and what is known of that search.
type tracked struct {
	// subject is the class and its nested classes. classes has those of the indirect target too.
	subject, classes []*classfile.Class
	coverage         *cover.Map
	// progress is nil if nothing needs the graphs. bodies are those of the methods in the search's scope.
	progress *flow.Progress
	bodies   []*flow.Body
	// followed says that runs must keep track of the blocks that they pass.
	followed bool

	instances []searchconfig.Instance
	loaded    *recorder
}

// findIndirect loads the indirect target and its nested classes.
func (r *run) findIndirect() error {
	if r.IndirectTarget == "" {
		return nil
	}
	class, err := project.ResolveClass(r.path, r.IndirectTarget)
	if err != nil {
		return fmt.Errorf("--indirect-target: %w", err)
	}
	r.indirect = append([]*classfile.Class{class}, r.path.Nested(class)...)
	return nil
}

func (r *run) track(s *tracked, target project.Target) (err error) {
	s.subject = append([]*classfile.Class{target.Class}, r.path.Nested(target.Class)...)
	s.classes = slices.Concat(s.subject, r.indirect)
	s.loaded = newRecorder(r.path, s.classes)
	if r.Verification.On && r.isAuto() && !r.reportsCoverage() {
		for _, class := range verify.Asserting(r.path, target.Class) {
			if !slices.Contains(s.classes, class) {
				s.classes = append(s.classes, class)
			}
		}
	}
	if s.coverage, err = cover.New(s.classes); err != nil {
		return err
	}
	components, _ := r.components() // startSearch reports the error.
	s.followed = r.PathLength != 0 || slices.ContainsFunc(components, func(c searchconfig.Component) bool { return !strategy.IgnoresBlocks(c.Name) })
	if !s.followed && !r.Exports.needGraphs() {
		return nil
	}
	graph := flow.New(s.classes)
	s.bodies = r.scope(graph)
	if r.PathLength != 0 {
		graph.SetPaths(s.bodies, r.PathLength)
		graph.FirstProbe = s.coverage.Probes()
		for _, b := range s.bodies {
			if s.coverage.AddPaths(b.File, b.EndPath-b.FirstPath); b.TooManyPaths {
				r.Log.Warn(fmt.Sprintf("%s.%s has too many paths; only the first %d are targets\nuse a short --path-length-coverage to have them all",
					b.Class, b.Name, b.EndPath-b.FirstPath))
			}
		}
	}
	s.progress = flow.NewProgress(graph)
	return r.exportMethods(target, s)
}

// scope returns the methods that tests are to run: those that --method-name or the indirect target names,
// and those that they call. Without a name, it leaves out only what no test calls and no other method does.
func (r *run) scope(graph *flow.Graph) []*flow.Body {
	var roots []*search.Method
	for _, b := range graph.Bodies {
		named := r.Method == "" || b.File.Matches(r.Method) || slices.Contains(r.indirect, b.ClassFile)
		// A constructor that decides nothing gets no test of its own, so a class of static methods never runs it.
		isPlainConstructor := b.Name == "<init>" && len(b.Blocks) <= 2
		if named && !isPlainConstructor && b.File.Flags&(classfile.Private|classfile.Synthetic) == 0 {
			roots = append(roots, b.Method)
		}
	}
	called := flow.Called(roots)
	return slices.DeleteFunc(slices.Clone(graph.Bodies), func(b *flow.Body) bool { return !called[b.Method] })
}

// agingLimit is the number of picks after which a target path is dropped, or 0 for never.
func (r *run) agingLimit(s *tracked) int {
	switch {
	case r.PathAging == nil || r.PathLength == 0:
		return 0
	case *r.PathAging == 0:
		return s.coverage.Count(nil).Instructions
	}
	return *r.PathAging
}
