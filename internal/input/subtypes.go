package input

import (
	"path"
	"slices"

	"clew/internal/classfile"
)

// maxScanned bounds the search of a package for implementations.
const maxScanned = 400

// subtypes lists concrete classes that can stand for an abstract class, an interface or Object.
func (c *catalog) subtypes(of *classfile.Class) []string {
	candidates := []string{"java/lang/String", "java/lang/Integer"}
	for _, class := range c.subject {
		candidates = append(candidates, testedClasses(class)...)
	}
	if c.classes.InJDK(of.Name) {
		if of.Name != objectClass {
			candidates = append(candidates, "java/util/ArrayList", "java/util/HashSet", "java/util/HashMap", "java/util/ArrayDeque")
		}
	} else {
		candidates = append(append(candidates, of.Permitted...), c.neighbours(of.Name)...)
	}

	var found []string
	for _, name := range candidates {
		if len(found) == maxSubtypes || name == of.Name || slices.Contains(found, name) {
			continue
		}
		if class := c.load(name); class != nil && !class.Flags.Has(classfile.Abstract) && c.extends(name, of.Name) && c.visible(name) {
			found = append(found, name)
		}
	}
	return found
}

// testedClasses lists the classes that a class's code tests for or casts to.
func testedClasses(class *classfile.Class) []string {
	var names []string
	eachInstruction(class, func(in classfile.Instr) {
		if in.Op == classfile.OpInstanceof || in.Op == classfile.OpCheckcast {
			if name, err := class.Pool.ClassName(int(in.A)); err == nil && name != "" && name[0] != '[' {
				names = append(names, name)
			}
		}
	})
	return names
}

// eachInstruction skips a method that cannot be decoded; the interpreter reports it.
func eachInstruction(class *classfile.Class, f func(classfile.Instr)) {
	for _, m := range class.Methods {
		if m.Code != nil {
			instrs, _ := m.Code.Decode()
			for _, in := range instrs {
				f(in)
			}
		}
	}
}

// neighbours lists the user's classes in the same package as a class.
func (c *catalog) neighbours(name string) []string {
	var names []string
	for _, other := range c.classes.Names() {
		if len(names) < maxScanned && path.Dir(other) == path.Dir(name) {
			names = append(names, other)
		}
	}
	return names
}

func (c *catalog) extends(name, ancestor string) bool {
	pending := []string{name}
	for i := 0; i < len(pending); i++ {
		if pending[i] == ancestor {
			return true
		}
		if class := c.load(pending[i]); class != nil && class.Super != "" {
			for _, parent := range append([]string{class.Super}, class.Interfaces...) {
				if !slices.Contains(pending, parent) {
					pending = append(pending, parent)
				}
			}
		}
	}
	return false
}
