package project

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/platform/spelling"
)

// maxChain ends a walk up superclasses, which damaged files can make a cycle.
const maxChain = 64

// hidden reports why source code in the tests' package cannot name the class, if it cannot.
func (r resolver) hidden(t Target) *obstacle {
	const viaTopLevel = "name the top-level class, whose tests cover it"
	name := javatype.NewHierarchy(r.path).Scope(r.path, t.Class.Name, internalName(t.Package)).SourceName(t.Class.Name)
	subject, tests := "it", "package "+t.Package
	if name.Culprit != t.Class.Name {
		subject = "its outer class " + classfile.JavaName(name.Culprit)
	}
	if t.Package == "" {
		tests = "the default package"
	}
	move := "put the tests beside it with -p " + ShellWord(packageOf(t.Name))
	if r.path.IsSealed(t.Class.Name) {
		move = "its JAR is signed or sealed, so give the directory of its classes instead"
	}
	switch name.Obstacle {
	case javatype.NoObstacle:
	case javatype.Missing:
		_, err := r.path.Load(name.Culprit)
		return &obstacle{fmt.Sprintf("%s does not load: %v", subject, cmp.Or(err, errors.New("it is nested in itself"))), "compile it again"}
	case javatype.Unspellable:
		return &obstacle{"Java source cannot spell its name", "test it through a class that calls it"}
	case javatype.Local:
		return &obstacle{subject + " is a local or anonymous class", viaTopLevel}
	case javatype.Private:
		return &obstacle{subject + " is private", viaTopLevel}
	case javatype.NotExported:
		return &obstacle{"it is only on the classpath for run time", "move its entry to --classpath"}
	case javatype.DefaultPackage:
		return &obstacle{fmt.Sprintf("it is in the default package, so tests in %s cannot see it", tests), move}
	case javatype.NotPublic:
		return &obstacle{fmt.Sprintf("%s is not public, so tests in %s cannot see it", subject, tests), move}
	}
	return nil
}

// restrict skips the targets that have none of the methods, and fails if one of those is in no target.
func (r resolver) restrict(targets []Target, methods string) error {
	var classes []*classfile.Class
	selectors := classfile.SplitSelectors(methods)
	for i, t := range targets {
		t, err := t.On(r.path)
		if t.Skip != "" || err != nil {
			continue
		}
		has := func(selector string) bool {
			return slices.ContainsFunc(r.methods(t.Class), func(m *classfile.Method) bool { return m.Matches(selector) })
		}
		classes, selectors = append(classes, t.Class), slices.DeleteFunc(selectors, has)
		if !has(methods) {
			targets[i].Skip = "it has no public method " + methods
		}
	}
	if len(selectors) == 0 {
		return nil
	}
	return r.lacks(classes, selectors[0])
}

// lacks explains why none of some classes has a method.
func (r resolver) lacks(lacking []*classfile.Class, method string) error {
	var public, overloads []string
	bare, _, _ := strings.Cut(method, "(")
	for _, class := range lacking {
		if err := r.explainMethod(class, method); err != nil {
			return err
		}
		for _, m := range r.methods(class) {
			public = append(public, m.Name)
			if m.Name == bare {
				overloads = append(overloads, m.Selector())
			}
		}
	}
	cause := fmt.Sprintf("none of the %d classes has a public method %q", len(lacking), method)
	if len(lacking) == 1 {
		cause = fmt.Sprintf("%s has no public method %q", classfile.JavaName(lacking[0].Name), method)
	}
	if len(overloads) > 0 {
		return fmt.Errorf("%s%s", cause, spelling.DidYouMean(overloads))
	}
	// People also type Cart.add.
	if near := spelling.Nearest(lastWord(bare), public); len(near) > 0 {
		return fmt.Errorf("%s%s", cause, spelling.DidYouMean(near))
	}
	if len(public) == 0 {
		return fmt.Errorf("%s\n  there is no public method to choose; leave out -m", cause)
	}
	return fmt.Errorf("%s\n  the public methods include %s", cause, strings.Join(spelling.FirstFew(public), ", "))
}

// explainMethod returns an error if the name is right, but the method is not one to test through class.
func (r resolver) explainMethod(class *classfile.Class, method string) error {
	name := classfile.JavaName(class.Name)
	for _, m := range class.Methods {
		switch {
		case !m.Matches(method) || m.Flags.Has(classfile.Synthetic):
		case strings.HasPrefix(m.Name, "<"):
			return fmt.Errorf("%s is not a method\n  leave out -m; constructors and initializers run as part of the other tests", method)
		case !r.mayName(m):
			return fmt.Errorf("method %s of %s is not public\n  name a public method that calls it, or leave out -m", method, name)
		default:
			return fmt.Errorf("method %s of %s is abstract or native, so it has no code to test\n  name a class that implements it, or leave out -m", method, name)
		}
	}
	owners := r.path.Nested(class)
	for super := class; len(owners) < maxChain && super.Super != "" && !r.path.InJDK(super.Super); {
		var err error
		super, err = r.path.Load(super.Super)
		if err != nil {
			break
		}
		owners = append(owners, super)
	}
	for _, owner := range owners {
		if nesting, nested := owner.Nesting(); (!nested || nesting.Outer != "") && slices.ContainsFunc(r.methods(owner), func(m *classfile.Method) bool { return m.Matches(method) }) {
			return fmt.Errorf("%s does not declare the method %s\n  %s does: name that class", name, method, sourceName(owner.Name))
		}
	}
	return nil
}

// mayName reports whether -m may name a method: a public one, or any that tests in its own package can call.
func (r resolver) mayName(m *classfile.Method) bool {
	return m.Flags.Has(classfile.Public) || r.testPackage == nil && !m.Flags.Has(classfile.Private)
}

func (r resolver) methods(c *classfile.Class) []*classfile.Method {
	return slices.DeleteFunc(slices.Clone(c.Methods), func(m *classfile.Method) bool {
		return !r.mayName(m) || !hasBody(m) || strings.HasPrefix(m.Name, "<")
	})
}

// sourceName spells an internal name with dots alone, which a shell leaves as they are.
func sourceName(internal string) string {
	return strings.ReplaceAll(classfile.JavaName(internal), "$", ".")
}
