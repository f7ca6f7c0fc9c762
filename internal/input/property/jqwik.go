package property

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/vm"
)

const (
	jqwikAPI    = "net/jqwik/api/"
	constraints = jqwikAPI + "constraints/"
)

func jqwik() *framework {
	const lifecycle = jqwikAPI + "lifecycle/"
	return &framework{
		marker: jqwikAPI + "Property", group: jqwikAPI + "Group", disabled: jqwikAPI + "Disabled",
		before: []string{lifecycle + "BeforeContainer", lifecycle + "BeforeProperty"}, beforeTry: lifecycle + "BeforeTry", afterTry: lifecycle + "AfterTry",
		extensions: []string{
			lifecycle + "AddLifecycleHook", lifecycle + "LifecycleHooks", jqwikAPI + "domains/Domain", jqwikAPI + "domains/DomainList", jqwikAPI + "FromData",
		},
		failsIfFalse: true, param: (*finder).jqwikParam,
	}
}

func (f *finder) jqwikParam(p *Property, i int) (*domain, error) {
	annotations := p.Method.ParamInstances(i)
	if f.annotation(annotations, jqwikAPI+"ForAll") == nil {
		return nil, errors.New("a parameter without @ForAll")
	}
	at := func(path string) classfile.Instances { return p.Method.ParamTypeInstances(i, path) }
	return f.jqwikDomain(p, javatype.SignatureOf(p.Method).Params[i], annotations, at, "")
}

// newJqwikDomain returns the values that jqwik has for a type if nothing constrains it.
func newJqwikDomain(t javatype.Type, parts ...*domain) *domain {
	const defaultScale = 2
	return &domain{java: t, decimal: true, scale: defaultScale, size: span{0, unset}, parts: parts}
}

// jqwikDomain reads a parameter's type, or the part of it at a path. at gives the annotations of each part.
func (f *finder) jqwikDomain(p *Property, t javatype.Type, annotations classfile.Instances, at func(string) classfile.Instances, path string) (*domain, error) {
	annotations, err := f.constraintsAmong(annotations)
	if err != nil {
		return nil, err
	}
	for _, a := range slices.Concat(annotations.Only("ForAll"), annotations.Only("From")) {
		if a.Has("supplier") {
			return nil, errors.New("an ArbitrarySupplier")
		} else if name := a.Text("value"); name != "" {
			return f.provided(p, t, name, annotations)
		}
	}
	parts, paths, err := f.partsOf(t)
	if err != nil {
		return nil, err
	}
	if t.Kind == javatype.Array { // jqwik reads no annotation inside an array.
		at = func(string) classfile.Instances { return nil }
	}
	d := newJqwikDomain(t)
	for i, part := range parts {
		inner := path + paths[i]
		own := at(inner)
		if part.Kind == javatype.Array { // It takes those of the elements for the array's own.
			own = at(inner + classfile.IntoElement)
		}
		element, err := f.jqwikDomain(p, part, own, at, inner)
		if err != nil {
			return nil, err
		}
		d.parts = append(d.parts, element)
	}
	return d, d.constrain(annotations)
}

// constraintsAmong returns jqwik's own annotations, which others may stand for. It fails for one that needs other code.
func (f *finder) constraintsAmong(annotations classfile.Instances) (own classfile.Instances, err error) {
	isOwn := func(a *classfile.Instance) bool {
		return strings.HasPrefix(a.Class, constraints) && a.Class != constraints+"UseType" || a.Class == jqwikAPI+"ForAll" || a.Class == jqwikAPI+"From"
	}
	// An annotation with elements needs a configurator to read them.
	isShorthand := func(a *classfile.Instance) bool {
		return slices.ContainsFunc(f.withMeta(classfile.Instances{a}), isOwn) && len(f.Class(a.Class).Methods) == 0
	}
	for _, a := range f.atRunTime(annotations) {
		if !isOwn(a) && !isShorthand(a) && !strings.Contains(strings.ToLower(classfile.SimpleName(a.Class)), "null") {
			return nil, unknown(a)
		}
	}
	for _, a := range f.withMeta(annotations) {
		if isOwn(a) {
			own = append(append(own, a), a.Nested("value")...)
		}
	}
	return own, nil
}

// provided returns the domain of a provider method, which is known only once that has run.
func (f *finder) provided(p *Property, t javatype.Type, name string, annotations classfile.Instances) (*domain, error) {
	for i, class := range slices.Backward(p.containers) {
		for _, m := range f.methodsWith(class, jqwikAPI+"Provide", asDeclared) {
			if provide := m.Instances().Find("Provide"); provide.Text("value") != name && m.Name != name {
				continue
			} else if !strings.HasPrefix(m.Desc, "()") || provide.Has("ignoreExceptions") {
				return nil, errors.New("the parameters of the provider " + name)
			}
			return &domain{java: t, custom: func(r *Runner, at input.Place) vm.Value {
				d := *r.domainOf(r.prepare(p.callOf(m, i)))
				// On any other arbitrary, jqwik ignores some constraints and filters by others.
				isPlain := d.custom == nil && !d.nullable
				if !isPlain && len(annotations) > len(annotations.Only("ForAll"))+len(annotations.Only("From")) || d.constrain(annotations) != nil {
					r.giveUp("a constraint on the provider " + name)
				}
				return r.drawAs(&d, t.Erasure(), at)
			}}, nil
		}
	}
	return nil, errors.New("the provider " + name + ", which is no method of the class")
}

// constrain applies jqwik's constraints in the order that it does, so that @Positive overrides the minimum of a range.
// Like jqwik, it ignores those that do not suit the type.
func (d *domain) constrain(annotations classfile.Instances) error {
	isString, isBig := d.java.Name == stringClass, d.java.Name == bigIntegerClass || d.java.Name == bigDecimalClass
	for _, a := range annotations.Only("Scale") {
		d.scale = int(a.Int("value", 0))
	}
	for _, a := range annotations {
		switch name := classfile.SimpleName(a.Class); {
		case name == "Chars" && isString:
			d.chars = append(slices.Clip(d.chars), oneEach(a.Ints("value"))...)
		case name == "CharRange":
			d.chars = append(slices.Clip(d.chars), span{a.Int("from", 0), a.Int("to", 0)})
		case name == "Whitespace":
			d.chars = append(slices.Clip(d.chars), whitespace...)
		case name == "StringLength" && isString, name == "Size" && !isString:
			d.resize(a)
		case name == "BigRange" && isBig:
			low, _ := new(big.Rat).SetString(a.Text("min")) // An empty text gives nil, which is no bound.
			high, _ := new(big.Rat).SetString(a.Text("max"))
			d.low, d.high = bound{low, !a.Bool("minIncluded", true)}, bound{high, !a.Bool("maxIncluded", true)}
		case name == rangeOf[d.primitive()] && d.isFloat():
			d.low, d.high = floatBound(d.floatIn(a, "min", 0), a.Bool("minIncluded", true)), floatBound(d.floatIn(a, "max", math.Inf(1)), a.Bool("maxIncluded", true))
		case name == rangeOf[d.primitive()]:
			d.low, d.high = exactly(a.Int("min", 0)), exactly(a.Int("max", math.MaxInt64))
		case name == "UniqueElements" && a.Has("by"):
			return errors.New("@UniqueElements with a function")
		case name == "UniqueElements" && !isString, name == "UniqueChars" && isString:
			d.unique = true
		}
	}
	if annotations.Find("Positive") != nil {
		d.low = bound{new(big.Rat), true}
	}
	if annotations.Find("Negative") != nil {
		d.high = bound{new(big.Rat), true}
		if d.java.Name == bigDecimalClass {
			d.high = exactly(-1)
		}
	}
	d.notBlank, d.nullable = annotations.Find("NotBlank") != nil, d.nullable || annotations.Find("WithNull") != nil
	return nil
}

// rangeOf names the annotation that bounds each primitive.
var rangeOf = map[byte]string{'B': "ByteRange", 'S': "ShortRange", 'I': "IntRange", 'J': "LongRange", 'F': "FloatRange", 'D': "DoubleRange"}

// floatIn returns an element of an annotation that has the domain's type.
func (d *domain) floatIn(a *classfile.Instance, name string, otherwise float64) float64 {
	if !a.Has(name) {
		return otherwise
	}
	return vm.SortOf(d.primitive()).Decode(uint64(a.Int(name, 0)))
}

// resize applies @Size or @StringLength, in which 0 means that an element is not given.
func (d *domain) resize(a *classfile.Instance) {
	fixed := a.Int("value", 0)
	if least := a.Int("min", fixed); least != 0 {
		d.size.least = least
	}
	if most := a.Int("max", fixed); most != 0 {
		d.size.most = most
	}
}
