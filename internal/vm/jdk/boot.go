package jdk

import "clew/internal/vm"

// These methods read what a JVM sets up as it boots. Their bytecode would find nulls, so they are left to the fallback.
func bootIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{
		"java/lang/ClassLoader.getSystemClassLoader": unsupported("a class loader"),
		"java/lang/ModuleLayer.boot":                 unsupported("the module system"),
	}
	each(table, "java/lang/Thread.", "getThreadGroup getPriority isDaemon getState isAlive toString", "", unsupported("the state of a thread"))
	return table
}
