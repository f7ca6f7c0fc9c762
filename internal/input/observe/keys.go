package observe

import (
	"slices"
	"strings"

	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// keyFor finds what to ask a query of the receiver with one parameter: an object that the call under test was passed, or a
// part of one, as in findById(id) after save(new Order(id)).
func (s *survey) keyFor(query *observer) (key testcase.Value, ok bool) {
	r, param := s.Result(), query.params[0]
	for i, declared := range s.Method(r.Input.Root.Step).Params {
		arg := r.Args[i+1]
		if declared == param {
			return s.asKey(param, arg)
		}
		if javatype.IsPrimitive(declared) || arg.Bits == 0 {
			continue
		}
		class := s.Machine.Object(arg.Bits).Class
		if class.File == nil || s.Machine.InJDK(class) {
			continue
		}
		for _, getter := range s.observersOf(javatype.ClassOf(declared), class.Name) {
			if !getter.returnsField && getter.Kind != testcase.ByField || getter.Type() != param || !s.mayBeKey(getter, query) {
				continue
			}
			if part, ok := s.access(arg, getter.Access); ok {
				return s.asKey(param, part)
			}
		}
	}
	return key, false
}

// mayBeKey reports whether a query may take a property. A type of the user's says so. Of a string or a number, only the name can.
func (s *survey) mayBeKey(getter, query *observer) bool {
	name := strings.ToLower(strings.TrimPrefix(getter.Member.Name, "get"))
	return name == "id" || strings.HasSuffix(strings.ToLower(query.Member.Name), name) ||
		!javatype.IsPrimitive(getter.Type()) && !strings.HasPrefix(getter.Type(), "Ljava/")
}

// asKey returns a value as a test can pass it: as a literal, or as one of the test's objects, by its index among the products.
func (s *survey) asKey(desc string, v vm.Value) (key testcase.Value, ok bool) {
	key = s.Machine.Observe(desc, v.Bits)
	if key.Kind != testcase.Object {
		return key, key.Kind != testcase.Null && key.Kind != testcase.Array
	}
	products := s.Result().Products
	i := slices.IndexFunc(products[:len(products)-1], func(p execute.Product) bool { return p.Type != nil && p.Bits == v.Bits })
	class := s.Machine.Object(v.Bits).Class
	return testcase.ResultOf(i), i >= 0 && class.File != nil && !slices.ContainsFunc(collections, class.Is)
}
