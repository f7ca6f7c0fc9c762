package input

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A usage is what the subject's code does with other classes. It says which inputs could make a difference.
type usage struct {
	// tested lists the types that it tests for or casts to, and named the classes whose literals it has.
	tested []*generic
	named  []string
	// caught lists the exceptions that it catches.
	caught []string
	// called holds the names of the methods that it calls.
	called map[string]bool
	// sites has more on each of those methods, by its name and its parameters.
	sites map[string]*callSites
	// collaborators lists the classes whose methods it calls.
	collaborators []string
}

func newUsage(subject []*classfile.Class) usage {
	u := usage{called: map[string]bool{}, sites: map[string]*callSites{}}
	var tested, cast []string
	note := func(list *[]string, name string) {
		if name != "" && !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	for _, class := range subject {
		eachInstruction(class, func(in classfile.Instr) {
			switch index := int(in.A); {
			case in.Op == classfile.OpInstanceof:
				name, _ := class.Pool.ClassName(index)
				note(&tested, name)
			case in.Op == classfile.OpCheckcast:
				name, _ := class.Pool.ClassName(index)
				note(&cast, name)
			case in.Op == classfile.OpLdc:
				if c, err := class.Pool.Constant(index); err == nil && c.Kind == classfile.ConstClass {
					note(&u.named, c.Name)
				}
			case in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface:
				if callee, err := class.Pool.Member(index); err == nil {
					u.called[callee.Name] = true
					note(&u.collaborators, callee.Class)
				}
			}
		})
		u.addSites(class)
		for _, m := range class.Methods {
			if m.Code != nil {
				for _, h := range m.Code.Handlers {
					note(&u.caught, h.Type)
				}
			}
		}
		// Method references, and the labels of pattern switches.
		for _, b := range class.Bootstraps {
			for _, index := range b.Args {
				if c, err := class.Pool.Constant(index); err == nil && c.Kind == classfile.ConstClass {
					note(&tested, c.Name)
				} else if err == nil && c.Kind == classfile.ConstMethodHandle {
					callee := c.Handle.Member
					u.called[callee.Name], u.site(callee).heeded = true, true
				}
			}
		}
	}
	for _, name := range append(cast, u.named...) {
		note(&tested, name)
	}
	for _, name := range tested {
		u.tested = append(u.tested, namedType(name))
	}
	return u
}

// callSites is what the subject does with one method's results.
type callSites struct {
	// heeded says that some call does not drop its result.
	heeded bool
	// wanted lists the classes that the calls seem to want for a type variable.
	wanted []string
}

func (u *usage) site(callee classfile.Member) *callSites {
	key := signatureOf(callee.Name, callee.Desc)
	if u.sites[key] == nil {
		u.sites[key] = &callSites{}
	}
	return u.sites[key]
}

func (u *usage) addSites(class *classfile.Class) {
	for _, m := range class.Methods {
		if m.Code == nil {
			continue
		}
		instrs, _ := m.Code.Decode() // Code that cannot be decoded calls nothing.
		for i, in := range instrs {
			if in.Op != classfile.OpInvokevirtual && in.Op != classfile.OpInvokeinterface || i+1 == len(instrs) {
				continue
			}
			callee, err := class.Pool.Member(int(in.A))
			if err != nil || !strings.HasPrefix(callee.Desc, "(") || !strings.Contains(callee.Desc, ")") {
				continue
			}
			site, next := u.site(callee), instrs[i+1].Op
			site.heeded = site.heeded || next != classfile.OpPop && next != classfile.OpPop2
			if wanted := wantedAt(class, m, instrs, i); wanted != "" && !slices.Contains(site.wanted, wanted) {
				site.wanted = append(site.wanted, wanted)
			}
		}
	}
}

// wantedAt guesses the type argument of a call, which javac has erased: the class that the result is cast to, a class
// literal among the arguments, the next cast of any kind, or what the caller itself returns a list or the like of.
func wantedAt(class *classfile.Class, caller *classfile.Method, instrs []classfile.Instr, call int) string {
	const reach = 24
	classAt := func(i int, op classfile.Opcode) (name string) {
		if instrs[i].Op == op {
			name, _ = class.Pool.ClassName(int(instrs[i].A)) // A constant of another kind names none.
		}
		return name
	}
	wanted := classAt(call+1, classfile.OpCheckcast)
	for i := call - 1; i >= max(0, call-reach); i-- {
		wanted = cmp.Or(wanted, classAt(i, classfile.OpLdc))
	}
	if result := methodDeclaration(caller).result; result != nil && len(result.args) == 1 && instrs[call+1].Op == classfile.OpAreturn {
		wanted = cmp.Or(wanted, result.args[0].class())
	}
	for i := call + 1; i < min(len(instrs), call+reach); i++ {
		wanted = cmp.Or(wanted, classAt(i, classfile.OpCheckcast))
	}
	return wanted
}

// namedType reads a class constant, which is an internal name or an array's descriptor.
func namedType(name string) *generic {
	if name[0] == '[' {
		return erasedType(name)
	}
	return classType(name)
}
