package vm

import (
	"context"

	"clew/internal/java/classfile"
)

// digestOfStatics hashes the nearest objects that a class's static fields lead to. They are permanent, so their ids do not change.
// It leaves out the insides of strings and loggers, which change as other classes load.
func (m *Machine) digestOfStatics(c *Class) (hash uint64) {
	var pending []uint64
	seen := map[uint64]bool{0: true}
	visit := func(word uint64, isReference bool) {
		hash = hash*31 + word + 1
		if isReference && !seen[word] {
			seen[word], pending = true, append(pending, word)
		}
	}
	for _, f := range c.fields {
		if f.Field != nil && f.Flags.Has(classfile.Static) {
			visit(m.objects[c.statics].Data[f.Slot], len(f.Desc) > 1)
		}
	}
	for i := 0; i < min(len(pending), maxCompared); i++ {
		o := m.objects[pending[i]]
		if o == nil || m.IsString(o) || isInert(o.Class) || inLoggingLibrary(o.Class) {
			continue
		}
		for cell, word := range o.Data {
			visit(word, o.Class.pointsAt(cell))
		}
	}
	return hash
}

// noteInitialized remembers the state in which its own initializer leaves a class of the subject.
func (m *Machine) noteInitialized(c *Class) {
	if !c.inJDK && m.isSubject(c) {
		c.initialState = m.digestOfStatics(c)
	}
}

// DependsOnInitializerOrder reports whether another class's initializer has changed what the subject's static fields lead to,
// as an enum does whose constants register themselves. A test may then end otherwise if it runs first. It makes a run.
func (m *Machine) DependsOnInitializerOrder(ctx context.Context) (depends bool) {
	m.Run(ctx, Limits{Steps: initializerSteps}, func() {
		for _, c := range m.classes {
			depends = depends || c != nil && c.state == initialized && c.initialState != 0 && c.initialState != m.digestOfStatics(c)
		}
	})
	return depends
}
