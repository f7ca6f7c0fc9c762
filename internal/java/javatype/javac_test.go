package javatype

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random program")
	programs  = flag.Int("programs", 4, "how many random programs to compare with javac")
)

// A question is one line of Java, and what the package expects javac to say about it.
type question struct {
	line string
	// want is "ok", "unchecked", "error" or "ambiguous".
	want string
	// context is the declarations that a reader needs to judge a disagreement.
	context string
}

// TestAgreesWithJavac compiles random libraries, and then one file of questions for each package that uses them.
func TestAgreesWithJavac(t *testing.T) {
	jdk, sources := javatest.Default(t), map[string]string{}
	var libraries []*library
	for i := range uint64(*programs) {
		l := newLibrary(*firstSeed + i)
		l.declare(sources)
		libraries = append(libraries, l)
	}
	classes := t.TempDir()
	if said, out := javac(t, jdk, sources, "-d", classes, "-Xlint:none"); len(said) > 0 {
		t.Fatalf("the libraries do not compile:\n%s", out)
	}
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, classes)
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()

	h, asked := NewHierarchy(path), map[string][]question{}
	for _, l := range libraries {
		inside, outside := h.Scope(path, l.pkg+"/Calls", l.pkg), h.Scope(path, l.pkg+"/Calls", l.pkg+"/other")
		asked[l.pkg] = slices.Concat(l.assignments(inside), l.calls(inside), l.typeArguments(inside), l.uses(inside))
		asked[l.pkg+".other"] = l.uses(outside)
	}
	clear(sources)
	for pkg, questions := range asked {
		text := "package " + pkg + "; class Questions {\n"
		for i, q := range questions {
			text += "void q" + strconv.Itoa(i) + q.line + "\n"
		}
		sources[pkg+".java"] = text + "}\n"
	}
	said, _ := javac(t, jdk, sources, "-d", t.TempDir(), "-cp", classes, "-Xlint:unchecked")
	counts := map[string]int{}
	for pkg, questions := range asked {
		for i, q := range questions {
			code := said[pkg+".java:"+strconv.Itoa(i+2)]
			got := verdict(code, q)
			counts[got]++
			if got != q.want {
				t.Errorf("in %s javac says %s (%s), not %s:\n  %s\n%s", pkg, got, code, q.want, q.line, q.context)
			}
		}
	}
	t.Log(counts)
	if len(counts) < 4 {
		t.Errorf("the questions do not draw every verdict: %v", counts)
	}
}

func verdict(code string, q question) string {
	switch {
	case code == "err.ref.ambiguous":
		return "ambiguous"
	case code == "err.prob.found.req" && strings.Contains(q.line, "chosen"):
		return "another overload"
	case strings.HasPrefix(code, "err"):
		return "error"
	case code == "warn.prob.found.req" && !strings.Contains(q.line, ".m"):
		return "unchecked"
	}
	return "ok"
}

var diagnostic = regexp.MustCompile(`(?m)^(\S+\.java:\d+):\d+: compiler\.((?:err|warn)[\w.]+)`)

// javac returns the code of the gravest diagnostic on each line, by file:line.
func javac(t *testing.T, jdk javatest.JDK, sources map[string]string, args ...string) (said map[string]string, output string) {
	dir := t.TempDir()
	for name, text := range sources {
		args = append(args, filepath.Join(dir, name))
		if err := os.MkdirAll(filepath.Dir(args[len(args)-1]), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(args[len(args)-1], []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	flags := "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none -XDrawDiagnostics -Xdiags:verbose -Xmaxerrs 1000000 -Xmaxwarns 1000000"
	out, err := exec.Command(jdk.Tool("javac"), append(strings.Fields(flags), args...)...).CombinedOutput()
	said = map[string]string{}
	for _, match := range diagnostic.FindAllStringSubmatch(string(out), -1) {
		if !strings.HasPrefix(said[match[1]], "err") {
			said[match[1]] = match[2]
		}
	}
	if err != nil && (len(said) == 0 || strings.Contains(string(out), "at jdk.compiler")) {
		t.Fatalf("%v\n%.3000s", err, out[max(0, len(out)-3000):])
	}
	return said, string(out)
}

// assignments asks whether a value of one type can be assigned to another.
func (l *library) assignments(s *Scope) (questions []question) {
	for range 200 {
		from := l.anyType(nil)
		to := l.near(s, from)
		if strings.Contains(source(to), "? extends Object") {
			continue // Versions of javac differ in whether they warn of a conversion to this.
		}
		q := question{line: fmt.Sprintf("(%s from) { %s to = from; }", source(from), source(to)), want: "error", context: l.explain(from, to)}
		if s.accepts(nil, []Type{to}, []Type{from}, true) {
			q.want = "ok"
			if from.Kind != Primitive && to.Kind != Primitive && !s.Fits(from, to) {
				q.want = "unchecked"
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// typeArguments asks whether a class may have certain arguments.
func (l *library) typeArguments(s *Scope) (questions []question) {
	for range 40 {
		t := ClassType(pick(l, "java/lang/Enum", l.pkg+"/Sorted", pick(l, l.classes...).name))
		for range s.TypeParams(t.Name) {
			t.Args = append(t.Args, pick(l, l.reference(nil, 0), ClassType("java/time/DayOfWeek"), ClassType("java/time/LocalDate")))
		}
		q := question{line: "(" + source(t) + " x) {}", want: "error", context: l.explain(t)}
		if s.CanWrite(t) {
			q.want = "ok"
		}
		questions = append(questions, q)
	}
	return questions
}

// calls asks which overload a call means. Each overload returns a class of its own, so a call that javac resolves
// otherwise cannot be assigned.
func (l *library) calls(s *Scope) (questions []question) {
	for name := range methodNames {
		for range 8 {
			on := ClassType(l.pkg+"/Calls", l.argument(nil, 1))
			if l.IntN(10) == 0 {
				on.Args = nil
			}
			overloads := s.Overloads(s.Capture(on), "m"+strconv.Itoa(name), false)
			args := l.argumentsFor(s, pick(l, s.Overloads(s.WithErasedArgs(on.Name), "m"+strconv.Itoa(name), false)...))
			params, names := []string{source(on) + " on"}, make([]string, len(args))
			for i, arg := range args {
				names[i] = "null"
				if arg.Kind != Null {
					names[i] = "a" + strconv.Itoa(i)
					params = append(params, source(arg)+" "+names[i])
				}
			}
			chosen, prefix := s.Resolve(overloads, args), ""
			q := question{want: []string{"error", "ok", "ambiguous"}[min(len(chosen), 2)], context: l.overloads[name] + l.explain(args...)}
			if len(chosen) == 1 {
				prefix = source(Parse(chosen[0].Returns)) + " chosen = "
			}
			q.line = fmt.Sprintf("(%s) { %son.m%d(%s); }", strings.Join(params, ", "), prefix, name, strings.Join(names, ", "))
			questions = append(questions, q)
			// Whatever Infer accepts, javac must too.
			if len(overloads[0].Erased) == len(args) && !slices.ContainsFunc(overloads[0].Erased, IsPrimitive) {
				if b, ok := s.Infer(overloads[0], args, Type{}); ok && len(chosen) == 0 {
					questions[len(questions)-1].want = fmt.Sprint("ok with ", b)
				}
			}
		}
	}
	return questions
}

// uses asks which classes and members the code of a package can name.
func (l *library) uses(s *Scope) (questions []question) {
	ask := func(line string, ok bool) {
		q := question{line: line, want: "error", context: l.access}
		if ok {
			q.want = "ok"
		}
		questions = append(questions, q)
	}
	for _, class := range l.nested {
		name := source(ClassType(class))
		ask("("+name+" x) {}", s.CanName(class))
		if !s.CanName(class) {
			continue
		}
		for i := range 3 {
			_, usable := s.Field(ClassType(class), "f"+strconv.Itoa(i))
			ask(fmt.Sprintf("(%s x) { int n = x.f%d; }", name, i), usable)
			ask(fmt.Sprintf("(%s x) { x.g%d(); }", name, i), len(s.Overloads(ClassType(class), "g"+strconv.Itoa(i), false)) > 0)
		}
	}
	return questions
}

// source spells a type.
func source(t Type) string {
	var args []string
	for _, arg := range t.Args {
		args = append(args, source(arg))
	}
	name := strings.NewReplacer("/", ".", "$", ".", "java/lang/", "").Replace(t.Name)
	switch {
	case t.Kind == Primitive:
		return strings.Fields("boolean byte char short int long float double")[strings.Index(primitives, t.Name)]
	case t.Kind == Array:
		return args[0] + "[]"
	case t.IsWildcard():
		return map[Kind]string{Unbounded: "?", Extends: "? extends ", Super: "? super "}[t.Kind] + strings.Join(args, "")
	case len(args) > 0:
		return name + "<" + strings.Join(args, ", ") + ">"
	}
	return name
}
