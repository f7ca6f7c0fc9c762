package classfile

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
)

// An EntryCall asks [Patch] to call a static method on entry to another method.
type EntryCall struct {
	// Method is the name of the method to patch, and Params a prefix of its descriptor after the opening parenthesis.
	// Every overload that matches and has code is patched.
	Method, Params string
	// Class and Callee name the method to call. Both must be ASCII.
	Class, Callee string
	// Args lists the parameters to pass on, from 0, or Receiver. The callee takes each reference as an Object and each
	// primitive as it is.
	Args []int
	// Use says what becomes of the callee's result.
	Use ResultUse
	// Optional allows a class to lack the method.
	Optional bool
}

// A ResultUse is what a patched method does with the result of an [EntryCall].
type ResultUse uint8

const (
	// NoResult is for a void callee.
	NoResult ResultUse = iota
	// ReplaceArgument stores the result, an Object, in place of the first of Args, which must be a reference.
	ReplaceArgument
	// ReplaceBody returns the result, an int or a reference of the method's own type. The method may be native.
	ReplaceBody
)

// Receiver stands for "this" in [EntryCall.Args].
const Receiver = -1

// Patch returns a copy of a class file with the calls inserted. It adds no member, so a JVM accepts the result as a
// redefinition. A call that matches no method is an error, unless it is optional.
func Patch(data []byte, calls []EntryCall) ([]byte, error) {
	c, err := Parse(data)
	if err != nil {
		return nil, err
	}
	const poolStart = 10
	poolEnd := poolStart + len(c.Pool.raw)
	added := &poolTail{next: c.Pool.Len()}
	prologues := make([]prologue, len(c.Methods))
	for _, call := range calls {
		matched := false
		for i, m := range c.Methods {
			if m.Name == call.Method && strings.HasPrefix(m.Desc[1:], call.Params) && (m.Code != nil || call.Use == ReplaceBody) {
				matched = true
				if err := prologues[i].add(c.Name, m, call, added); err != nil {
					return nil, err
				}
			}
		}
		if !matched && !call.Optional {
			return nil, fmt.Errorf("%s has no method %s(%s...) with code", JavaName(c.Name), call.Method, call.Params)
		}
	}
	if added.next > math.MaxUint16 {
		return nil, fmt.Errorf("the constant pool of %s is full", JavaName(c.Name))
	}

	w := &rewriter{reader: reader{data: data[poolEnd:], pool: &c.Pool}}
	w.out = append(w.out, data[:poolStart-2]...)
	w.put(added.next)
	w.out = append(append(w.out, data[poolStart:poolEnd]...), added.bytes...)
	w.pass(6)              // flags, this, super
	w.pass(2 * w.passU2()) // interfaces
	for range w.passU2() { // fields
		w.member(prologue{})
	}
	for i := range w.passU2() {
		w.member(prologues[i])
	}
	w.pass(len(w.data))
	return w.out, w.err
}

// A poolTail holds the constants that are appended to a pool.
type poolTail struct {
	next  int
	bytes []byte
}

func (t *poolTail) add(tag byte, operands ...int) int {
	t.bytes = append(t.bytes, tag)
	for _, operand := range operands {
		t.bytes = binary.BigEndian.AppendUint16(t.bytes, uint16(operand))
	}
	t.next++
	return t.next - 1
}

func (t *poolTail) text(s string) int {
	i := t.add(tagUTF8, len(s))
	t.bytes = append(t.bytes, s...)
	return i
}

// A prologue is straight-line code that leaves the stack and the types of the locals as it found them, so it needs no frame.
type prologue struct {
	code     []byte
	maxStack int
	// If the code is the method's whole body, codeName is the pool index of "Code", and maxLocals is set.
	codeName, maxLocals int
}

func (p *prologue) add(owner string, m *Method, call EntryCall, pool *poolTail) error {
	types, result, err := ParseDescriptor(m.Desc)
	if err != nil {
		return err
	}
	first := 0
	if !m.Flags.Has(Static) {
		types, first = slices.Insert(types, 0, "L"+owner+";"), 1
	}
	desc, stack := "(", 0
	for _, arg := range call.Args {
		i := first + arg
		if i < 0 || i >= len(types) || arg == Receiver && m.Name == "<init>" {
			return fmt.Errorf("%s%s cannot pass on its parameter %d", m.Name, m.Desc, arg)
		}
		typ, load := types[i], OpIload
		switch typ[0] {
		case 'L', '[':
			typ, load = "Ljava/lang/Object;", OpAload
		case 'J':
			load = OpLload
		case 'F':
			load = OpFload
		case 'D':
			load = OpDload
		}
		p.code = append(p.code, byte(load), byte(slotsOf(types[:i]...)))
		desc += typ
		stack += slotsOf(typ)
	}
	result = [...]string{NoResult: "V", ReplaceArgument: "Ljava/lang/Object;", ReplaceBody: result}[call.Use]
	class := pool.add(tagClass, pool.text(call.Class))
	callee := pool.add(tagMethodref, class, pool.add(tagNameAndType, pool.text(call.Callee), pool.text(desc+")"+result)))
	p.code = binary.BigEndian.AppendUint16(append(p.code, byte(OpInvokestatic)), uint16(callee))
	switch call.Use {
	case ReplaceArgument:
		i := first + call.Args[0]
		name := types[i]
		if name[0] == 'L' {
			name = name[1 : len(name)-1]
		}
		p.code = binary.BigEndian.AppendUint16(append(p.code, byte(OpCheckcast)), uint16(pool.add(tagClass, pool.text(name))))
		p.code = append(p.code, byte(OpAstore), byte(slotsOf(types[:i]...)))
	case ReplaceBody:
		exit := OpAreturn
		if result == "I" {
			exit = OpIreturn
		}
		p.code, p.maxStack = append(p.code, byte(exit)), max(p.maxStack, stack, 1)
		p.codeName, p.maxLocals = pool.text("Code"), slotsOf(types...)
		return nil
	case NoResult:
	}
	// Switch instructions align their operands to four bytes, so the old code must move by a multiple of four.
	for len(p.code)%4 != 0 {
		p.code = append(p.code, byte(OpNop))
	}
	p.maxStack = max(p.maxStack, stack)
	return nil
}

func slotsOf(types ...string) int {
	n := len(types)
	for _, t := range types {
		if t == "J" || t == "D" {
			n++
		}
	}
	return n
}
