// Package program runs a class's main method on the interpreter, as a JVM of its own would.
//
// A program draws its input from the nondet methods of tools.aqua.concolic.Verifier or
// org.sosy_lab.sv_benchmarks.Verifier, which need not be on the classpath. Each [Draw] is a
// variable, and a run takes its value from a model; one that the model lacks is 0, false or "".
// So to take another side of a decision, solve for it, and run again with the new model.
//
// Static initializers are part of each run, so what they draw is symbolic too.
// What the program prints is discarded.
package program

import (
	"cmp"
	"context"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// Options say what to run.
type Options struct {
	Classes vm.Classes
	// Fallback may be nil, and so may Coverage.
	Fallback vm.Fallback
	Coverage *cover.Map
	// Main is the internal name of the main class, and Args are its arguments.
	Main string
	Args []string
	// DisableAssertions is the lack of -ea.
	DisableAssertions bool
	// MaxStringLength bounds the strings drawn. Zero means [DefaultStringLength].
	MaxStringLength int
	// BisectPins is as in [vm.Config].
	BisectPins bool
	// Audit is as in [vm.Config]. A string may then have any length, and MaxStringLength is only how many chars get terms at first.
	Audit bool
}

// DefaultStringLength is the usual bound on a string drawn.
const DefaultStringLength = 48

// StringBound is among the gaps of each run that draws a string.
const StringBound = "the limit on the length of strings"

// An Ending says how a run ended.
type Ending uint8

// The endings.
const (
	// Returned means that main returned.
	Returned Ending = iota
	// Threw means that an exception left main, or the initializer of its class.
	Threw
	// Exited means that the program called System.exit, Runtime.exit or Runtime.halt.
	Exited
	// Rejected means that an assumption was false.
	Rejected
	// Stopped means that the interpreter did not get to the end. The run's Status and Reason say why.
	Stopped
)

// A Result is what a run did. It is valid until the runner's next run.
//
// An assumption whose argument has a term is a decision of the kind [vm.Assume] or, if it was false, [vm.Avoid].
type Result struct {
	*vm.Run
	Ending Ending
	// Drawn is in the order of the calls.
	Drawn []Value
	// Thrown is the class of the exception, for Threw. The run's Origin says where it was thrown.
	Thrown     *vm.Class
	ExitStatus int
	// AssertionErrors counts those that an audited run made, caught or not.
	AssertionErrors int
	// Gaps names, as noun phrases, each reason why this run may not stand for every input that
	// makes the same decisions, or why those may not be all: what was concretized, bounded or cut.
	Gaps []string
}

// A Runner runs one program, again and again. It belongs to one goroutine.
type Runner struct {
	Machine *vm.Machine

	options Options
	main    *classfile.Method
	model   term.Model
	drawn   [Kinds]int
	result  Result
}

// New returns a runner, or an error for the user if the class is missing or has no main method.
func New(options Options) (*Runner, error) {
	main, err := FindMain(options.Classes, options.Main)
	if err != nil {
		return nil, err
	}
	options.MaxStringLength = cmp.Or(options.MaxStringLength, DefaultStringLength)
	r, intrinsics := &Runner{options: options, main: main}, jdk.Intrinsics()
	r.addIntrinsics(intrinsics)
	r.Machine = vm.New(vm.Config{
		Classes: withVerifiers{options.Classes}, Intrinsics: intrinsics, Fallback: options.Fallback,
		Coverage: options.Coverage, SeekZeroDivisors: true, Program: true, BisectPins: options.BisectPins,
		Audit: options.Audit, Exact: exactness(),
	})
	return r, nil
}

// Run runs the program on a model's values. It traces if the limits allow decisions.
func (r *Runner) Run(ctx context.Context, model term.Model, limits vm.Limits) *Result {
	r.model = model
	run, result := r.Machine.Run(ctx, limits, r.callMain), &r.result
	result.Run = run
	if run.Status != vm.Finished {
		result.Ending = Stopped
	}
	for _, reason := range [...]string{run.Reason, run.Concretized, r.Machine.Lost(), run.Bounded} {
		r.gap(reason)
	}
	if run.Truncated {
		r.gap("the limit on decisions")
	}
	if run.Varies {
		r.gap("a clock, a random number, an identity hash or the like")
	}
	if run.Approximate {
		r.gap("a function whose last bits differ between JVMs")
	}
	for _, method := range run.Foreign {
		r.gap("a call of " + method + " on the JVM")
	}
	return result
}
