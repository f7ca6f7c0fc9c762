package suite

import (
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// varyingMethods are the starts of the names of methods whose results may differ from run to run, as Class.method.
var varyingMethods = strings.Fields(`java/lang/System.currentTimeMillis java/lang/System.nanoTime java/lang/System.getenv
	java/lang/System.getProperty java/lang/System.identityHashCode java/lang/Math.random java/lang/Thread.start java/lang/Runtime.
	java/util/Random. java/util/UUID.randomUUID java/util/Timer. java/util/Date.<init> java/util/Calendar.getInstance
	java/util/concurrent/ThreadLocalRandom. java/util/concurrent/Execut java/util/concurrent/ForkJoin java/util/concurrent/ThreadPool
	java/util/concurrent/Scheduled java/util/concurrent/Completable java/security/SecureRandom. java/time/Clock.system java/io/File. java/nio/file/`)

// mayVary reports whether a test may get to a part of the subject that uses a clock, chance, threads or the machine's files.
// The interpreter tells this of each run that it finishes, so the answer matters only for the others.
func (b *builder) mayVary(t testcase.Test) bool {
	// Methods go by their names alone. The JDK and the libraries may call the first few.
	names := strings.Fields("<clinit> toString equals hashCode compareTo iterator run call close")
	for _, step := range t.Steps {
		names = append(names, step.Member.Name)
	}
	subject, seen := b.Space.Scope.Subject, map[*classfile.Method]bool{}
	for before := -1; before < len(seen); {
		before = len(seen)
		for _, class := range subject {
			// A superclass, or whoever is given an instance of a nested class, may call any method.
			isOpen := !b.Space.Realistic || class != subject[0] || !b.Space.Scope.InJDK(class.Super)
			for _, method := range class.Methods {
				if seen[method] || !isOpen && !slices.Contains(names, method.Name) {
					continue
				}
				seen[method] = true
				for _, callee := range calleesOf(class, method) {
					if isVarying(callee) {
						return true
					}
					names = append(names, callee.Name)
				}
			}
		}
	}
	return false
}

// calleesOf lists the methods that one calls, and those of its lambdas and method references.
func calleesOf(class *classfile.Class, method *classfile.Method) (callees []classfile.Member) {
	for _, in := range lookup.Instructions(method) {
		if in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface {
			callee, _ := class.Pool.Member(int(in.A)) // Code that cannot be read does not run.
			callees = append(callees, callee)
		} else if in.Op == classfile.OpInvokedynamic {
			callees = append(callees, handlesOf(class, int(in.A))...)
		}
	}
	return callees
}

func handlesOf(class *classfile.Class, index int) (members []classfile.Member) {
	site, err := class.Pool.Dynamic(index)
	if err != nil || site.Bootstrap >= len(class.Bootstraps) {
		return nil
	}
	for _, arg := range class.Bootstraps[site.Bootstrap].Args {
		if k, err := class.Pool.Constant(arg); err == nil && k.Kind == classfile.ConstMethodHandle {
			members = append(members, k.Handle.Member)
		}
	}
	return members
}

func isVarying(callee classfile.Member) bool {
	name := callee.Class + "." + callee.Name
	return callee.Name == "now" || strings.HasPrefix(callee.Name, "parallel") ||
		slices.ContainsFunc(varyingMethods, func(source string) bool { return strings.HasPrefix(name, source) })
}
