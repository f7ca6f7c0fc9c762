package catalog

import (
	"path"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// jdkGenerators follows a recipe, if there is one. Otherwise it uses constructors and factories of plain values.
func (c *catalog) jdkGenerators(t *input.Type, class *classfile.Class) []*input.Step {
	generators, hasRecipe := c.recipeGenerators(t, class)
	switch {
	case class.Name == "java/lang/Class":
		return c.classLiterals(t)
	case !c.CanName(class.Name):
		return nil
	case class.Flags.Has(classfile.Enum):
		return c.constants(t, class)
	case !hasRecipe && (isHarmless(class.Name) || c.Extends(class.Name, "java/lang/Throwable")):
		generators = c.constructors(t, class)
		if len(generators) == 0 {
			generators = c.factories(t, class)
		}
	}
	if !hasRecipe && len(generators) == 0 && !class.Flags.Has(classfile.Interface) {
		generators = c.inertGenerators(t, class)
	}
	if class.Name != javatype.Object && !class.Flags.Has(classfile.Abstract) {
		return generators
	}
	candidates := slices.Clone(c.usage.tested)
	if !hasRecipe || class.Name == javatype.Object {
		candidates = append(candidates, javatype.ClassType(integerClass), javatype.ClassType(stringClass))
	}
	candidates = append(candidates, javatype.ClassType(c.Subject[0].Name))
	for _, s := range generators {
		if s.Transparent {
			candidates = slices.DeleteFunc(candidates, func(candidate javatype.Type) bool { return candidate.Erasure() == s.Params[0].Desc })
		}
	}
	generators = append(generators, c.subtypes(t, candidates)...)
	if class.Flags.Has(classfile.Abstract) && c.wantsStub(class, hasRecipe) {
		generators = append(generators, c.stubs(t, class, len(generators) == 0)...)
	}
	return generators
}

// isHarmless reports whether a JDK class is one that a test may make without touching the outside world.
func isHarmless(name string) bool {
	if base, ok := strings.CutPrefix(name, "java/lang/"); ok {
		return strings.HasPrefix(base, "String") || base == "StackTraceElement"
	}
	return name != "java/util/Timer" && name != "java/util/Formatter" &&
		slices.Contains([]string{"java/util", "java/math", "java/time", "java/text", "java/util/concurrent/atomic"}, path.Dir(name))
}

// classLiterals lists the classes that a Class<T> can be: T itself, or some common ones for Class<?>.
func (c *catalog) classLiterals(t *input.Type) []*input.Step {
	types := []javatype.Type{t.Java.Args[0]}
	if t.Java.Args[0].ClassName() == "java/lang/Enum" {
		types[0] = javatype.ClassType("java/time/DayOfWeek")
	}
	if isObject(t.Java.Args[0]) {
		for _, desc := range []string{"I", "Z", "D", "J", "[I", "[Ljava/lang/String;", testcase.StringType} {
			types = append(types, javatype.Parse(desc))
		}
		for _, name := range []string{integerClass, "java/lang/Number", "java/util/List", "java/util/Map$Entry", "java/time/DayOfWeek", c.Subject[0].Name} {
			types = append(types, javatype.ClassType(name))
		}
		for _, name := range c.usage.literals[:min(len(c.usage.literals), maxTested)] {
			types = append(types, constantType(name))
		}
	}
	var steps []*input.Step
	for _, java := range types {
		desc := java.Erasure()
		if c.CanNameErased(desc) && !slices.ContainsFunc(steps, func(s *input.Step) bool { return s.Member.Class == desc }) {
			steps = append(steps, c.add(step.ClassLiteral(desc)))
		}
	}
	return steps
}
