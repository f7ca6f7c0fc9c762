package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/suite/junit"
	"clew/internal/verify"
)

// Verification holds the settings of a run that looks for violations, and writes no other tests.
type Verification struct {
	On            bool
	Property      verify.Property
	MaxViolations int // for each class; or verify.FirstOfEach or verify.Unlimited
	// DeepenArrays makes MaxArraySize only the size to start from. A MaxDepth of 0 deepens too.
	DeepenArrays bool
}

func (r *run) verifyOptions() verify.Options {
	bounds := verify.Widest
	if bounds.Depth = cmp.Or(r.MaxDepth, bounds.Depth); !r.Verification.DeepenArrays {
		bounds.ArraySize = r.MaxArraySize
	}
	if r.MAZENames {
		bounds.StringLength = symbolicStringLength
	}
	return verify.Options{
		Property: r.Verification.Property, MaxViolations: r.Verification.MaxViolations, Bounds: bounds, JVM: r.jvm,
		Solvers: r.solvers, Seed: r.Seed, Budget: r.allowance.budget, MaxSteps: r.MaxSteps, MaxMemory: r.MaxMemory, Log: r.Log,
	}
}

// verify gives each method of a class its verdict, and writes a test for each violation.
func (r *run) verify(ctx context.Context, target project.Target, s *tracked, summary *report.Class) (err error) {
	defer r.remindOfBudget(target)()
	if r.Verification.Property >= verify.ValidAssert || cmp.Or(r.Method, "main") == "main" && verify.IsProgram(r.path, target.Class) {
		return r.verifyProgram(ctx, target, summary)
	}
	if err := r.track(s, target); err != nil {
		return err
	}
	subject := verify.Subject{Classes: s.subject, Library: r.libraryFor(target.Class)}
	subject.Inputs, subject.Search = r.outline(target, s.coverage)
	searchCtx, finishSearch, err := r.startSearch(ctx, s, &subject.Search)
	if err != nil {
		return err
	}
	result, err := verify.Class(searchCtx, subject, r.verifyOptions())
	// A search that fails still gives the tests that it has found.
	failure := finishSearch()
	if err != nil {
		return err
	}
	if summary.Stop = "verification has ended"; result.Hunt != nil {
		r.logSearch(target, result.Hunt, 0)
		summary.Explored, summary.FallbackCalls = cmp.Or(result.Hunt.States, result.Hunt.Paths), report.MostFrequentFirst(result.Hunt.Foreign)
	}
	return cmp.Or(failure, r.reportClaims(target, s, result.Claims, summary))
}

func (r *run) reportClaims(target project.Target, s *tracked, claims []*verify.Claim, summary *report.Class) error {
	target.Purpose = "Violation"
	if r.MAZENames {
		target.Purpose = ""
	}
	source, style := r.printing(target)
	source.ClassName, style.PropagateUnexpected = "ViolationTest", true
	probes := cover.NewSet(s.coverage.Probes())
	summary.Verdicts = []report.Verdict{}
	for _, c := range claims {
		verdict := r.verdictOf(c, summary)
		for i, v := range c.Violations {
			input, err := junit.Statements(source, style, v.Case)
			if err != nil {
				input = []string{v.Case.Test.String(), "(it cannot be written in Java: " + err.Error() + ")"}
			} else {
				source.Cases = append(source.Cases, v.Case)
				probes.Union(v.Probes)
			}
			verdict.Violations[i].Input = input
		}
		summary.Verdicts = append(summary.Verdicts, verdict)
	}
	if r.reportsCoverage() {
		summarizeCoverage(summary, s.subject, s.coverage, probes)
	}
	if summary.Tests = len(source.Cases); r.module.Tests == "" {
		return nil
	}
	if err := r.summarizePaths(target, s, probes, summary); err != nil || summary.Tests == 0 {
		return err
	}
	placement, err := project.Place(r.module.Tests, target, r.MAZENames, r.taken)
	if err != nil {
		return err
	}
	source.ClassName = placement.ClassName
	return r.write(target, placement, source, style, summary)
}

// reportsCoverage reports whether the user of a verification has asked what its tests cover.
func (r *run) reportsCoverage() bool {
	return r.MAZENames || r.IndirectTarget != "" || r.PathLength != 0 || r.Exports != Exports{}
}

// verdictOf leaves the inputs to its caller.
func (r *run) verdictOf(c *verify.Claim, summary *report.Class) report.Verdict {
	r.Log.Debug("verdict", "method", c.Name, "paths", c.Paths)
	summary.Paths += c.Paths
	verdict := report.Verdict{Method: c.Name, Source: r.sourceOf(c.Place), Bounds: c.Bounds, Faults: c.Faults}
	if slices.Contains(c.Bounds, verify.NeedsSolver) {
		r.solverMissed.Do(func() {
			r.Log.Warn("some conditions are undecided without Z3\ninstall it (sudo apt install z3, or brew install z3), or name it with --solver PATH")
		})
	}
	for _, v := range c.Violations {
		summary.Unexpected++
		verdict.Violations = append(verdict.Violations, report.Violation{
			Exception: classfile.JavaName(v.Exception[0]), Assertion: v.IsAssertion(), Source: r.sourceOf(v.Place),
		})
	}
	return verdict
}

func (r *run) sourceOf(p verify.Place) report.Source {
	file, text := project.FindSource(r.path.Entries(), p.Class, p.File, p.Line)
	return report.Source{Path: file, Line: p.Line, Text: text}
}

// checkVerification makes sure that a property of a program is checked against one.
func (r *run) checkVerification(targets []project.Target) error {
	if r.Verification.Property < verify.ValidAssert {
		return nil
	}
	if len(targets) != 1 {
		return fmt.Errorf("--property is for one program, but %d classes are named\n  name its main class", len(targets))
	}
	return nil
}
