package program

import (
	"errors"
	"fmt"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/vm"
)

const (
	mainWithArgs    = "([Ljava/lang/String;)V"
	mainWithoutArgs = "()V"
	// java25 is the class-file version from which the launcher starts instance methods, and methods without parameters.
	java25 = 69
)

// FindMain returns the method that the java command would start a class at (JLS 12.1.4), or an error for the user.
func FindMain(classes vm.Classes, name string) (*classfile.Method, error) {
	types, err := withSupertypes(withVerifiers{classes}, name)
	if err != nil {
		return nil, err
	}
	main := inherited(types, mainWithArgs)
	if main != nil && main.Flags.Has(classfile.Static) {
		return main, nil
	}
	if main == nil {
		main = inherited(types, mainWithoutArgs)
	}
	const remedy = "\ngive it a public static void main(String[] args)"
	class, javaName := types[0], classfile.JavaName(name)
	object, err := classes.Load(vm.ObjectClass)
	switch constructor := class.Method("<init>", "()V"); {
	case err != nil:
		return nil, err
	case main == nil:
		return nil, fmt.Errorf("class %s has no main method%s", javaName, remedy)
	case object.Major < java25:
		return nil, fmt.Errorf("class %s has a main method that only Java 25 can start%s, or set JAVA_HOME to JDK 25", javaName, remedy)
	case main.Flags.Has(classfile.Static):
	case class.Flags.Has(classfile.Abstract) || constructor == nil || constructor.Flags.Has(classfile.Private):
		return nil, fmt.Errorf("class %s has an instance method main, but no constructor without parameters to make the instance with%s", javaName, remedy)
	}
	return main, nil
}

// withSupertypes lists a class, its superclasses and then their interfaces.
func withSupertypes(classes vm.Classes, name string) ([]*classfile.Class, error) {
	var types []*classfile.Class
	var interfaces []string
	seen := map[string]bool{}
	for !seen[name] || len(interfaces) > 0 {
		if seen[name] {
			name, interfaces = interfaces[0], interfaces[1:]
			continue
		}
		seen[name], seen[""] = true, true // Object has "" for its superclass.
		class, err := classes.Load(name)
		if errors.Is(err, classpath.ErrNotFound) {
			return nil, fmt.Errorf("class %s is not on the classpath\nname the directory or JAR that holds it", classfile.JavaName(name))
		} else if err != nil {
			return nil, err
		}
		types, interfaces, name = append(types, class), append(interfaces, class.Interfaces...), class.Super
	}
	return types, nil
}

// inherited returns the main method with a descriptor that the first of some types declares or inherits, unless it is private.
func inherited(types []*classfile.Class, desc string) *classfile.Method {
	for i, class := range types {
		main := class.Method("main", desc)
		// The static methods of an interface are not inherited.
		if main != nil && !main.Flags.Has(classfile.Private) && (i == 0 || !class.Flags.Has(classfile.Interface) || !main.Flags.Has(classfile.Static)) {
			return main
		}
	}
	return nil
}

// callMain is the body of each run.
func (r *Runner) callMain() {
	m := r.Machine
	r.drawn, r.result = [Kinds]int{}, Result{Drawn: r.result.Drawn[:0], Gaps: r.result.Gaps[:0]}
	var args []vm.Value
	if r.main.Desc == mainWithArgs {
		array := m.NewArray(m.Class("[Ljava/lang/String;"), vm.Int(len(r.options.Args)))
		for i, arg := range r.options.Args {
			m.Set(m.Object(array), i, vm.Value{Bits: m.NewString(vm.TextOf(arg))})
		}
		args = append(args, vm.Value{Bits: array})
	}
	class := m.Class(r.options.Main)
	m.Initialize(class)
	if m.Thrown() == nil && !r.main.Flags.Has(classfile.Static) {
		args = append([]vm.Value{m.Construct(m.Method(class, "<init>", "()V"))}, args...)
	}
	if m.Thrown() == nil {
		m.Call(m.Method(class, "main", r.main.Desc), args...)
	}
	if thrown := m.Thrown(); thrown != nil {
		r.result.Ending, r.result.Thrown = Threw, thrown.Class
	}
}
