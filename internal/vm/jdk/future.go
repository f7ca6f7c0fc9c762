package jdk

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

const (
	concurrent        = "java/util/concurrent/"
	completableFuture = concurrent + "CompletableFuture"
	forkJoinPool      = concurrent + "ForkJoinPool"
)

// A CompletableFuture that is given no executor runs its tasks in line here. Up to Java 24 it is told that the common
// pool is too small, and so uses an executor of its own. Later it gets a blank pool.
func futureIntrinsics() vm.Intrinsics {
	blankPool := func(m *vm.Machine, _ []vm.Value) vm.Value { return reference(m.Singleton(m.Class(forkJoinPool))) }
	return vm.Intrinsics{
		forkJoinPool + ".getCommonPoolParallelism": func(m *vm.Machine, _ []vm.Value) vm.Value {
			if caller, _ := m.Caller(0); caller != nil && caller.Class.Name == completableFuture {
				return vm.Int(1)
			}
			return variesIfAsked(m, nil)
		},
		forkJoinPool + ".asyncCommonPool": blankPool,
		forkJoinPool + ".execute(Ljava/lang/Runnable;)V": func(m *vm.Machine, a []vm.Value) vm.Value {
			if a[0].Bits != blankPool(m, nil).Bits {
				return m.Decline()
			}
			return runInBackground(m, a)
		},
		completableFuture + "$ThreadPerTaskExecutor.execute": runInBackground,
		completableFuture + ".screenExecutor": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Deref(a[0])
			return a[0]
		},
	}
}

// runInBackground runs a task at once, if there is a sign that something will wait for it. Otherwise a test would race with it.
func runInBackground(m *vm.Machine, args []vm.Value) vm.Value {
	var outermost *vm.Method
	for depth := 0; ; depth++ {
		caller, _ := m.Caller(depth)
		if caller == nil {
			break
		}
		outermost = caller
	}
	if outermost == nil || !strings.HasPrefix(outermost.Result, "L"+concurrent) && !waitsForFutures(outermost.Class.File) {
		m.Refuse("a second thread")
	}
	surroundings(m).Background = true
	return runTask(m, args)
}

func waitsForFutures(class *classfile.Class) bool {
	for i := 1; class != nil && i < class.Pool.Len(); i++ {
		if callee, err := class.Pool.Member(i); err == nil && strings.HasPrefix(callee.Class, concurrent) && strings.HasSuffix(callee.Class, "Future") &&
			(callee.Name == "join" || callee.Name == "get") {
			return true
		}
	}
	return false
}

func runTask(m *vm.Machine, args []vm.Value) vm.Value {
	return m.CallNamed("java/lang/Runnable", "run", "()V", args[1])
}

// DirectExecutor returns an Executor, or else an ExecutorService, that runs each task in the caller's thread.
func DirectExecutor(m *vm.Machine, class string) vm.Value {
	if class == concurrent+"Executor" {
		return stub(m, "direct executor", class, func() vm.Intrinsics { return vm.Intrinsics{"execute(Ljava/lang/Runnable;)V": runTask} })
	}
	// This is the pool that a printed test makes. It can get no thread, and so leaves each task to its caller.
	const pool = concurrent + "ThreadPoolExecutor"
	factory := stub(m, "no threads", concurrent+"ThreadFactory", func() vm.Intrinsics {
		return vm.Intrinsics{"newThread(Ljava/lang/Runnable;)Ljava/lang/Thread;": nothing}
	})
	return construct(m, pool, "(IIJL"+concurrent+"TimeUnit;L"+concurrent+"BlockingQueue;L"+concurrent+"ThreadFactory;L"+concurrent+"RejectedExecutionHandler;)V",
		vm.Int(0), vm.Int(1), vm.Int(0), m.Get(m.Static(m.Class(concurrent+"TimeUnit"), "SECONDS")),
		construct(m, concurrent+"SynchronousQueue", "()V"), factory, construct(m, pool+"$CallerRunsPolicy", "()V"))
}
