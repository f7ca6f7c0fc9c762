package junit

import (
	"strings"

	"clew/internal/classfile"
	"clew/internal/testcase"
)

// A fixture is the members that save global state before each test and restore it afterwards, while they are printed.
type fixture struct {
	*method
	fields, saves, restores []string
	reflects, unchecked     bool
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
		x.field(field)
	}
	for _, field := range state.Containers {
		x.container(field)
	}
	x.settings(state.Settings)

	modifier, throws := f.pick("public ", ""), ""
	if x.reflects {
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
	if x.reflects {
		field := name("java/lang/reflect/Field")
		members = append(members, block("private static "+field+" staticField("+name("java/lang/Class")+"<?> owner, "+name("java/lang/String")+" name)"+throws,
			field+" field = owner.getDeclaredField(name);\nfield.setAccessible(true);\nreturn field;\n"))
	}
	return members
}

// reflect prints an expression for the java.lang.reflect.Field.
func (x *fixture) reflect(member testcase.Member) string {
	x.reflects = true
	return "staticField(" + x.classObject(member.Class) + ", " + x.value(testcase.Text(member.Name)).text + ")"
}

// direct prints an expression for a static field that the test can name, or returns "".
func (x *fixture) direct(member testcase.Member) (text string, field *classfile.Field) {
	field, _, ok := x.method.field(classType(member.Class), member.Name)
	if !ok || !x.nameable(typeOf(member.Class)) || !x.nameable(field.Desc) {
		return "", field
	}
	return x.className(member.Class) + "." + member.Name, field
}

func (x *fixture) field(member testcase.Member) {
	if text, field := x.direct(member); text != "" && field.Signature == "" {
		x.restore(text + " = " + x.keep(x.typeName(field.Desc), member.Name, text))
		return
	}
	saved := x.keep(x.typeName(objectType), member.Name, x.reflect(member)+".get(null)")
	x.restore(x.reflect(member) + ".set(null, " + saved + ")")
}

// container restores the contents of a map, a collection or an atomic number. The member's Desc says which it is.
func (x *fixture) container(member testcase.Member) {
	get := x.reflect(member) + ".get(null)"
	typ, object := x.typeName(member.Desc), x.typeName(objectType)
	var copier, wild, typed, addAll string
	switch classOf(member.Desc) {
	case "java/util/Map":
		copier, wild, typed, addAll = "java/util/LinkedHashMap", "<?, ?>", "<"+object+", "+object+">", "putAll"
	case "java/util/Collection":
		copier, wild, typed, addAll = "java/util/ArrayList", "<?>", "<"+object+">", "addAll"
	default:
		atomic, number := "(("+typ+") "+get+")", "int"
		if strings.HasSuffix(typ, "Long") {
			number = "long"
		}
		x.restore(atomic + ".set(" + x.keep(number, member.Name, atomic+".get()") + ")")
		return
	}
	x.unchecked = true
	saved := x.keep(typ+wild, member.Name, "new "+x.className(copier)+"<>(("+typ+wild+") "+get+")")
	live := x.variables.claim("live" + upperCamel(member.Name))
	x.restore(typ + typed + " " + live + " = (" + typ + typed + ") " + get)
	x.restore(live + ".clear()")
	x.restore(live + "." + addAll + "(" + saved + ")")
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
