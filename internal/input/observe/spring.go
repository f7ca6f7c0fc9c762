package observe

import (
	"slices"
	"strings"

	"clew/internal/input/web"
	"clew/internal/testcase"
	"clew/internal/vm"
)

const (
	springRoot = "org/springframework/"
	springSort = springRoot + "data/domain/Sort"
	// maxAttributes bounds those that are read of a model, and the errors of a form.
	maxAttributes = 8
)

// springObject reads what a handler has put in one of Spring's objects, and reports whether the object is one.
// No mutant changes an attribute's name or an error's code, so these readings are essential.
func (s *survey) springObject(at Reading, v vm.Value) bool {
	class := s.Machine.Object(v.Bits).Class
	if !s.Space.Realistic || !strings.HasPrefix(class.Name, springRoot) {
		return false
	}
	at.Essential = true
	is := func(name string) bool { return class.Is(springRoot + name) }
	switch {
	case class.Is(web.Errors):
		s.errors(at, v)
	case is("web/servlet/mvc/support/RedirectAttributes"):
		s.attributes(at, v)
		s.within(at, v, springRoot+"web/servlet/mvc/support/RedirectAttributes", "getFlashAttributes()Ljava/util/Map;", s.attributes)
	case is("ui/ModelMap"):
		s.attributes(at, v)
	case is("web/servlet/ModelAndView"):
		s.follow(at, v, jdkObserver(springRoot+"web/servlet/ModelAndView", "getViewName()Ljava/lang/String;", rankField), nil)
		s.within(at, v, springRoot+"web/servlet/ModelAndView", "getModel()Ljava/util/Map;", s.attributes)
	case is("http/ResponseEntity"):
		s.responseEntity(at, v)
	case is("data/domain/PageRequest"):
		for _, getter := range []string{"getPageNumber()I", "getPageSize()I"} {
			s.follow(at, v, jdkObserver(springRoot+"data/domain/Pageable", getter, rankField), nil)
		}
		s.within(at, v, springRoot+"data/domain/Pageable", "getSort()L"+springSort+";", s.sortOrder)
	case class.Is(springSort):
		s.sortOrder(at, v)
	case is("web/bind/WebDataBinder"):
		for _, getter := range []string{"getDisallowedFields()[Ljava/lang/String;", "getAllowedFields()[Ljava/lang/String;"} {
			s.follow(at, v, jdkObserver(springRoot+"web/bind/WebDataBinder", getter, rankField), nil)
		}
		s.within(at, v, springRoot+"web/bind/WebDataBinder", "getValidators()Ljava/util/List;", func(at Reading, list vm.Value) {
			s.follow(at, list, jdkObserver(listClass, "size()I", rankField), nil)
		})
	default:
		return false
	}
	return true
}

// sortOrder reads the properties and directions of a Sort that has any, as in "createdAt: DESC".
func (s *survey) sortOrder(at Reading, sort vm.Value) {
	if isSorted, ok := s.access(sort, jdkObserver(springSort, "isSorted()Z", 0).Access); ok && isSorted.Bits != 0 {
		s.follow(at, sort, jdkObserver(springSort, "toString()Ljava/lang/String;", rankField), nil)
	}
}

// within extends a reading by a getter, which is written as in jdkObservers, and leaves what that gives to read.
func (s *survey) within(at Reading, v vm.Value, class, getter string, read func(Reading, vm.Value), args ...testcase.Value) {
	access := jdkObserver(class, getter, 0).Access
	access.Args = args
	if part, ok := s.access(v, access); ok && part.Bits != 0 && len(at.check.Path)+1 < maxLinks {
		at.check.Path = append(slices.Clip(at.check.Path), access)
		read(at, part)
	}
}

// attributes reads the entries of a model.
func (s *survey) attributes(at Reading, model vm.Value) {
	keys, _ := s.iterate(model, func() vm.Value {
		set, _ := s.access(model, jdkObserver(mapClass, "keySet()Ljava/util/Set;", 0).Access)
		return set
	})
	for _, key := range keys.Elems[:min(len(keys.Elems), maxAttributes)] {
		if key.Kind == testcase.String {
			s.attribute(at, model, key)
		}
	}
}

// attribute reads one entry of a map. Of an object, only the first reading is essential.
func (s *survey) attribute(at Reading, model vm.Value, key testcase.Value) {
	first := len(s.readings)
	s.follow(at, model, jdkObserver(mapClass, "get(Ljava/lang/Object;)Ljava/lang/Object;", rankField), []testcase.Value{key})
	s.keepOneEssential(first)
}

// keepOneEssential leaves, among the readings from an index on, only one essential: the first that is not null, if any is.
func (s *survey) keepOneEssential(first int) {
	readings := s.readings[first:]
	telling := max(0, slices.IndexFunc(readings, func(r Reading) bool { return r.Value.Kind != testcase.Null }))
	for i := range readings {
		readings[i].Essential = readings[i].Essential && i == telling
	}
}

// errors reads how many errors a form has, and the code of each field's first.
func (s *survey) errors(at Reading, v vm.Value) {
	s.follow(at, v, jdkObserver(web.Errors, "getErrorCount()I", rankField), nil)
	const fieldError = springRoot + "validation/FieldError"
	fields := web.RejectedFields(s.Machine, v)
	for _, field := range fields[:min(len(fields), maxAttributes)] {
		s.within(at, v, web.Errors, "getFieldError(Ljava/lang/String;)L"+fieldError+";", func(at Reading, e vm.Value) {
			s.follow(at, e, jdkObserver(fieldError, "getCode()Ljava/lang/String;", rankField), nil)
		}, testcase.Text(field))
	}
}

func (s *survey) responseEntity(at Reading, v vm.Value) {
	const entity = springRoot + "http/ResponseEntity"
	status := web.StatusGetter(s.Machine)
	s.follow(at, v, jdkObserver(entity, status.Name+status.Desc, rankField), nil)
	first := len(s.readings)
	s.follow(at, v, jdkObserver(entity, "getBody()Ljava/lang/Object;", rankField), nil)
	s.keepOneEssential(first)
	s.within(at, v, entity, "getHeaders()L"+springRoot+"http/HttpHeaders;", func(at Reading, headers vm.Value) {
		location := jdkObserver(springRoot+"http/HttpHeaders", "getFirst(Ljava/lang/String;)Ljava/lang/String;", rankField)
		location.Args = []testcase.Value{testcase.Text("Location")}
		if value, ok := s.access(headers, location.Access); ok && value.Bits != 0 {
			s.follow(at, headers, location, location.Args)
		}
	})
}
