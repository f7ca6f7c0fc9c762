package web

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// A Shape is a Java type as a request spells it: a scalar, a list or a bean.
//
// In the interpreter, a request holds a string or a box for a scalar, an Object[] of the elements of a list, and an Object[]
// of the Properties of a bean. Null stands for what it leaves out.
type Shape struct {
	// Desc is the descriptor of the Java type.
	Desc string
	// Carrier is set for a scalar. It is the descriptor of the string or the box that a request holds.
	Carrier string
	// Words, if there are any, are the only texts to try.
	Words []string
	// layout is that of a date or a time, as package time writes it.
	layout string

	// Element is set for a list.
	Element *Shape

	// Properties are those of a bean that a request can set. Its constructor takes the first of them.
	Properties  []*Property
	constructor string
	rules       []rule
}

// A Property is part of a bean.
type Property struct {
	// Name is that in a request.
	Name string
	// Shape is nil for an argument of the constructor that no request can give.
	*Shape
	Constraints []*Constraint

	javaName, desc string
	// setter is nil if the property is an argument of the constructor, or a field.
	setter     *classfile.Method
	isArgument bool
}

// Bounds on a bean.
const maxBeanDepth, maxProperties = 3, 32

// suits reports whether a part of some kind can have the shape.
func (s *Shape) suits(kind string) bool {
	if kind == testcase.PartBody {
		return s.Carrier == ""
	}
	return s.Carrier != "" || kind == testcase.PartParam && s.Element != nil && s.Element.Carrier != ""
}

// A shaper works out the shapes in one parameter.
type shaper struct {
	reader
	// isJSON says that Jackson makes the value, and not Spring's binder.
	isJSON, validated bool
	groups            []string
}

// shape returns nil for a type that no request can spell. The annotations are those of the place, and outer lists the beans around it.
func (s shaper) shape(t javatype.Type, annotations classfile.Instances, outer []string) *Shape {
	name := t.ClassName()
	class := s.Class(name)
	if shape := scalar(t.Erasure()); shape != nil {
		shape.useFormat(annotations.Find("DateTimeFormat", "JsonFormat").Text("pattern"))
		return shape
	}
	switch {
	case class == nil || slices.Contains(outer, name) || len(outer) == maxBeanDepth:
	case class.Flags.Has(classfile.Enum):
		return enumShape(class)
	case slices.Contains([]string{"java/util/List", "java/util/Set", "java/util/Collection"}, name) && len(t.Args) == 1:
		if element := s.shape(t.Args[0], annotations, outer); element != nil {
			return &Shape{Desc: t.Erasure(), Element: element}
		}
	case !class.Flags.Has(classfile.Abstract) && !strings.HasPrefix(name, "java") && !isSprings(name) && javatype.EnclosingInstance(class) == "":
		return s.bean(class, append(slices.Clip(outer), name))
	}
	return nil
}

// isSprings reports whether a class is of Spring's own, and not of a sample application in its namespace.
func isSprings(class string) bool {
	return strings.HasPrefix(class, spring) && !strings.HasPrefix(class, spring+"samples/")
}

func enumShape(class *classfile.Class) *Shape {
	shape := &Shape{Desc: javatype.Descriptor(class.Name), Carrier: stringDesc}
	for _, f := range class.Fields {
		if f.Flags.Has(classfile.Enum) {
			shape.Words = append(shape.Words, f.Name)
		}
	}
	if shape.Words == nil {
		return nil
	}
	return shape
}

func (s shaper) bean(class *classfile.Class, outer []string) *Shape {
	constructor := chooseConstructor(class)
	if constructor == nil {
		return nil
	}
	shape := &Shape{Desc: javatype.Descriptor(class.Name), constructor: constructor.Desc}
	if s.validated {
		shape.rules = s.rulesOf(class)
	}
	add := func(p Property, t javatype.Type, annotations classfile.Instances) {
		annotations = append(annotations, s.propertyAnnotations(class, p.javaName)...)
		p.Name, p.desc = p.javaName, t.Erasure()
		if s.isJSON {
			p.Name = jsonName(class, p.javaName, annotations)
		}
		if p.Name != "" && annotations.Find("JsonProperty").Text("access") != "READ_ONLY" {
			p.Shape = s.shape(s.Simplify(t), annotations, outer)
		}
		for _, r := range shape.rules {
			if r.name == p.javaName {
				p.Constraints = append(p.Constraints, r.constraints...)
			}
		}
		isNew := !slices.ContainsFunc(shape.Properties, func(known *Property) bool { return known.javaName == p.javaName })
		if p.isArgument || isNew && p.Shape != nil && len(shape.Properties) < maxProperties {
			shape.Properties = append(shape.Properties, &p)
		}
	}
	for i, t := range javatype.SignatureOf(constructor).Params {
		add(Property{javaName: argumentName(class, constructor, i), isArgument: true}, t, constructor.ParamInstances(i))
	}
	for _, owner := range slices.Backward(s.ownAncestors(class.Name)) {
		for _, m := range owner.Methods {
			params := javatype.SignatureOf(m).Params
			if name, ok := strings.CutPrefix(m.Name, "set"); ok && name != "" && len(params) == 1 && isPublicInstance(m) {
				add(Property{javaName: decapitalize(name), setter: m}, params[0], m.Instances())
			}
		}
		// Jackson also writes a field that it can see, or whose getter it can.
		for _, f := range owner.Fields {
			if s.isJSON && f.Flags&(classfile.Static|classfile.Final) == 0 && (f.Flags.Has(classfile.Public) || declaredGetter(owner, f.Name) != nil) {
				add(Property{javaName: f.Name}, javatype.FieldType(f), nil)
			}
		}
	}
	return shape
}

// chooseConstructor returns the one that a bean is made with, or nil.
func chooseConstructor(class *classfile.Class) *classfile.Method {
	var all []*classfile.Method
	for _, m := range class.Methods {
		if m.Name == "<init>" && classfile.Annotated(m.Annotations, "JsonCreator") {
			return m
		} else if m.Name == "<init>" {
			all = append(all, m)
		}
	}
	desc := "("
	for _, component := range class.Record {
		desc += component.Desc
	}
	if usual := class.Method("<init>", desc+")V"); usual != nil || len(all) != 1 || all[0].ParamNames() == nil {
		return usual
	}
	return all[0]
}

func argumentName(class *classfile.Class, constructor *classfile.Method, i int) string {
	if names := constructor.ParamNames(); names != nil {
		return names[i]
	} else if i < len(class.Record) {
		return class.Record[i].Name
	}
	return constructor.ParamInstances(i).Find("JsonProperty").Text("value")
}

func (r reader) propertyAnnotations(class *classfile.Class, name string) (all classfile.Instances) {
	for _, owner := range r.ownAncestors(class.Name) {
		all = append(all, annotationsOfProperty(owner, name)...)
	}
	return all
}

// annotationsOfProperty returns those of a field and of its getter, as far as one class declares them.
func annotationsOfProperty(owner *classfile.Class, name string) (all classfile.Instances) {
	if f := owner.Field(name); f != nil {
		all = owner.FieldInstances(f)
	}
	if getter := declaredGetter(owner, name); getter != nil {
		all = append(all, getter.Instances()...)
	}
	return all
}

var capitals = regexp.MustCompile(`[A-Z]+`)

// jsonName returns the name that Jackson gives a property, or "" if it leaves that out.
func jsonName(class *classfile.Class, name string, annotations classfile.Instances) string {
	if annotations.Find("JsonIgnore", "JsonBackReference") != nil {
		return ""
	}
	if strings.Contains(class.Instances().Find("JsonNaming").Text("value"), "SnakeCase") {
		name = strings.ToLower(capitals.ReplaceAllString(name, "_$0"))
	}
	return cmp.Or(annotations.Find("JsonProperty").Text("value"), name)
}

// A formField is a scalar that a form can set, such as address.city.
type formField struct {
	name string
	path []*Property
}

// formFields lists those of a bean, and of the beans in it that Spring can make on the way.
func (s *Shape) formFields() (fields []formField) {
	for _, p := range s.Properties {
		switch {
		case p.Shape == nil:
		case p.Carrier != "":
			fields = append(fields, formField{p.Name, []*Property{p}})
		case p.constructor == "()V" && p.setter != nil:
			for _, inner := range p.Properties {
				if inner.Carrier != "" {
					fields = append(fields, formField{p.Name + "." + inner.Name, []*Property{p, inner}})
				}
			}
		}
	}
	return fields
}

func isPublicInstance(m *classfile.Method) bool {
	return m.Flags&(classfile.Public|classfile.Static|classfile.Bridge) == classfile.Public
}

// declaredGetter returns the public method with which a class reads a property, or nil.
func declaredGetter(class *classfile.Class, property string) *classfile.Method {
	for _, m := range class.Methods {
		if property != "" && propertyOf(class, m) == property {
			return m
		}
	}
	return nil
}

// PropertyName returns the property that a getter of some name reads.
func PropertyName(getter string) string {
	_, rest := syntax.FirstWord(getter)
	return decapitalize(rest)
}

// propertyOf returns the property that a method reads, or "" if it is no getter.
func propertyOf(class *classfile.Class, m *classfile.Method) string {
	switch {
	case !isPublicInstance(m) || !strings.HasPrefix(m.Desc, "()") || m.Desc == "()V":
	case slices.ContainsFunc(class.Record, func(c classfile.RecordComponent) bool { return c.Name == m.Name }):
		return m.Name
	case strings.HasPrefix(m.Name, "get"):
		return decapitalize(m.Name[len("get"):])
	case strings.HasPrefix(m.Name, "is") && m.Desc == "()Z":
		return decapitalize(m.Name[len("is"):])
	}
	return ""
}
