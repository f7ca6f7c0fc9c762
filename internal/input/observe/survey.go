package observe

import (
	"context"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Bounds on a survey.
const (
	// SurveySteps is what reading the state may add to a run.
	SurveySteps = 150_000
	maxReadings = 80
	// These bound a chain of observers, and one in a realistic Space, where a future or a list may come before an object.
	maxLinks, maxRealisticLinks = 3, 4
	// These bound the observers that are tried on an object of the test, and on a part of one.
	maxRootParts, maxInnerParts = 24, 5
	maxElementsRead             = 3
	// maxRetries bounds the runs of one survey, each of which may end by banning one observer.
	maxRetries = 12
)

// A Surveyor finds the readings of inputs. From one input to the next it learns which observers to avoid.
// It shares the goroutine of its executor.
type Surveyor struct {
	reader
	// observers holds those of an object, by the class that the test knows it as and by its own class.
	observers map[[2]string][]*observer
	// iterators holds, by a collection's class, an observer that stands for going through its elements.
	iterators map[string]*observer
	// These are [usesOf], [phrasesOf] and [copiersOf] the subject, in a realistic Space.
	uses    map[string]bool
	phrases []string
	copiers map[*classfile.Method]bool
}

// NewSurveyor returns a surveyor that runs inputs with an executor.
func NewSurveyor(e *execute.Executor) *Surveyor {
	sv := &Surveyor{reader: reader{e}, observers: map[[2]string][]*observer{}, iterators: map[string]*observer{}}
	if e.Space.Realistic {
		sv.uses, sv.phrases = usesOf(e.Space.Scope.Subject), phrasesOf(e.Space.Scope.Subject)
		sv.copiers = copiersOf(e.Space.Scope.Subject)
	}
	return sv
}

// A survey is the state of one run of a Surveyor.
type survey struct {
	*Surveyor
	readings []Reading
	// role is that of the readings being added.
	role Role
	// current is the observer that is running, if any.
	current *observer
	// disturbed says that an observer has changed the state, so that later readings are wrong.
	disturbed bool
	// made is the range of the references that the call under test allocated.
	made [2]uint64
	// returned is the object that a method has returned, if its parts have been read.
	returned uint64
}

// Survey runs an input that calls its target and finishes, and reads all of the resulting state that does not vary.
// The readings of each object are in the order of their ranks.
func (sv *Surveyor) Survey(ctx context.Context, in *input.Input, limits vm.Limits) []Reading {
	limits.Steps += SurveySteps
	for range maxRetries {
		var s survey
		r := sv.RunAround(ctx, in, limits, func(call func()) {
			s = survey{Surveyor: sv}
			s.around(call)
		})
		switch {
		case r.Status == vm.Interrupted || r.Status != vm.Finished && s.current == nil:
			return s.readings
		case r.Status != vm.Finished:
			s.current.banned = true
		case !s.disturbed:
			return s.readings
		}
	}
	return nil
}

// around makes the call under test, and reads its result, its receiver, what else it changed, and its calls on mocks.
func (s *survey) around(call func()) {
	m, r := s.Machine, s.Result()
	before := make([]uint64, len(r.Products))
	for i, p := range r.Products {
		if p.Type != nil {
			before[i] = m.Digest(maxDigested, p.Value)
		}
	}
	s.made[0] = m.Blank(m.Class(vm.ObjectClass))
	call()
	s.made[1] = m.Blank(m.Class(vm.ObjectClass))
	s.surroundings()
	target, seen := r.Input.Root.Step, s.ending()
	if s.ranInBackground() {
		return
	}
	if len(seen) > 0 && !r.Input.Target.IsConstructor() {
		s.returned = seen[0]
	}
	if s.Space.Realistic {
		s.interactions()
	}
	var unchanged []int
	for i, p := range slices.Backward(r.Products[:len(before)]) {
		if !s.Space.Realistic {
			for _, method := range step.Verifiable(p.Step) {
				s.mockMethod(i, method)
			}
		}
		if p.Type == nil || p.Step.Fake || p.Bits == 0 || slices.Contains(seen, p.Bits) || !isOpaque(m.Observe(javatype.ObjectDesc, p.Bits)) {
			continue
		}
		seen, s.role = append(seen, p.Bits), OfCollaborator
		isReceiver := target.HasReceiver && r.Args[0].Bits == p.Bits
		if isReceiver {
			s.role = OfReceiver
		}
		if (!isReceiver || len(s.copiers) > 0) && before[i] == m.Digest(maxDigested, p.Value) {
			unchanged = append(unchanged, i)
			if !isReceiver {
				continue
			}
		}
		s.object(Reading{check: testcase.Check{Root: i}}, p.Value, p.Type.Desc)
	}
	s.copies(unchanged)
	if m.HasChangedStatics() {
		s.role = OfClass
		for _, o := range s.observersOf(target.Member.Class, "") {
			s.follow(Reading{check: testcase.Check{Root: testcase.NoStep}}, vm.Value{}, o, nil)
		}
	}
}

// ending reads what the target returned or threw. It lists the result if it has read that object's parts.
func (s *survey) ending() (seen []uint64) {
	m, r := s.Machine, s.Result()
	last, result, origin := len(r.Products)-1, r.Final(), m.Origin()
	at := Reading{check: testcase.Check{Root: last}}
	switch {
	case r.Thrown != nil && s.Space.Realistic:
		s.ownMessage(at, result)
	case r.Thrown != nil:
		// Only a message of the subject's own counts. The JDK words its messages differently from version to version.
		if origin.Method != nil && classfile.Opcode(origin.Method.Code.Bytes[origin.PC]) == classfile.OpAthrow {
			s.follow(at, result, jdkObserver("java/lang/Throwable", "getMessage()Ljava/lang/String;", rankText), nil)
		}
	case r.Response != nil:
		s.response(at, result)
	case !javatype.IsPrimitive(s.ResultType()) && result.Bits != 0:
		same := slices.IndexFunc(r.Products, func(p execute.Product) bool { return p.Type != nil && p.Bits == result.Bits })
		// A constant of the user's is best named, too. The JDK may or may not share its values.
		isOwn := s.Space.Realistic && m.Observe(s.ResultType(), result.Bits).Kind == testcase.Object && !m.InJDK(m.Object(result.Bits).Class)
		if same >= 0 && (isOwn || !m.Object(result.Bits).IsPermanent()) {
			at.check.Kind, at.check.Same = testcase.OfIdentity, same
			s.add(at, m.Observe("Z", 1))
		} else if isOpaque(m.Observe(s.ResultType(), result.Bits)) {
			s.object(at, result, s.ResultType())
			return []uint64{result.Bits}
		} else if plain, text, ok := s.withPlainLineEnds(at, result, m.Observe(s.ResultType(), result.Bits)); ok {
			s.add(plain, text)
		}
	}
	return nil
}

// isOpaque reports whether an assertion on the value itself would leave something unsaid.
func isOpaque(v testcase.Value) bool {
	return v.Kind == testcase.Object || slices.ContainsFunc(v.Elems, isOpaque)
}

func (s *survey) add(r Reading, v testcase.Value) {
	if len(s.readings) < maxReadings && !showsTempDir(v) {
		r.Value, r.Role = v, s.role
		s.readings = append(s.readings, r)
	}
}

// object reads the parts of the object that a reading has led to. The test knows it by the declared type.
func (s *survey) object(at Reading, v vm.Value, declared string) {
	m, depth := s.Machine, len(at.check.Path)
	o := m.Object(v.Bits)
	if o.Class.Elem != nil {
		s.array(at, v, declared)
		return
	}
	if s.springObject(at, v) || s.Space.Realistic && s.special(at, v, declared) {
		return
	}
	class, isStub := o.Class, o.Class.File == nil
	if isStub {
		class = class.Super
	} else if kind := slices.IndexFunc(collections, class.Is); kind >= 0 {
		s.collection(at, v, collections[kind])
		if depth > 0 || m.InJDK(class) {
			return
		}
	}
	room := maxRootParts
	if depth > 1 || depth == 1 && s.role != OfArgument {
		room = maxInnerParts
		if s.Space.Realistic {
			room *= 2
		}
	}
	for _, part := range s.observersOf(strings.TrimSuffix(declared[1:], ";"), class.Name) {
		args, ok := s.argumentsFor(part, depth)
		if !ok || isStub && part.Kind == testcase.ByCall && m.Method(m.Class(part.Member.Class), part.Member.Name, part.Member.Desc).Flags.Has(classfile.Abstract) {
			continue
		}
		// Any field of a test's own object may be the one that the call has changed.
		if room <= 0 && !(s.Space.Realistic && depth == 0 && part.rank == rankField) {
			break
		}
		room--
		count := len(s.readings)
		s.follow(at, v, part, args)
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
	target := s.Result().Input.Root.Step
	params := s.Method(target).Params
	if depth > 0 || s.role != OfReceiver || o.Member.Name == target.Member.Name {
		return nil, false
	}
	if s.Space.Realistic && len(o.params) == 1 && o.rank == rankQuery {
		key, ok := s.keyFor(o)
		return []testcase.Value{key}, ok
	}
	if len(params) < len(o.params) || !slices.Equal(params[:len(o.params)], o.params) {
		return nil, false
	}
	for i, param := range o.params {
		arg := s.Machine.Observe(param, s.Result().Args[i+1].Bits)
		if arg.Kind == testcase.Null || arg.Kind == testcase.Array || arg.Kind == testcase.Object {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}

// follow extends a reading by one observer of the object that it has led to, and reads what that gives.
func (s *survey) follow(at Reading, v vm.Value, o *observer, args []testcase.Value) {
	most := maxLinks
	if s.Space.Realistic {
		most = maxRealisticLinks
	}
	if o.banned || len(at.check.Path) >= most || len(s.readings) == maxReadings {
		return
	}
	m, access := s.Machine, o.Access
	access.Args = args
	var part vm.Value
	var ok bool
	s.current = o
	varies := m.Confine(func() { part, ok = s.access(v, access) })
	if ok {
		s.checkForEffects(o, v, access, part)
	}
	s.current = nil
	if !ok || varies {
		return
	}
	at.check.Path, at.Rank = append(slices.Clip(at.check.Path), access), at.Rank+o.rank
	at.worst = max(at.worst, o.rank)
	value := m.Observe(access.Type(), part.Bits)
	if !isOpaque(value) {
		at, value, _ = s.withPlainLineEnds(at, part, value)
		s.add(at, value)
		return
	}
	// A method that returns its receiver leads to nothing new.
	if s.Space.Realistic && (part.Bits == v.Bits && o.Kind == testcase.ByCall || s.sameAsProduct(at, part)) {
		return
	}
	if s.role == OfCollaborator && s.Result().Made(part) {
		return // An object of the set-up is read under its own name.
	}
	count := len(s.readings)
	if o.deep {
		at.Fresh = at.Fresh || s.made[0] < part.Bits && part.Bits < s.made[1]
		s.object(at, part, access.Type())
	}
	if value.Kind == testcase.Object && len(s.readings) == count {
		at.Rank += rankOther
		s.add(at, value)
	}
}

// checkForEffects calls an observer again, the first few times that it is used, and bans it if that changes its object
// or gives another primitive. The first call is not judged, since it may fill a cache.
func (s *survey) checkForEffects(o *observer, v vm.Value, access testcase.Access, first vm.Value) {
	const timesChecked = 6
	if o.trusted || o.checked == timesChecked {
		return
	}
	m := s.Machine
	digest := m.Digest(maxDigested, v)
	var again vm.Value
	m.Confine(func() { again, _ = s.access(v, access) })
	o.checked++
	o.banned = javatype.IsPrimitive(access.Type()) && again != first || digest != m.Digest(maxDigested, v)
	s.disturbed = s.disturbed || o.banned
}
