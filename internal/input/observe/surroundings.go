package observe

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

const (
	futureClass, pathClass = "java/util/concurrent/Future", "java/nio/file/Path"
	// maxFilesRead bounds the files of one test that are read.
	maxFilesRead = 8
)

// inspection returns the observer for what no method of an object shows. The class is that of the object, or "" if there is none.
func inspection(class, name, result string, rank int) *observer {
	member := testcase.Member{Class: class, Name: name, Desc: "()" + result, Static: class == ""}
	return &observer{Access: testcase.Access{Kind: testcase.ByInspection, Member: member}, rank: rank, deep: true, trusted: true}
}

// inspect is access for an inspection.
func (r reader) inspect(v vm.Value, a testcase.Access) (vm.Value, bool) {
	m, around := r.Machine, jdk.SurroundingsOf(r.Machine)
	text, ok := "", true
	switch a.Member.Name {
	case testcase.Output:
		if around != nil {
			text, ok = around.Out.Text()
		}
	case testcase.ErrorOutput:
		if around != nil {
			text, ok = around.Err.Text()
		}
	case testcase.FileExists:
		exists, _, _ := around.File(m, a.Args[0].Name())
		return vm.Bool(exists), true
	case testcase.FileText:
		_, text, ok = around.File(m, a.Args[0].Name())
	case testcase.RuntimeClass:
		text = m.Object(v.Bits).Class.Name
	case testcase.Elements:
		return r.elementsOf(v, a.Member.Class)
	case testcase.Failure:
		return r.failureOf(v)
	}
	return vm.Value{Bits: m.NewString(vm.TextOf(text))}, ok
}

// elementsOf copies a stream or a collection into a list, once in a run, since a stream can be read only once.
func (r reader) elementsOf(v vm.Value, class string) (vm.Value, bool) {
	note := vm.Note{Ref: v.Bits, Topic: "elements"}
	if list, ok := r.Machine.Notes()[note].(vm.Value); ok {
		return list, true
	}
	array, ok := r.call(v, jdkObserver(class, "toArray()["+javatype.ObjectDesc, 0).Access)
	if !ok {
		return array, false
	}
	list := r.Machine.CallNamed("java/util/Arrays", "asList", "(["+javatype.ObjectDesc+")Ljava/util/List;", array)
	r.Machine.Notes()[note] = list
	return list, true
}

func (r reader) failureOf(future vm.Value) (vm.Value, bool) {
	m := r.Machine
	m.CallNamed(futureClass, "get", "()"+javatype.ObjectDesc, future)
	thrown := m.Catch()
	if thrown.Bits == 0 || !m.Object(thrown.Bits).Class.Is("java/util/concurrent/ExecutionException") {
		return thrown, false
	}
	return r.call(thrown, jdkObserver(throwableClass, "getCause()Ljava/lang/Throwable;", 0).Access)
}

// future reads how a future ends. A test waits for that, with a limit.
func (s *survey) future(at Reading, v vm.Value) {
	isDone := jdkObserver(futureClass, "isDone()Z", rankField)
	if done, ok := s.access(v, isDone.Access); ok && done.Bits == 0 {
		if !s.ranInBackground() {
			s.follow(at, v, isDone, nil)
		}
		return
	}
	count := len(s.readings)
	s.follow(at, v, jdkObserver(futureClass, "get(JLjava/util/concurrent/TimeUnit;)"+javatype.ObjectDesc, 0), []testcase.Value{
		{Kind: testcase.Primitive, Type: "J", Bits: testcase.FutureSeconds},
		{Kind: testcase.Enum, Type: "Ljava/util/concurrent/TimeUnit;", Text: testcase.Text("SECONDS").Text},
	})
	if len(s.readings) == count {
		s.follow(at, v, inspection(futureClass, testcase.Failure, javatype.Descriptor(throwableClass), 0), nil)
	}
}

// ranInBackground reports whether a JVM would run some of the call in another thread. Only its result is then sure to be complete.
func (s *survey) ranInBackground() bool {
	around := jdk.SurroundingsOf(s.Machine)
	return around != nil && around.Background
}

// surroundings reads what the call has printed, and the files in the test's directory. It comes before any observer could add to those.
func (s *survey) surroundings() {
	if !s.Space.Realistic || s.ranInBackground() {
		return
	}
	role, at := s.role, Reading{check: testcase.Check{Root: testcase.NoStep}}
	s.role = OfSurroundings
	for _, stream := range [][2]string{{testcase.Output, "out"}, {testcase.ErrorOutput, "err"}} {
		count := len(s.readings)
		s.follow(at, vm.Value{}, inspection("", stream[0], testcase.StringType, rankField), nil)
		// That nothing is printed is worth knowing only of a subject that can print.
		if len(s.readings) > count && len(s.readings[count].Value.Text) == 0 && !s.uses["java/lang/System."+stream[1]] {
			s.readings = s.readings[:count]
		}
	}
	if around := jdk.SurroundingsOf(s.Machine); around != nil {
		names := around.Files(s.Machine)
		for _, step := range s.Result().Input.Test().Steps {
			if step.Provides(testcase.MissingFile) && !slices.Contains(names, step.Args[0].Name()) {
				names = append(names, step.Args[0].Name())
			}
		}
		for _, name := range names[:min(len(names), maxFilesRead)] {
			count, args := len(s.readings), []testcase.Value{testcase.Text(name)}
			s.follow(at, vm.Value{}, inspection("", testcase.FileText, testcase.StringType, rankField), args)
			if len(s.readings) == count || s.readings[count].Value.Kind != testcase.String {
				s.readings = s.readings[:count]
				s.follow(at, vm.Value{}, inspection("", testcase.FileExists, "Z", rankField), args)
			}
		}
	}
	s.role = role
}

// withCaptures inserts, before a test's last step, the steps that collect the output which its checks read.
func withCaptures(t testcase.Test) testcase.Test {
	for _, stream := range []string{testcase.Output, testcase.ErrorOutput} {
		if !slices.ContainsFunc(t.Checks, func(c testcase.Check) bool { return len(c.Path) > 0 && c.Path[0].Inspects(stream) }) {
			continue
		}
		const class = "java/io/ByteArrayOutputStream"
		last, member := len(t.Steps)-1, testcase.Member{Class: class, Name: stream, Desc: "()L" + class + ";", Static: true}
		t.Steps = slices.Insert(t.Steps, last, testcase.Step{Kind: testcase.Provide, Member: member})
		for i := range t.Checks {
			if t.Checks[i].Root == last {
				t.Checks[i].Root++
			}
		}
	}
	return t
}

// withPlainLineEnds extends a reading of a text whose line ends may be the system's, so that it reads the same on all.
func (s *survey) withPlainLineEnds(at Reading, text vm.Value, value testcase.Value) (Reading, testcase.Value, bool) {
	fromSystem := s.uses["line separator"]
	if n := len(at.check.Path); n > 0 {
		last := at.check.Path[n-1]
		fromSystem = last.Kind == testcase.ByCall && (fromSystem || last.Member.Name == "toString")
	}
	if !s.Space.Realistic || !fromSystem || value.Kind != testcase.String || !slices.Contains(value.Text, '\n') {
		return at, value, false
	}
	replace := jdkObserver("java/lang/String", "replace(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)"+testcase.StringType, 0).Access
	replace.Args = []testcase.Value{testcase.Text("\r\n"), testcase.Text("\n")}
	plain, _ := s.access(text, replace)
	at.check.Path = append(slices.Clip(at.check.Path), replace)
	return at, s.Machine.Observe(testcase.StringType, plain.Bits), true
}

// showsTempDir reports whether a value has the path of the test's directory in it, which is another in each run.
func showsTempDir(v testcase.Value) bool {
	return v.Kind == testcase.String && len(v.Text) >= len(vm.TempDir) && strings.Contains(v.Name(), vm.TempDir) || slices.ContainsFunc(v.Elems, showsTempDir)
}

// usesOf returns the members of the JDK's System that some classes name, as Class.member, and "line separator" if they may write that.
func usesOf(classes []*classfile.Class) map[string]bool {
	uses := map[string]bool{}
	for _, class := range classes {
		for i := 1; i < class.Pool.Len(); i++ {
			if member, err := class.Pool.Member(i); err == nil {
				uses[member.Class+"."+member.Name] = member.Class == "java/lang/System"
				if slices.Contains([]string{"lineSeparator", "newLine", "println"}, member.Name) {
					uses["line separator"] = true
				}
			} else if text, err := class.Pool.Constant(i); err == nil && strings.Contains(testcase.Value{Text: text.Text}.Name(), "%n") {
				uses["line separator"] = true
			}
		}
	}
	return uses
}
