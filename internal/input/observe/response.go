package observe

import (
	"slices"
	"strings"

	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// essentialLeaves is how many values of a JSON body every test asserts.
const essentialLeaves = 12

// response reads the facts about the response to a request.
func (s *survey) response(at Reading, facts vm.Value) {
	leaves := 0
	for _, key := range s.Result().Response.Keys() {
		at, access := at, jdkObserver(mapClass, "get(Ljava/lang/Object;)Ljava/lang/Object;", 0).Access
		access.Args = []testcase.Value{testcase.Text(key)}
		v, _ := s.access(facts, access)
		value := s.Machine.Observe(javatype.ObjectDesc, v.Bits)
		at.check.Path, at.Rank, at.Essential = []testcase.Access{access}, rankField, true
		if strings.HasPrefix(key, testcase.FactJSON) {
			leaves++
			if leaves > essentialLeaves {
				at.Essential, at.Spare, at.Rank = false, true, rankOther
			}
		}
		switch {
		case value.Kind != testcase.Object && value.Kind != testcase.Array:
			s.add(at, value)
		case strings.HasPrefix(key, testcase.FactModel) || strings.HasPrefix(key, testcase.FactFlash):
			s.modelObject(at, v)
		}
	}
}

// modelObject reads an attribute that is no literal, in the ways that MockMvc's matchers can say: that it is an object of
// the test's, or else its size or that it is there; and its properties.
func (s *survey) modelObject(at Reading, v vm.Value) {
	m := s.Machine
	class := m.Object(v.Bits).Class
	same := slices.IndexFunc(s.Result().Products, func(p execute.Product) bool { return p.Type != nil && p.Bits == v.Bits })
	switch identity := at; {
	case same >= 0:
		identity.check.Kind, identity.check.Same = testcase.OfIdentity, same
		s.add(identity, m.Observe("Z", 1))
	case class.Is("java/util/Collection"):
		s.follow(at, v, jdkObserver("java/util/Collection", "size()I", 0), nil)
	case class.Elem == nil:
		s.add(at, m.Observe(javatype.ObjectDesc, v.Bits))
	}
	if class.File == nil || m.InJDK(class) {
		return
	}
	at.Essential, at.Spare, at.Rank = false, true, rankOther
	for _, o := range s.observersOf(class.Name, class.Name) {
		verb, property := splitVerb(o.Member.Name)
		if o.Kind == testcase.ByCall && o.rank == rankField && len(o.params) == 0 && property != "" && (verb == "get" || verb == "is") {
			shallow := *o
			shallow.deep, shallow.trusted = false, true
			s.follow(at, v, &shallow, nil)
		}
	}
}
