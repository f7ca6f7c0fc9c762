package vm

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// machineQuestions are the calls to the JVM with which initializers commonly ask about the machine.
var machineQuestions = [...]string{
	"java.lang.System.getenv", "java.lang.System.getProperty", "java.util.ResourceBundle.getBundle", "java.lang.Runtime.maxMemory",
	"java.io.File.exists", "java.nio.file.Files.exists",
}

// VaryWithMachine is [Machine.VaryLastingly] for a fact that differs between machines but not between replays, such as the
// default language. Replays cannot reveal what depends on such a fact. So all the statics of a class whose initializer reads
// it are taken to vary, unless the initializer stores it directly in one of them.
func (m *Machine) VaryWithMachine() {
	const near = 4 // Deeper calls set up a library.
	m.VaryLastingly()
	if !m.initializing {
		return
	}
	for _, f := range slices.Backward(m.frames[max(len(m.frames)-near, 0):]) {
		if f.method.Name != classInitializer.name {
			continue
		}
		if c := f.method.Class; !m.InJDK(c) && !flowsIntoOneStatic(c.File, f.method.file.Code, int(f.method.PCs[max(f.ip-1, 0)])) {
			for _, field := range c.fields {
				if mayHoldFact(field) && !slices.Contains(c.varying, field.Slot) {
					c.varying = append(c.varying, field.Slot)
				}
			}
		}
		return
	}
}

func mayHoldFact(f Field) bool {
	isLogger := strings.HasSuffix(f.Desc, "Logger;") || strings.HasSuffix(f.Desc, "/Log;")
	return f.Flags.Has(classfile.Static) && f.Flags&(classfile.Enum|classfile.Synthetic) == 0 && f.Constant == 0 && !isLogger
}

// flowsIntoOneStatic reports whether the instruction at pc is part of an expression that is assigned to a static field.
func flowsIntoOneStatic(class *classfile.Class, code *classfile.Code, pc int) bool {
	instrs, _ := code.Decode() // It is running.
	farthest := 0
	for i := classfile.IndexOf(instrs, pc); i >= 0 && i < len(instrs); i++ {
		switch in := instrs[i]; {
		case in.Op == classfile.OpPutstatic:
			return farthest <= i
		case in.Op >= classfile.OpIstore && in.Op <= classfile.OpPop2, in.Op == classfile.OpPutfield, in.Switch != nil:
			return false
		case in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface:
			if callee, _ := class.Pool.Member(int(in.A)); strings.HasSuffix(callee.Desc, ")V") && callee.Name != "<init>" {
				return false
			}
		default:
			farthest = max(farthest, in.Target)
		}
	}
	return false
}
