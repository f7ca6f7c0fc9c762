package junit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// This file writes what a test sets up around its call, and the inspections by which it looks at the outcome.

const (
	filesClass, pathClass = "java/nio/file/Files", "java/nio/file/Path"
	concurrent            = "java/util/concurrent/"
	directServiceMethod   = "directExecutorService"
	// plainLineEnds follows a text that may have the system's line separator.
	plainLineEnds = `.replace("\r\n", "\n")`
)

// A setting writes the surroundings of one test.
type setting struct {
	*code.Body
	testcase.Case
	framework dialect.Framework
	release   int
	// made has the variables so far: for each captured stream, for the Path of each temporary file, and for each inspection that is made once.
	made map[string]code.Expr
}

func (f *file) newSetting(b *code.Body, c testcase.Case) *setting {
	if slices.ContainsFunc(c.Test.Steps, isTemporaryFile) {
		b.Variables[dialect.TempDirField] = 0
	}
	return &setting{b, c, f.dialect.Framework, f.opts.Release, map[string]code.Expr{}}
}

func isTemporaryFile(s testcase.Step) bool {
	return s.Provides(testcase.MissingFile, testcase.TextFile, testcase.Directory)
}

// surroundingMembers returns the field and the method that a suite's tests need for their surroundings. Either may be "".
func (f *file) surroundingMembers(t *code.Types, cases []testcase.Case) (field, method string) {
	has := func(matches func(testcase.Step) bool) bool {
		return slices.ContainsFunc(cases, func(c testcase.Case) bool { return slices.ContainsFunc(c.Test.Steps, matches) })
	}
	if has(isTemporaryFile) {
		field, _ = f.dialect.Framework.TempDir(t)
	}
	if has(func(s testcase.Step) bool {
		return s.Provides(testcase.DirectExecutor) && s.Member.Class != concurrent+"Executor"
	}) {
		pool := t.Library(concurrent + "ThreadPoolExecutor")
		method = "/** Gets no thread of its own, and so runs each task at once in the caller's. */\n" +
			syntax.Block("private static "+t.Library(concurrent+"ExecutorService")+" "+directServiceMethod+"()",
				"return new "+pool+"(0, 1, 0, "+t.Library(concurrent+"TimeUnit")+".SECONDS, new "+t.Library(concurrent+"SynchronousQueue")+"<>(),"+
					code.Continuation+"task -> null, new "+pool+".CallerRunsPolicy());\n")
	}
	return field, method
}

// provide writes a step of the kind Provide. The name is a suggestion for its variable.
func (s *setting) provide(step testcase.Step, name string) code.Expr {
	value := code.Expr{Erased: javatype.Descriptor(step.Member.Class)}
	switch what := step.Member.Name; what {
	case testcase.DirectExecutor:
		if step.Member.Class == concurrent+"Executor" {
			return s.Declare(value, name, s.Types.Class("java/lang/Runnable")+"::run")
		}
		return s.Declare(value, name, directServiceMethod+"()")
	case testcase.StandardInput:
		s.Line(s.Types.Class("java/lang/System") + ".setIn(new " + s.Types.Class("java/io/ByteArrayInputStream") + "(" + s.bytesOf(step.Args[0]) + "));")
		value.Text = s.Types.Class("java/lang/System") + ".in"
		return value
	case testcase.Output, testcase.ErrorOutput:
		s.capture(value, what)
		return code.Expr{}
	}
	return s.temporaryFile(step, value, cmp.Or(name, "file"))
}

// capture redirects a standard stream, unless the check that reads it has been dropped. The class's fixture puts it back.
func (s *setting) capture(buffer code.Expr, stream string) {
	i := slices.IndexFunc(s.Test.Checks, func(c testcase.Check) bool { return len(c.Path) > 0 && c.Path[0].Inspects(stream) })
	if i < 0 || i >= len(s.Outcome.Checks) {
		return
	}
	name, options, charset := "out", "", ""
	if stream == testcase.ErrorOutput {
		name = "err"
	}
	if slices.ContainsFunc(s.Outcome.Checks[i].Text, func(c uint16) bool { return c >= utf8.RuneSelf }) {
		options, charset, s.Throws = `, true, "UTF-8"`, `"UTF-8"`, append(s.Throws, "java/io/IOException")
	}
	buffer = s.Declare(buffer, name, "new "+s.Types.Of(buffer)+"()")
	s.Line(s.Types.Class("java/lang/System") + ".set" + syntax.Capitalize(name) + "(new " + s.Types.Class("java/io/PrintStream") + "(" + buffer.Text + options + "));")
	s.made[stream] = code.Expr{Text: buffer.Text + ".toString(" + charset + ")"}
}

// temporaryFile makes what a step stands for, and declares a variable for it.
func (s *setting) temporaryFile(step testcase.Step, file code.Expr, variable string) code.Expr {
	name := step.Args[0].Name()
	path := s.inTempDir(name)
	if step.Provides(testcase.TextFile) {
		path = s.write(path, step.Args[1])
	} else if step.Provides(testcase.Directory) {
		path = s.files("createDirectories", path)
	}
	switch step.Member.Class {
	case pathClass:
		file = s.Declare(file, variable, path)
		s.made[name] = file
	case "java/io/File":
		file = s.Declare(file, variable, path+".toFile()")
		s.made[name] = code.Expr{Text: file.Text + ".toPath()"}
	default:
		file = s.Declare(file, variable, path+".toString()")
	}
	if step.Provides(testcase.Directory) && len(step.Args) > 1 {
		s.Line(s.write(s.inTempDir(name+"/"+step.Args[1].Name()), step.Args[2]) + ";")
	}
	return file
}

// inTempDir returns the Path of a name in the test's directory, from a variable if there is one for it or for its parent.
func (s *setting) inTempDir(name string) string {
	first, rest, isBelow := strings.Cut(name, "/")
	if known, ok := s.made[first]; ok && isBelow {
		return known.Text + ".resolve(" + s.Values.Quote(rest) + ")"
	} else if ok {
		return known.Text
	}
	_, dir := s.framework.TempDir(s.Types)
	if dir == "" {
		s.Fail("this version of the test framework has no temporary directories")
	}
	return dir + ".resolve(" + s.Values.Quote(name) + ")"
}

// files spells a call of a method of Files that may throw.
func (s *setting) files(method string, args ...string) string {
	s.Throws = append(s.Throws, "java/io/IOException")
	return s.Types.Class(filesClass) + "." + method + "(" + strings.Join(args, ", ") + ")"
}

// hasTextFiles reports whether Files has readString and writeString.
func (s *setting) hasTextFiles() bool { return s.release >= 11 }

func (s *setting) write(path string, text testcase.Value) string {
	if s.hasTextFiles() {
		return s.files("writeString", path, s.Values.Exact(text).Text)
	}
	return s.files("write", path, s.bytesOf(text))
}

func (s *setting) utf8() string { return s.Types.Class("java/nio/charset/StandardCharsets") + ".UTF_8" }

func (s *setting) bytesOf(text testcase.Value) string {
	return s.Values.Exact(text).Primary() + ".getBytes(" + s.utf8() + ")"
}

// inspect spells an inspection of an object, or of the surroundings. The check has seen the value in the end.
func (o oracle) inspect(on code.Expr, link testcase.Access, seen testcase.Value) code.Expr {
	s, text := o.setting, code.Expr{Erased: testcase.StringType}
	switch name := link.Member.Name; name {
	case testcase.RuntimeClass:
		return on
	case testcase.Elements, testcase.Failure:
		key := name + " of " + on.Text
		if _, ok := s.made[key]; !ok && name == testcase.Elements {
			s.made[key] = o.declareElements(on, link.Member.Class)
		} else if !ok {
			s.made[key] = o.declareFailure(on)
		}
		return s.made[key]
	case testcase.FileExists:
		return code.Expr{Text: s.Types.Class(filesClass) + ".exists(" + s.inTempDir(link.Args[0].Name()) + ")", Erased: "Z"}
	case testcase.FileText:
		if path := s.inTempDir(link.Args[0].Name()); s.hasTextFiles() {
			text.Text = s.files("readString", path)
		} else {
			text.Text = "new " + s.Types.Class("java/lang/String") + "(" + s.files("readAllBytes", path) + ", " + s.utf8() + ")"
		}
	default:
		text.Text = s.made[name].Text
	}
	if slices.Contains(seen.Text, '\n') {
		text.Text += plainLineEnds
	}
	return text
}

// declareElements declares a list of the elements of a stream or a collection.
func (o oracle) declareElements(on code.Expr, class string) code.Expr {
	on = o.As(on, javatype.Descriptor(class))
	list := javatype.ClassType("java/util/List", o.Scope.As(o.TypeOf(on), class).Args...)
	var copied string
	switch {
	case !o.Typed || len(list.Args) != 1 || !o.Scope.CanWrite(list):
		list.Args = []javatype.Type{javatype.ClassType(javatype.Object)}
		copied = o.Types.Class("java/util/Arrays") + ".asList(" + on.Primary() + ".toArray())"
	case class == "java/util/Collection":
		copied = "new " + o.Types.Class("java/util/ArrayList") + "<>(" + on.Text + ")"
	case o.opts.Release >= 16:
		copied = on.Primary() + ".toList()"
	default:
		copied = on.Primary() + ".collect(" + o.Types.Class("java/util/stream/Collectors") + ".toList())"
	}
	return o.Declare(code.Expr{Erased: list.Erasure(), Generic: &list}, "elements", copied)
}

// declareFailure asserts that a future fails, and returns the cause.
func (o oracle) declareFailure(future code.Expr) code.Expr {
	const class = concurrent + "ExecutionException"
	name := o.Variables.Claim("failure")
	wait := o.As(future, javatype.Descriptor(concurrent+"Future")).Primary() + ".get(" + strconv.Itoa(testcase.FutureSeconds) + ", " + o.Types.Class(concurrent+"TimeUnit") + ".SECONDS)"
	if !o.assert.Throws(o.Body, class, wait, o.Types.Class(class)+" "+name+" = ") {
		o.catch(code.Call{Expr: code.Expr{Text: wait}}, class, name)
	}
	return code.Expr{Text: name + ".getCause()", Erased: "Ljava/lang/Throwable;"}
}

// parsers say how a test writes a value of the JDK whose toString gives all of it. A person compares the values, not their texts.
var parsers = map[string]string{
	"java/math/BigDecimal": "new", "java/math/BigInteger": "new", "java/util/UUID": "fromString", "java/net/URI": "create",
	"java/time/Duration": "parse", "java/time/Instant": "parse", "java/time/LocalDate": "parse", "java/time/LocalDateTime": "parse",
	"java/time/LocalTime": "parse", "java/time/OffsetDateTime": "parse", "java/time/Period": "parse", "java/time/ZonedDateTime": "parse",
	"java/util/Currency": "getInstance",
}

// parsed returns an expression for the object whose toString a link reads, or "" if there is none.
func (o oracle) parsed(link testcase.Access, text testcase.Value) string {
	parser := parsers[link.Member.Class]
	switch {
	case parser == "" || !o.opts.Idiomatic || link.Member.Name != "toString" || text.Kind != testcase.String:
		return ""
	case parser == "new":
		return "new " + o.Types.Class(link.Member.Class) + "(" + o.Values.Exact(text).Text + ")"
	}
	return o.Types.Class(link.Member.Class) + "." + parser + "(" + o.Values.Exact(text).Text + ")"
}
