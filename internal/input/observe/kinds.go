package observe

import (
	"slices"
	"strings"

	"clew/internal/input/execute"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// This file has what a survey for a realistic Space reads beyond an object's observers.

const throwableClass = "java/lang/Throwable"

// special reads an object of a kind that a test looks into in a way of its own, and reports whether that is all there is to it.
func (s *survey) special(at Reading, v vm.Value, declared string) (done bool) {
	m := s.Machine
	class := m.Object(v.Bits).Class
	switch isReal := class.File != nil; {
	case class.Is(pathClass):
		if name := jdkObserver(pathClass, "getFileName()Ljava/nio/file/Path;", 0); len(at.check.Path) == 0 || at.check.Path[len(at.check.Path)-1].Member != name.Member {
			s.follow(at, v, name, nil)
		} else {
			s.follow(at, v, jdkObserver(pathClass, "toString()"+testcase.StringType, rankField), nil)
		}
	case !isReal:
		return false
	case class.Is("java/io/File"):
		s.follow(at, v, jdkObserver("java/io/File", "getName()"+testcase.StringType, rankField), nil)
	case class.Is(futureClass) && m.InJDK(class):
		s.future(at, v)
	case class.Is("java/util/stream/Stream"):
		s.copyOf(at, v, "java/util/stream/Stream")
	case class.Is("java/util/Collection") && m.InJDK(class) && !class.Is(listClass) && !class.Is(setClass):
		s.copyOf(at, v, "java/util/Collection")
	case class.Is("java/io/ByteArrayOutputStream") && s.holdsText(v):
		s.follow(at, v, jdkObserver("java/io/ByteArrayOutputStream", "toString()"+testcase.StringType, rankField), nil)
	default:
		s.runtimeClass(at, v, declared)
		if class.Is(throwableClass) {
			s.follow(at, v, jdkObserver(throwableClass, "getMessage()"+testcase.StringType, rankField), nil)
			s.follow(at, v, jdkObserver(throwableClass, "getCause()Ljava/lang/Throwable;", rankDerived), nil)
		}
		return false
	}
	return true
}

// copyOf reads the elements of a stream, or of a collection that has no index, through a list of them.
func (s *survey) copyOf(at Reading, v vm.Value, class string) {
	key := "elements of " + s.Machine.Object(v.Bits).Class.Name
	if s.iterators[key] == nil {
		s.iterators[key] = inspection(class, testcase.Elements, javatype.Descriptor(listClass), 0)
	}
	s.follow(at, v, s.iterators[key], nil)
}

// holdsText reports whether a ByteArrayOutputStream has only text, which reads the same in any usual charset.
func (s *survey) holdsText(v vm.Value) bool {
	bytes, ok := s.access(v, jdkObserver("java/io/ByteArrayOutputStream", "toByteArray()[B", 0).Access)
	return ok && !slices.ContainsFunc(s.Machine.Object(bytes.Bits).Data, func(b uint64) bool { return b > '~' || b < ' ' && b != '\n' && b != '\t' })
}

// runtimeClass reads the class of an exception or of one of the user's objects, if its declared type leaves that open.
func (s *survey) runtimeClass(at Reading, v vm.Value, declared string) {
	class := s.Machine.Object(v.Bits).Class
	if class.Descriptor() == declared || s.Machine.InJDK(class) && !class.Is(throwableClass) || len(at.check.Path) == 0 && s.role != OfResult {
		return
	}
	s.Space.Scope.Lock()
	canName := s.Space.Scope.CanName(class.Name)
	s.Space.Scope.Unlock()
	rank := rankField
	if declared == javatype.ObjectDesc && len(at.check.Path) > 0 {
		rank = rankOther // A type argument has probably said it.
	}
	if canName {
		s.follow(at, v, inspection(javatype.Object, testcase.RuntimeClass, testcase.StringType, rank), nil)
	}
}

// sameAsProduct reads that a part is an object which the test made, and reports whether it is. That says all about it.
func (s *survey) sameAsProduct(at Reading, part vm.Value) bool {
	m := s.Machine
	same := slices.IndexFunc(s.Result().Products, func(p execute.Product) bool { return p.Type != nil && p.Bits == part.Bits })
	if class := m.Object(part.Bits).Class; same < 0 || same == at.check.Root || class.Elem != nil || slices.ContainsFunc(collections, class.Is) {
		return s.identify(at, part)
	}
	at.check.Kind, at.check.Same = testcase.OfIdentity, same
	s.add(at, m.Observe("Z", 1))
	return true
}

// ownMessage reads the message of the exception that the call threw, if the user's code worded it. It ranks best if the
// subject did. The JDK and libraries word theirs differently from version to version.
func (s *survey) ownMessage(at Reading, thrown vm.Value) {
	m, origin := s.Machine, s.Machine.Origin()
	textOf := func(exception vm.Value) (text string) {
		m.Confine(func() {
			if v, ok := s.access(exception, jdkObserver(throwableClass, "getMessage()"+testcase.StringType, 0).Access); ok {
				text = m.Observe(testcase.StringType, v.Bits).Name()
			}
		})
		return text
	}
	message := textOf(thrown)
	if message == "" || s.Result().Supplied {
		return
	}
	if cause, ok := s.access(thrown, jdkObserver(throwableClass, "getCause()Ljava/lang/Throwable;", 0).Access); ok && cause.Bits != 0 && !s.Result().Made(cause) {
		if quoted := textOf(cause); m.InJDK(m.Object(cause.Bits).Class) && quoted != "" && strings.Contains(message, quoted) {
			return
		}
	}
	// A method such as requireNonNull or orElseThrow throws for the subject, in the subject's words.
	const shortestPhrase = 6
	isOwn := origin.Method != nil && classfile.Opcode(origin.Method.Code.Bytes[origin.PC]) == classfile.OpAthrow ||
		slices.ContainsFunc(s.phrases, func(phrase string) bool {
			return message == phrase || len(phrase) >= shortestPhrase && strings.HasPrefix(message, phrase)
		})
	if isOwn {
		s.follow(at, thrown, jdkObserver(throwableClass, "getMessage()"+testcase.StringType, rankField), nil)
	}
}

// phrasesOf returns how each string constant of some classes starts, up to the first place for a value.
func phrasesOf(classes []*classfile.Class) (phrases []string) {
	for _, class := range classes {
		for i := 1; i < class.Pool.Len(); i++ {
			if c, err := class.Pool.Constant(i); err == nil && len(c.Text) > 0 {
				text := testcase.Value{Text: c.Text}.Name()
				phrases = append(phrases, text[:strings.IndexAny(text+"%", "%{\x01\x02")])
			}
		}
	}
	return phrases
}
