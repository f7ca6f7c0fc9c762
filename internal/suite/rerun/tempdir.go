package rerun

import (
	"clew/internal/java/classfile"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// fillTempDir gives the interpreter's temporary directory to the fields of a test that ask JUnit 5 for one.
func fillTempDir(m *vm.Machine, class *vm.Class, instance vm.Value) {
	for _, field := range class.File.Fields {
		if classfile.Annotated(field.Annotations, "TempDir") && field.Desc == "Ljava/nio/file/Path;" && !field.Flags.Has(classfile.Static) {
			m.SetField(instance.Bits, field.Name, jdk.TempDir(m))
		}
	}
}

// temporaryRoot stands in for TemporaryFolder.getRoot of JUnit 4.
func temporaryRoot(m *vm.Machine, _ []vm.Value) vm.Value {
	return m.CallNamed("java/nio/file/Path", "toFile", "()Ljava/io/File;", jdk.TempDir(m))
}

// createTempDir stands in for the method of that name in a class for TestNG.
func createTempDir(m *vm.Machine, args []vm.Value) vm.Value {
	m.SetField(args[0].Bits, "tempDir", jdk.TempDir(m))
	return vm.Value{}
}
