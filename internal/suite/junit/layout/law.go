package layout

import "clew/internal/testcase"

// addLaw gives a variable to each value that a law is about, so that its own calls can stand in its assertions.
func (l *Layout) addLaw(law *testcase.Law, use func(step int) int) {
	for _, claim := range law.Claims {
		l.Claims = append(l.Claims, claim.MapResults(use))
	}
	for step, name := range law.Variables {
		latest := use(step)
		l.Steps[step].Name, l.Steps[latest].Name, l.Steps[latest].NeedsVariable = name, name, true
	}
}

// inlineLaw inlines the calls of a law, whose order does not matter.
func (l *Layout) inlineLaw() {
	for i := l.firstOfLaw; i < len(l.Steps)-1; i++ {
		l.Steps[i].Inline = l.Steps[i].Uses == 1 && !l.Steps[i].NeedsVariable
	}
}
