package web

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Bounds on the facts about a body.
const maxJSONDepth, maxJSONElements, maxJSONFacts = 4, 2, 40

// A jsonWalk goes through a body much as Jackson would, and yields a fact for each scalar but null, and for the length of each list.
type jsonWalk struct {
	m *vm.Machine
	// wanted is the one path to go to, or "" for all.
	wanted string
	add    func(key string, v vm.Value)
	count  int
}

var plainName = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)

func (w *jsonWalk) leaf(path, token string) {
	w.count++
	w.add(testcase.FactJSON+path, newString(w.m, token))
}

func (w *jsonWalk) value(path string, v vm.Value, depth int) {
	m := w.m
	if v.Bits == 0 || w.wanted != "" && !strings.HasPrefix(w.wanted, path) || depth > maxJSONDepth || w.count >= maxJSONFacts {
		return
	}
	member := func(name string, v vm.Value) {
		if plainName.MatchString(name) {
			w.value(path+"."+name, v, depth+1)
		}
	}
	switch class := m.Object(v.Bits).Class; {
	case class.Is("java/util/Collection") || class.Elem != nil && class.Elem.Primitive == 0:
		w.list(path, v, depth)
	case class.File == nil:
	case class.Is("java/lang/Number") || class.Is("java/lang/Boolean"):
		w.leaf(path, display(m, v))
	case class.Is("java/lang/Enum"):
		w.leaf(path, `"`+m.Observe(objectDesc, v.Bits).Name())
	case class.Is(mapClass):
		eachEntry(m, v, member)
	case class.Is("java/util/Optional"):
		w.value(path, m.GetField(v.Bits, "value"), depth)
	case m.InJDK(class):
		if class.Name != "java/util/Date" {
			w.leaf(path, `"`+display(m, v))
		}
	default:
		w.bean(v, member)
	}
}

func (w *jsonWalk) list(path string, v vm.Value, depth int) {
	elements := Elements(w.m, v)
	w.leaf(path+".length()", strconv.Itoa(len(elements)))
	if w.m.Object(v.Bits).Class.Is("java/util/Set") && len(elements) > 1 {
		return // Their order may be that of identity hashes.
	}
	for i, element := range elements[:min(len(elements), maxJSONElements)] {
		w.value(path+"["+strconv.Itoa(i)+"]", element, depth+1)
	}
}

// bean visits the properties that have a field, those of superclasses first. The others are derived, and may do anything.
func (w *jsonWalk) bean(v vm.Value, member func(string, vm.Value)) {
	m, class := w.m, w.m.Object(v.Bits).Class
	read := func(name, jsonName string) {
		if value, desc := property(m, v, name); m.Catch().Bits == 0 && desc != "" {
			member(jsonName, value)
		}
	}
	if class.Is(slice) {
		for _, name := range []string{"content", "totalElements"} {
			read(name, name)
		}
		return
	}
	var lineage []*vm.Class
	for c := class; c.File != nil && !m.InJDK(c); c = c.Super {
		lineage = append(lineage, c)
	}
	for _, owner := range slices.Backward(lineage) {
		for _, f := range owner.File.Fields {
			name := jsonName(class.File, f.Name, annotationsOfProperty(owner.File, f.Name))
			if f.Flags&(classfile.Public|classfile.Static) == classfile.Public {
				member(name, box(m, m.GetField(v.Bits, f.Name), f.Desc))
			} else {
				read(f.Name, name)
			}
		}
		// A getter may have another name than its field.
		for _, method := range owner.File.Methods {
			if name := propertyOf(owner.File, method); name != "" && owner.File.Field(name) == nil && strings.HasSuffix(method.Desc, "List;") {
				read(name, jsonName(class.File, name, method.Instances()))
			}
		}
	}
}
