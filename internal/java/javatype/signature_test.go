package javatype

import (
	"errors"
	"fmt"
	"testing"

	"clew/internal/java/classfile"
)

func TestSignatureOf(t *testing.T) {
	const desc = "(Lp/Outer;Ljava/util/Map;[Ljava/lang/Object;)I"
	const erased = "{[] [Lp/Outer; Ljava/util/Map; [Ljava/lang/Object;] I []}"
	for signature, want := range map[string]string{
		"<K::Ljava/lang/Comparable<TK;>;>(Ljava/util/Map<+TK;*>;[TK;)I^TK;": "{[{K [Ljava/lang/Comparable<TK;>;]}] [Lp/Outer; Ljava/util/Map<+TK;*>; [TK;] I [TK;]}",
		"(Lp/A<TT;>.B<-[I>;)V": "{[] [Lp/Outer; Ljava/util/Map; Lp/A$B<TT;-[I>;] V []}",
		// The JVM does not check signatures, so they may be anything.
		"":                   erased,
		"(Ljava/util/Map<":   erased,
		"<K(I)I":             erased,
		"(IIII)I":            erased,
		"(Q)I":               erased,
		"(Ljava/util/Map<>>": erased,
	} {
		if got := fmt.Sprint(SignatureOf(&classfile.Method{Desc: desc, Signature: signature})); got != want {
			t.Errorf("%q reads as\n%s, want\n%s", signature, got, want)
		}
	}
}

type classMap map[string]*classfile.Class

func (m classMap) Load(name string) (*classfile.Class, error) {
	if m[name] == nil {
		return nil, errors.New("not found")
	}
	return m[name], nil
}

// FuzzDamagedClass checks that no signature makes a rule panic or loop, even in a class that extends and encloses itself.
func FuzzDamagedClass(f *testing.F) {
	f.Add("<T:LA<LA<TT;>;>;>LA<LA<-TT;>;>;LB<-LB<-LA<LA<TT;>;>;>;>;", "<K:LB<-TK;>;>(LB<-LA<TK;>;>;)[TK;", "LA<*>;")
	f.Add("<T:TU;U:TT;>LA<TT;>;", "<K:TV;V:TK;>(TK;)TV;", "LA<*+TT;>;")
	f.Add("", "<K:+TK;>(TK;)TK;", "LA<*+TT;>;")
	f.Fuzz(func(t *testing.T, classSignature, methodSignature, argument string) {
		decl := &classfile.Method{Name: "m", Desc: "(LB;)V", Signature: methodSignature}
		a := &classfile.Class{Name: "A", Super: "A", Interfaces: []string{"B"}, Signature: classSignature}
		b := &classfile.Class{Name: "B", Signature: "<X:>" + ObjectDesc, InnerClasses: []classfile.InnerClass{{Name: "B", Outer: "B"}}}
		h, args := NewHierarchy(classMap{"A": a, "B": b}), []Type{Parse(argument)}
		m, _ := h.memberOf(h.Capture(h.Wildcarded("LA;")), a, decl)
		if len(m.Erased) != 1 {
			t.Fatalf("%q gives %d parameters", methodSignature, len(m.Erased))
		}
		h.Infer(m, args, args[0])
		h.Resolve([]Method{m}, args)
	})
}
