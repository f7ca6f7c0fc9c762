package rerun

import (
	"slices"
	"strings"

	"clew/internal/vm"
)

// obstacleOf says why a test that passes on a JVM did not pass in the interpreter.
func obstacleOf(m *vm.Machine, run *vm.Run) string {
	switch thrown := m.LastThrown(); {
	case run.Status != vm.Finished:
		return run.Reason
	case thrown != nil:
		return "it throws " + thrown.Class.JavaName()
	}
	return "it ends otherwise"
}

// countUnmeasured judges the tests of a file that the interpreter cannot act out. What they cover and kill is not known, so
// each later search finds their like again. To keep all of those would add duplicates on every run, and to keep none would
// lose the tests of new code. So a method gets only as many as it has more than before, and none with the form of an old one.
func (l *Ledger) countUnmeasured(tests []*Test) {
	found := map[string][]*Test{}
	for _, t := range tests {
		method := l.methodOf(t)
		if t.Obstacle != "" && !slices.ContainsFunc(found[method], func(other *Test) bool { return other.Member == t.Member }) {
			found[method] = append(found[method], t)
		}
	}
	for method, tests := range found {
		known := l.unmeasured[method]
		room := len(tests) - len(known)
		for _, t := range tests {
			if t.Adds {
				room--
			}
		}
		// A test of another form is the likeliest to be of new code. Failing that, one with other literals will do.
		for _, spell := range []func(*Test) string{(*Test).Form, (*Test).CanonicalBody} {
			for _, t := range tests {
				if room > 0 && !t.Adds && !slices.ContainsFunc(known, func(old *Test) bool { return spell(old) == spell(t) }) {
					t.Adds, room = true, room-1
				}
			}
		}
		l.unmeasured[method] = append(known, tests...)
	}
}

// methodOf returns the name of the subject's method that a test is named after, or "".
func (l *Ledger) methodOf(t *Test) (name string) {
	for _, class := range l.subject {
		for _, method := range class.Methods {
			if len(method.Name) > len(name) && strings.HasPrefix(t.Name, method.Name) {
				name = method.Name
			}
		}
	}
	return name
}
