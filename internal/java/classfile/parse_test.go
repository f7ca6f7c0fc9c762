package classfile_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

func sampleBytes(tb testing.TB, jdk javatest.JDK, name string, flags ...string) []byte {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(jdk.CompileDir(tb, "testdata/sample", flags...), "p", name+".class"))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func sampleClass(t *testing.T, jdk javatest.JDK, name string, flags ...string) *classfile.Class {
	t.Helper()
	c, err := classfile.Parse(sampleBytes(t, jdk, name, flags...))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(classfile.Field{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const namedDesc = "(JDLjava/lang/String;)I"

func TestDeclarations(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		c := sampleClass(t, jdk, "Sample")
		expect(t, c.Release(), jdk.Version)
		expect(t, []string{c.Name, c.Super, c.SourceFile, c.Signature},
			[]string{"p/Sample", "java/lang/Object", "Sample.java", "<T:Ljava/lang/Object;>Ljava/lang/Object;Ljava/lang/Runnable;"})
		expect(t, slices.Concat(c.Interfaces, c.Permitted, c.Annotations), []string{"java/lang/Runnable", "p/Sample$Only", "p/Sample$Tag"})
		expect(t, c.Flags.Has(classfile.Public|classfile.Abstract), true)
		expect(t, c.Flags.Has(classfile.Public|classfile.Final), false)
		expect(t, c.Field("grö𝐀e"), &classfile.Field{
			Flags: classfile.Protected | classfile.Volatile, Name: "grö𝐀e", Desc: "Ljava/util/List;",
			Signature: "Ljava/util/List<TT;>;", Annotations: []string{"java/lang/Deprecated"},
		})
		m := c.Method("generic", "([Ljava/lang/Object;)V")
		expect(t, m.Flags, classfile.Native|classfile.Varargs)
		expect(t, slices.Concat(m.Exceptions, m.Annotations), []string{"java/io/IOException", "java/lang/Deprecated"})
		expect(t, m.Code == nil && c.Method("generic", "()V") == nil && c.Field("absent") == nil, true)

		code := c.Method("named", namedDesc).Code
		expect(t, code.Handlers, []classfile.Handler{{Start: 0, End: 9, Target: 10, Type: "java/lang/IllegalStateException"}})
		expect(t, []int{code.MaxStack, code.MaxLocals, code.LineAt(0), code.LineAt(6), code.LineAt(7)}, []int{1, 7, 34, 34, 35})

		_, nested := c.Nesting()
		expect(t, nested, false)
		pair := sampleClass(t, jdk, "Sample$Pair")
		nesting, _ := pair.Nesting()
		expect(t, nesting, classfile.InnerClass{Name: "p/Sample$Pair", Outer: "p/Sample", SimpleName: "Pair", Flags: classfile.Static | classfile.Final})
		expect(t, pair.IsRecord && !c.IsRecord, true)
		expect(t, pair.Record, []classfile.RecordComponent{
			{Name: "left", Desc: "I"}, {Name: "right", Desc: "Ljava/util/List;", Signature: "Ljava/util/List<Ljava/lang/String;>;"},
		})
		expect(t, sampleClass(t, jdk, "Sample$1").EnclosingClass, "p/Sample")
	}
}

func TestConstants(t *testing.T) {
	c := sampleClass(t, javatest.Default(t), "Sample")
	for field, want := range map[string]classfile.Constant{
		"INT":    {Kind: classfile.ConstInt, Bits: 1<<64 - 70000},
		"LONG":   {Kind: classfile.ConstLong, Bits: 1<<63 + 1},
		"FLOAT":  {Kind: classfile.ConstFloat, Bits: uint64(math.Float32bits(-1.5))},
		"DOUBLE": {Kind: classfile.ConstDouble, Bits: math.Float64bits(0.1)},
		"TEXT":   {Kind: classfile.ConstString, Text: []uint16{'a', 0, 0xe9, 0x20ac, 0xd83d, 0xde00, 0xd800}},
	} {
		got, err := c.Pool.Constant(c.Field(field).Constant)
		expect(t, err, nil)
		expect(t, got, want)
	}

	bootstrap := c.Bootstraps[0]
	expect(t, bootstrap.Method.Member.Name, "metafactory")
	methodType, _ := c.Pool.Constant(bootstrap.Args[0])
	expect(t, methodType, classfile.Constant{Kind: classfile.ConstMethodType, Name: "()Ljava/lang/Object;"})
	handle, _ := c.Pool.Constant(bootstrap.Args[1])
	expect(t, handle.Handle, classfile.Handle{
		Kind: classfile.RefNewInvokeSpecial, Member: classfile.Member{Class: "java/lang/Object", Name: "<init>", Desc: "()V"},
	})
	instrs, _ := c.Method("reference", "(I)Ljava/util/function/Supplier;").Code.Decode()
	site, _ := c.Pool.Dynamic(int(instrs[0].A))
	expect(t, site, classfile.Dynamic{Name: "get", Desc: "()Ljava/util/function/Supplier;"})

	for _, i := range []int{-1, 0, c.Field("LONG").Constant + 1, c.Pool.Len()} {
		if _, err := c.Pool.Constant(i); !errors.Is(err, classfile.ErrMalformed) {
			t.Errorf("constant #%d: %v", i, err)
		}
	}
}

func TestParamNames(t *testing.T) {
	for _, flag := range []string{"-parameters", "-g"} {
		c := sampleClass(t, javatest.Default(t), "Sample", flag)
		expect(t, c.Method("named", namedDesc).ParamNames(), []string{"first", "second", "third"})
		expect(t, c.Method("reference", "(I)Ljava/util/function/Supplier;").ParamNames(), []string{"only"})
	}
	expect(t, sampleClass(t, javatest.Default(t), "Sample").Method("named", namedDesc).ParamNames(), nil)
}

func TestBadFiles(t *testing.T) {
	good := sampleBytes(t, javatest.Default(t), "Sample")
	for size := range len(good) {
		if _, err := classfile.Parse(good[:size]); !errors.Is(err, classfile.ErrCutOff) {
			t.Fatalf("the first %d of %d bytes: %v", size, len(good), err)
		}
	}
	with := func(at int, b byte) []byte { return slices.Concat(good[:at], []byte{b}, good[at+1:]) }
	for _, c := range []struct {
		data []byte
		kind error
		text string
	}{
		{[]byte("class A {}"), classfile.ErrNotClass, "javac"},
		{with(7, 70), classfile.ErrTooNew, "for Java 26, and Clew reads up to Java 25; compile with --release 25"},
		{with(7, 3), classfile.ErrMalformed, "version 3.0"},
		{with(10, 99), classfile.ErrMalformed, "constant #1 has the unknown tag 99"},
		{append(slices.Clone(good), 0), classfile.ErrMalformed, "follow its end"},
		{bytes.Replace(good, []byte("(JDL"), []byte("(JQL"), 1), classfile.ErrMalformed, "descriptor"},
		{bytes.Replace(good, []byte("named"), []byte("nam\xffd"), 1), classfile.ErrMalformed, "UTF-8"},
		{bytes.Replace(good, []byte("Code"), []byte("Coda"), 1), classfile.ErrMalformed, "must have code"},
	} {
		if _, err := classfile.Parse(c.data); !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.text) {
			t.Errorf("got %v, want %q and %q", err, c.kind, c.text)
		}
	}
	if _, err := classfile.Parse(with(7, 45)); err != nil {
		t.Errorf("a class file of Java 1.1: %v", err)
	}
}

func TestDescriptors(t *testing.T) {
	params, result, err := classfile.ParseDescriptor("(I[[JLa/B$C;)[La/D;")
	expect(t, err, nil)
	var names []string
	for _, desc := range append(params, result, "V") {
		names = append(names, classfile.TypeName(desc))
	}
	expect(t, names, []string{"int", "long[][]", "a.B$C", "a.D[]", "void"})
	for _, bad := range []string{"", "I", "(", "()", "(V)V", "([)V", "(L;)V", "(La)V", "()II", "()[V"} {
		if _, _, err := classfile.ParseDescriptor(bad); err == nil {
			t.Errorf("%q passes as a descriptor", bad)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"Sample", "Sample$Pair", "Sample$1", "Sample$Tag"} {
		f.Add(sampleBytes(f, javatest.Default(f), name, "-g"))
		f.Add(sampleBytes(f, javatest.Default(f), name, "-parameters"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := classfile.Parse(data)
		if err != nil {
			return
		}
		for i := -1; i <= c.Pool.Len(); i++ {
			_, classErr := c.Pool.ClassName(i)
			_, memberErr := c.Pool.Member(i)
			_, dynamicErr := c.Pool.Dynamic(i)
			_, constantErr := c.Pool.Constant(i)
			for _, err := range []error{classErr, memberErr, dynamicErr, constantErr} {
				if err != nil && !errors.Is(err, classfile.ErrMalformed) {
					t.Errorf("constant #%d: %v", i, err)
				}
			}
		}
		for _, m := range c.Methods {
			params, _, err := classfile.ParseDescriptor(m.Desc)
			if names := m.ParamNames(); err != nil || names != nil && len(names) != len(params) {
				t.Errorf("%q has the parameters %q: %v", m.Desc, names, err)
			}
			if m.Code != nil {
				checkDecoded(t, m.Code)
			}
		}
	})
}
