package pipeline

import (
	"cmp"
	"context"
	"log/slog"
	"slices"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/report"
	"clew/internal/suite/junit"
	"clew/internal/verify"
)

func (c *class) verifyOptions() verify.Options {
	o, bounds := c.opts, verify.Widest
	bounds.Depth = cmp.Or(o.MaxDepth, bounds.Depth)
	if !o.Verification.DeepenArrays {
		bounds.ArraySize = o.MaxArraySize
	}
	if o.ShortStrings {
		bounds.StringLength = symbolicStringLength
	}
	return verify.Options{
		Property: o.Verification.Property, MaxViolations: o.Verification.MaxViolations, Bounds: bounds, JVM: c.module.jvms.replay,
		Solvers: c.run.solvers, Seed: o.Seed, Limits: c.limits(), Log: o.Log,
	}
}

// verify gives each method of the class its verdict, and writes a test for each violation.
func (c *class) verify(ctx context.Context) error {
	defer c.remindOfBudget()()
	if c.opts.Verification.Property >= verify.ValidAssert || cmp.Or(c.opts.Method, "main") == "main" && verify.IsProgram(c.module.path, c.target.Class) {
		return c.verifyProgram(ctx)
	}
	if err := c.loadScope(); err != nil {
		return err
	}
	subject := verify.Subject{Classes: c.scope.subject, Library: c.module.libraryFor(c.target.Class), Inputs: c.inputOptions(), Search: c.searchOptions()}
	subject.Inputs.Preconditions = !c.opts.NoPreconditions
	subject.IsOwn = func(class string) bool {
		return !c.module.path.InJDK(class) && !c.module.path.IsLibrary(class, c.target.Class.Name)
	}
	if properties, isTest := c.properties(); isTest {
		return c.verifyProperties(ctx, subject, properties)
	}
	if c.scope.line != nil {
		subject.Inputs.Skip = func(t *input.Target) bool { return !c.scope.leadsToLine(t.Bodies...) }
	}
	searchCtx, stopStrategy, err := c.startStrategy(ctx, &subject.Search)
	if err != nil {
		return err
	}
	result, err := verify.Class(searchCtx, subject, c.verifyOptions())
	// A strategy that fails still gives the tests that it has found.
	failure := stopStrategy()
	if err != nil {
		return err
	}
	c.summary.Stop = "verification has ended"
	if c.scope.line != nil && len(result.Claims) == 0 {
		c.answer(report.Unreachable, "no method that can be verified leads here")
	}
	if found := result.Search; found != nil {
		c.logSearch(found, 0)
		c.summary.Explored, c.summary.FallbackCalls = cmp.Or(found.States, found.Paths), report.MostFrequentFirst(found.Foreign)
	}
	return cmp.Or(failure, c.reportClaims(ctx, result.Claims))
}

// reportClaims puts the verdicts in the summary, and saves the tests of the violations in place of any earlier ones.
func (c *class) reportClaims(ctx context.Context, claims []*verify.Claim) error {
	if !c.opts.PlainViolationNames {
		c.target.Purpose = "Violation"
	}
	d := c.newDelivery()
	d.source.ClassName, d.style.PropagateUnexpected = "ViolationTest", true
	probes := cover.NewSet(c.scope.coverage.Probes())
	c.summary.Verdicts = []report.Verdict{}
	for _, claim := range claims {
		violations := c.addVerdict(claim)
		for i, v := range claim.Violations {
			statements, err := junit.Statements(d.source, d.style, v.Case)
			if err != nil {
				statements = []string{v.Case.Test.String(), "(it cannot be written in Java: " + err.Error() + ")"}
			} else {
				d.source.Cases = append(d.source.Cases, v.Case)
				probes.Union(v.Probes)
			}
			violations[i].Input = statements
		}
	}
	if c.opts.reportsCoverage() {
		c.scope.countCoverage(&c.summary, probes)
	}
	c.summary.Tests = len(d.source.Cases)
	if c.module.Tests == "" {
		return nil
	}
	if err := c.summarizePaths(probes); err != nil || c.summary.Tests == 0 {
		return err
	}
	if err := d.place(); err != nil {
		return err
	}
	saved, err := d.save(ctx)
	c.summary.Tests = len(saved)
	return err
}

// addVerdict puts a claim's verdict in the summary. It returns the violations there, for the caller to fill in their inputs.
func (c *class) addVerdict(claim *verify.Claim) []report.Violation {
	c.opts.Log.Debug("verdict", "method", claim.Name, "paths", claim.Paths)
	c.warnOfNoSolver(claim.Bounds)
	verdict := report.Verdict{Method: claim.Name, Source: c.sourceOf(claim.Place), Bounds: claim.Bounds, Faults: claim.Faults, Disagreements: claim.Disagreements}
	for _, v := range claim.Violations {
		verdict.Violations = append(verdict.Violations, report.Violation{
			Exception: classfile.JavaName(v.Exception[0]), Assertion: v.IsAssertion(), Source: c.sourceOf(v.Place),
		})
	}
	summary := &c.summary
	summary.Verdicts = append(summary.Verdicts, verdict)
	summary.Paths += claim.Paths
	summary.Unexpected += len(claim.Violations)
	summary.Faults += claim.Faults
	summary.Disagreements += claim.Disagreements
	return verdict.Violations
}

func (c *class) warnOfNoSolver(bounds []string) {
	if slices.Contains(bounds, verify.NeedsSolver) {
		c.run.logOnce(slog.LevelWarn, "no solver",
			"some conditions are undecided without Z3\ninstall it (sudo apt install z3, or brew install z3), or name it with --solver PATH")
	}
}

func (c *class) sourceOf(p verify.Place) report.Source {
	file, text := c.module.sources.Find(p.Class, p.File, p.Line)
	return report.Source{Path: c.linkable(file), Line: p.Line, Text: text}
}
