package verify

import (
	"context"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/execute"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// A Subject is a class whose methods are to be verified.
type Subject struct {
	// Classes is the class and its nested classes.
	Classes []*classfile.Class
	Library *lookup.Library
	// IsOwn tells the project's classes from those of libraries and the JDK.
	IsOwn func(class string) bool
	// Inputs and Search describe the search for violations. Class fills in its Space and its limits.
	// If it has a strategy, the search comes first and gets nearly all the time, so that strategies can be compared.
	Inputs catalog.Options
	Search explore.Options
}

// A Result is what came of a class.
type Result struct {
	// Claims has one entry for each method.
	Claims []*Claim
	// Search is the result of the last search for violations, or nil if none was needed.
	Search *explore.Result
}

// proofNesting bounds objects within objects, for a proof.
const proofNesting = 4

// Class verifies each method that a test could call. If ctx ends, it returns what it has. It fails only if the JVM does.
func Class(ctx context.Context, subject Subject, opts Options) (Result, error) {
	space := subject.exactSpace(opts.Bounds, func(t *input.Target) bool {
		return subject.Inputs.Method == "" && isOfRecord(t.Method) || subject.Inputs.Skip != nil && subject.Inputs.Skip(t)
	})
	rules, config := methodRules{property: opts.Property, zeroDivisors: subject.Search.Machine.SeekZeroDivisors}, subject.auditedMachine()
	if subject.Inputs.Preconditions {
		rules.guards = &guards{isOwn: subject.IsOwn, classes: javatype.NewHierarchy(config.Classes), stateful: map[guard]bool{}}
	}
	reproducer := &methodReproducer{methodRules: rules, plain: executors{config: subject.Search.Machine}, audited: executors{config: config}}
	workers := worker.NewPool(worker.Options{Space: space, Machine: config, Solvers: opts.Solvers, Log: opts.Log})
	s := &classSession{Subject: subject, rules: rules, claimsByKey: map[string]*Claim{}}
	s.session = newSession(opts, workers, reproducer, func(w *worker.Worker) runner { return &methodRunner{rules, space, w.Executor} })
	s.addClaims(space)

	s.begin(ctx)
	if subject.Search.Strategy != nil {
		const proofShare = 0.1
		s.search(ctx, allThatIsLeft-proofShare)
		// A search takes a moment to wind down, which must not cost the proof its turn.
		s.budget.Extend(proofShare)
	} else {
		s.prove(ctx, shortShare)
		s.search(ctx, shortShare)
		s.prove(ctx, longShare)
		if slices.ContainsFunc(s.claims, s.isOpen) || s.budget.IsEndless() {
			s.search(ctx, longShare)
		} else {
			s.search(ctx, allThatIsLeft) // The proof has no use for it.
		}
	}
	s.prove(ctx, allThatIsLeft)
	claims, err := s.conclude(ctx)
	return Result{claims, s.last}, err
}

// exactSpace returns the inputs for a proof, without the targets that skip accepts.
func (s Subject) exactSpace(bounds Bounds, skip func(*input.Target) bool) *input.Space {
	exact := s.Inputs
	exact.Exact, exact.Actual, exact.MaxCalls, exact.MaxNesting, exact.Skip = true, s.Search.Machine.Classes.Load, 0, proofNesting, skip
	exact.MaxArraySize, exact.MaxStringLength = bounds.at(arrayLimit, 0), bounds.at(stringLimit, 0)
	return catalog.NewSpace(s.Library, s.Classes, exact)
}

func (s Subject) auditedMachine() vm.Config {
	plain := s.Search.Machine
	return vm.Config{
		Classes: plain.Classes, Intrinsics: plain.Intrinsics, Fallback: plain.Fallback, Forbidden: plain.Forbidden, Properties: plain.Properties,
		Compared: plain.Compared, SeekZeroDivisors: true, Audit: true, Exact: jdk.Exactness(),
	}
}

// isOfRecord reports whether a method is the equals, hashCode or toString that javac gives a record.
func isOfRecord(m *classfile.Method) bool {
	if m.Code == nil || !m.Flags.Has(classfile.Final) || m.Name != "equals" && m.Name != "hashCode" && m.Name != "toString" {
		return false
	}
	code, _ := m.Code.Decode() // Code that cannot be decoded is not javac's.
	code = slices.DeleteFunc(code, func(in classfile.Instr) bool { return in.Op == classfile.OpAload })
	return len(code) == 2 && code[0].Op == classfile.OpInvokedynamic
}

// A classSession verifies the methods of a class. It also looks for violations with the search that generates tests.
type classSession struct {
	*session
	Subject
	rules methodRules
	// claimsByKey is indexed by keyOf.
	claimsByKey map[string]*Claim
	last        *explore.Result
	// done says that a search has ended by itself, so another would find no more.
	done bool
}

// keyOf identifies a target in any Space.
func keyOf(t *input.Target) string { return t.Class() + "." + t.Method.Name + t.Method.Desc }

// addClaims makes a claim for each target, and for each method that no test can call, which gets a gap at once.
func (s *classSession) addClaims(space *input.Space) {
	targets := slices.Clone(space.Targets)
	for _, u := range space.Untestable {
		targets = append(targets, u.Target)
	}
	names := map[string]int{}
	for _, t := range targets {
		names[nameOf(t)]++
	}
	for i, t := range targets {
		c := newClaim(nameOf(t), s.placeOf(t))
		if names[c.Name] > 1 {
			c.Name += paramTypes(t.Method)
		}
		if i < len(space.Targets) {
			c.push(&region{near: methodPoint{space, space.Simplest(t), true, term.Model{}}, solved: true})
			if t.HasSamples() {
				c.withSamples = &region{near: methodPoint{space: space, Input: space.Simplest(t)}, solved: true}
			}
			s.gap(c, t.Omits)
		} else {
			s.gap(c, space.Untestable[i-len(space.Targets)].Reason)
		}
		s.claimsByKey[keyOf(t)], s.claims = c, append(s.claims, c)
	}
}

// paramTypes is what sets the name of an overload apart.
func paramTypes(m *classfile.Method) string {
	params, _, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	for i, p := range params {
		params[i] = classfile.TypeName(p)
	}
	return "(" + strings.Join(params, ", ") + ")"
}

func nameOf(t *input.Target) string { return classfile.JavaName(t.Class()) + "." + t.Method.Name }

func (s *classSession) placeOf(t *input.Target) Place {
	for _, class := range s.Classes {
		if slices.Contains(class.Methods, t.Bodies[0]) {
			return Place{class.Name, class.SourceFile, t.Bodies[0].Code.LineAt(0)}
		}
	}
	return Place{}
}

// isWanted reports whether a violation of a claim is possible, and would be reported.
func (s *classSession) isWanted(c *Claim) bool {
	return c != nil && len(c.regions)+len(c.gaps) > 0 && (len(c.Violations) == 0 || s.MaxViolations != FirstOfEach)
}

// search runs the search that generates tests, for a share of the budget, on the methods whose claims are still in doubt.
func (s *classSession) search(ctx context.Context, share float64) {
	opts, inputs := s.Search, s.Inputs
	if opts.Strategy != nil && s.budget.IsEndless() {
		share = allThatIsLeft
	}
	phase := s.startPhase(ctx, share)
	if phase == nil || s.done || !slices.ContainsFunc(s.claims, s.isWanted) {
		return
	}
	opts.Limits = phase.Limits
	inputs.Skip = func(t *input.Target) bool { return !s.isWanted(s.claimsByKey[keyOf(t)]) }
	space := catalog.NewSpace(s.Library, s.Classes, inputs)
	if len(space.Targets) == 0 {
		return
	}
	claims := make([]*Claim, len(space.Targets))
	for i, t := range space.Targets {
		claims[i] = s.claimsByKey[keyOf(t)]
	}
	if s.last != nil {
		opts.Seed++
	}
	searchCtx, stop := context.WithCancel(ctx)
	defer stop()
	opts.Space, opts.EveryPath = space, false
	opts.Observe = func(r *execute.Result) {
		if r.Thrown == nil && r.Status != vm.Unsupported && !r.Varies && r.Fault == "" {
			return
		}
		replayed := s.review(ctx, claims[r.Input.Target.Index], methodPoint{space: space, Input: r.Input}, s.rules.resultOf(r))
		if replayed && s.isOver(claims) {
			stop()
		}
	}
	phase = s.budget.Phase(phase.Limits) // The search's time starts only now that its Space is made.
	s.last = explore.Explore(searchCtx, explore.NewWorkers(opts), opts)
	phase.Charge(s.last.Steps)
	s.done = !phase.IsSpent()
}

func (s *classSession) isOver(claims []*Claim) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.hasStopped() || !slices.ContainsFunc(claims, s.isWanted)
}
