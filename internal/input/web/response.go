package web

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/testcase"
	"clew/internal/vm"
)

const (
	mapClass, mapGet   = "java/util/Map", "(" + objectDesc + ")" + objectDesc
	redirectAttributes = spring + "web/servlet/mvc/support/RedirectAttributes"
	slice              = spring + "data/domain/Slice"
)

// A Response is what a request has come to. Its facts can be read while the run lasts.
type Response struct {
	// Status is 0 if only the replay can tell.
	Status int
	// IsMoot says that the request can be no test, since a real Spring might treat it otherwise.
	IsMoot bool
	// Rescued is the class of the exception that became this response, or "".
	Rescued string
	// Kind tells apart the responses of a handler that are each worth a test, unless IsIncidental is set. It starts
	// with the status, or else words what the request has broken, as NameIsBlank does.
	Kind         string
	IsIncidental bool
	// WasValid says that the request was validated, and broke no constraint.
	WasValid bool

	m          *vm.Machine
	handler    *Handler
	held       []vm.Value
	forms      []formErrors
	violations []violation

	view, model, redirect, body, headers, reason vm.Value
}

type formErrors struct {
	name   string
	errors vm.Value
}

// A fact is one thing that a test can assert about a response. Its key is one of those in package testcase.
type fact struct {
	key   string
	value vm.Value
}

// Object returns the response as a test's Request step does: as a map of facts.
func (r *Response) Object() vm.Value {
	m := r.m
	object := Imitation(m, "java/util/AbstractMap", r, map[string]vm.Intrinsic{
		"get" + mapGet: func(m *vm.Machine, args []vm.Value) vm.Value {
			v, _ := StateOf[*Response](m, args[0]).Fact(text(m, args[1]))
			return v
		},
	})
	// A digest of the object must differ wherever a fact may.
	parts := []vm.Value{box(m, vm.Int(r.Status), "I"), r.view, r.model, r.redirect, r.body, r.headers, r.reason}
	for _, f := range r.forms {
		parts = append(parts, f.errors)
	}
	m.SetField(object.Bits, "values", m.CallNamed("java/util/Arrays", "asList", "(["+objectDesc+")Ljava/util/List;", NewArray(m, parts)))
	return object
}

// Keys lists those of the facts, in the order in which a test asserts them.
func (r *Response) Keys() (keys []string) {
	r.visit("", func(f fact) { keys = append(keys, f.key) })
	return keys
}

// Fact returns the value for a key, if there is such a fact.
func (r *Response) Fact(key string) (v vm.Value, ok bool) {
	r.visit(key, func(f fact) {
		if f.key == key {
			v, ok = f.value, true
		}
	})
	return v, ok
}

// visit yields the facts, and may pass over those that are not of a wanted key's kind.
func (r *Response) visit(wanted string, yield func(fact)) {
	m := r.m
	wants := func(kinds ...string) bool {
		return wanted == "" || slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(wanted, kind) })
	}
	add := func(key string, v vm.Value) {
		if v.Bits != 0 {
			yield(fact{key, v})
		}
	}
	add(testcase.FactStatus, box(m, vm.Int(r.Status), "I"))
	add(testcase.FactReason, r.reason)
	switch {
	case r.redirects():
		add(testcase.FactRedirect, newString(m, r.redirectedURL()))
		if r.redirect.Bits != 0 && wants(testcase.FactFlash) {
			flash := m.CallNamed(redirectAttributes, "getFlashAttributes", "()Ljava/util/Map;", r.redirect)
			eachEntry(m, flash, func(name string, v vm.Value) { add(testcase.FactFlash+name, v) })
		}
	case r.view.Bits != 0:
		add(testcase.FactView, r.view)
		if wants(testcase.FactModel) {
			eachEntry(m, r.model, func(name string, v vm.Value) { add(testcase.FactModel+name, v) })
		}
		for _, f := range r.forms {
			if wants(testcase.FactErrors, testcase.FactError) {
				f.visit(m, add)
			}
		}
	}
	if r.headers.Bits != 0 && wants(testcase.FactHeader) {
		eachEntry(m, m.CallNamed(spring+"http/HttpHeaders", "toSingleValueMap", "()Ljava/util/Map;", r.headers), func(name string, v vm.Value) {
			add(testcase.FactHeader+name, v)
		})
	}
	switch {
	case r.body.Bits == 0 || len(r.violations) > 1: // A validator reports them in the order of their identity hashes.
	case m.IsString(m.Object(r.body.Bits)):
		add(testcase.FactText, r.body)
	case r.handler.controller.hasJSONPath && wants(testcase.FactJSON):
		(&jsonWalk{m: m, wanted: strings.TrimPrefix(wanted, testcase.FactJSON), add: add}).value("$", r.body, 0)
	}
}

func (f formErrors) visit(m *vm.Machine, add func(string, vm.Value)) {
	count := m.CallNamed(Errors, "getErrorCount", "()I", f.errors)
	if count.Bits == 0 {
		return
	}
	add(testcase.FactErrors+f.name, box(m, count, "I"))
	fields, codes := fieldErrors(m, f.errors)
	for _, field := range fields {
		add(testcase.FactError+f.name+":"+field, newString(m, codes[field]))
	}
}

// eachEntry visits those of a map, by the text of their keys.
func eachEntry(m *vm.Machine, entries vm.Value, visit func(key string, v vm.Value)) {
	for _, key := range Elements(m, m.CallNamed(mapClass, "keySet", "()Ljava/util/Set;", entries)) {
		visit(display(m, key), m.CallNamed(mapClass, "get", mapGet, entries, key))
	}
}

func (r *Response) redirects() bool { return strings.HasPrefix(text(r.m, r.view), "redirect:") }

// redirectedURL fills the template of a redirect from the attributes and the path, and adds the other attributes as a query.
func (r *Response) redirectedURL() string {
	url, separator := strings.TrimPrefix(text(r.m, r.view), "redirect:"), "?"
	if r.redirect.Bits != 0 {
		eachEntry(r.m, r.redirect, func(name string, v vm.Value) {
			if variable := "{" + name + "}"; strings.Contains(url, variable) {
				url = strings.ReplaceAll(url, variable, display(r.m, v))
			} else {
				url, separator = url+separator+name+"="+display(r.m, v), "&"
			}
		})
	}
	return r.expand(url)
}

// expand puts the values of the path's variables into a template.
func (r *Response) expand(template string) string {
	for i, in := range r.handler.Inputs {
		if in.Kind == testcase.PartVariable {
			template = strings.ReplaceAll(template, "{"+in.Name+"}", r.spell(r.held[i]))
		}
	}
	return template
}

// spell returns the text of a scalar that a request holds.
func (r *Response) spell(held vm.Value) string { return Spell(r.m.Observe(objectDesc, held.Bits)) }

// Spell returns the text of a string, an integer or a boolean.
func Spell(v testcase.Value) string {
	switch v.PrimitiveType() {
	case 0:
		return v.Name()
	case 'Z':
		return strconv.FormatBool(v.Bits != 0)
	}
	return strconv.FormatInt(int64(v.Bits), 10)
}
