// Package jdk holds the intrinsics that let the interpreter run the JDK's own bytecode.
//
// There are three reasons for an intrinsic: the method is native; it expects a
// booted JVM (properties, a main thread, class metadata); or its bytecode is
// hostile to a solver, as a table lookup or a loop over digits is. An intrinsic of
// the third kind usually declines a call with concrete arguments, so that the
// JDK has the last word. Each file serves one JDK class, or a few related ones.
//
// An intrinsic may also stand in for the calls that one method makes, with a key such as
// "java/util/HashMap.getNode>equals". The hash tables and the regular expressions use that.
//
// A key that a JDK lacks is never looked up, so one table serves every version.
package jdk

import (
	"maps"
	"strings"

	"clew/internal/vm"
)

// Intrinsics returns the whole table.
func Intrinsics() vm.Intrinsics {
	all := vm.Intrinsics{}
	for _, table := range []vm.Intrinsics{
		objectIntrinsics(), classIntrinsics(), systemIntrinsics(), consoleIntrinsics(), threadIntrinsics(),
		unsafeIntrinsics(), arrayIntrinsics(), boxIntrinsics(), mathIntrinsics(), characterIntrinsics(),
		stringIntrinsics(), builderIntrinsics(), formatIntrinsics(), searchIntrinsics(), parseIntrinsics(),
		sunMiscIntrinsics(), bootIntrinsics(),
		charsIntrinsics(), regexIntrinsics(), tableIntrinsics(), handleIntrinsics(), randomIntrinsics(), charsetIntrinsics(), loggingIntrinsics(),
	} {
		maps.Copy(all, table)
	}
	return all
}

// of prefixes each key with a class's name.
func of(class string, methods vm.Intrinsics, others ...vm.Intrinsics) vm.Intrinsics {
	table := vm.Intrinsics{}
	for name, intrinsic := range methods {
		table[class+"."+name] = intrinsic
	}
	for _, other := range others {
		maps.Copy(table, other)
	}
	return table
}

// each enters an intrinsic under several keys, whose middles are separated by spaces.
func each(table vm.Intrinsics, prefix, middles, suffix string, intrinsic vm.Intrinsic) {
	for middle := range strings.FieldsSeq(middles) {
		table[prefix+middle+suffix] = intrinsic
	}
}

// nothing does nothing, and returns zero, false or null.
func nothing(*vm.Machine, []vm.Value) vm.Value { return vm.Value{} }

// self returns the receiver.
func self(_ *vm.Machine, args []vm.Value) vm.Value { return args[0] }

func constant(n int64) vm.Intrinsic {
	return func(*vm.Machine, []vm.Value) vm.Value { return vm.Int(n) }
}

// varying returns a fixed stand-in for a value that differs between real runs.
func varying(n int64) vm.Intrinsic {
	return func(m *vm.Machine, _ []vm.Value) vm.Value {
		m.Vary()
		return vm.Int(n)
	}
}

// varies runs a method's bytecode, and notes that the result differs between real runs.
func varies(m *vm.Machine, _ []vm.Value) vm.Value {
	m.Vary()
	return m.Decline()
}

// now returns the time in milliseconds. A static initializer may keep it. Each simulated environment (see SetWorld) is 47
// days, 7 hours, 13 minutes and some seconds after the last, so that a few dozen cover the months, the weekdays and the
// hours.
func now(m *vm.Machine) int64 {
	const first, step = 1_700_000_000_000, ((47*24+7)*60+13)*60_000 + 17_431
	m.VaryLastingly()
	return first + step*int64(m.World())
}

func unsupported(what string) vm.Intrinsic {
	return func(m *vm.Machine, _ []vm.Value) vm.Value {
		m.Unsupported("%s", what)
		return vm.Value{}
	}
}

// concretize drops the terms of primitive arguments.
func concretize(m *vm.Machine, reason string, args []vm.Value) {
	for i := range args {
		if args[i].Term != nil {
			m.Concretize(reason)
			args[i].Term = nil
		}
	}
}

func reference(ref uint64) vm.Value { return vm.Value{Bits: ref} }

func newString(m *vm.Machine, s string) vm.Value { return reference(m.NewString(vm.TextOf(s))) }

// initialize runs a class's own static initializer, from an intrinsic that stands in for it.
func initialize(m *vm.Machine, class string) *vm.Class {
	c := m.Class(class)
	m.CallBytecode(m.Method(c, "<clinit>", "()V"))
	return c
}

func setStatic(m *vm.Machine, c *vm.Class, name string, v vm.Value) {
	statics, slot := m.Static(c, name)
	m.Set(statics, slot, v)
}
