package verify

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/input/program"
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Program verifies a main method whose input comes from a Verifier. The JVM of opts must have [Stubs] first on its classpath.
func Program(ctx context.Context, subject program.Options, opts Options) (*Claim, error) {
	subject.Audit, subject.MaxStringLength = true, opts.Bounds.at(stringLimit, 0)
	first, err := newProgramRunner(subject, opts.Property)
	if err != nil {
		return nil, err
	}
	workers := worker.NewPool(worker.Options{Solvers: opts.Solvers, Log: opts.Log})
	s := newSession(opts, workers, &programReproducer{first}, func(*worker.Worker) runner {
		r, _ := newProgramRunner(subject, opts.Property) // It has worked once.
		return r
	})

	c := newClaim(classfile.JavaName(subject.Main)+".main", Place{Class: subject.Main})
	class, _ := subject.Classes.Load(subject.Main) // The runner has loaded it.
	main, _ := program.FindMain(subject.Classes, subject.Main)
	c.Place.File = class.SourceFile
	if slices.Contains(class.Methods, main) && main.Code != nil {
		c.Place.Line = main.Code.LineAt(0)
	}
	// SV-COMP's programs get no arguments by definition.
	if opts.Property < ValidAssert && usesArguments(main) {
		s.gap(c, "the arguments of main, which were none")
	}
	c.start = programPoint{}
	c.push(&region{near: c.start, solved: true})
	s.claims = []*Claim{c}
	_, err = s.proveAndMutate(ctx)
	return c, err
}

// A programPoint gives the values that a program draws.
type programPoint term.Model

func (p programPoint) model() term.Model { return term.Model(p) }

func (p programPoint) with(changes term.Model) point {
	next := make(programPoint, len(p)+len(changes))
	maps.Copy(next, p)
	maps.Copy(next, changes)
	return next
}

// A programRunner runs a program on an auditing machine of its own.
type programRunner struct {
	*program.Runner
	main     string
	property Property
	last     *program.Result
}

func newProgramRunner(subject program.Options, property Property) (*programRunner, error) {
	r, err := program.New(subject)
	return &programRunner{Runner: r, main: subject.Main, property: property}, err
}

func (r *programRunner) machine() *vm.Machine { return r.Machine }

func (r *programRunner) restrict(term.Model, []*term.Term) ([]*term.Term, string) { return nil, "" }

func (r *programRunner) run(ctx context.Context, p point, limits vm.Limits) runResult {
	r.Machine.SetChoices(p.model())
	r.last = r.Run(ctx, p.model(), limits)
	// The guard would not let a replay exit.
	result := runResult{Run: r.last.Run, replayable: r.last.Ending != program.Exited && r.last.Ending != program.Rejected, threw: r.last.Ending == program.Threw}
	if result.threw {
		// Nothing calls main, so nothing expects an exception.
		switch lineage := r.last.Thrown.Lineage(); {
		case r.property.forbids(lineage, false):
			result.failure = failure{r.last.Thrown.Name, r.last.Thrower}
		case isResourceError(lineage) || r.property == NoRuntimeException && slices.Contains(lineage, "java/lang/ExceptionInInitializerError"):
			result.caveat = "a " + r.last.Thrown.SimpleName()
		}
	}
	if r.property == ValidAssert && r.last.AssertionErrors > 0 && result.failure == (failure{}) {
		result.caveat = "a failed assertion that the program catches"
	}
	result.markUnrepeatable(r.Machine.Unusual())
	result.caveat = cmp.Or(result.caveat, r.Machine.Caveat())
	return result
}

// usesArguments reports whether a static method reads its first parameter.
func usesArguments(m *classfile.Method) bool {
	if m.Desc == "()V" || m.Code == nil {
		return m.Code == nil
	}
	isStatic := m.Flags.Has(classfile.Static)
	code, err := m.Code.Decode()
	for _, in := range code {
		if in.Op == classfile.OpAload && (isStatic && in.A == 0 || !isStatic && in.A == 1) {
			return true
		}
	}
	return err != nil
}
