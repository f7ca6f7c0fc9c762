package verify

import (
	"iter"

	"clew/internal/input/program"
	"clew/internal/java/classfile"
	"clew/internal/vm"
)

// mentioned yields the classes outside the JDK that a class refers to, directly or not, the nearest first.
// It reads the references of at most so many classes. A class is nil if it cannot be loaded.
func mentioned(classes vm.Classes, root *classfile.Class, most int) iter.Seq2[string, *classfile.Class] {
	return func(yield func(string, *classfile.Class) bool) {
		queue, seen := []*classfile.Class{root}, map[string]bool{root.Name: true}
		for i := 0; i < min(len(queue), most); i++ {
			for index := range queue[i].Pool.Len() {
				name, err := queue[i].Pool.ClassName(index)
				if err != nil || seen[name] || name == "" || name[0] == '[' || classes.InJDK(name) {
					continue
				}
				seen[name] = true
				class, err := classes.Load(name)
				if err == nil {
					queue = append(queue, class)
				} else {
					class = nil
				}
				if !yield(name, class) {
					return
				}
			}
		}
	}
}

// IsProgram reports whether a class has a main method, and it or a class that it leads to uses a Verifier.
func IsProgram(classes vm.Classes, main *classfile.Class) bool {
	if _, err := program.FindMain(classes, main.Name); err != nil {
		return false
	}
	const maxScanned = 2000
	for name := range mentioned(classes, main, maxScanned) {
		if program.IsVerifier(name) {
			return true
		}
	}
	return false
}

// Asserting lists the nearest few other classes with assertions that a class leads to. The search for
// violations ends when the subject's branches are covered, so the branches of these classes must count too.
func Asserting(classes vm.Classes, subject *classfile.Class) (found []*classfile.Class) {
	const maxScanned, maxFound = 30, 10
	for _, class := range mentioned(classes, subject, maxScanned) {
		if class != nil && class.Field("$assertionsDisabled") != nil && len(found) < maxFound {
			found = append(found, class)
		}
	}
	return found
}
