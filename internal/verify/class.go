package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// A Subject is a class whose methods are to be verified.
type Subject struct {
	// Classes is the class and its nested classes.
	Classes []*classfile.Class
	Library *input.Library
	// Inputs and Search describe the hunt, but for its Space and its limits.
	// If Search has a strategy, the hunt comes first and gets nearly all the time, so that strategies can be compared.
	Inputs input.Options
	Search explore.Options
}

// A Result is what came of a class.
type Result struct {
	// Claims has one entry for each method.
	Claims []*Claim
	// Hunt is the last search of the hunt, or nil if none was needed.
	Hunt *explore.Result
}

// proofNesting bounds objects within objects, for a proof.
const proofNesting = 4

// Class verifies each method that a test could call. If ctx ends, it returns what it has. It fails only if the JVM does.
func Class(ctx context.Context, subject Subject, opts Options) (Result, error) {
	exact := subject.Inputs
	exact.Exact, exact.Actual, exact.MaxCalls, exact.MaxNesting = true, subject.Search.Machine.Classes.Load, 0, proofNesting
	exact.MaxArraySize, exact.MaxStringLength = opts.Bounds.at(arrayLimit, 0), opts.Bounds.at(stringLimit, 0)
	exact.Skip = func(t *input.Target) bool { return exact.Method == "" && isOfRecord(t.Method) }
	space := input.NewSpace(subject.Library, subject.Classes, exact)

	rules := methodRules{opts.Property, subject.Search.Machine.SeekZeroDivisors}
	config := vm.Config{
		Classes: subject.Search.Machine.Classes, Intrinsics: subject.Search.Machine.Intrinsics, Fallback: subject.Search.Machine.Fallback,
		Forbidden: subject.Search.Machine.Forbidden, Properties: subject.Search.Machine.Properties, SeekZeroDivisors: true,
		Audit: true, Exact: jdk.Exactness(),
	}
	w := &methodWitness{methodRules: rules, plain: executors{config: subject.Search.Machine}, audited: executors{config: config}}
	h := &hunter{Subject: subject, rules: rules, claims: map[string]*Claim{}}
	h.session = newSession(opts, w, func() runner { return &methodRunner{rules, space, input.NewExecutor(space, config)} })
	h.addClaims(space)

	if h.begin(ctx); subject.Search.Strategy != nil {
		const proofShare share = 0.1
		h.hunt(ctx, rest-proofShare)
		// A search takes a moment to wind down, which must not cost the proof its turn.
		if soon := time.Now().Add(time.Duration(float64(opts.Budget) * float64(proofShare))); soon.After(h.deadline) {
			h.deadline = soon
		}
	} else {
		// Short turns first, since most methods need only one of the two.
		for _, part := range []share{0.04, 0.3} {
			if h.prove(ctx, part); part > 0.1 && !slices.ContainsFunc(h.session.claims, h.isOpen) && opts.Budget+time.Duration(opts.MaxSteps) > 0 {
				part = rest
			}
			h.hunt(ctx, part)
		}
	}
	h.prove(ctx, rest)
	claims, err := h.conclude(ctx)
	return Result{claims, h.last}, err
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

// A hunter looks for violations with the search that generates tests.
type hunter struct {
	*session
	Subject
	rules  methodRules
	claims map[string]*Claim
	last   *explore.Result
	// done says that a search has ended by itself, so another would find no more.
	done bool
}

// keyOf identifies a target in any Space.
func keyOf(t *input.Target) string { return t.Class() + "." + t.Method.Name + t.Method.Desc }

func (h *hunter) addClaims(space *input.Space) {
	targets := slices.Clone(space.Targets)
	for _, u := range space.Untestable {
		targets = append(targets, u.Target)
	}
	names := map[string]int{}
	for _, t := range targets {
		names[nameOf(t)]++
	}
	for i, t := range targets {
		c := newClaim(nameOf(t), h.placeOf(t))
		if names[c.Name] > 1 {
			params, _, _ := classfile.ParseDescriptor(t.Method.Desc) // It has been read once already.
			for j, p := range params {
				params[j] = classfile.TypeName(p)
			}
			c.Name += "(" + strings.Join(params, ", ") + ")"
		}
		if i < len(space.Targets) {
			c.push(&region{near: methodPoint{space, space.Simplest(t), true, term.Model{}}, solved: true})
			if t.HasSamples() {
				c.reserve = &region{near: methodPoint{space: space, Input: space.Simplest(t)}, solved: true}
			}
			h.gap(c, t.Omits)
		} else {
			h.gap(c, space.Untestable[i-len(space.Targets)].Reason)
		}
		h.claims[keyOf(t)], h.session.claims = c, append(h.session.claims, c)
	}
}

func nameOf(t *input.Target) string { return classfile.JavaName(t.Class()) + "." + t.Method.Name }

func (h *hunter) placeOf(t *input.Target) Place {
	for _, class := range h.Classes {
		if slices.Contains(class.Methods, t.Bodies[0]) {
			return Place{class.Name, class.SourceFile, t.Bodies[0].Code.LineAt(0)}
		}
	}
	return Place{}
}

// isWanted reports whether a violation of a claim is possible, and would be reported.
func (h *hunter) isWanted(c *Claim) bool {
	return c != nil && len(c.regions)+len(c.gaps) > 0 && (len(c.Violations) == 0 || h.MaxViolations != FirstOfEach)
}

func (h *hunter) hunt(ctx context.Context, part share) {
	opts, inputs := h.Search, h.Inputs
	if opts.Strategy != nil && h.Budget == 0 && h.MaxSteps == 0 {
		part = rest
	}
	var ok bool
	if opts.Budget, opts.MaxSteps, ok = h.allowance(ctx, part); !ok || h.done || !slices.ContainsFunc(h.session.claims, h.isWanted) {
		return
	}
	inputs.Skip = func(t *input.Target) bool { return !h.isWanted(h.claims[keyOf(t)]) }
	space := input.NewSpace(h.Library, h.Classes, inputs)
	if len(space.Targets) == 0 {
		return
	}
	claims := make([]*Claim, len(space.Targets))
	for i, t := range space.Targets {
		claims[i] = h.claims[keyOf(t)]
	}
	if h.last != nil {
		opts.Seed++
	}
	searchCtx, stop := context.WithCancel(ctx)
	defer stop()
	opts.Space, opts.EveryPath = space, false
	opts.Observe = func(r *input.Result) {
		if r.Thrown == nil && r.Status != vm.Unsupported && !r.Varies && r.Fault == "" {
			return
		}
		if h.judge(ctx, claims[r.Input.Target.Index], methodPoint{space: space, Input: r.Input}, h.rules.endingOf(r)) && h.isOver(claims) {
			stop()
		}
	}
	start := time.Now()
	h.last = explore.Explore(searchCtx, opts)
	h.steps += h.last.Steps
	h.done = (opts.Budget == 0 || time.Since(start) < opts.Budget) && (opts.MaxSteps == 0 || h.last.Steps < opts.MaxSteps)
}

func (h *hunter) isOver(claims []*Claim) bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.stop != "" || h.err != nil || !slices.ContainsFunc(claims, h.isWanted)
}
