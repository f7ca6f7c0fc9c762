package observe

import (
	"slices"

	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

const listClass, setClass, mapClass = "java/util/List", "java/util/Set", "java/util/Map"

// collections are the interfaces whose contents a check can compare as a whole.
var collections = []string{listClass, setClass, mapClass}

// array reads an array's length and some of its elements.
func (s *survey) array(at Reading, v vm.Value, declared string) {
	if !javatype.IsArray(declared) {
		declared = "[" + javatype.ObjectDesc
		if element := s.Machine.Object(v.Bits).Class.Elem; element.Primitive != 0 {
			declared = "[" + element.Name
		}
	}
	link := func(kind testcase.AccessKind, desc string) *observer {
		access := testcase.Access{Kind: kind, Member: testcase.Member{Class: declared, Name: "length", Desc: desc}}
		return &observer{Access: access, rank: rankField, deep: true, trusted: true}
	}
	s.follow(at, v, link(testcase.ByLength, "I"), nil)
	s.elements(at, v, link(testcase.ByIndex, declared[1:]), len(s.Machine.Object(v.Bits).Data))
}

// elements reads the first elements of an array or a list, and its last.
func (s *survey) elements(at Reading, v vm.Value, element *observer, length int) {
	for i := range min(length, maxElementsRead) {
		at.Rank += i
		if i == maxElementsRead-1 {
			i = length - 1
		}
		s.follow(at, v, element, []testcase.Value{testcase.Int(int32(i))})
	}
}

// collection reads the contents of an object that implements one of the collections. If a test could not write them
// as one expression, it reads the size and some elements.
func (s *survey) collection(at Reading, v vm.Value, kind string) {
	contents, varies := s.iterate(v, func() vm.Value { return v })
	if !contents.IsZero() && (!varies || contents.Kind != testcase.List) && s.canWrite(contents) {
		at.check.Kind = testcase.OfContents
		s.add(at, contents)
		return
	}
	// The order of a HashSet's elements is no part of what the code promises.
	if class := s.Machine.Object(v.Bits).Class; kind == setClass && s.Space.Realistic {
		size, ok := s.access(v, jdkObserver(kind, "size()I", 0).Access)
		if ok && (size.Bits == 1 || class.Is("java/util/LinkedHashSet") || class.Is("java/util/SortedSet")) {
			s.copyOf(at, v, "java/util/Collection")
			return
		}
	}
	count := len(s.readings)
	s.follow(at, v, jdkObserver(kind, "size()I", rankField), nil)
	if kind == listClass && len(s.readings) > count {
		s.elements(at, v, jdkObserver(kind, "get(I)Ljava/lang/Object;", rankField), int(s.readings[count].Value.Bits))
	}
	if kind != mapClass {
		return
	}
	keys, _ := s.iterate(v, func() vm.Value {
		set, _ := s.access(v, jdkObserver(kind, "keySet()Ljava/util/Set;", 0).Access)
		return set
	})
	for _, key := range keys.Elems[:min(len(keys.Elems), maxElementsRead)] {
		if key.Kind != testcase.Null && key.Kind < testcase.List {
			s.follow(at, v, jdkObserver(kind, "get(Ljava/lang/Object;)Ljava/lang/Object;", rankField), []testcase.Value{key})
		}
	}
}

// iterate returns the contents of a view of a collection. It returns the zero Value, without trying, if the interpreter
// has once been unable to go through a collection of that class.
func (s *survey) iterate(collection vm.Value, view func() vm.Value) (contents testcase.Value, varies bool) {
	m := s.Machine
	class := m.Object(collection.Bits).Class.Name
	if s.iterators[class] == nil {
		s.iterators[class] = &observer{}
	}
	if !s.iterators[class].banned {
		s.current = s.iterators[class]
		varies = m.Confine(func() { contents = m.Contents(view().Bits) })
		s.current = nil
	}
	return contents, varies
}

// canWrite reports whether one expression can make the contents. For several entries only Java 9's Map.of can, and it refuses null.
func (s *survey) canWrite(contents testcase.Value) bool {
	hasNull := slices.ContainsFunc(contents.Elems, func(v testcase.Value) bool { return v.Kind == testcase.Null })
	if contents.Kind == testcase.Map && len(contents.Elems) > 2 && (hasNull || s.Space.Scope.Subject[0].Release() < 9) {
		return false
	}
	return !slices.ContainsFunc(contents.Elems, func(v testcase.Value) bool { return !s.canWrite(v) })
}
