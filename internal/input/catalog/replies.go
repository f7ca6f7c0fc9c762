package catalog

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

var void = javatype.Parse("V")

// replies returns the type of the list of replies of a method of a stub or a mock, or nil if there is nothing to choose.
func (c *catalog) replies(t *input.Type, m lookup.Method, ofMock bool) *input.Type {
	_, declared := c.typesOf(t.Java, m, javatype.Binding{})
	if declared.IsZero() {
		return nil
	}
	var ways []*input.Step
	mustCallBack := false
	results := []javatype.Type{declared}
	if ofMock {
		results = c.mockResults(t, m, declared)
		if !results[0].Equal(void) && c.mayEcho(m.Method) {
			ways = append(ways, c.add(step.Echo()))
		}
		// A reply that calls back can return any value too, unless it returns the callback's.
		if callbacks, passesOn := c.callbackReplies(t, m, results); len(callbacks) > 0 {
			ways, mustCallBack = append(ways, callbacks...), !passesOn
		}
	}
	sites := c.usage.sitesOf(m)
	// A collaborator returns no null for a collection or an Optional, and may throw all that it declares.
	ofCollaborator := ofMock || c.options.Contracts && IsComponent(c.Subject[0])
	for _, result := range results {
		switch {
		case mustCallBack:
		case result.Equal(void) && !isVoid(m): // The subject drops the result.
		case result.Equal(void):
			ways = append(ways, c.add(step.Return(nil)))
		case ofCollaborator && step.HasEmptyDefault(result.Erasure()):
			ways = append(ways, c.add(step.Return(c.nonNull(result))))
		case ofMock && c.options.Realistic && (sites == nil || !sites.nullTested):
			ways = append(ways, c.add(step.Return(c.presentIfPossible(result)))) // With no reply, it still returns null.
		default:
			ways = append(ways, c.add(step.Return(c.typeOf(result))))
		}
	}
	// Every method of JDBC declares an exception, which only passes through the code that does not catch it.
	exceptions := c.exceptions(m, ofCollaborator && !(c.options.Realistic && c.InJDK(m.Owner.Name)))
	for _, exception := range exceptions {
		ways = append(ways, c.add(step.Throw(c.nonNull(javatype.ClassType(exception)))))
	}
	if results[len(results)-1].Equal(void) && len(exceptions) == 0 && !slices.ContainsFunc(ways, func(s *input.Step) bool { return s.Typical }) {
		return nil
	}
	list := newType(javatype.Type{}, input.Replies)
	list.Element, list.NonNull = c.customObject(declared, ways...), true
	list.IsKeyed = ofMock && c.options.Realistic && strings.HasPrefix(m.Name, "get") && strings.Contains(m.Desc, testcase.StringType+")")
	return list
}

// mockResults lists the types of what a mock's method may return. That is void if the subject never uses the result.
// There are several if its calls want different type arguments.
func (c *catalog) mockResults(t *input.Type, m lookup.Method, declared javatype.Type) (results []javatype.Type) {
	sites := c.usage.sitesOf(m)
	if sites == nil {
		return []javatype.Type{declared}
	} else if !sites.resultUsed {
		return []javatype.Type{void}
	}
	typeParams := javatype.SignatureOf(m.Method).TypeParams
	add := func(b javatype.Binding) {
		_, result := c.typesOf(t.Java, m, b)
		if !result.IsZero() && !slices.ContainsFunc(results, result.Equal) && !result.Has(c.isUnnamable) {
			results = append(results, result)
		}
	}
	for _, wanted := range sites.results {
		b, pattern := javatype.Binding{}, c.signatureOf(m.Method).Result
		if !pattern.IsVariable() {
			pattern = c.as(pattern, wanted.ClassName())
		}
		if len(typeParams) > 0 && !pattern.IsZero() && match(b, pattern, wanted) {
			add(b)
		}
	}
	for _, wanted := range sites.wanted {
		if len(typeParams) == 1 {
			add(javatype.Binding{typeParams[0].Name: constantType(wanted)})
		}
	}
	// Such a method as a session's getAttribute is of use only if it returns what its callers expect.
	if c.options.Realistic && isObject(c.signatureOf(m.Method).Result) {
		for _, name := range sites.casts {
			if result := constantType(name); !c.isUnnamable(result) {
				results = append(results, result)
			}
		}
	}
	if results == nil {
		return []javatype.Type{declared}
	}
	return results
}

func (c *catalog) isUnnamable(t javatype.Type) bool { return !c.CanNameErased(t.Erasure()) }

// mayEcho reports whether a method is declared to return the type of object that it is passed, as a repository's save is.
func (c *catalog) mayEcho(m *classfile.Method) bool {
	s := c.signatureOf(m)
	desc := s.Result.Erasure()
	param, result, _ := strings.Cut(m.Desc[1:], ")")
	return len(s.Params) == 1 && s.Result.Equal(s.Params[0]) && param == result &&
		!javatype.IsPrimitive(desc) && desc != testcase.StringType && testcase.Unbox(desc) == 0
}

// exceptions lists those that a method may throw and the subject may handle, and then if asked the others that it declares.
func (c *catalog) exceptions(m lookup.Method, all bool) []string {
	const (
		most      = 4
		unchecked = "java/lang/RuntimeException"
	)
	var names []string
	add := func(name string) {
		if len(names) < most && !slices.Contains(names, name) && c.CanName(name) {
			names = append(names, name)
		}
	}
	// A thrown type variable has been bound to something unchecked.
	declared := m.Exceptions
	if strings.Contains(m.Signature, "^") {
		declared = nil
	}
	for _, caught := range c.usage.caught {
		switch {
		case c.options.Realistic && c.Extends("java/lang/Error", caught) && slices.ContainsFunc(c.usage.caught, func(name string) bool {
			return name != caught && c.Extends(unchecked, name)
		}):
			add("java/lang/Error") // Another handler may take every exception.
		case c.Extends(unchecked, caught):
			add(unchecked)
		case c.Extends(caught, unchecked) || slices.ContainsFunc(declared, func(d string) bool { return c.Extends(caught, d) }):
			add(caught)
		}
		for _, name := range declared {
			if c.Extends(name, caught) {
				add(name)
			}
		}
	}
	if all {
		for _, name := range declared {
			add(name)
		}
	}
	return names
}
