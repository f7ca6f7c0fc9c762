package property

import (
	"errors"
	"math"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

const (
	jazzerRoot   = "com/code_intelligence/jazzer/"
	dataProvider = jazzerRoot + "api/FuzzedDataProvider"
	// jazzerMost is the greatest length of a string, an array or a collection, by default.
	jazzerMost = 1000
)

func jazzer() *framework {
	const jupiter = "org/junit/jupiter/api/"
	return &framework{
		marker: jazzerRoot + "junit/FuzzTest", group: jupiter + "Nested", disabled: jupiter + "Disabled",
		before:     []string{jupiter + "BeforeAll", jupiter + "BeforeEach"},
		extensions: []string{jupiter + "extension/ExtendWith", jupiter + "extension/Extensions", jupiter + "extension/RegisterExtension", jupiter + "io/TempDir"},
		param:      (*finder).jazzerParam,
	}
}

func (f *finder) jazzerParam(p *Property, i int) (*domain, error) {
	t := javatype.SignatureOf(p.Method).Params[i]
	switch {
	case strings.HasPrefix(p.Method.Desc, "(L"+dataProvider+";)"):
		return &domain{java: t, custom: (*Runner).newDataProvider}, nil
	case strings.HasPrefix(p.Method.Desc, "([B)"): // It is the fuzzer's own input, which no annotation constrains.
		return &domain{java: t, size: span{0, math.MaxInt32}, parts: []*domain{{java: t.Args[0]}}}, nil
	}
	return f.jazzerDomain(t, site{p.Method, i, ""}, nil, 0)
}

// A site is a parameter's type, or the part of it at a path.
type site struct {
	method *classfile.Method
	param  int
	path   string
}

// jazzerDomain reads a type as Jazzer's mutators do. The inherited annotations are the recursive ones around it.
func (f *finder) jazzerDomain(t javatype.Type, at site, inherited classfile.Instances, depth int) (*domain, error) {
	const maxDepth = 8
	d := &domain{java: t, nullable: t.Kind != javatype.Primitive, nan: true, chars: anyChar, size: span{0, jazzerMost}, utf8: true}
	own := f.atRunTime(at.method.ParamTypeInstances(at.param, at.path))
	for _, a := range slices.Concat(inherited, own) {
		if !d.mutateWithin(a) {
			return nil, unknown(a)
		}
	}
	for _, a := range own {
		if strings.HasSuffix(a.Text("constraint"), "RECURSIVE") {
			inherited = append(slices.Clip(inherited), a)
		}
	}

	parts, paths, err := f.partsOf(t)
	siteOf := func(i int) site { return site{at.method, at.param, at.path + paths[i]} }
	if class := f.Class(t.ClassName()); class != nil && class.IsRecord && depth < maxDepth {
		constructor := class.Method("<init>", canonical(class))
		if constructor == nil {
			return nil, errors.New("a record with no canonical constructor")
		}
		parts, err = javatype.SignatureOf(constructor).Params, nil
		siteOf = func(i int) site { return site{constructor, i, ""} }
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		var part *domain
		part, err = f.jazzerDomain(parts[i], siteOf(i), inherited, depth+1)
		d.parts = append(d.parts, part)
	}
	if err == nil && t.Kind == javatype.Array && parts[0].Kind == javatype.Primitive && d.parts[0].isFloat() && d.parts[0].nan {
		d.parts[0].nan, d.gap = false, "NaN in an array, which only some versions of Jazzer make"
	}
	return d, err
}

// canonical returns the descriptor of a record's canonical constructor.
func canonical(record *classfile.Class) string {
	var params strings.Builder
	for _, component := range record.Record {
		params.WriteString(component.Desc)
	}
	return "(" + params.String() + ")V"
}

var anyChar = []span{{0, math.MaxUint16}}

// mutateWithin applies one of Jazzer's annotations, if it suits the type. It reports false for one that it does not know.
func (d *domain) mutateWithin(a *classfile.Instance) bool {
	isString, name := d.java.Name == stringClass, classfile.SimpleName(a.Class)
	switch {
	case name == "NotNull": // Any library's counts.
		d.nullable = false
	case !strings.HasPrefix(a.Class, jazzerRoot):
	case name == "InRange" && !d.isFloat():
		d.low, d.high = exactly(a.Int("min", math.MinInt64)), exactly(a.Int("max", math.MaxInt64))
	case name == "FloatInRange" && d.primitive() == 'F', name == "DoubleInRange" && d.primitive() == 'D':
		d.low, d.high = floatBound(d.floatIn(a, "min", math.Inf(-1)), true), floatBound(d.floatIn(a, "max", math.Inf(1)), true)
		d.nan = a.Bool("allowNaN", true)
	case name == "WithLength" && d.java.Kind == javatype.Array, name == "WithSize" && d.java.Kind == javatype.Class && !isString, name == "WithUtf8Length" && isString:
		d.size = span{a.Int("min", 0), a.Int("max", jazzerMost)}
	case name == "Ascii" && isString:
		d.chars = asciiChars
	case name == "UrlSegment" && isString:
		d.chars = append([]span{{'a', 'z'}, {'@', 'Z'}, {'0', ';'}, {'&', '.'}}, oneEach([]rune("!$=_~"))...)
	default:
		return slices.Contains(strings.Fields("InRange FloatInRange DoubleInRange WithLength WithSize WithUtf8Length Ascii UrlSegment"), name)
	}
	return true
}
