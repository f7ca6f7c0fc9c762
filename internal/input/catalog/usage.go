package catalog

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// A usage is what the subject's code does with other classes. It says which inputs could make a difference.
type usage struct {
	// tested lists the types that the subject tests for, casts to or has literals of.
	tested []javatype.Type
	// literals lists the class constants that it loads, and caught the exceptions that it catches.
	literals, caught []string
	// called holds the names of the methods that it calls, and callees their classes.
	called  map[string]bool
	callees []string
	// sites has more on each instance method that it calls, by [lookup.OverrideKey].
	sites map[string]*callSites
}

// callSites is what the subject does with one method's results.
type callSites struct {
	// resultUsed says that some call does not drop its result.
	resultUsed bool
	// wanted lists the classes that the calls seem to want for a type variable.
	wanted []string
}

// sitesOf returns nil if the subject does not call a method.
func (u *usage) sitesOf(m lookup.Method) *callSites {
	return u.sites[lookup.OverrideKey(m.Name, m.Desc)]
}

func (u *usage) addSite(callee classfile.Member) *callSites {
	key := lookup.OverrideKey(callee.Name, callee.Desc)
	if u.sites[key] == nil {
		u.sites[key] = &callSites{}
	}
	return u.sites[key]
}

// addName adds to a list of classes one that is new to it. It leaves out "", which a malformed constant gives.
func addName(list *[]string, name string) {
	if name != "" && !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

func (c *catalog) findUsage() {
	u := &c.usage
	u.called, u.sites = map[string]bool{}, map[string]*callSites{}
	var tested, cast []string
	for _, class := range c.Subject {
		for _, m := range class.Methods {
			for _, in := range lookup.Instructions(m) {
				switch index := int(in.A); {
				case in.Op == classfile.OpInstanceof:
					addName(&tested, classOperand(class, in, in.Op))
				case in.Op == classfile.OpCheckcast:
					addName(&cast, classOperand(class, in, in.Op))
				case in.Op == classfile.OpLdc:
					addName(&u.literals, classOperand(class, in, in.Op))
				case in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface:
					if callee, err := class.Pool.Member(index); err == nil {
						u.called[callee.Name] = true
						addName(&u.callees, callee.Class)
					}
				}
			}
			if m.Code != nil {
				for _, h := range m.Code.Handlers {
					addName(&u.caught, h.Type)
				}
			}
		}
		c.findSites(class)
		// The labels of pattern switches, and method references.
		for _, b := range class.Bootstraps {
			for _, index := range b.Args {
				if arg, err := class.Pool.Constant(index); err == nil && arg.Kind == classfile.ConstClass {
					addName(&tested, arg.Name)
				} else if err == nil && arg.Kind == classfile.ConstMethodHandle {
					u.called[arg.Handle.Member.Name] = true
					u.addSite(arg.Handle.Member).resultUsed = true
				}
			}
		}
	}
	for _, name := range append(cast, u.literals...) {
		addName(&tested, name)
	}
	for _, name := range tested {
		u.tested = append(u.tested, constantType(name))
	}
	// The code that the subject inherits calls its mocks too.
	for _, name := range c.Ancestry(c.Subject[0].Name)[1:] {
		if parent := c.Class(name); parent != nil && !c.InJDK(name) && c.options.Mockito {
			c.findSites(parent)
		}
	}
}

// classOperand returns the class constant of an instruction that has a certain opcode, or else "".
func classOperand(class *classfile.Class, in classfile.Instr, op classfile.Opcode) (name string) {
	if in.Op == op {
		name, _ = class.Pool.ClassName(int(in.A)) // A constant of another kind names none.
	}
	return name
}

// findSites notes a class's calls of instance methods.
func (c *catalog) findSites(class *classfile.Class) {
	for _, m := range lookup.Declared(class) {
		instrs := lookup.Instructions(m.Method)
		for i, in := range instrs {
			if in.Op != classfile.OpInvokevirtual && in.Op != classfile.OpInvokeinterface || i+1 == len(instrs) {
				continue
			}
			callee, err := class.Pool.Member(int(in.A))
			if err != nil || !strings.HasPrefix(callee.Desc, "(") || !strings.Contains(callee.Desc, ")") {
				continue
			}
			sites, next := c.usage.addSite(callee), instrs[i+1].Op
			sites.resultUsed = sites.resultUsed || next != classfile.OpPop && next != classfile.OpPop2
			addName(&sites.wanted, c.wantedAt(m, instrs, i))
		}
	}
}

// wantedAt guesses the type argument of a call, which javac has erased: the class that the result is cast to, a class
// literal among the arguments, the type argument of the caller's own result if it returns this one, or the next cast.
func (c *catalog) wantedAt(caller lookup.Method, instrs []classfile.Instr, call int) string {
	const reach = 24
	wanted := classOperand(caller.Owner, instrs[call+1], classfile.OpCheckcast)
	for i := call - 1; i >= max(0, call-reach); i-- {
		wanted = cmp.Or(wanted, classOperand(caller.Owner, instrs[i], classfile.OpLdc))
	}
	if instrs[call+1].Op == classfile.OpAreturn {
		if result := c.signatureOf(caller.Method).Result; len(result.Args) == 1 {
			wanted = cmp.Or(wanted, result.Args[0].ClassName())
		}
	}
	for i := call + 1; i < min(len(instrs), call+reach); i++ {
		wanted = cmp.Or(wanted, classOperand(caller.Owner, instrs[i], classfile.OpCheckcast))
	}
	return wanted
}
