package suite

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// fixtureFor returns what the tests change, and can be put back.
func fixtureFor(tests []*observation) (fixture testcase.Fixture) {
	for _, o := range tests {
		fixture.Settings |= o.disturbs
		for _, change := range o.statics {
			member := testcase.Member{Class: change.Owner.Name, Name: change.Name, Desc: change.Desc, Static: true}
			switch {
			case strings.Contains(strings.ToLower(change.Name), "cache"):
			case change.Holder != nil:
				if member.Desc = containerType(change.Holder); member.Desc != "" {
					fixture.Containers = append(fixture.Containers, member)
				}
			case !change.Flags.Has(classfile.Final) && !(change.WasNull && isLazy(change.Field)):
				fixture.Fields = append(fixture.Fields, member)
			}
		}
	}
	distinct := func(members []testcase.Member) []testcase.Member {
		slices.SortFunc(members, func(a, b testcase.Member) int {
			return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.Name, b.Name))
		})
		return slices.Compact(members)
	}
	fixture.Fields, fixture.Containers = distinct(fixture.Fields), distinct(fixture.Containers)
	return fixture
}

// containerType returns the type through which an object's contents can be restored, or "".
func containerType(class *vm.Class) string {
	isView := strings.Contains(class.Name, "$") && !strings.Contains(class.Name, "$Synchronized") && !strings.Contains(class.Name, "$KeySetView")
	if !strings.HasPrefix(class.Name, "java/util/") || isView || class.Name == "java/util/WeakHashMap" {
		return ""
	}
	for _, name := range []string{"Map", "Collection", "concurrent/atomic/AtomicInteger", "concurrent/atomic/AtomicLong"} {
		if class.Is("java/util/" + name) {
			return "Ljava/util/" + name + ";"
		}
	}
	return ""
}

// isLazy reports whether a field is only set by methods that look at it first, as in "if (instance == null) instance = ...".
// To leave such a field set changes nothing that a caller can see.
func isLazy(field vm.Field) bool {
	class := field.Owner.File
	uses := func(method *classfile.Method, op classfile.Opcode) bool {
		instrs, _ := method.Code.Decode() // Code that cannot be read uses nothing.
		return slices.ContainsFunc(instrs, func(in classfile.Instr) bool {
			if in.Op != op {
				return false
			}
			member, err := class.Pool.Member(int(in.A))
			return err == nil && member.Name == field.Name
		})
	}
	return field.Flags.Has(classfile.Private) && !slices.ContainsFunc(class.Methods, func(method *classfile.Method) bool {
		return method.Code != nil && method.Name != "<clinit>" && uses(method, classfile.OpPutstatic) && !uses(method, classfile.OpGetstatic)
	})
}
