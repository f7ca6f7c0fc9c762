package catalog

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/input"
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
	// receivers lists the classes that all those calls name.
	receivers []string
	// implemented lists the interfaces of its lambdas, and the supertypes of the objects that it makes.
	implemented []string

	// leaves and services cache leavesJVM and isService, and staticMocks has the types of withStaticMocks once they are made.
	leaves      map[reach]bool
	services    map[*classfile.Class]bool
	staticMocks []*input.Type
}

// callSites is what the subject does with one method's results.
type callSites struct {
	// resultUsed says that some call does not drop its result.
	resultUsed bool
	// nullTested says that some call's result is compared with null at once.
	nullTested bool
	// receivers lists the classes that the calls name.
	receivers []string
	// wanted lists the classes that the calls seem to want for a type variable.
	wanted []string
	// casts lists the classes that a result is cast to at once.
	casts []string
	// results lists the generic types that the callers declare for the result.
	results []javatype.Type
}

// sitesOf returns nil if the subject does not call a method.
func (u *usage) sitesOf(m lookup.Method) *callSites {
	return u.sites[lookup.OverrideKey(m.Name, m.Desc)]
}

// sitesOn is sitesOf without the calls of another class's method that only has the same name and parameters.
func (c *catalog) sitesOn(class string, m lookup.Method) *callSites {
	sites := c.usage.sitesOf(m)
	if sites != nil && c.options.Realistic && !slices.ContainsFunc(sites.receivers, func(name string) bool { return c.Extends(class, name) }) {
		return nil
	}
	return sites
}

func (u *usage) addSite(callee classfile.Member) *callSites {
	key := lookup.OverrideKey(callee.Name, callee.Desc)
	if u.sites[key] == nil {
		u.sites[key] = &callSites{}
	}
	addName(&u.sites[key].receivers, callee.Class)
	addName(&u.receivers, callee.Class)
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
	u.leaves, u.services = map[reach]bool{}, map[*classfile.Class]bool{}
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
	if c.options.Mockito && c.options.Realistic {
		c.followHelpers()
	}
}

// followHelpers notes the calls of the nearby classes that the subject makes or calls, since it may pass them its mocks.
func (c *catalog) followHelpers() {
	const most = 32
	classes := slices.Clone(c.Subject)
	visit := func(name string) {
		if name == "" || len(classes) >= len(c.Subject)+most || !c.isInProject(name) {
			return
		}
		if class := c.Class(name); class != nil && !slices.Contains(classes, class) {
			classes = append(classes, class)
			c.findSites(class)
		}
	}
	for i := 0; i < len(classes); i++ { // The list grows.
		class := classes[i]
		visit(class.Super)
		for _, m := range class.Methods {
			for _, in := range lookup.Instructions(m) {
				visit(c.noteHelper(class, in))
			}
		}
	}
}

// noteHelper notes the interfaces of what an instruction makes. It returns the class whose code is then sure to run, or "".
func (c *catalog) noteHelper(class *classfile.Class, in classfile.Instr) string {
	if made := classOperand(class, in, classfile.OpNew); made != "" && !c.InJDK(made) {
		if other := c.Class(made); other != nil && (c.InSubject(other) || !c.isValue(other)) {
			for _, name := range c.Ancestry(made) {
				addName(&c.usage.implemented, name)
			}
		}
		return made
	}
	if in.Op == classfile.OpInvokedynamic {
		if site, err := class.Pool.Dynamic(int(in.A)); err == nil {
			addName(&c.usage.implemented, javatype.ClassOf(javatype.ResultOf(site.Desc)))
		}
	}
	if in.Op == classfile.OpInvokestatic || in.Op == classfile.OpInvokevirtual {
		if callee, err := class.Pool.Member(int(in.A)); err == nil {
			return callee.Class
		}
	}
	return ""
}

// isInProject reports whether a class seems to be of the subject's own project.
func (c *catalog) isInProject(class string) bool {
	return organization(class) == organization(c.Subject[0].Name) && !c.InJDK(class)
}

// organization returns the first part of a class's package, and the second too if the first is a domain such as org.
func organization(class string) string {
	parts := strings.Split(class, "/")
	const longestDomain = 3
	if len(parts[0]) > longestDomain {
		return strings.Join(parts[:min(1, len(parts)-1)], "/")
	}
	return strings.Join(parts[:min(2, len(parts)-1)], "/")
}

// classOperand returns the class constant of an instruction that has a certain opcode, or else "".
func classOperand(class *classfile.Class, in classfile.Instr, op classfile.Opcode) (name string) {
	if in.Op == op {
		name, _ = class.Pool.ClassName(int(in.A)) // A constant of another kind names none.
	}
	return name
}

// findSites notes a class's calls of the methods that a mock could have.
func (c *catalog) findSites(class *classfile.Class) {
	for _, m := range lookup.Declared(class) {
		instrs := lookup.Instructions(m.Method)
		for i, in := range instrs {
			mayBeMocked := in.Op == classfile.OpInvokevirtual || in.Op == classfile.OpInvokeinterface || in.Op == classfile.OpInvokestatic && c.options.Realistic && c.options.InlineMocks
			if !mayBeMocked || i+1 == len(instrs) {
				continue
			}
			callee, err := class.Pool.Member(int(in.A))
			if err != nil || !strings.HasPrefix(callee.Desc, "(") || !strings.Contains(callee.Desc, ")") {
				continue
			}
			sites, next := c.usage.addSite(callee), instrs[i+1].Op
			sites.resultUsed = sites.resultUsed || next != classfile.OpPop && next != classfile.OpPop2
			addName(&sites.casts, classOperand(class, instrs[i+1], classfile.OpCheckcast))
			// The result may go through a cast and a variable first.
			sites.nullTested = sites.nullTested || slices.ContainsFunc(instrs[i+1:min(i+5, len(instrs))], func(in classfile.Instr) bool {
				return in.Op == classfile.OpIfnull || in.Op == classfile.OpIfnonnull
			})
			if result := c.declaredResultAt(m, instrs, i); len(result.Args) == 0 || result.Kind != javatype.Class {
				addName(&sites.wanted, c.wantedAt(m, instrs, i))
			} else if !slices.ContainsFunc(sites.results, result.Equal) {
				sites.results = append(sites.results, result)
			}
		}
	}
}

// declaredResultAt returns the generic type of the variable that a call's result goes to, or of the caller's own result
// if it returns this one. The type is zero if there is none, or if it has type variables.
func (c *catalog) declaredResultAt(caller lookup.Method, instrs []classfile.Instr, call int) (t javatype.Type) {
	after := instrs[call+1:]
	if after[0].Op == classfile.OpCheckcast {
		after = after[1:]
	}
	switch {
	case !c.options.Realistic || len(after) == 0:
	case after[0].Op == classfile.OpAreturn:
		t = c.signatureOf(caller.Method).Result
	case after[0].Op == classfile.OpAstore && len(after) > 1:
		if signature := caller.LocalSignature(int(after[0].A), after[1].PC); signature != "" {
			t = c.Simplify(javatype.Parse(signature))
		}
	}
	if t.Has(javatype.Type.IsVariable) {
		return javatype.Type{}
	}
	return t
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
