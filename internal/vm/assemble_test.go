package vm_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Encodings, from JVMS 6.5. A family starts with its int form, and goes on with long, float, double and reference.
const (
	nop, iconst0, iconst1, bipush, ldcW             = 0, 3, 4, 16, 19
	iload, iload0, istore, istore0                  = 21, 26, 54, 59
	baload, bastore, pop, dup, swap                 = 51, 84, 87, 89, 95
	iadd, isub, imul, iinc, ifeq, jsr, ret, ireturn = 96, 100, 104, 132, 153, 168, 169, 172
	newarray, wide, gotoW, jsrW                     = 188, 196, 200, 201
)

// A classWriter makes a Java 5 class, which may have subroutines and needs no stack maps.
type classWriter struct {
	pool, methods    []byte
	entries, members int
}

func u2(n int) []byte { return binary.BigEndian.AppendUint16(nil, uint16(n)) }
func u4(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }

func (w *classWriter) constant(tag byte, body ...[]byte) []byte {
	w.pool = append(append(w.pool, tag), slices.Concat(body...)...)
	w.entries++
	return u2(w.entries)
}

func (w *classWriter) text(s string) []byte { return w.constant(1, u2(len(s)), []byte(s)) }

func (w *classWriter) method(name, desc string, code ...byte) {
	const publicStatic, stack, locals = 9, 8, 310
	body := slices.Concat(u2(stack), u2(locals), u4(len(code)), code, u2(0), u2(0))
	w.methods = slices.Concat(w.methods, u2(publicStatic), w.text(name), w.text(desc), u2(1), w.text("Code"), u4(len(body)), body)
	w.members++
}

func (w *classWriter) class(name string) []byte {
	const version, publicSuper = 49, 0x21
	this, super := w.constant(7, w.text(name)), w.constant(7, w.text("java/lang/Object"))
	return slices.Concat([]byte{0xca, 0xfe, 0xba, 0xbe}, u4(version), u2(w.entries+1), w.pool,
		u2(publicSuper), this, super, u2(0), u2(0), u2(w.members), w.methods, u2(0))
}

// assemble writes a subject with the code that javac emits rarely or never, and returns its directory.
func assemble(t *testing.T) string {
	var w classWriter
	for i, desc := range []string{"I", "J", "F", "D", "Ljava/lang/String;"} {
		typ := byte(i)
		code := []byte{iload0 + 4*typ}
		for n := range byte(4) {
			code = append(code, istore0+4*typ+n, iload0+4*typ+n)
		}
		w.method(fmt.Sprint("locals", i), "("+desc+")"+desc,
			append(code, istore+typ, 9, iload+typ, 9, wide, istore+typ, 1, 44, wide, iload+typ, 1, 44, ireturn+typ)...)
	}

	// Each shuffle works on four ints, some of them computed, and a hash then folds the stack in order.
	for op, growth := range []int{-1, -2, 1, 1, 1, 2, 2, 2, 0} {
		code := []byte{iload0, iload0 + 1, iconst1, iadd, iload0 + 2, iload0 + 3, iconst1, isub, pop + byte(op), iinc, 0, 5, iinc, 2, 7}
		for range 3 + growth {
			code = append(code, bipush, 31, imul, iadd)
		}
		w.method(fmt.Sprint("shuffle", op), "(IIII)I", append(code, ireturn)...)
	}
	w.method("exchange", "(II)I", iload0, iload0+1, istore0, istore0+1, iload0, iload0+1, swap, nop, isub, ireturn)

	const astore1, astore, boolean = istore0 + 17, istore + 4, 4
	w.method("subroutines", "(I)I",
		jsr, 0, 14, iload0, ifeq, 0, 8, jsrW, 0, 0, 0, 13, iload0, ireturn,
		astore1, iinc, 0, 0xff, ret, 1,
		wide, astore, 1, 0, wide, iinc, 0, 0, 0x80, 0, wide, ret, 1, 0)
	big := w.constant(3, u4(123456789))
	w.method("farJumps", "(I)I", gotoW, 0, 0, 0, 10, ldcW, big[0], big[1], iadd, ireturn, iload0, gotoW, 0xff, 0xff, 0xff, 0xfa)
	w.method("wideBoolean", "(I)I", iconst1, newarray, boolean, dup, iconst0, iload0, bastore, iconst0, baload, ireturn)

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Assembled.class"), w.class("Assembled"), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}
