package junit

import (
	"strings"

	"clew/internal/testcase"
)

// A fixture is the members that save global state before each test and restore it afterwards, while they are printed.
type fixture struct {
	*method
	fields, saves, restores []string
	unchecked               bool
	// These say which of the reflective methods the class needs.
	reflectsOnStatics, reflectsOnObjects, writesObjects bool
}

// keep adds a field that holds what get gives, and returns its name.
func (x *fixture) keep(typ, name, get string) string {
	name = x.variables.claim("saved" + upperCamel(name))
	x.fields = append(x.fields, "private "+typ+" "+name+";\n")
	x.saves = append(x.saves, name+" = "+get+";\n")
	return name
}

func (x *fixture) restore(statement string) { x.restores = append(x.restores, statement+";\n") }

// fixture prints the methods that run before and after each test. The opening, if any, is the first statement of all.
func (f *file) fixture(suite Suite, opening string, used *uses, name func(class string) string) []string {
	state := suite.Fixture
	x := &fixture{method: &method{hierarchy: f.hierarchy, opts: f.opts, imports: f.imports, uses: used, variables: namespace{}}}
	for _, field := range state.Fields {
		x.assigned(x.place(field))
	}
	for _, field := range state.Containers {
		x.container(field)
	}
	x.settings(state.Settings)

	modifier, throws := f.pick("public ", ""), ""
	if x.reflectsOnStatics || x.reflectsOnObjects {
		throws = " throws " + name("java/lang/ReflectiveOperationException")
	}
	var members []string
	if len(x.fields) > 0 {
		members = append(members, strings.Join(x.fields, ""))
	}
	before, body := "saveGlobalState()"+throws, opening+strings.Join(x.saves, "")
	if opening != "" || f.hoistsSetUp {
		before = "setUp()" + throws
	}
	if f.hoistsSetUp {
		if _, decl := f.implementation(suite.SetUp.Class, suite.SetUp); decl != nil && len(decl.Exceptions) > 0 {
			before = "setUp() throws " + name("java/lang/Throwable")
		}
		body += x.className(suite.SetUp.Class) + "." + suite.SetUp.Name + "();\n"
	}
	if body != "" {
		members = append(members, "@"+name(f.pick("org/junit/Before", "org/junit/jupiter/api/BeforeEach"))+"\n"+block(modifier+"void "+before, body))
	}
	if state.IsZero() {
		return members
	}
	after := "@" + name(f.pick("org/junit/After", "org/junit/jupiter/api/AfterEach")) + "\n"
	if x.unchecked {
		after += "@" + name("java/lang/SuppressWarnings") + "(\"unchecked\")\n"
	}
	members = append(members, after+block(modifier+"void restoreGlobalState()"+throws, strings.Join(x.restores, "")))
	return append(members, x.reflectors(throws, name)...)
}

// A place is a field that a fixture reads or assigns.
type place struct {
	// name is for variables that go with it.
	name string
	// get is an expression for its value, of the erased type typ.
	get, typ string
	// set returns the statement that assigns it.
	set func(value string) string
}

// place follows a member's path from its static field, by name as far as the test may and then by reflection.
func (x *fixture) place(member testcase.Member) place {
	names := strings.Split(member.Name, ".")
	p := place{typ: typeOf(member.Class)}
	for i, name := range names {
		holder, quoted := p.get, x.value(testcase.Text(name)).text
		p.name += upperCamel(name)
		field, _, ok := x.field(classType(classOf(p.typ)), name)
		switch {
		case ok && x.nameable(p.typ) && x.nameable(field.Desc) && field.Signature == "":
			x.uses.declaration(field.Annotations)
			if i == 0 {
				holder = x.className(member.Class)
			}
			p.get, p.typ = holder+"."+name, field.Desc
			p.set = func(value string) string { return holder + "." + name + " = " + value }
		case i == 0:
			reflected := "staticField(" + x.classObject(member.Class) + ", " + quoted + ")"
			p.get, p.typ, x.reflectsOnStatics = reflected+".get(null)", objectType, true
			p.set = func(value string) string { return reflected + ".set(null, " + value + ")" }
		default:
			p.get, p.typ, x.reflectsOnObjects = "readField("+holder+", "+quoted+")", objectType, true
			p.set = func(value string) string {
				x.writesObjects = true
				return "writeField(" + holder + ", " + quoted + ", " + value + ")"
			}
		}
	}
	return p
}

// assigned puts back the value of a field.
func (x *fixture) assigned(p place) { x.restore(p.set(x.keep(x.typeName(p.typ), p.name, p.get))) }

// container restores the contents of the object in a field. The member's Desc says what it is.
func (x *fixture) container(member testcase.Member) {
	p := x.place(member)
	typ, object := x.typeName(member.Desc), x.typeName(objectType)
	as := func(typ string) string {
		if p.typ == member.Desc && !strings.Contains(typ, "<") {
			return p.get
		}
		return "((" + typ + ") " + p.get + ")"
	}
	refill := func(copier, wild, typed, addAll string) {
		x.unchecked = true
		saved := x.keep(typ+wild, p.name, "new "+x.className(copier)+"<>(("+typ+wild+") "+p.get+")")
		live := x.variables.claim("live" + p.name)
		x.restore(typ + typed + " " + live + " = (" + typ + typed + ") " + p.get)
		x.restore(live + ".clear()")
		x.restore(live + "." + addAll + "(" + saved + ")")
	}
	switch class := lastSegment(classOf(member.Desc)); {
	case isArray(member.Desc):
		saved := x.keep(typ, p.name, as(typ)+".clone()")
		x.restore(x.className("java/lang/System") + ".arraycopy(" + saved + ", 0, " + p.get + ", 0, " + saved + ".length)")
	case member.Desc == testcase.MadeOnFirstUse:
		x.assigned(p)
		x.saves = append(x.saves, p.set("null")+";\n")
	case member.Desc == testcase.ThreadLocal:
		x.saves = append(x.saves, as(typ+"<?>")+".remove();\n")
		x.restore(as(typ+"<?>") + ".remove()")
	case class == "Map":
		refill("java/util/LinkedHashMap", "<?, ?>", "<"+object+", "+object+">", "putAll")
	case class == "Collection":
		refill("java/util/ArrayList", "<?>", "<"+object+">", "addAll")
	case class == "AtomicReference":
		x.unchecked = true
		x.restore(as(typ+"<"+object+">") + ".set(" + x.keep(object, p.name, as(typ+"<?>")+".get()") + ")")
	case strings.HasPrefix(class, "Atomic"):
		primitive := map[string]string{"AtomicInteger": "int", "AtomicLong": "long", "AtomicBoolean": "boolean"}[class]
		x.restore(as(typ) + ".set(" + x.keep(primitive, p.name, as(typ)+".get()") + ")")
	default:
		x.restore(as(typ) + ".setLength(0)")
		x.restore(as(typ) + ".append(" + x.keep(x.typeName(testcase.StringType), p.name, p.get+".toString()") + ")")
	}
}

// reflectors prints the methods that the fixture's expressions call.
func (x *fixture) reflectors(throws string, name func(class string) string) (members []string) {
	if !x.reflectsOnStatics && !x.reflectsOnObjects {
		return nil
	}
	field, class, text := name("java/lang/reflect/Field"), name("java/lang/Class")+"<?>", name("java/lang/String")
	if x.reflectsOnStatics {
		members = append(members, block("private static "+field+" staticField("+class+" owner, "+text+" name)"+throws,
			field+" field = owner.getDeclaredField(name);\nfield.setAccessible(true);\nreturn field;\n"))
	}
	if !x.reflectsOnObjects {
		return members
	}
	object := name("java/lang/Object")
	params := "(" + object + " target, " + text + " name"
	members = append(members, block("private static "+object+" readField"+params+")"+throws, "return instanceField(target, name).get(target);\n"))
	if x.writesObjects {
		members = append(members, block("private static void writeField"+params+", "+object+" value)"+throws, "instanceField(target, name).set(target, value);\n"))
	}
	return append(members, block("private static "+field+" instanceField"+params+")"+throws,
		block("for ("+class+" owner = target.getClass(); owner != null; owner = owner.getSuperclass())",
			block("for ("+field+" field : owner.getDeclaredFields())",
				block("if (field.getName().equals(name))", "field.setAccessible(true);\nreturn field;\n")))+
			"throw new "+name("java/lang/NoSuchFieldException")+"(name);\n"))
}

func (x *fixture) settings(settings testcase.Settings) {
	defaultOf := func(class string) {
		name := x.className(class)
		x.restore(name + ".setDefault(" + x.keep(name, lastSegment(class), name+".getDefault()") + ")")
	}
	if settings&testcase.DefaultLocale != 0 {
		defaultOf("java/util/Locale")
	}
	if settings&testcase.DefaultTimeZone != 0 {
		defaultOf("java/util/TimeZone")
	}
	if settings&testcase.SystemProperties != 0 {
		system, properties := x.className("java/lang/System"), x.className("java/util/Properties")
		x.restore(system + ".setProperties(" + x.keep(properties, "properties", "("+properties+") "+system+".getProperties().clone()") + ")")
	}
	if settings&testcase.StandardStreams != 0 {
		system := x.className("java/lang/System")
		for _, stream := range [][2]string{{"in", "java/io/InputStream"}, {"out", "java/io/PrintStream"}, {"err", "java/io/PrintStream"}} {
			x.restore(system + ".set" + capitalize(stream[0]) + "(" + x.keep(x.className(stream[1]), stream[0], system+"."+stream[0]) + ")")
		}
	}
	if settings&testcase.InterruptFlag != 0 {
		x.restore(x.className("java/lang/Thread") + ".interrupted()")
	}
}
