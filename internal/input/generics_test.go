package input

import (
	"fmt"
	"testing"

	"clew/internal/java/classfile"
)

func TestMethodDeclaration(t *testing.T) {
	const desc = "(Lp/Outer;Ljava/util/Map;[Ljava/lang/Object;)I"
	const erased = "[] [Lp/Outer; Ljava/util/Map; [Ljava/lang/Object;] I"
	for signature, want := range map[string]string{
		"<K::Ljava/lang/Comparable<TK;>;>(Ljava/util/Map<+TK;*>;[TK;)I^TK;": "[{K [Ljava/lang/Comparable<TK;>;]}] [Lp/Outer; Ljava/util/Map<TK;Ljava/lang/Object;>; [TK;] I",
		"(Lp/A<TT;>.B<-[I>;)V": "[] [Lp/Outer; Ljava/util/Map; Lp/A$B<[I>;] V",
		// The JVM does not check signatures, so they may be anything.
		"":                   erased,
		"(Ljava/util/Map<":   erased,
		"<K(I)I":             erased,
		"(IIII)I":            erased,
		"(Q)I":               erased,
		"(Ljava/util/Map<>>": erased,
	} {
		d := methodDeclaration(&classfile.Method{Desc: desc, Signature: signature})
		var params []string
		for _, p := range d.typeParams {
			params = append(params, fmt.Sprintf("{%s %v}", p.name, p.bounds))
		}
		if got := fmt.Sprintf("%v %v %v", params, d.types, d.result); got != want {
			t.Errorf("%q reads as\n%s, want\n%s", signature, got, want)
		}
	}
}

func FuzzSignature(f *testing.F) {
	f.Add("<K::Ljava/lang/Comparable<TK;>;>(Ljava/util/Map<+TK;*>;[TK;)Lp/A<TT;>.B;")
	f.Fuzz(func(t *testing.T, signature string) {
		if d := methodDeclaration(&classfile.Method{Desc: "(II)V", Signature: signature}); len(d.types) != 2 || d.result == nil {
			t.Errorf("%q gives %d parameters and the result %v", signature, len(d.types), d.result)
		}
		classDeclaration(&classfile.Class{Signature: signature})
	})
}
