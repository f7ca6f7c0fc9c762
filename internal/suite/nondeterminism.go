package suite

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// varyingMethods are the starts of the names of methods whose results may differ from run to run, as Class.method.
var varyingMethods = strings.Fields(`java/lang/System.currentTimeMillis java/lang/System.nanoTime java/lang/System.getenv
	java/lang/System.getProperty java/lang/System.identityHashCode java/lang/Math.random java/lang/Thread.start java/lang/Runtime.
	java/util/Random. java/util/UUID.randomUUID java/util/Timer. java/util/Date.<init> java/util/Calendar.getInstance
	java/util/concurrent/ThreadLocalRandom. java/util/concurrent/Execut java/util/concurrent/ForkJoin java/util/concurrent/ThreadPool
	java/util/concurrent/Scheduled java/util/concurrent/Completable java/security/SecureRandom. java/time/Clock.system java/io/File. java/nio/file/`)

// MayVary reports whether the classes use a clock, chance, threads or the machine's files. The interpreter tells this
// of each run that it finishes, so the answer matters only for the others.
func MayVary(classes []*classfile.Class) bool {
	return slices.ContainsFunc(classes, func(class *classfile.Class) bool {
		return slices.ContainsFunc(class.Methods, func(method *classfile.Method) bool {
			if method.Code == nil {
				return false
			}
			instrs, _ := method.Code.Decode() // Code that cannot be read does not run.
			return slices.ContainsFunc(instrs, func(in classfile.Instr) bool {
				if in.Op < classfile.OpInvokevirtual || in.Op > classfile.OpInvokeinterface {
					return false
				}
				callee, err := class.Pool.Member(int(in.A))
				return err == nil && isVarying(callee)
			})
		})
	})
}

func isVarying(callee classfile.Member) bool {
	name := callee.Class + "." + callee.Name
	return callee.Name == "now" || strings.HasPrefix(callee.Name, "parallel") ||
		slices.ContainsFunc(varyingMethods, func(source string) bool { return strings.HasPrefix(name, source) })
}
