package input

import (
	"context"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Bounds on a survey.
const (
	maxReadings = 80
	maxLinks    = 3
	// maxParts is how many observers are tried on an object, by the length of the path to it.
	maxRootParts, maxInnerParts = 24, 5
	maxElementsRead             = 3
	// SurveySteps is what reading the state may add to a run.
	SurveySteps = 150_000
	maxRetries  = 12
	// maxDigested bounds the objects of a run that are compared.
	maxDigested = 2000
)

// A conduct is what an executor has seen of an observer.
type conduct struct {
	watched int
	// banned marks one that changes its object, or that the interpreter could not finish.
	banned bool
}

// A survey reads all that a test could see after its call.
type survey struct {
	*Executor
	readings []Reading
	role     Role
	// current is the observer that is running, and spoiled says that one has changed what later ones see.
	current *observer
	spoiled bool
}

// Survey runs an input that calls its target and finishes, and reads all of the resulting state that does not vary.
// The readings of each object are in the order of their ranks.
func (e *Executor) Survey(ctx context.Context, in *Input, limits vm.Limits) []Reading {
	limits.Steps += SurveySteps
	for range maxRetries {
		var s survey
		r := e.run(ctx, in, limits, func(call func()) {
			s = survey{Executor: e}
			s.around(in, call)
		})
		switch {
		case r.Status == vm.Interrupted || r.Status != vm.Finished && s.current == nil:
			return s.readings
		case r.Status != vm.Finished:
			e.conduct[s.current] = conduct{banned: true}
		case !s.spoiled:
			return s.readings
		}
	}
	return nil
}

// Digest hashes all that the last run left for a test to see, apart from static fields. It must have finished.
func (e *Executor) Digest() uint64 {
	r, roots := &e.result, []vm.Value{}
	for _, p := range e.made {
		if p.typ != nil {
			roots = append(roots, p.Value)
		}
	}
	for i, arg := range r.args {
		if r.Input.root.action.params[i].kind != primitive {
			roots = append(roots, arg)
		}
	}
	word := r.value.Bits
	switch {
	case r.Thrown != nil:
		roots, word = append(roots, r.exception), 1
	case len(e.resultType()) > 1:
		roots, word = append(roots, r.value), 0
	}
	roots, calls := e.digestCalls(roots)
	return e.Machine.Digest(maxDigested, roots...) + word + calls
}

func (s *survey) around(in *Input, call func()) {
	m, r, action := s.Machine, &s.result, in.root.action
	before := make([]uint64, len(s.made))
	for i, p := range s.made {
		if p.typ != nil {
			before[i] = m.Digest(maxDigested, p.Value)
		}
	}
	call()
	last, origin := len(s.made)-1, m.Origin()

	var seen []uint64
	switch result := s.made[last].Value; {
	case r.Thrown != nil:
		// The JDK words its own messages differently from version to version.
		if origin.Method != nil && classfile.Opcode(origin.Method.Code.Bytes[origin.PC]) == classfile.OpAthrow {
			s.observe(Reading{check: testcase.Check{Root: last}}, result, jdkObserver("java/lang/Throwable", "getMessage()Ljava/lang/String;", rankText), nil)
		}
	case len(s.resultType()) > 1 && result.Bits != 0:
		same := slices.IndexFunc(s.made[:last], func(p product) bool { return p.typ != nil && p.Bits == result.Bits })
		if same >= 0 && !m.Object(result.Bits).IsPermanent() {
			s.add(Reading{check: testcase.Check{Kind: testcase.OfIdentity, Root: last, Same: same}}, m.Observe("Z", 1))
		} else if s.isOpaque(m.Observe(s.resultType(), result.Bits)) {
			s.object(Reading{check: testcase.Check{Root: last}}, result, s.resultType())
			seen = append(seen, result.Bits)
		}
	}
	for i, p := range slices.Backward(s.made[:last]) {
		if p.action.kind == testcase.Mock {
			s.mock(i, p)
			continue
		}
		if p.typ == nil || p.action.overrides || p.Bits == 0 || slices.Contains(seen, p.Bits) || !s.isOpaque(m.Observe(objectDesc, p.Bits)) {
			continue
		}
		seen, s.role = append(seen, p.Bits), OfCollaborator
		if action.receiver && r.args[0].Bits == p.Bits {
			s.role = OfReceiver
		} else if before[i] == m.Digest(maxDigested, p.Value) {
			continue
		}
		s.object(Reading{check: testcase.Check{Root: i}}, p.Value, p.typ.desc)
	}
	if m.HasChangedStatics() {
		s.role = OfClass
		for _, o := range s.space.observersOf(action.member.Class, "") {
			s.observe(Reading{check: testcase.Check{Root: testcase.NoStep}}, vm.Value{}, o, nil)
		}
	}
}

// isOpaque reports whether an assertion on the value itself would leave something unsaid.
func (s *survey) isOpaque(v testcase.Value) bool {
	return v.Kind == testcase.Object || slices.ContainsFunc(v.Elems, s.isOpaque)
}

func (s *survey) add(r Reading, v testcase.Value) {
	if r.Value, r.Role = v, s.role; len(s.readings) < maxReadings {
		s.readings = append(s.readings, r)
	}
}

// object reads the parts of the object that a reading has led to.
func (s *survey) object(at Reading, v vm.Value, declared string) {
	m, depth := s.Machine, len(at.check.Path)
	o := m.Object(v.Bits)
	if o.Class.Elem != nil {
		s.array(at, v, declared)
		return
	}
	class, isStub := o.Class, o.Class.File == nil
	if isStub {
		class = class.Super
	} else if s.collection(at, v) && (depth > 0 || m.InJDK(class)) {
		return
	}
	room := maxRootParts
	if depth > 1 || depth == 1 && s.role != OfArgument {
		room = maxInnerParts
	}
	for _, part := range s.space.observersOf(strings.TrimSuffix(declared[1:], ";"), class.Name) {
		args, ok := s.argumentsFor(part, depth)
		if !ok || isStub && part.Kind == testcase.ByCall && m.Method(m.Class(part.Member.Class), part.Member.Name, part.Member.Desc).Flags.Has(classfile.Abstract) {
			continue
		}
		if room--; room < 0 {
			break
		}
		count := len(s.readings)
		s.observe(at, v, part, args)
		if strings.HasPrefix(part.Member.Name, "has") && m.InJDK(m.Class(part.Member.Class)) && count < len(s.readings) && s.readings[count].Value.Bits == 0 {
			break // An iterator at its end has no next element to ask for.
		}
	}
}

// argumentsFor lets an observer of the receiver ask about the call's own first arguments, as get(key) does after put(key, value).
func (s *survey) argumentsFor(o *observer, depth int) (args []testcase.Value, ok bool) {
	if len(o.params) == 0 {
		return nil, true
	}
	action := s.result.Input.root.action
	params := s.method(action).Params
	if depth > 0 || s.role != OfReceiver || o.Member.Name == action.member.Name ||
		len(params) < len(o.params) || !slices.Equal(params[:len(o.params)], o.params) {
		return nil, false
	}
	for i, param := range o.params {
		arg := s.Machine.Observe(param, s.result.args[i+1].Bits)
		if arg.Kind == testcase.Null || arg.Kind == testcase.Array || arg.Kind == testcase.Object {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}

// observe follows one more link.
func (s *survey) observe(at Reading, v vm.Value, o *observer, args []testcase.Value) {
	seen := s.conduct[o]
	if seen.banned || len(at.check.Path) == maxLinks || len(s.readings) == maxReadings {
		return
	}
	m, access := s.Machine, o.Access
	access.Args = args
	var part vm.Value
	var ok bool
	s.current = o
	varies := m.Confine(func() { part, ok = s.access(v, access) })
	// The first call may fill a cache, but a second must change nothing.
	const timesWatched = 6
	if !o.trusted && ok && seen.watched < timesWatched {
		digest := m.Digest(maxDigested, v)
		m.Confine(func() {
			again, _ := s.access(v, access)
			seen.banned = len(access.Type()) == 1 && again != part
		})
		seen.watched, seen.banned = seen.watched+1, seen.banned || digest != m.Digest(maxDigested, v)
		s.conduct[o], s.spoiled = seen, s.spoiled || seen.banned
	}
	if s.current = nil; !ok || varies {
		return
	}
	at.check.Path, at.Rank = append(slices.Clip(at.check.Path), access), at.Rank+o.rank
	value := m.Observe(access.Type(), part.Bits)
	if !s.isOpaque(value) {
		s.add(at, value)
		return
	}
	// An object of the set-up is read under its own name.
	if s.role == OfCollaborator && slices.ContainsFunc(s.made, func(p product) bool { return p.typ != nil && p.Bits == part.Bits }) {
		return
	}
	count := len(s.readings)
	if o.deep {
		s.object(at, part, access.Type())
	}
	if value.Kind == testcase.Object && len(s.readings) == count {
		at.Rank += rankOther
		s.add(at, value)
	}
}

func (s *survey) array(at Reading, v vm.Value, declared string) {
	if declared[0] != '[' {
		declared = "[" + objectDesc
		if element := s.Machine.Object(v.Bits).Class.Elem; element.Primitive != 0 {
			declared = "[" + element.Name
		}
	}
	link := func(kind testcase.AccessKind, desc string) *observer {
		access := testcase.Access{Kind: kind, Member: testcase.Member{Class: declared, Name: "length", Desc: desc}}
		return &observer{Access: access, rank: rankField, deep: true, trusted: true}
	}
	s.observe(at, v, link(testcase.ByLength, "I"), nil)
	s.elements(at, v, link(testcase.ByIndex, declared[1:]), len(s.Machine.Object(v.Bits).Data))
}

// elements reads the first elements of an array or a list, and its last.
func (s *survey) elements(at Reading, v vm.Value, element *observer, length int) {
	for i := range min(length, maxElementsRead) {
		if at.Rank += i; i == maxElementsRead-1 {
			i = length - 1
		}
		s.observe(at, v, element, []testcase.Value{testcase.Int(int32(i))})
	}
}

// collection reads a list, a set or a map, and reports whether the object is one.
func (s *survey) collection(at Reading, v vm.Value) bool {
	m := s.Machine
	class := m.Object(v.Bits).Class
	kinds := []string{"java/util/List", "java/util/Set", "java/util/Map"}
	i := slices.IndexFunc(kinds, class.Is)
	if i < 0 {
		return false
	}
	// The interpreter may be unable to go through this class's elements, and must then not try again.
	whole := s.space.contentsOf(class.Name)
	if !s.conduct[whole].banned {
		var contents testcase.Value
		s.current = whole
		varies := m.Confine(func() { contents = m.Contents(v.Bits) })
		if s.current = nil; !contents.IsZero() && (!varies || contents.Kind != testcase.List) && s.space.canWrite(contents) {
			at.check.Kind = testcase.OfContents
			s.add(at, contents)
			return true
		}
	}
	count := len(s.readings)
	s.observe(at, v, jdkObserver(kinds[i], "size()I", rankField), nil)
	if get := jdkObserver(kinds[i], "get(I)Ljava/lang/Object;", rankField); i == 0 && len(s.readings) > count {
		s.elements(at, v, get, int(s.readings[count].Value.Bits))
	}
	if i == 2 && !s.conduct[whole].banned {
		var keys testcase.Value
		s.current = whole
		m.Confine(func() {
			set, _ := s.access(v, jdkObserver(kinds[i], "keySet()Ljava/util/Set;", 0).Access)
			keys = m.Contents(set.Bits)
		})
		s.current = nil
		for _, key := range keys.Elems[:min(len(keys.Elems), maxElementsRead)] {
			if key.Kind != testcase.Null && key.Kind < testcase.List {
				s.observe(at, v, jdkObserver(kinds[i], "get(Ljava/lang/Object;)Ljava/lang/Object;", rankField), []testcase.Value{key})
			}
		}
	}
	return true
}

// contentsOf returns the observer that stands for going through the elements of a class.
func (s *Space) contentsOf(class string) *observer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := [2]string{"", class}
	if s.observers[key] == nil {
		s.observers[key] = []*observer{{}}
	}
	return s.observers[key][0]
}

// canWrite reports whether one expression can make the contents. Only Map.of can for several entries, and it refuses null.
func (s *Space) canWrite(contents testcase.Value) bool {
	hasNull := slices.ContainsFunc(contents.Elems, func(v testcase.Value) bool { return v.Kind == testcase.Null })
	if contents.Kind == testcase.Map && len(contents.Elems) > 2 && (hasNull || s.catalog.subject[0].Release() < 9) {
		return false
	}
	return !slices.ContainsFunc(contents.Elems, func(v testcase.Value) bool { return !s.canWrite(v) })
}
