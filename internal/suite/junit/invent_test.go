package junit

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// An inventor makes up tests from erased types alone, as the explorer does, so that many are hard to write in Java.
type inventor struct {
	*javatype.Scope
	random *rand.Rand
	// stock lists the classes that may stand in for their supertypes.
	stock []string
	steps []testcase.Step
}

// tests returns n tests for each accessible constructor and method that the class declares or inherits, Object's aside.
func (v *inventor) tests(class string, n int) (tests []testcase.Test) {
	for a := range v.Classes(class) {
		inherited := a.Name != class
		if inherited && strings.HasPrefix(a.Name, "java/") && a.Name != "java/lang/Comparable" {
			continue
		}
		for _, decl := range a.Methods {
			if !v.CanAccess(a.Name, decl.Flags) || decl.Name == "<clinit>" || inherited && decl.Name == "<init>" {
				continue
			}
			for range n {
				v.steps = nil
				if v.invoke(class, decl, 0) {
					tests = append(tests, testcase.Test{Steps: v.steps})
				}
			}
		}
	}
	return tests
}

func (v *inventor) invoke(class string, decl *classfile.Method, depth int) bool {
	step := testcase.Step{
		Kind:   testcase.Call,
		Member: testcase.Member{Class: class, Name: decl.Name, Desc: decl.Desc, Static: decl.Flags.Has(classfile.Static)},
	}
	params, _, _ := classfile.ParseDescriptor(decl.Desc)
	if decl.Name == "<init>" {
		step.Kind, step.Signature = testcase.New, v.hint(class)
	} else if !step.Member.Static {
		step.Receiver = v.object(class, depth)
		if step.Receiver.Kind == testcase.Null {
			return false
		}
		if step.Receiver.Kind == testcase.Result && v.steps[step.Receiver.Step].Kind == testcase.New {
			v.setField(class, step.Receiver, depth)
		}
	}
	for _, param := range params {
		step.Args = append(step.Args, v.value(param, depth+1))
	}
	if step.Kind == testcase.New && (v.Class(class).Flags.Has(classfile.Abstract) ||
		javatype.EnclosingInstance(v.Class(class)) != "" && step.Args[0].Kind == testcase.Null) {
		return false
	}
	v.steps = append(v.steps, step)
	return true
}

func (v *inventor) setField(class string, receiver testcase.Value, depth int) {
	for a := range v.Classes(class) {
		for _, f := range a.Fields {
			if f.Flags == classfile.Public && v.random.IntN(2) == 0 || a.Name == stubs && v.random.IntN(4) == 0 {
				value := v.value(f.Desc, depth+1)
				v.steps = append(v.steps, testcase.Step{
					Kind: testcase.SetField, Member: testcase.Member{Class: class, Name: f.Name, Desc: f.Desc},
					Receiver: receiver, Args: []testcase.Value{value},
				})
			}
		}
	}
}

func pick[T any](v *inventor, options ...T) T { return options[v.random.IntN(len(options))] }

func (v *inventor) value(typ string, depth int) testcase.Value {
	if javatype.IsPrimitive(typ) {
		return testcase.Value{Kind: testcase.Primitive, Type: typ, Bits: v.bits(typ[0])}
	}
	options := []string{testcase.StringType, "[I", "[[D", "[Ljava/lang/String;", "[Ljava/lang/Integer;", typ, typ}
	for _, primitive := range "ZBCSIJFD" {
		options = append(options, javatype.Box(string(primitive)))
	}
	for _, class := range v.stock {
		options = append(options, javatype.Descriptor(class))
	}
	actual := pick(v, slices.DeleteFunc(options, func(option string) bool { return !v.ErasedSubtype(option, typ) })...)
	value := testcase.Value{Type: actual}
	switch {
	case v.random.IntN(6) == 0 || depth > 3 || !v.CanNameErased(actual):
		return testcase.Value{Type: typ}
	case testcase.Unbox(actual) != 0:
		value.Kind, value.Bits = testcase.Boxed, v.bits(testcase.Unbox(actual))
	case actual == testcase.StringType:
		value.Kind = testcase.String
		value.Text = pick(v, nil, []uint16{'a'}, []uint16{0xd800, '\\', 0xe9, '\\', 'u', '"', 0, '1', '\n', 0x2028},
			utf16.Encode([]rune(strings.Repeat(`long "é" \u000a */ `, 12))))
	case javatype.IsArray(actual):
		value.Kind = testcase.Array
		for range pick(v, 0, 1, 1, 2, 3, 20/(depth*depth*depth+1)) {
			value.Elems = append(value.Elems, v.value(actual[1:], depth+1))
		}
	default:
		return v.object(javatype.ClassOf(actual), depth)
	}
	if v.random.IntN(5) == 0 {
		v.steps = append(v.steps, testcase.Step{Kind: testcase.Let, Args: []testcase.Value{value}})
		return testcase.ResultOf(len(v.steps) - 1)
	}
	return value
}

// object returns an instance from a constant, a constructor or a factory, or null.
func (v *inventor) object(class string, depth int) testcase.Value {
	c := v.Class(class)
	var makers []func() bool
	// A Number is mostly wanted as Comparable too, which no stub can be.
	if c.Flags.Has(classfile.Abstract) && !c.Flags.Has(classfile.Enum) && class != "java/lang/Enum" && class != "java/lang/Number" {
		makers = append(makers, func() bool { return v.stub(c, depth) })
	}
	for _, f := range c.Fields {
		switch {
		case f.Flags.Has(classfile.Enum) && v.random.IntN(2) == 0:
			return testcase.Value{Kind: testcase.Enum, Type: f.Desc, Text: testcase.Text(f.Name).Text}
		case f.Flags.Has(classfile.Public|classfile.Static|classfile.Final) && f.Desc == javatype.Descriptor(class) && !v.Class(class).Flags.Has(classfile.Enum):
			makers = append(makers, func() bool {
				member := testcase.Member{Class: class, Name: f.Name, Desc: f.Desc, Static: true}
				v.steps = append(v.steps, testcase.Step{Kind: testcase.GetField, Member: member})
				return true
			})
		}
	}
	for _, decl := range c.Methods {
		factory := decl.Flags.Has(classfile.Static) && strings.HasSuffix(decl.Desc, ")"+javatype.Descriptor(class))
		// The JDK's other constructors and factories may read the clock, or a file.
		simple := !strings.HasPrefix(class, "java/") || decl.Desc == "()V"
		if (decl.Name == "<init>" || factory) && simple && decl.Flags.Has(classfile.Public) {
			makers = append(makers, func() bool { return v.invoke(class, decl, depth+1) })
		}
	}
	if len(makers) == 0 || depth > 3 || !pick(v, makers...)() {
		return testcase.Value{Type: javatype.Descriptor(class)}
	}
	return testcase.ResultOf(len(v.steps) - 1)
}

func (v *inventor) stub(c *classfile.Class, depth int) bool {
	step := stubOf(c.Name)
	for _, constructor := range v.Overloads(javatype.ClassType(c.Name), "<init>", true) {
		step.Member.Desc = constructor.Desc
	}
	params, _, _ := classfile.ParseDescriptor(step.Member.Desc)
	for _, param := range params {
		step.Args = append(step.Args, v.value(param, depth+1))
	}
	if javatype.EnclosingInstance(c) != "" && step.Args[0].Kind == testcase.Null {
		return false
	}
	open := v.Unimplemented(v.WithErasedArgs(c.Name))
	for _, f := range open {
		model := v.Narrowest(f)
		a := testcase.Answer{Name: model.Name, Desc: model.Desc}
		for range v.random.IntN(4) * min(1, 4/len(open)) {
			var r testcase.Reply
			if thrown := pick(v, "java/io/IOException", "java/lang/IllegalStateException"); v.random.IntN(6) == 0 && v.MayThrow(f, thrown) {
				v.steps = append(v.steps, do(testcase.New, thrown+".<init>()V"))
				r = testcase.Reply{Value: testcase.ResultOf(len(v.steps) - 1), Throws: true}
			} else if model.Returns != "V" {
				r.Value = v.value(model.ErasedResult(), depth+2)
			}
			a.Replies = append(a.Replies, r)
		}
		step.Answers = append(step.Answers, a)
	}
	v.steps = append(v.steps, hinted(v.hint(c.Name), step))
	return true
}

// hint returns type arguments for a class, which may well be wrong.
func (v *inventor) hint(class string) string {
	var args string
	for range v.TypeParams(class) {
		args += pick(v, javatype.ObjectDesc, testcase.StringType, "Ljava/lang/Integer;")
	}
	if args == "" || v.random.IntN(2) == 0 {
		return ""
	}
	return "L" + class + "<" + args + ">;"
}

func (v *inventor) bits(primitive byte) uint64 {
	whole := pick[int64](v, 0, 1, 2, 3, 5, -1, -7, 10, 39, 92, 127, -128, 32767, -32768, 0xdc00,
		math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64, v.random.Int64())
	fraction := pick(v, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e7, 1e-4, math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat32,
		-math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64, math.Float64frombits(v.random.Uint64()))
	switch primitive {
	case 'Z':
		return uint64(whole & 1)
	case 'B':
		return uint64(int8(whole))
	case 'C':
		return uint64(uint16(whole))
	case 'S':
		return uint64(int16(whole))
	case 'I':
		return uint64(int32(whole))
	case 'F':
		return uint64(math.Float32bits(float32(fraction)))
	case 'D':
		return math.Float64bits(fraction)
	}
	return uint64(whole)
}
